import { type JointJson, type PhysicsJoint, type PhysicsScene, saveScene, type Vec3Like } from '@anyphys/core';
import { Vector } from '@anyphys/core/math';
import { toVector } from '../vectors.js';
import { type Culprit, jointCulprit } from './culprits.js';
import { BROKEN_JOINT } from './verdict.js';

/** Two points, each in its body's frame, that a joint should keep no more than `maxGap` apart. */
interface Link {
  readonly joint: PhysicsJoint;
  readonly anchorA: Vec3Like;
  readonly anchorB: Vec3Like;
  readonly maxGap: number;
}

const ORIGIN = [0, 0, 0];

/** Measures how far the joints that exist at the start are pulled apart. */
export class JointMonitor {
  /** The worst so far, in metres. Null if no joint holds two points together. */
  stretch: number | null;
  /** When and where each joint first came apart. */
  readonly torn = new Map<PhysicsJoint, Culprit>();
  readonly #scene: PhysicsScene;
  readonly #links: Link[];

  constructor(scene: PhysicsScene) {
    this.#scene = scene;
    // A joint's handle does not give its frames, but a saved scene does.
    const saved = scene.joints.length > 0 ? (saveScene(scene).joints ?? []) : [];
    this.#links = saved.flatMap((json, index) => {
      const maxGap = maxGapOf(json);
      const [anchorA, anchorB] = [json.frameA?.position ?? ORIGIN, json.frameB?.position ?? ORIGIN];
      return Number.isFinite(maxGap) ? [{ joint: scene.joints[index], anchorA, anchorB, maxGap }] : [];
    });
    this.stretch = this.#links.length > 0 ? 0 : null;
  }

  afterFrame(step: number): void {
    const [a, b] = [new Vector(), new Vector()];
    for (const { joint, anchorA, anchorB, maxGap } of this.#links) {
      if (joint.disposed || !joint.bodyB.enabled || joint.bodyA?.enabled === false) continue;
      if (joint.bodyA) joint.bodyA.localToWorld(anchorA, a);
      else toVector(anchorA, a);
      const gap = joint.bodyB.localToWorld(anchorB, b).sub(a).length();
      const stretch = (gap - maxGap) / this.#scene.unitsPerMeter;
      if (stretch > (this.stretch ?? 0)) this.stretch = stretch;
      if (stretch > BROKEN_JOINT.meters && !this.torn.has(joint)) this.torn.set(joint, jointCulprit(joint, step, a));
    }
  }
}

function maxGapOf(joint: JointJson): number {
  if (joint.type === 'distance') return joint.limits?.max ?? Infinity;
  return ['fixed', 'hinge', 'ball'].includes(joint.type) ? 0 : Infinity;
}
