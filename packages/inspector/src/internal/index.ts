// What the inspector and the playground share. It is no part of the public API, and may change in any release.
export { decodeFrame } from './codec.js';
export type { BodyOutline, Frame, FrameRequest } from './frame.js';
export { DEFAULT_PORT, GAME_PATH, POSE_LENGTH, PROTOCOL } from './frame.js';
export { SceneRecorder } from './recorder.js';
