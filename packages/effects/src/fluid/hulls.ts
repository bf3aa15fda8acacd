import { type ConvexForm, type CookedShape, cookShape, type HullForm } from '@anyphys/core/internal';
import { cos, sin, Transform, Vector } from '@anyphys/core/math';
import { type Float, Submerged } from './submerged.js';

/** Around a capsule or a cylinder, and in a quarter of a cap. */
const SIDES = 24;
const CAP_STEPS = 3;

export interface Floats {
  readonly pieces: readonly Float[];
  /** At least the area of any cut through them: half their surface. In 2D it is a length. */
  readonly section: number;
}

const cache = new WeakMap<CookedShape, Floats>();

export function floatsOf(shape: CookedShape): Floats {
  let floats = cache.get(shape);
  if (!floats) {
    floats = build(shape);
    cache.set(shape, floats);
  }
  return floats;
}

function build({ pieces: given, dimensions }: CookedShape): Floats {
  const pieces = given.map(({ form, pose }) => toFloat(form as ConvexForm, pose, dimensions));
  return { pieces, section: pieces.reduce((sum, piece) => sum + surfaceOf(piece, dimensions) / 2, 0) };
}

function toFloat(form: ConvexForm, pose: Transform, dimensions: 2 | 3): Float {
  if (form.type === 'sphere') return { pose, hull: undefined, radius: form.radius, fill: 1 };
  if (form.type === 'hull') return { pose, hull: form, radius: 0, fill: 1 };
  const hull = cookShape({ type: 'convexMesh', vertices: cornersOf(form) }, dimensions, 'shape').pieces[0]
    .form as HullForm;
  const float = { pose, hull, radius: 0, fill: 1 };
  if (form.type === 'box') return float;
  const whole = new Submerged();
  const { radius, halfHeight } = form;
  whole.level = 2 * (radius + halfHeight);
  whole.up.y = 1;
  whole.measure(float, new Transform(), dimensions);
  const { volume } = cookShape({ type: form.type, radius, height: 2 * halfHeight }, dimensions, 'shape').mass;
  return { pose, hull, radius: 0, fill: volume / whole.volume };
}

function cornersOf(form: Exclude<ConvexForm, { type: 'sphere' | 'hull' }>): number[] {
  if (form.type === 'box') {
    const { x, y, z } = form.halfSize;
    return [-x, x].flatMap((u) => [-y, y].flatMap((v) => [u, v, -z, u, v, z]));
  }
  const { radius, halfHeight } = form;
  const corners: number[] = [];
  for (let step = 0; step <= (form.type === 'capsule' ? CAP_STEPS : 0); step++) {
    const tilt = (step * Math.PI) / (2 * CAP_STEPS);
    const y = halfHeight + radius * sin(tilt);
    for (let side = 0; side < (step < CAP_STEPS ? SIDES : 1); side++) {
      const x = radius * cos(tilt) * cos((2 * Math.PI * side) / SIDES);
      const z = radius * cos(tilt) * sin((2 * Math.PI * side) / SIDES);
      corners.push(x, y, z, x, -y, z);
    }
  }
  return corners;
}

function surfaceOf({ hull, radius }: Float, dimensions: 2 | 3): number {
  if (!hull) return 2 * Math.PI * radius * (dimensions === 3 ? 2 * radius : 1);
  const { vertices, indices } = hull;
  const corner = (index: number): Vector => new Vector().load(vertices, (3 * index) % vertices.length);
  let total = 0;
  for (let at = 0; dimensions === 2 && at < vertices.length / 3; at++)
    total += corner(at)
      .sub(corner(at + 1))
      .length();
  for (let at = 0; at < indices.length; at += 3) {
    const first = corner(indices[at]);
    total +=
      corner(indices[at + 1])
        .sub(first)
        .cross(corner(indices[at + 2]).sub(first))
        .length() / 2;
  }
  return total;
}
