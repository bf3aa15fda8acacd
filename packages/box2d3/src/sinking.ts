import * as at from './layout.js';
import type { World } from './world.js';

/**
 * How far a step drove a bullet into the bodies that it began by touching. Box2D does not sweep such a pair, and its
 * contact is soft: it stops the bullet, but only after some 6% of the step's travel, which may be through a thin plate.
 */
export class Sinking {
  /** The way that it sank. */
  x = 0;
  y = 0;
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
  }

  /** `body` is Box2D's index, and `thickness` half of its least width. False if the solver can be left to part them. */
  find(body: number, thickness: number, dt: number): boolean {
    const world = this.#world;
    const { floats, ints } = world.instance;
    this.x = this.y = 0;
    for (let key = ints[world.body(body) + at.BODY_CONTACTS]; key !== at.NONE; ) {
      const index = key >> 1;
      const side = key & 1;
      const contact = world.contact(index);
      const edges = contact + at.CONTACT_EDGES;
      const other = ints[edges + (1 - side) * at.EDGE_SIZE];
      key = ints[edges + side * at.EDGE_SIZE + at.EDGE_NEXT];
      if (!(ints[contact + at.CONTACT_FLAGS] & at.TOUCHING) || !world.velocity(other)) continue;
      const sim = world.contactSim(index);
      const x = (1 - 2 * side) * floats[sim + at.MANIFOLD_NORMAL];
      const y = (1 - 2 * side) * floats[sim + at.MANIFOLD_NORMAL + 1];
      for (let k = 0; k < ints[sim + at.MANIFOLD_COUNT]; k++) {
        const point = sim + at.MANIFOLD_POINTS + k * at.POINT_SIZE;
        if (floats[point + at.POINT_SEPARATION] > 0 || -floats[point + at.POINT_SPEED] * dt < thickness) continue;
        const own = this.#endOf(body, point + at.POINT_ANCHORS + 2 * side, x, y, dt) - this.x * x - this.y * y;
        const depth = own - this.#endOf(other, point + at.POINT_ANCHORS + 2 - 2 * side, x, y, dt);
        if (depth < thickness / 4) continue;
        this.x += depth * x;
        this.y += depth * y;
      }
    }
    return this.x !== 0 || this.y !== 0;
  }

  /** Where a body's point of contact has got to, along a normal. */
  #endOf(body: number, anchor: number, x: number, y: number, dt: number): number {
    const world = this.#world;
    const { floats } = world.instance;
    const center = world.bodySim(body) + at.SIM_CENTER;
    const turn = floats[world.velocity(body) + 2] * dt;
    const endX = floats[center] + floats[anchor] - turn * floats[anchor + 1];
    const endY = floats[center + 1] + floats[anchor + 1] + turn * floats[anchor];
    return endX * x + endY * y;
  }
}
