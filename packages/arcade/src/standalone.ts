// The two steps of arcade physics, for a game that keeps its own objects and needs no scene. Any units will do.

import { PhysicsError } from '@anyphys/core';
import { expm1 } from '@anyphys/core/math';
import { accelerate, advance, separate, type Vec2 } from './motion.js';

/** What `integrate` moves. Any object with these fields will do. */
export interface ArcadeBody {
  /** Changed in place. */
  position: Vec2;
  /** Per second. Changed in place. */
  velocity: Vec2;
  /** Default: 1. */
  gravityScale?: number;
  /** The velocity shrinks by e^(−linearDamping × seconds). Default: 0. */
  linearDamping?: number;
}

/** What `resolveAabb` separates. Any object with these fields will do. */
export interface ArcadeBox {
  /** Its centre, unless it has an `offset`. Changed in place. */
  position: Vec2;
  /** Full width and height. */
  size: Readonly<Vec2>;
  /** From `position` to the centre of the box. Default: none. */
  offset?: Readonly<Vec2>;
  /** Leave it out for a static box. */
  velocity?: Vec2;
  /** Default: 1. Infinity makes a box that pushes and is never pushed. */
  mass?: number;
}

/** How two boxes overlapped, before they were separated. */
export interface ArcadeHit {
  /** Along the axis of least penetration, from A to B. */
  normal: Vec2;
  /** Along the normal. */
  depth: number;
}

const ZERO: Readonly<Vec2> = { x: 0, y: 0 };

/** Applies gravity and damping to the body's velocity, then moves it by that velocity for `dt` seconds. */
export function integrate(body: ArcadeBody, gravity: Readonly<Vec2>, dt: number): void {
  checkVector(body?.position, 'body.position');
  checkVector(body.velocity, 'body.velocity');
  checkVector(gravity, 'gravity');
  const { gravityScale = 1, linearDamping = 0 } = body;
  check(Number.isFinite(gravityScale), 'body.gravityScale', 'a finite number');
  check(Number.isFinite(linearDamping) && linearDamping >= 0, 'body.linearDamping', 'a finite number, 0 or more');
  check(Number.isFinite(dt) && dt >= 0, 'dt', 'a finite number, 0 or more');
  accelerate(body.velocity, gravity, gravityScale, dt && expm1(linearDamping * dt) / dt, dt);
  advance(body, dt);
}

/**
 * Pushes two overlapping boxes apart along the axis of least penetration, the lighter one further, and takes away the
 * speed at which they close on that axis. Returns null, and changes nothing, if they do not overlap.
 */
export function resolveAabb(a: ArcadeBox, b: ArcadeBox): ArcadeHit | null {
  const inverseA = inverseMass(a, 'a');
  const inverseB = inverseMass(b, 'b');
  const dx = b.position.x + (b.offset ?? ZERO).x - a.position.x - (a.offset ?? ZERO).x;
  const dy = b.position.y + (b.offset ?? ZERO).y - a.position.y - (a.offset ?? ZERO).y;
  const depthX = (a.size.x + b.size.x) / 2 - Math.abs(dx);
  const depthY = (a.size.y + b.size.y) / 2 - Math.abs(dy);
  const depth = Math.min(depthX, depthY);
  if (depth <= 0) return null;
  const normal = depthX < depthY ? { x: dx < 0 ? -1 : 1, y: 0 } : { x: 0, y: dy < 0 ? -1 : 1 };
  if (inverseA + inverseB > 0) {
    const [movingA, movingB] = [a, b].map(({ position, velocity = ZERO }) => ({ position, velocity }));
    separate(movingA, movingB, normal, depth, inverseA / (inverseA + inverseB));
  }
  return { normal, depth };
}

/** Checks the box on the way. */
function inverseMass(box: ArcadeBox, name: string): number {
  checkVector(box?.position, 'position', name);
  const { size, offset = ZERO, velocity, mass = 1 } = box;
  checkVector(size, 'size', name);
  checkVector(offset, 'offset', name);
  checkVector(velocity ?? ZERO, 'velocity', name);
  check(size.x > 0 && size.y > 0, 'size', 'above 0 on both axes', name);
  check(typeof mass === 'number' && mass > 0, 'mass', 'above 0, or Infinity', name);
  return velocity ? 1 / mass : 0;
}

function checkVector(vector: Readonly<Vec2>, field: string, owner?: string): void {
  check(Number.isFinite(vector?.x) && Number.isFinite(vector.y), field, 'an object with a finite x and y', owner);
}

function check(holds: boolean, field: string, requirement: string, owner?: string): void {
  if (!holds) throw new PhysicsError('invalid-argument', `${owner ? `${owner}.` : ''}${field} must be ${requirement}`);
}
