// An inertia tensor is six entries of its matrix: xx, yy, zz, xy, xz, yz. So a point mass adds -m·x·y to xy.
import { atan2 } from '../../base/math/elementary.js';
import { Quaternion } from '../../base/math/quaternion.js';
import { IDENTITY, type Transform } from '../../base/math/transform.js';
import { Vector } from '../../base/math/vector.js';
import type { CookedShape } from './cooked.js';

export interface MassItem {
  readonly shape: CookedShape;
  readonly pose: Transform;
  /** Per cubic game unit, or square in 2D. */
  readonly density: number;
}

/** The mass of shapes held together, and their tensor about its centre. All zero if nothing weighs anything. */
export function combineMass(items: readonly MassItem[]): { mass: number; center: Vector; tensor: number[] } {
  let mass = 0;
  const center = new Vector();
  const tensor = [0, 0, 0, 0, 0, 0];
  const arm = new Vector();
  for (const { shape, pose, density } of items) {
    const added = shape.mass.volume * density;
    if (added === 0) continue;
    const isFlat = shape.dimensions === 2;
    const own = isFlat || pose === IDENTITY ? shape.mass.tensor : rotateTensor(shape.mass.tensor, pose.rotation);
    for (let entry = 0; entry < 6; entry++) tensor[entry] += own[entry] * density;
    // The parallel axis theorem for two bodies. Measuring from the centre so far stays precise far from the origin.
    pose.toWorld(arm.copy(shape.mass.center)).sub(center);
    const share = added / (mass + added);
    addPointMass(tensor, arm, mass * share, isFlat);
    center.addScaled(arm, share);
    mass += added;
  }
  return { mass, center, tensor };
}

export function addPointMass(tensor: number[], { x, y, z }: Readonly<Vector>, mass: number, isFlat: boolean): void {
  tensor[2] += mass * (x * x + y * y);
  if (isFlat) return;
  tensor[0] += mass * (y * y + z * z);
  tensor[1] += mass * (x * x + z * z);
  tensor[3] -= mass * x * y;
  tensor[4] -= mass * x * z;
  tensor[5] -= mass * y * z;
}

/** The tensor of a body after it has turned by `rotation`. */
function rotateTensor([xx, yy, zz, xy, xz, yz]: readonly number[], rotation: Quaternion): number[] {
  const [a, b, c] = [new Vector(1, 0, 0), new Vector(0, 1, 0), new Vector(0, 0, 1)].map((axis) => {
    const { x, y, z } = axis.unrotate(rotation);
    return axis.set(xx * x + xy * y + xz * z, xy * x + yy * y + yz * z, xz * x + yz * y + zz * z).rotate(rotation);
  });
  return [a.x, b.y, c.z, a.y, a.z, b.z];
}

/** For xy, xz and yz: the two moments that the entry couples, in right-handed order, and the axis between them. */
const PLANES = [
  [0, 1, 'z'],
  [2, 0, 'y'],
  [1, 2, 'x'],
] as const;

/** The moments about the axes of `rotation`, by Jacobi's method. A diagonal tensor is left as it is. */
export function principalAxes(tensor: readonly number[]): { moments: Vector; rotation: Quaternion } {
  const rotation = new Quaternion();
  const noise = 1e-13 * (tensor[0] + tensor[1] + tensor[2]);
  let local = tensor;
  for (let round = 0; round < 32; round++) {
    let worst = 3;
    for (let entry = 4; entry < 6; entry++) if (Math.abs(local[entry]) > Math.abs(local[worst])) worst = entry;
    if (Math.abs(local[worst]) <= noise) break;
    const [first, second, axis] = PLANES[worst - 3];
    const turn = new Vector();
    turn[axis] = atan2((2 * local[worst]) / (local[first] - local[second]), 1) / 2;
    rotation.setProduct(rotation, new Quaternion().setTurn(turn)).normalize();
    local = rotateTensor(tensor, rotation.clone().invert());
  }
  return { moments: new Vector(Math.max(local[0], 0), Math.max(local[1], 0), Math.max(local[2], 0)), rotation };
}
