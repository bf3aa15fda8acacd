export { connectInspector, type Inspector, type InspectorOptions } from './connect.js';
