export type * from './types.js';
export { createVehicle, listVehicles } from './vehicle.js';
