import { Transform } from '../base/math/transform.js';
import type { Vec3 } from '../base/math/types.js';
import { Vector } from '../base/math/vector.js';
import { constrainSpin, divideByInertia } from './mass.js';
import type { BodyRecord } from './record.js';

const linear = new Vector();
const angular = new Vector();
const oldLinear = new Vector();
const oldAngular = new Vector();
const arm = new Vector();
const pose = new Transform();

/** A velocity that is left out stays as it is. */
export function setVelocity(body: BodyRecord, newLinear?: Readonly<Vec3>, newAngular?: Readonly<Vec3>): void {
  const { world, slot, props } = body;
  if (props.type === 'static') return;
  world.kinematics.cancelTarget(body);
  world.motion.getVelocity(slot, oldLinear, oldAngular);
  linear.copy(newLinear ?? oldLinear);
  angular.copy(newAngular ?? oldAngular);
  if (linear.equals(oldLinear) && angular.equals(oldAngular)) return;
  limit(body);
  if (linear.equals(oldLinear) && angular.equals(oldAngular)) return;
  world.sleep.wake(body);
  write(body);
}

/** Applies the speed limits and rotation locks to the velocity that the body has. */
export function keepVelocityLegal(body: BodyRecord): void {
  body.world.motion.getVelocity(body.slot, linear, angular);
  limit(body);
  write(body);
}

export function applyImpulse(body: BodyRecord, impulse: Readonly<Vec3>, angularImpulse: Vector): void {
  if (body.props.type !== 'dynamic') return;
  body.world.motion.getVelocity(body.slot, linear, angular);
  linear.addScaled(impulse, 1 / body.mass.mass);
  if (!angularImpulse.isZero()) angular.add(divideByInertia(body, angularImpulse));
  setVelocity(body, linear, angular);
}

export function applyForce(body: BodyRecord, force: Readonly<Vector>, torque: Readonly<Vector>): void {
  const { world, props } = body;
  if (props.type !== 'dynamic' || !props.enabled || (force.isZero() && torque.isZero())) return;
  world.sleep.wake(body);
  world.forces.add(body, world.stepper.forceAccount, force, torque);
}

/** From the point that the body turns about to a world point, in place. */
export function leverArm(body: BodyRecord, point: Vector): Vector {
  body.world.motion.getPose(body.slot, pose);
  return point.sub(body.props.type === 'dynamic' ? pose.toWorld(arm.copy(body.mass.center)) : pose.position);
}

/** Uses the velocity last pulled from the engine, so during a solve it is the one from before. */
export function knownVelocityAt(body: BodyRecord, point: Readonly<Vec3>, out: Vector): Vector {
  body.world.motion.getKnownVelocity(body.slot, oldLinear, oldAngular);
  leverArm(body, out.copy(point));
  return out.copy(oldAngular.cross(out)).add(oldLinear);
}

function limit(body: BodyRecord): void {
  const { backend, unitsPerMeter, warnings } = body.world;
  const { maxLinearSpeed, maxAngularSpeed } = backend.capabilities;
  const speed = linear.length() / unitsPerMeter;
  const spin = constrainSpin(body, angular).length();
  if (speed > maxLinearSpeed) linear.scale(maxLinearSpeed / speed);
  if (spin > maxAngularSpeed) angular.scale(maxAngularSpeed / spin);
  if (speed > maxLinearSpeed * (1 + 1e-6) || spin > maxAngularSpeed * (1 + 1e-6)) warnings.speedClamped(body);
}

function write(body: BodyRecord): void {
  const { world, slot } = body;
  world.motion.setVelocity(slot, linear, angular);
  if (body.props.type === 'kinematic') world.kinematics.start(slot);
  else world.link.pushVelocity(body);
}
