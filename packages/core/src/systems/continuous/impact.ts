import type { Quaternion } from '../../base/math/quaternion.js';
import { Vector } from '../../base/math/vector.js';
import { restitutionOf } from '../../model/materials.js';
import { divideByInertia, leverArm } from '../../model/spin.js';
import type { Contacts } from '../contacts/contacts.js';
import type { Velocities } from '../velocity/velocities.js';
import type { Crossing } from './crossing.js';

const linear = new Vector();
const angular = new Vector();
const normal = new Vector();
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

  /** `turn` takes the obstacle back to how it faced at the impact. Its surface moves along the normal at `speed`. */
  resolve({ collider, obstacle, point, normal: latest, isCentral }: Crossing, turn: Quaternion, speed: number): void {
    const { body } = collider;
    const { motion } = body.context;
    normal.copy(latest).rotate(turn);
    leverArm(body, lever.copy(point)).cross(latest).rotate(turn);
    if (isCentral) lever.set(0, 0, 0);
    motion.getVelocity(body.slot, linear, angular);
    const approach = speed - linear.dot(normal) - angular.dot(lever);
    if (approach <= 0) return;
    const restitution = restitutionOf(collider, obstacle);
    const impulse =
      ((1 + restitution) * approach) / (1 / body.mass.mass + divideByInertia(body, spin.copy(lever)).dot(lever));
    this.#velocities.applyImpulse(body, linear.copy(normal).scale(impulse), lever.scale(impulse));
    this.#contacts.meet(obstacle, collider, point, normal, approach);
  }
}
