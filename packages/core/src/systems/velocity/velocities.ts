import type { Vec3 } from '../../base/math/types.js';
import { Vector } from '../../base/math/vector.js';
import type { BodyRecord } from '../../model/records.js';
import { constrainSpin, divideByInertia } from '../../model/spin.js';
import type { CurrentEngine } from '../../services/engine/current-engine.js';
import type { Warnings } from '../../services/events/warnings.js';
import type { Kinematics } from '../kinematics/kinematics.js';
import type { Sleep } from '../sleep/sleep.js';

const linear = new Vector();
const angular = new Vector();
const oldLinear = new Vector();
const oldAngular = new Vector();

/** Changes velocities, within the backend's speed limits and each body's rotation locks. */
export class Velocities {
  readonly #engine: CurrentEngine;
  readonly #warnings: Warnings;
  readonly #sleep: Sleep;
  readonly #kinematics: Kinematics;

  constructor(engine: CurrentEngine, warnings: Warnings, sleep: Sleep, kinematics: Kinematics) {
    this.#engine = engine;
    this.#warnings = warnings;
    this.#sleep = sleep;
    this.#kinematics = kinematics;
  }

  /** A velocity that is left out stays as it is. */
  set(body: BodyRecord, newLinear?: Readonly<Vec3>, newAngular?: Readonly<Vec3>): void {
    if (body.props.type === 'static') return;
    this.#kinematics.cancelTarget(body);
    body.context.motion.getVelocity(body.slot, oldLinear, oldAngular);
    linear.copy(newLinear ?? oldLinear);
    angular.copy(newAngular ?? oldAngular);
    if (linear.equals(oldLinear) && angular.equals(oldAngular)) return;
    this.#limit(body);
    if (linear.equals(oldLinear) && angular.equals(oldAngular)) return;
    this.#sleep.wake(body);
    this.#write(body);
  }

  /** Applies the limits and locks to the velocity that the body has. */
  clampVelocity(body: BodyRecord): void {
    body.context.motion.getVelocity(body.slot, linear, angular);
    this.#limit(body);
    this.#write(body);
  }

  applyImpulse(body: BodyRecord, impulse: Readonly<Vec3>, angularImpulse: Vector): void {
    if (body.props.type !== 'dynamic') return;
    body.context.motion.getVelocity(body.slot, linear, angular);
    linear.addScaled(impulse, 1 / body.mass.mass);
    if (!angularImpulse.isZero()) angular.add(divideByInertia(body, angularImpulse));
    this.set(body, linear, angular);
  }

  #limit(body: BodyRecord): void {
    const { backend, unitsPerMeter } = body.context;
    const { maxLinearSpeed, maxAngularSpeed } = backend.capabilities;
    const { x, y, z } = constrainSpin(body, angular);
    // Written out, since a call that is not inlined boxes its result.
    const speed = Math.sqrt(linear.x * linear.x + linear.y * linear.y + linear.z * linear.z) / unitsPerMeter;
    const spin = Math.sqrt(x * x + y * y + z * z);
    if (speed > maxLinearSpeed) linear.scale(maxLinearSpeed / speed);
    if (spin > maxAngularSpeed) angular.scale(maxAngularSpeed / spin);
    if (speed > maxLinearSpeed * (1 + 1e-6) || spin > maxAngularSpeed * (1 + 1e-6)) this.#warnings.clamped(body);
  }

  #write(body: BodyRecord): void {
    body.context.motion.setVelocity(body.slot, linear, angular);
    if (body.props.type === 'kinematic') this.#kinematics.start(body.slot);
    else this.#engine.link.pushVelocity(body);
  }
}
