/** What the tests read and call. */
export const game = { scenes: [], bodies: [], commits: 0, frames: 0, clicks: 0, crate: { current: null } };
globalThis.game = game;
