// What the inspector and the playground share. A game needs none of it.
export { decodeFrame } from './codec.js';
export type { BodyOutline, Frame, FrameRequest } from './frame.js';
export { DEFAULT_PORT, GAME_PATH, POSE_LENGTH, PROTOCOL } from './frame.js';
export { SceneRecorder } from './recorder.js';
