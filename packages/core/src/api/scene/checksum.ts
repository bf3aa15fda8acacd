// Hashes what decides a scene's future. It leaves out ids and slots, so a scene that is loaded from a file has the sum
// that it was saved with, and it leaves out whatever depends on listeners.

import { Hash } from '../../base/hash.js';
import { withRoom } from '../../base/state/copy-state.js';
import { keyOf } from '../../collision/shapes/key.js';
import { ASLEEP, LINEAR, PREVIOUS, STRIDE } from '../../model/motion-store.js';
import type { BodyProps, ColliderProps, JointProps } from '../../model/props.js';
import type { BodyRecord } from '../../model/records.js';
import type { Simulation } from '../../simulation/simulation.js';

type Part<Subject> = (hash: Hash, simulation: Simulation, subject: Subject) => void;

const sum = new Hash();
const scratch = new Hash();
/** Properties never change in place, so each is hashed once. */
const hashes = new WeakMap<object, number>();
/** By slot: how many bodies are older. */
let ranks = new Int32Array(0);

function hashOnce<T extends object>(props: T, toData: (props: T) => unknown): number {
  let hash = hashes.get(props);
  if (hash === undefined) {
    hash = scratch.clear().addData(toData(props)).short >> 2;
    hashes.set(props, hash);
  }
  return hash;
}

const bodyData = (props: BodyProps): unknown => ({ ...props, reportContacts: 0, ignored: 0 });
const colliderData = (props: ColliderProps): unknown => ({ ...props, shape: keyOf(props.shape) });
const jointData = (props: JointProps): unknown => props;

/** Causes come before their effects. Call `prepareParts` first. */
export const SCENE_PARTS = {
  settings: (hash, simulation) => hash.addData(simulation.model.describe()),
  gravity: (hash, { model }) => hash.addAll(model.state.gravity),
  layers: (hash, { model }) => hash.addAll(model.layers.state.rows),
  addOns: (hash, { stepper }) => stepper.addOns?.hash(hash),
} satisfies Record<string, Part<void>>;

export const BODY_PARTS = {
  properties: (hash, _, { props }) => hash.addWord(hashOnce(props, bodyData)),
  colliders(hash, _, { colliders }) {
    for (let i = 0; i < colliders.length; i++) hash.addWord(hashOnce(colliders[i].props, colliderData));
  },
  joints(hash, _, { joints }) {
    for (let i = 0; i < joints.length; i++) {
      const { type, props, bodyA, bodyB } = joints[i];
      hash.addData(type).addWord(hashOnce(props, jointData));
      hash.addWord(bodyA ? ranks[bodyA.slot] : -1).addWord(ranks[bodyB.slot]);
    }
  },
  pairRules(hash, _, { props: { ignored } }) {
    let inAnyOrder = 0;
    for (let i = 0; i < ignored.length; i++) inAnyOrder ^= scratch.clear().addWord(ranks[ignored[i]]).short >> 2;
    hash.addWord(inAnyOrder);
  },
  pending(hash, { forces, kinematics }, { slot }) {
    forces.hash(hash, slot);
    kinematics.hash(hash, slot);
  },
  velocity(hash, { model: { motion } }, { slot }) {
    hash.addAll(motion.state.values, slot * STRIDE + LINEAR, (slot + 1) * STRIDE);
    hash.addWord(motion.state.flags[slot] & ASLEEP);
  },
  pose(hash, { model: { motion }, engine }, { slot }) {
    hash.addAll(motion.state.values, slot * STRIDE, slot * STRIDE + PREVIOUS);
    engine.link.hashDoubles(hash, slot);
  },
} satisfies Record<string, Part<BodyRecord>>;

const sceneParts: Part<void>[] = Object.values(SCENE_PARTS);
const bodyParts: Part<BodyRecord>[] = Object.values(BODY_PARTS);

/** Returns the bodies, oldest first. */
export function prepareParts({ model }: Simulation): readonly BodyRecord[] {
  const bodies = model.bodies.all();
  model.motion.pullVelocities();
  ranks = withRoom(ranks, model.bodies.state.slots.end);
  for (let i = 0; i < bodies.length; i++) ranks[bodies[i].slot] = i;
  return bodies;
}

export function checksum(simulation: Simulation): number {
  const bodies = prepareParts(simulation);
  sum.clear();
  for (const part of sceneParts) part(sum, simulation);
  for (let i = 0; i < bodies.length; i++)
    for (let k = 0; k < bodyParts.length; k++) bodyParts[k](sum, simulation, bodies[i]);
  return sum.short;
}
