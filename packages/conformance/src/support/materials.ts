import { type PhysicsBody, Shapes } from '@anyphys/core';
import { ZERO } from '@anyphys/core/math';
import { tolerance } from '../tolerances.js';
import { expectNear } from './expect.js';
import { all, RESTITUTION, SPHERES } from './needs.js';
import { G, runFor, runUntil } from './stepping.js';

export const BOUNCY_BALLS = all(SPHERES, RESTITUTION);

/** Low enough not to tip under any friction used here. */
export const SLAB = Shapes.box(1, 0.5, 1);

export function expectSlide(box: PhysicsBody, speed: number, friction: number): void {
  const start = box.getPosition().x;
  box.setLinearVelocity([speed, 0]);
  runFor(box.scene, speed / (friction * G) + 0.5);
  expectNear(
    box.getPosition().x - start,
    speed ** 2 / (2 * friction * G),
    tolerance.slide,
    `a slide from ${speed} m/s`,
  );
}

export function expectBounce(ball: PhysicsBody, drop: number, restitution: number): void {
  const { scene } = ball;
  ball.setPosition([ball.getPosition().x, 0.5 + drop]);
  ball.setLinearVelocity(ZERO);
  runUntil(scene, 'a bounce', () => ball.getLinearVelocity().y > 0.5);
  runUntil(scene, 'the top of the bounce', () => ball.getLinearVelocity().y <= 0);
  expectNear(ball.getPosition().y - 0.5, restitution ** 2 * drop, tolerance.bounce, `a bounce from ${drop} m`);
}
