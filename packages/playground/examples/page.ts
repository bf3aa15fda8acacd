// The little that the examples need of their page.

type Named = { name: string };

/** From `?backend=` in the address. */
export const requestedBackend: string | null = new URLSearchParams(location.search).get('backend');

const header = document.querySelector('header') as HTMLElement;
const back = Object.assign(document.createElement('a'), { href: '../../', textContent: '← Playground' });
header.prepend(back);

// A button with `data-key` stands for that key, for as long as a finger is on it.
for (const button of document.querySelectorAll<HTMLElement>('[data-key]')) {
  const send = (type: string) => (event: Event) => {
    event.preventDefault();
    dispatchEvent(new KeyboardEvent(type, { code: button.dataset.key }));
  };
  button.tabIndex = -1;
  button.onpointerdown = send('keydown');
  button.onpointerup = button.onpointerleave = button.oncontextmenu = send('keyup');
}

export function show(id: string, value: string | number): void {
  (document.getElementById(id) as HTMLElement).textContent = String(value);
}

/** Puts the reason on the page, as when the address names a backend that cannot run the game. */
export function fail(error: Error): never {
  header.replaceChildren(back, error.message);
  throw error;
}

export function offerBackends(backends: readonly Named[], scene: { backend: Named }): void {
  const menu = document.querySelector('select') as HTMLSelectElement;
  menu.append(...backends.map(({ name }) => new Option(name)));
  menu.value = scene.backend.name;
  menu.onchange = () => location.assign(`?${new URLSearchParams({ backend: menu.value })}`);
  // The game's keys would change the engine while the menu has the focus. Alt with an arrow, or Enter, still opens it.
  menu.onkeydown = (event) => {
    if (!event.altKey && !event.ctrlKey && !event.metaKey && /^(Key|Arrow|Space)/.test(event.code))
      event.preventDefault();
  };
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
