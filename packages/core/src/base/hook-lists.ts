/** For each hook, the methods of just those owners that have it. */
export type HookLists<Owner, Hook extends keyof Owner> = { readonly [Name in Hook]-?: NonNullable<Owner[Name]>[] };

/** Asking every owner for each hook at each call would be slow, since no two owners have the same shape. */
export function addHooks<Owner, Hook extends keyof Owner>(
  lists: HookLists<Owner, Hook>,
  owner: Owner,
  first = false,
): void {
  for (const name in lists) {
    const method = owner[name];
    if (typeof method === 'function') lists[name][first ? 'unshift' : 'push'](method.bind(owner));
  }
}
