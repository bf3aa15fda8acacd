import { type PhysicsBody, type PhysicsScene, type PhysicsShape, Shapes, type Vec3 } from '@anyphys/core';

const ALONG_X = Math.PI / 2;
const UP = [0, 1, 0];

/** A figure 1.8 m tall with its arms out and its feet at `feet`: 11 bodies and 10 joints. */
export function addRagdoll(scene: PhysicsScene, feet: Readonly<Vec3>): void {
  const at = (x: number, y: number): number[] => [feet.x + x, feet.y + y, feet.z];
  const part = (shape: PhysicsShape, position: number[], rotation = 0): PhysicsBody =>
    scene.createBody({ shape, position, rotation, density: 1000 });
  const socket = (bodyA: PhysicsBody, bodyB: PhysicsBody, anchor: number[], axis: number[], swing: number): unknown =>
    scene.createJoint({ type: 'ball', bodyA, bodyB, anchor, axis, swing, twist: { min: -0.5, max: 0.5 } });
  const bend = (bodyA: PhysicsBody, bodyB: PhysicsBody, anchor: number[], axis: number[]): unknown =>
    scene.createJoint({ type: 'hinge', bodyA, bodyB, anchor, axis, limits: { min: 0, max: 2.2 } });

  const hips = part(Shapes.box(0.32, 0.2, 0.2), at(0, 1));
  const chest = part(Shapes.box(0.36, 0.4, 0.2), at(0, 1.32));
  socket(hips, chest, at(0, 1.11), UP, 0.5);
  socket(chest, part(Shapes.sphere(0.12), at(0, 1.68)), at(0, 1.54), UP, 0.6);

  const arm = Shapes.capsule(0.05, 0.2);
  const leg = Shapes.capsule(0.07, 0.3);
  for (const side of [-1, 1]) {
    const upperArm = part(arm, at(0.34 * side, 1.45), ALONG_X);
    socket(chest, upperArm, at(0.19 * side, 1.45), [side, 0, 0], 1.4);
    bend(upperArm, part(arm, at(0.64 * side, 1.45), ALONG_X), at(0.49 * side, 1.45), [0, -side, 0]);
    const thigh = part(leg, at(0.09 * side, 0.67));
    socket(hips, thigh, at(0.09 * side, 0.89), [0, -1, 0], 1);
    bend(thigh, part(leg, at(0.09 * side, 0.22)), at(0.09 * side, 0.445), [1, 0, 0]);
  }
}
