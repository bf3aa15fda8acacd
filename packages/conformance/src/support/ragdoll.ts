import { type JointDesc, type PhysicsBody, type PhysicsScene, Shapes } from '@anyphys/core';
import { distance } from '@anyphys/core/math';

export interface Ragdoll {
  readonly parts: readonly PhysicsBody[];
  /** The widest gap between any joint's two anchors. */
  widestGap(): number;
}

/** Ten parts, upright, with the feet at `height`. Neck, shoulders and hips are ball joints in 3D. The rest are hinges. */
export function createRagdoll(scene: PhysicsScene, height: number): Ragdoll {
  const parts: PhysicsBody[] = [];
  const gaps: (() => number)[] = [];
  const addPart = (x: number, y: number, radius: number, length: number, mass: number): PhysicsBody => {
    const shape = Shapes.capsule(radius, length);
    const part = scene.createBody({ shape, position: [x, height + y], mass, angularDamping: 1 });
    parts.push(part);
    return part;
  };
  const join = (bodyA: PhysicsBody, bodyB: PhysicsBody, y: number, kind: Partial<JointDesc>): void => {
    const anchor = [bodyB.getPosition().x, height + y];
    const [onA, onB] = [bodyA.worldToLocal(anchor), bodyB.worldToLocal(anchor)];
    scene.createJoint({ ...kind, bodyA, bodyB, anchor } as JointDesc);
    gaps.push(() => distance(bodyA.localToWorld(onA), bodyB.localToWorld(onB)));
  };
  const socket = (swing: number): Partial<JointDesc> =>
    scene.dimensions === 3
      ? { type: 'ball', axis: [0, 1, 0], swing, twist: { min: -0.5, max: 0.5 } }
      : { type: 'hinge', limits: { min: -swing, max: swing } };
  const elbow: Partial<JointDesc> = { type: 'hinge', limits: { min: -2, max: 0 } };

  const torso = addPart(0, 1.25, 0.17, 0.3, 25);
  join(torso, addPart(0, 1.7, 0.1, 0.05, 5), 1.57, socket(0.6));
  for (const side of [-1, 1]) {
    const [upperArm, thigh] = [addPart(0.28 * side, 1.35, 0.06, 0.2, 3), addPart(0.11 * side, 0.7, 0.08, 0.3, 8)];
    join(torso, upperArm, 1.5, socket(1.4));
    join(upperArm, addPart(0.28 * side, 1.03, 0.05, 0.2, 2), 1.19, elbow);
    join(torso, thigh, 0.93, socket(1));
    join(thigh, addPart(0.11 * side, 0.23, 0.07, 0.3, 5), 0.46, elbow);
  }
  return { parts, widestGap: () => Math.max(...gaps.map((gap) => gap())) };
}
