import type { Mode } from '../modes/mode.js';
import { bindKeys } from './keys.js';

const KEYS = ['KeyW', 'KeyS', 'KeyD', 'KeyA'];

/** WASD drives, in every pane, a scene that has something to drive. */
export function enableDriving(currentMode: () => Mode | undefined): void {
  const held = new Set<string>();
  const send = (): void => {
    const [forward, back, right, left] = KEYS.map((key) => Number(held.has(key)));
    const timeline = currentMode()?.timeline;
    if (timeline) timeline.controls = held.size > 0 ? { throttle: forward - back, steer: right - left } : undefined;
  };
  bindKeys(Object.fromEntries(KEYS.map((key) => [key, () => held.add(key) && send()])));
  addEventListener('keyup', ({ code }) => held.delete(code) && send());
  addEventListener('blur', () => {
    held.clear();
    send();
  });
}
