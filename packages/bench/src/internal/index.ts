// What the command and the playground share. It is no part of the public API, and may change in any release.
export { type Limit, type LimitFigure, limits, measureLimit } from '../limits/limits.js';
export { play, withScene } from '../measure/play.js';
export { preferences } from '../ranking/criteria.js';
export { capabilityTable } from '../report/capabilities.js';
export { explain } from '../report/explain.js';
export * as format from '../report/format.js';
export { markdownTable } from '../report/markdown.js';
export { whyUnsupported } from '../scenes/needs.js';
