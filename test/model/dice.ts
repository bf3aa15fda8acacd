/** A seeded generator. fast-check picks and shrinks the calls; each call draws its own arguments from one of these. */
export function createDice(seed) {
  let state = seed >>> 0;
  const next = () => {
    state = (state + 0x9e3779b9) >>> 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const twice = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((twice ^ (twice >>> 15)) >>> 0) / 2 ** 32;
  };
  const dice = {
    between: (low, high) => low + next() * (high - low),
    below: (count) => Math.floor(next() * count),
    chance: (odds) => next() < odds,
    pick: (items) => items[dice.below(items.length)],
    /** A copy of `makers` in which each value is made, or left out. */
    some: (odds, makers) =>
      Object.fromEntries(Object.entries(makers).flatMap(([key, make]) => (next() < odds ? [[key, make()]] : []))),
  };
  return dice;
}
