import type { PhysicsShape, ShapeLiteralJson } from '@anyphys/core';
import { diagonalOf, type Matrix } from '../base/transforms.js';
import type { Warn, Warnings } from '../base/warnings.js';
import type { SceneNode } from '../nodes/tree.js';
import { THICKENED } from './hulls.js';

/** Scales from 1e-7 to 1e7 are alike. Their ratios stay under 1e15, the largest number that a scene accepts. */
const DECADES = 7;

type MakeShape = (warn: Warn) => PhysicsShape | undefined;

/** The `shapes` of a scene file. A mesh is written once, at its first scale, and its other scales refer to that. */
export class ShapeTable {
  readonly shapes: Record<string, ShapeLiteralJson> = {};
  readonly #entries = new Map<string, { name: string | undefined; problems: string[] }>();
  readonly #originals = new Map<string, { name: string; scale: number[] }>();
  readonly #warnings: Warnings;

  constructor(warnings: Warnings) {
    this.#warnings = warnings;
  }

  /**
   * The name of the shape that `make` gives, which is the geometry called `key` under `stretch`. A shape that cannot be
   * simulated has no name, and gives a warning.
   */
  add(node: SceneNode, key: string, stretch: Matrix, make: MakeShape): string | undefined {
    const stretchedKey = `${key} ${stretch}`;
    let entry = this.#entries.get(stretchedKey);
    if (!entry) {
      const problems: string[] = [];
      const shape = make((problem) => problems.push(problem));
      // Named after its first user, so that an error about the shape leads to a node.
      const name = `node${node.index}_${this.#entries.size}`;
      // A flat hull's thickness does not follow its scale.
      const scale = problems.includes(THICKENED) ? undefined : diagonalOf(stretch);
      if (shape) this.shapes[name] = (scale && this.#asCopy(key, name, scale)) ?? shape;
      else problems.push('its shape is left out, as it is empty, has a scale of 0 or is too small to simulate');
      entry = { name: shape && name, problems };
      this.#entries.set(stretchedKey, entry);
    }
    for (const problem of entry.problems) this.#warnings.about(node)(problem);
    return entry.name;
  }

  /** 0 for anything but the name of a triangle mesh. */
  countTriangles(name: unknown): number {
    const shape = typeof name === 'string' ? this.shapes[name] : undefined;
    if (shape?.type === 'scaled') return this.countTriangles(shape.shape);
    return shape?.type === 'triangleMesh' ? shape.indices.length / 3 : 0;
  }

  /** Undefined if this is the first scale of the geometry, which then becomes the original. */
  #asCopy(key: string, name: string, scale: number[]): ShapeLiteralJson | undefined {
    // A scale of 0, or next to it, can still make a floor, but no factor leads from there back to a usual size. So only
    // scales of like magnitude share an original. A flattened mesh has no handedness, so its signs must agree too.
    const magnitudes = scale.map(
      (factor) => Math.trunc(Number(factor.toExponential().split('e')[1]) / DECADES) + (factor ? 0 : -Infinity),
    );
    const family = `${key} ${magnitudes} ${scale.includes(0) && scale.map(Math.sign)}`;
    const original = this.#originals.get(family);
    if (!original) this.#originals.set(family, { name, scale });
    const relative = original?.scale.map((factor, axis) =>
      factor ? Number((scale[axis] / factor).toPrecision(9)) : 1,
    );
    return original && relative && { type: 'scaled', shape: original.name, scale: relative };
  }
}
