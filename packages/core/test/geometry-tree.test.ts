import { describe, expect, test } from 'vitest';
import { Bounds } from '../src/base/math/bounds.js';
import type { Vector } from '../src/base/math/vector.js';
import { AabbTree } from '../src/collision/geometry/index.js';
import { forAll, vec } from './geometry-oracle.js';

const around = (center: Vector, half: number) => new Bounds().include(center).grow(half);

/** Where a ray enters a box, or Infinity. */
function entry({ min, max }: Bounds, origin: Vector, direction: Vector) {
  let [enter, exit] = [0, Infinity];
  for (const axis of ['x', 'y', 'z'] as const) {
    const ends = [min[axis], max[axis]].map((side) => (side - origin[axis]) / (direction[axis] || 1e-99));
    enter = Math.max(enter, Math.min(...ends));
    exit = Math.min(exit, Math.max(...ends));
  }
  return enter <= exit ? enter : Infinity;
}

class InspectedTree extends AabbTree<number> {
  /** Of each leaf, by its item. */
  depths(node = this.root, depth = 0, out: number[] = []) {
    if (this.links[node + 6] < 0) out[this.itemAt(node)] = depth;
    else for (const side of [6, 7]) this.depths(this.links[node + side], depth + 1, out);
    return out;
  }
}

describe.each([2, 3] as const)('in %iD', (dimensions) => {
  test('searches miss nothing while leaves come, move and go', () => {
    forAll(dimensions, 30, (dice) => {
      const tree = new AabbTree<Bounds>();
      const leaves = new Map<Bounds, number>();
      const randomBox = () => around(dice.point(10), dice.next() * dice.unit);
      for (let change = 0; change < 400; change++) {
        const some = dice.pick([...leaves.keys()]);
        const roll = dice.next();
        if (!some || roll < 0.4) {
          const bounds = randomBox();
          leaves.set(bounds, tree.insert(bounds, bounds));
        } else if (roll < 0.55) {
          tree.remove(leaves.get(some) as number);
          leaves.delete(some);
        } else if (roll < 0.995) {
          const shift = dice.vector(dice.pick([0.02, 0.5, 10]) * dice.unit);
          for (const corner of [some.min, some.max]) corner.add(shift);
          tree.move(leaves.get(some) as number, some);
        } else {
          for (const leaf of leaves.values()) tree.remove(leaf);
          leaves.clear();
        }
        expect(tree.size).toBe(leaves.size);
        if (change % 10) continue;

        const probe = randomBox().grow(dice.unit);
        const found: Bounds[] = [];
        tree.query(probe, found);
        const meets = (bounds: Bounds) => bounds.overlaps(probe);
        expect(found.filter(meets).length).toBe([...leaves.keys()].filter(meets).length);
        expect(found.every((bounds) => leaves.has(bounds))).toBe(true);

        const [origin, direction, half] = [dice.point(12), dice.direction(), dice.pick([0, dice.unit])];
        const distanceTo = (bounds: Bounds) => entry(new Bounds().copy(bounds).grow(half), origin, direction);
        const visitor = {
          reach: Infinity,
          visit(bounds: Bounds) {
            this.reach = Math.min(this.reach, distanceTo(bounds));
          },
        };
        tree.cast(origin, direction, vec(half, half, half), visitor);
        expect(visitor.reach).toBe(Math.min(...[...leaves.keys()].map(distanceTo)));
      }
    });
  });
});

function row() {
  const tree = new AabbTree<number>();
  for (const x of [3, 1, 4, 0, 5, 2, 7, 6]) tree.insert(around(vec(x), 0.25), x);
  return tree;
}

function visitRow(tree: AabbTree<number>, reach: number, onVisit: (item: number) => number) {
  const seen: number[] = [];
  const visitor = {
    reach,
    visit(item: number) {
      seen.push(item);
      this.reach = onVisit(item);
    },
  };
  tree.cast(vec(-1), vec(1), vec(), visitor);
  return seen;
}

test('a cast goes from near to far, as far as its reach', () => {
  expect(visitRow(row(), 4, () => 4)).toEqual([0, 1, 2, 3]);
  expect(visitRow(row(), 99, (item) => (item === 1 ? -1 : 99))).toEqual([0, 1]);
});

test('a visitor may search again, or throw', () => {
  const tree = row();
  const fail = () => {
    throw new Error('from a predicate');
  };
  for (let repeat = 0; repeat < 3000; repeat++) expect(() => visitRow(tree, 99, fail)).toThrow('predicate');
  expect(visitRow(tree, 99, () => 90 + visitRow(tree, 99, () => 99).length)).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
});

test('a query leaves the rest of its array alone', () => {
  const out = [9, 9, 9];
  expect(row().query(around(vec(2), 0.1), out)).toBe(1);
  expect(out).toEqual([2, 9, 9]);
});

test.each([
  ['a line', (i: number) => vec(i)],
  ['a grid', (i: number) => vec(i % 50, Math.floor(i / 2500), Math.floor(i / 50) % 50)],
  ['one spot', () => vec()],
])('100,000 boxes in %s make a shallow tree with the floor on top', (_, position) => {
  const tree = new InspectedTree();
  for (let i = 0; i < 100_000; i++) tree.insert(i === 500 ? around(vec(), 1e6) : around(position(i), 0.5), i);
  const depths = tree.depths();
  expect(depths.reduce((a, b) => Math.max(a, b))).toBeLessThan(2 * Math.log2(100_000));
  expect(depths[500]).toBeLessThan(3);
});
