/** An object, one of its keys, and the value to put there. */
export type Replacement = readonly [owner: object, key: string, value: unknown];

/**
 * Calls an engine's loader with some globals replaced, and puts them back before any other code can see them. So the
 * loader must read them before its first `await`. One that cannot be replaced, as in Electron or jsdom, is left alone.
 */
export function withGlobals<T>(replacements: readonly Replacement[], call: () => T): T {
  const originals = replacements.map(([owner, key, value]) => {
    const original = Object.getOwnPropertyDescriptor(owner, key);
    Reflect.defineProperty(owner, key, { value, configurable: original?.configurable ?? true });
    return original;
  });
  try {
    return call();
  } finally {
    for (const [index, [owner, key]] of replacements.entries()) {
      const original = originals[index];
      if (original) Reflect.defineProperty(owner, key, original);
      else Reflect.deleteProperty(owner, key);
    }
  }
}
