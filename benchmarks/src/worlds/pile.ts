import type { Box, World } from './world.js';

const SPACING = 2;
/** In metres: how far the behaviour contract lets a column of ten lean. */
const SWAY = 0.15;
/** In 2D a floor holds this many columns, and further floors go above it. */
const COLUMNS_IN_A_ROW = 400;
const STOREY_HEIGHT = 30;

export interface Layout {
  readonly dimensions: 2 | 3;
  readonly count: number;
  /** Boxes in a column. Default 10. */
  readonly height?: number;
  /** Default 'sleepless'. */
  readonly kind?: Box['kind'];
  /** The level of the lowest floor. Default 0. */
  readonly base?: number;
}

/** Columns of boxes on a floor, 1 m apart. */
export class Pile<W extends World = World> {
  readonly world: W;
  readonly boxes: Box[] = [];
  readonly bodies: ReturnType<W['add']>[] = [];
  readonly poses: Float32Array;

  constructor(world: W, { dimensions, count, height = 10, kind = 'sleepless', base = 0 }: Layout) {
    this.world = world;
    this.poses = new Float32Array(7 * count);
    const columns = Math.ceil(count / height);
    const across = dimensions === 3 ? Math.ceil(Math.sqrt(columns)) : Math.min(columns, COLUMNS_IN_A_ROW);
    for (let index = 0; index < count; index++) {
      const column = Math.floor(index / height);
      const row = Math.floor(column / across);
      const floor = base + (dimensions === 2 ? row * STOREY_HEIGHT : 0);
      if (dimensions === 2 ? index % (across * height) === 0 : index === 0) {
        world.add({ x: 0, y: floor - 0.5, z: 0, kind: 'floor' });
      }
      const x = ((column % across) - across / 2) * SPACING;
      const z = dimensions === 3 ? (row - across / 2) * SPACING : 0;
      this.boxes.push({ x, y: floor + 0.5 + (index % height), z, kind });
      this.bodies.push(world.add(this.boxes[index]) as ReturnType<W['add']>);
    }
  }

  readonly step = (): void => this.world.step();

  /** One step, and every pose read. */
  readonly frame = (): void => {
    this.world.step();
    this.world.readPoses(this.bodies, this.poses);
  };

  /** Throws unless both piles stand in the same place. A ratio between piles that don't would mean nothing. */
  checkMatches(other: Pile): void {
    for (const { world, bodies, poses } of [this, other]) world.readPoses(bodies, poses);
    let total = 0;
    for (let at = 0; at < this.poses.length; at += 7) {
      total += Math.hypot(...[0, 1, 2].map((axis) => this.poses[at + axis] - other.poses[at + axis]));
    }
    const mean = total / this.bodies.length;
    if (!(mean < SWAY)) throw new Error(`the piles ended ${mean.toFixed(3)} m apart on average`);
  }
}
