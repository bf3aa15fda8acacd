import type { PhysicsBody, PhysicsScene, Vec3Like as Point, SceneQueryHit } from '@anyphys/core';
import { type Tolerance, tolerance } from '../tolerances.js';
import { expectNear, expectTrue, expectVector } from './expect.js';
import { CUBE } from './shapes.js';

export function expectHit(
  hit: SceneQueryHit | null,
  distance: number,
  normal: Point,
  within: Tolerance,
): asserts hit is SceneQueryHit {
  expectTrue(hit, `a hit at ${distance}`);
  expectNear(hit.distance, distance, within, 'the distance');
  expectVector(hit.normal, normal, tolerance.direction, 'the normal');
}

/** Static cubes named 'near', 'middle' and 'far', at x = 3, 6 and 9, made in another order. */
export function createRow(scene: PhysicsScene): Record<'near' | 'middle' | 'far', PhysicsBody> {
  const create = (name: string, x: number): PhysicsBody =>
    scene.createBody({ name, type: 'static', shape: CUBE, position: [x, 0] });
  return { middle: create('middle', 6), far: create('far', 9), near: create('near', 3) };
}
