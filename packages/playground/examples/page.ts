// The little that both examples need of their page.
import type { PhysicsAPI, PhysicsScene } from '@anyphys/core';

/** From `?backend=` in the address. */
export const requestedBackend: string | null = new URLSearchParams(location.search).get('backend');

export function show(id: string, value: string | number): void {
  (document.getElementById(id) as HTMLElement).textContent = String(value);
}

/** Puts the reason on the page, as when the address names a backend that cannot run the game. */
export function fail(error: Error): never {
  (document.querySelector('header') as HTMLElement).textContent = error.message;
  throw error;
}

export function offerBackends(backends: readonly PhysicsAPI[], scene: PhysicsScene): void {
  const menu = document.querySelector('select') as HTMLSelectElement;
  menu.append(...backends.map(({ name }) => new Option(name)));
  menu.value = scene.backend.name;
  menu.onchange = () => location.assign(`?${new URLSearchParams({ backend: menu.value })}`);
}

/** Calls `frame` before each repaint, with the seconds since the last. A long gap, as in a hidden tab, is cut short. */
export function eachFrame(frame: (seconds: number) => void): void {
  let last: number | undefined;
  requestAnimationFrame(function tick(now) {
    frame(Math.min((now - (last ?? now)) / 1000, 1 / 15));
    last = now;
    requestAnimationFrame(tick);
  });
}
