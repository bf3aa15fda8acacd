import fc from 'fast-check';
import { expect, it } from 'vitest';
import { BoxTree } from '../src/tree.js';

const bounds = (x, y, width, height) => ({ minX: x, minY: y, maxX: x + width, maxY: y + height });

it('finds the same boxes as a search of them all', () => {
  const place = fc.integer({ min: -20, max: 20 });
  const size = fc.constantFrom(0.01, 1, 3, 100);
  const boxes = fc.array(
    fc.tuple(place, place, size, size).map((numbers) => bounds(...numbers)),
    { size: 'max', maxLength: 150 },
  );
  const tree = new BoxTree();
  fc.assert(
    fc.property(boxes, (all) => {
      tree.build(all);
      for (const a of all) {
        const found = [];
        tree.query(a, (_, other) => found.push(all.indexOf(other)));
        const meets = (b) => a.minX <= b.maxX && b.minX <= a.maxX && a.minY <= b.maxY && b.minY <= a.maxY;
        expect(found.sort((p, q) => p - q)).toEqual(all.flatMap((b, index) => (meets(b) ? [index] : [])));
      }
    }),
    { seed: 1 },
  );
});

it.each([
  ['a row', (k) => [k, 0]],
  ['a column', (k) => [0, k]],
  ['a grid', (k) => [k % 70, Math.floor(k / 70)]],
])('looks at a few boxes for each of 5,000 in %s', (_, place) => {
  const boxes = Array.from({ length: 5000 }, (_, k) => bounds(...place(k), 1, 1));
  const tree = new BoxTree();
  tree.build(boxes);
  let tests = 0;
  for (const box of boxes) {
    const counting = {
      ...box,
      get minX() {
        tests++;
        return box.minX;
      },
    };
    tree.query(counting, () => {});
  }
  expect(tests / 5000).toBeGreaterThan(1);
  expect(tests / 5000).toBeLessThan(100);
});
