import {
  type JointCounts,
  type PartDef,
  Quaternion,
  type StateRegistry,
  type StepOutput,
  Vector,
} from '@anyphys/core/driver';
import { type Handles, slotOf } from './handles.js';
import type { Instance } from './instance.js';

/** In radians a step: just over the degree within which Rapier keeps a contact, and what counts as still. */
const KEPT_TURN = 0.02;
const LEAST_TURN = 2e-5;
/** Three degrees about a shape's own axis. */
const NUDGE = /* @__PURE__ */ new Quaternion().set(0, 0.0262, 0, 1).normalize();

/** The handles are those of the part's collider and body. */
interface Roller {
  readonly part: PartDef;
  readonly collider: number;
  readonly body: number;
}

const rotation = new Quaternion();
const spin = new Vector();

/**
 * Rapier keeps a contact until its shapes have turned a degree. Under a cylinder or capsule that rolls slowly, the point
 * then trails the true one and drives it on. So such a shape is turned to and fro about its axis, which keeps its form.
 */
export class Rollers {
  readonly #instance: Instance;
  readonly #bodies: Handles;
  /** By body id. A list may be that of a body which has gone. */
  readonly #state = { byBody: [] as (readonly Roller[] | undefined)[], isNudged: false };

  constructor(state: StateRegistry, instance: Instance, bodies: Handles) {
    state.register(this.#state);
    this.#instance = instance;
    this.#bodies = bodies;
  }

  add(part: PartDef, collider: number, body: number): void {
    const { type } = part.shape.geometry;
    if (type !== 'cylinder' && type !== 'capsule') return;
    const { byBody } = this.#state;
    while (byBody.length < part.body) byBody.push(undefined);
    byBody[part.body] = [...(byBody[part.body] ?? []).filter((other) => other.body === body), { part, collider, body }];
  }

  remove({ id, body }: PartDef): void {
    const { byBody } = this.#state;
    if (byBody[body]) byBody[body] = byBody[body].filter(({ part }) => part.id !== id);
  }

  afterStep({ count, ids, poses }: StepOutput, dt: number, joints: JointCounts): void {
    const state = this.#state;
    const instance = this.#instance;
    if (state.byBody.length === 0) return;
    state.isNudged = !state.isNudged;
    for (let i = 0; i < count; i++) {
      const rollers = state.byBody[ids[i]];
      for (let k = 0; rollers && k < rollers.length; k++) {
        const { part, collider, body } = rollers[k];
        if (body !== this.#bodies.byId[ids[i]]) break;
        // A turn loses the contact's warm start, which would jolt a limb or a capsule that bears a load.
        const isLoaded = instance.api.rawrigidbodyset_rbAdditionalPgsIterations(instance.bodies, body) > 0;
        if (isLoaded && part.shape.geometry.type === 'capsule') continue;
        // A ragdoll's limbs only rock, and settle sooner on contacts that are kept.
        if (part.shape.geometry.type === 'capsule' && joints.has(ids[i])) continue;
        instance.read(instance.bodyAt(slotOf(body)) + instance.layout.velocity + 3, spin);
        const turn = spin.length() * dt;
        if (turn < LEAST_TURN || turn > KEPT_TURN) break;
        spin.unrotate(rotation.load(poses, 7 * i + 3)).unrotate(part.pose.rotation);
        if (Math.abs(spin.y) * dt < 0.9 * turn) continue;
        rotation.copy(part.pose.rotation);
        const { x, y, z, w } = state.isNudged ? rotation.setProduct(rotation, NUDGE) : rotation;
        instance.api.rawcolliderset_coSetRotationWrtParent(instance.colliders, collider, x, y, z, w);
      }
    }
  }
}
