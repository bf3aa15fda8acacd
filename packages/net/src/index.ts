export { type Checksums, type Desync, type DesyncPart, findDesync, listChecksums } from './desync.js';
export { createHistory, type HistoryOptions, type SceneHistory } from './history/history.js';
export { readStates, STATE_SIZE, writeStates } from './states.js';
