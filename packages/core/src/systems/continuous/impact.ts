import { Vector } from '../../base/math/vector.js';
import { combine, pickRule } from '../../model/materials.js';
import type { ColliderRecord } from '../../model/records.js';
import { divideByInertia, leverArm } from '../../model/spin.js';
import type { Contacts } from '../contacts/contacts.js';
import type { Velocities } from '../velocity/velocities.js';

const linear = new Vector();
const angular = new Vector();
const lever = new Vector();
const spin = new Vector();

/** Gives a dynamic body the impulse of an impact that the engine missed. It has no friction. */
export class Impacts {
  readonly #velocities: Velocities;
  readonly #contacts: Contacts;

  constructor(velocities: Velocities, contacts: Contacts) {
    this.#velocities = velocities;
    this.#contacts = contacts;
  }

  /** `normal` points out of the obstacle, whose surface moves along it at `speed`. A central impulse gives no spin. */
  resolve(
    obstacle: ColliderRecord,
    collider: ColliderRecord,
    point: Vector,
    normal: Vector,
    speed: number,
    isCentral: boolean,
  ): void {
    const { body, props } = collider;
    const { motion, settings } = body.context;
    leverArm(body, lever.copy(point)).cross(normal);
    if (isCentral) lever.set(0, 0, 0);
    motion.getVelocity(body.slot, linear, angular);
    const approach = speed - linear.dot(normal) - angular.dot(lever);
    if (approach <= 0) return;
    const rule = pickRule(props.restitutionCombine, obstacle.props.restitutionCombine, settings.restitutionCombine);
    const restitution = combine(rule, props.restitution, obstacle.props.restitution);
    const impulse =
      ((1 + restitution) * approach) / (1 / body.mass.mass + divideByInertia(body, spin.copy(lever)).dot(lever));
    this.#velocities.applyImpulse(body, linear.copy(normal).scale(impulse), lever.scale(impulse));
    this.#contacts.meet(obstacle, collider, point, normal, approach);
  }
}
