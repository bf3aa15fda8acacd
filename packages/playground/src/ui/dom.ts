type Tags = HTMLElementTagNameMap;

/** Children that are strings become text, never markup: many come from users' files. */
export function element<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Tags[Tag]> = {},
  ...children: (Node | string)[]
): Tags[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** An element of index.html. */
export function byId<Found extends HTMLElement = HTMLButtonElement>(id: string): Found {
  return document.getElementById(id) as Found;
}

/** Leaves the same text alone, so that calling it in every frame causes no layout. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

export function menu(choices: readonly string[]): HTMLSelectElement {
  return element('select', {}, ...choices.map((choice) => new Option(choice)));
}
