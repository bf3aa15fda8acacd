// What the command and the playground share. It is no part of the public API, and may change in any release.
export { play, withScene } from '../measure/play.js';
export { preferences } from '../ranking/criteria.js';
export { capabilityTable } from '../report/capabilities.js';
export * as format from '../report/format.js';
export { whyUnsupported } from '../scenes/needs.js';
