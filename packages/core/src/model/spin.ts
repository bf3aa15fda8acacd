// The arithmetic of a turning body: inertia, rotation locks and the velocity at a point.
import { Quaternion } from '../base/math/quaternion.js';
import { Transform } from '../base/math/transform.js';
import type { Vec3 } from '../base/math/types.js';
import { Vector } from '../base/math/vector.js';
import { LOCK_X, LOCK_Y, LOCK_Z } from '../collision/driver/defs.js';
import type { BodyRecord } from './records.js';

const frame = new Quaternion();
const excess = new Vector();

/** Turns an angular impulse into the spin that it gives, in place. */
export function divideByInertia(body: BodyRecord, impulse: Vector): Vector {
  const { inertia } = body.mass;
  const { x, y, z } = toPrincipalFrame(body, dropLockedAxes(body.props.lockedAxes, impulse));
  impulse.set(inertia.x && x / inertia.x, inertia.y && y / inertia.y, inertia.z && z / inertia.z);
  return dropLockedAxes(body.props.lockedAxes, impulse.rotate(frame));
}

/** Removes the parts of a spin that a dynamic body is not free to have, in place. */
export function constrainSpin(body: BodyRecord, spin: Vector): Vector {
  if (body.props.type !== 'dynamic' || spin.isZero()) return spin;
  const { inertia } = body.mass;
  if (body.context.dimensions === 2) {
    if (inertia.z === 0) spin.z = 0;
  } else if (inertia.x * inertia.y * inertia.z === 0) {
    const { x, y, z } = toPrincipalFrame(body, excess.copy(spin));
    excess.set(inertia.x ? 0 : x, inertia.y ? 0 : y, inertia.z ? 0 : z);
    // A spin that is legal but for rounding stays as it is, so writing back what was read changes nothing.
    if (excess.length() > 1e-5 * spin.length()) spin.sub(excess.rotate(frame));
  }
  return dropLockedAxes(body.props.lockedAxes, spin);
}

function toPrincipalFrame(body: BodyRecord, vector: Vector): Vector {
  return vector.unrotate(frame.setProduct(body.context.motion.getRotation(body.slot, frame), body.mass.axes));
}

export function dropLockedAxes(lockedAxes: number, spin: Vector): Vector {
  if (lockedAxes & LOCK_X) spin.x = 0;
  if (lockedAxes & LOCK_Y) spin.y = 0;
  if (lockedAxes & LOCK_Z) spin.z = 0;
  return spin;
}

const columns = [new Vector(), new Vector(), new Vector()];

/** Undoes a linear map, which works in place, by Cramer's rule. `vector` becomes what the map would turn into it. */
export function solveLinear(map: (vector: Vector) => void, vector: Vector): Vector {
  for (let axis = 0; axis < 3; axis++) map(columns[axis].set(+(axis === 0), +(axis === 1), +(axis === 2)));
  const x = columns[0];
  const y = columns[1];
  const z = columns[2];
  measure(vector, y, z, 0);
  measure(x, vector, z, 1);
  measure(x, y, vector, 2);
  measure(x, y, z, 3);
  return vector.load(volumes, 0).scale(1 / volumes[3]);
}

const volumes = new Float64Array(4);

/** Stores the volume that three vectors span, since a returned number would be boxed. */
function measure(a: Vector, b: Vector, c: Vector, at: number): void {
  volumes[at] = (a.y * b.z - a.z * b.y) * c.x + (a.z * b.x - a.x * b.z) * c.y + (a.x * b.y - a.y * b.x) * c.z;
}

const pose = new Transform();
const center = new Vector();
const linear = new Vector();
const angular = new Vector();

/** Turns a world point into its offset from the point that the body turns about, in place. */
export function leverArm(body: BodyRecord, point: Vector): Vector {
  body.context.motion.getPose(body.slot, pose);
  return point.sub(body.props.type === 'dynamic' ? pose.toWorld(center.copy(body.mass.center)) : pose.position);
}

/** Uses the velocity last read from the engine, so during a solve it is the one from before the solve. */
export function knownVelocityAt(body: BodyRecord, point: Readonly<Vec3>, out: Vector): Vector {
  body.context.motion.getKnownVelocity(body.slot, linear, angular);
  leverArm(body, out.copy(point));
  return out.copy(angular.cross(out)).add(linear);
}
