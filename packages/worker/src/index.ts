export { connectScene } from './connect.js';
export { hostScene } from './host.js';
export type { Endpoint, HostedScene, RemoteBody, RemoteEvents, RemoteScene, SceneSetup } from './types.js';
