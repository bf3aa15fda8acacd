import type { PhysicsShape, ShapeLiteralJson } from '@anyphys/core';
import { diagonalOf, type Matrix } from '../base/transforms.js';
import type { Warn, Warnings } from '../base/warnings.js';
import type { SceneNode } from '../nodes/tree.js';
import { THICKENED } from './hulls.js';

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
    // A mesh that is flattened by a scale of 0 can still be a floor.
    if (scale.includes(0)) return undefined;
    const original = this.#originals.get(key);
    if (!original) this.#originals.set(key, { name, scale });
    const relative = original?.scale.map((factor, axis) => Number((scale[axis] / factor).toPrecision(9)));
    return original && relative && { type: 'scaled', shape: original.name, scale: relative };
  }
}
