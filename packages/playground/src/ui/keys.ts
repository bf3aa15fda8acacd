// The page's keys work whichever control was used last. Letters go by their place on the keyboard, as in a game.

type Action = (event: KeyboardEvent) => void;

const actions = new Map<string, Action>();
/** Whether the focus came from the Tab key. Only then does a control keep Space, which is how a keyboard presses it. */
let isTabbing = false;

/** Each name is a key's `code`, or the sign that it types. */
export function bindKeys(bindings: Record<string, Action>): void {
  for (const [name, action] of Object.entries(bindings)) actions.set(name, action);
}

/** For an action that should not run again and again while its key is held. */
export function once(action: () => void): Action {
  return ({ repeat }) => repeat || action();
}

addEventListener('keydown', (event) => {
  const target = event.target as HTMLElement;
  const action = actions.get(event.code) ?? actions.get(event.key);
  isTabbing ||= event.key === 'Tab';
  if (!action || event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]')) return;
  if (isTabbing && event.code === 'Space' && target.matches('button, select, summary, [type=checkbox]')) return;
  event.preventDefault();
  if (!isTabbing) target.blur();
  action(event);
});

addEventListener(
  'pointerdown',
  () => {
    isTabbing = false;
  },
  { capture: true },
);

// Any letter would make a menu jump to the entry with that initial.
addEventListener('change', ({ target }) => {
  if (!isTabbing && target instanceof HTMLSelectElement && !target.closest('dialog')) target.blur();
});
