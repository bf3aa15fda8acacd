import { type BodyRecord, knownVelocityAt, type Simulation } from '@anyphys/core/internal';
import { Vector } from '@anyphys/core/math';
import type { Touch } from '../model/hit.js';
import type { Roster } from '../model/roster.js';
import { agree, flatten, unit } from '../model/vectors.js';
import type { Walker } from '../model/walker.js';

/** In m/s². A character's strength does not depend on the scene's gravity. */
export const STANDARD_GRAVITY = 9.81;

const direction = new Vector();
const velocity = new Vector();
const NO_TURN = new Vector();

/** Shoves each dynamic body in the way of a move once, as in an inelastic collision, but no harder than its weight. */
export function pushBodies(simulation: Simulation, roster: Roster, walker: Walker): void {
  const { items } = walker.touches;
  for (let i = 0; i < walker.ownTouches; i++) {
    const body = items[i].collider?.body;
    if (body?.props.type !== 'dynamic' || body.disposed || body === walker.platform || items[i].isGround) continue;
    let isFirst = true;
    for (let k = 0; k < i; k++) isFirst &&= items[k].collider?.body !== body || items[k].isGround;
    if (isFirst) push(simulation, roster, walker, body, items[i]);
  }
}

function push(simulation: Simulation, { dt }: Roster, walker: Walker, body: BodyRecord, touch: Touch): void {
  const { mass, intent, carry, figure } = walker;
  const { motion, unitsPerMeter } = simulation.model;
  // Pressing a body into the floor would only add friction.
  direction.copy(touch.normal);
  if (agree(direction, figure.up)) unit(flatten(direction, figure.up));
  motion.pullVelocity(body.slot);
  knownVelocityAt(body, touch.point, velocity);
  const { x, y, z } = direction;
  const riding = -(carry.x * x + carry.y * y + carry.z * z) / dt;
  const fleeing = -(velocity.x * x + velocity.y * y + velocity.z * z);
  const closing = riding - (intent.x * x + intent.y * y + intent.z * z) - Math.max(Math.min(0, riding), fleeing);
  const strongest = mass * STANDARD_GRAVITY * unitsPerMeter * dt;
  const impulse = Math.min(strongest, (closing * mass * body.mass.mass) / (mass + body.mass.mass));
  if (!(impulse > 0)) return;
  touch.impulse += impulse;
  direction.x *= -impulse;
  direction.y *= -impulse;
  direction.z *= -impulse;
  simulation.velocities.applyImpulse(body, direction, NO_TURN);
}
