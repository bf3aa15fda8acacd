import { type BodyDef, type PartDef, type Rollback, StateRegistry, type Vector, withRoom } from '@anyphys/core/driver';
import type { Bodies } from './bodies.js';
import { Body, Box } from './body.js';

/** A position, a velocity and a force. */
const NUMBERS_PER_BODY = 9;

/** The bodies as defs and numbers. */
interface PackedBodies {
  /** By id. */
  defs: (BodyDef | undefined)[];
  numbers: Float64Array;
  /** The parts of each body in turn. */
  parts: PartDef[];
}

/** A step keeps nothing for the next one, so the bodies and gravity are the whole state. */
export function createRollback(bodies: Bodies, gravity: Vector): Rollback {
  const registry = new StateRegistry();
  const packed: PackedBodies = { defs: [], numbers: new Float64Array(0), parts: [] };
  registry.register(gravity);
  registry.register(packed, { beforeSave: () => pack(bodies, packed), afterRestore: () => unpack(packed, bodies) });
  return registry;
}

function pack({ all }: Bodies, packed: PackedBodies): void {
  packed.numbers = withRoom(packed.numbers, all.length * NUMBERS_PER_BODY);
  packed.defs.length = all.length;
  let partCount = 0;
  for (let id = 0; id < all.length; id++) {
    const body = all[id];
    packed.defs[id] = body?.def;
    if (!body) continue;
    for (const box of body.boxes) packed.parts[partCount++] = box.def;
    body.position.store(packed.numbers, id * NUMBERS_PER_BODY);
    body.velocity.store(packed.numbers, id * NUMBERS_PER_BODY + 3);
    body.force.store(packed.numbers, id * NUMBERS_PER_BODY + 6);
  }
  packed.parts.length = partCount;
}

/** Keeps each object that is still right, so that a restore allocates only for what has changed. */
function unpack({ defs, numbers, parts }: PackedBodies, { all, stale }: Bodies): void {
  all.length = defs.length;
  let nextPart = 0;
  for (let id = 0; id < defs.length; id++) {
    const def = defs[id];
    const old = all[id];
    const body = def && (old?.def === def ? old : new Body(def));
    all[id] = body;
    if (!body) continue;
    let count = 0;
    for (; parts[nextPart]?.body === id; nextPart++, count++) {
      if (body.boxes[count]?.def !== parts[nextPart]) body.boxes[count] = new Box(parts[nextPart], body);
    }
    body.boxes.length = count;
    body.position.load(numbers, id * NUMBERS_PER_BODY);
    body.velocity.load(numbers, id * NUMBERS_PER_BODY + 3);
    body.force.load(numbers, id * NUMBERS_PER_BODY + 6);
  }
  stale.static = stale.moving = true;
}
