import { type BodyDef, type DriverHost, type StateRegistry, Vector } from '@anyphys/core/driver';
import { square } from '@anyphys/core/math';
import { type Handles, slotOf } from './handles.js';
import { RESULT } from './imports.js';
import type { Instance } from './instance.js';
import { POSITION, RECYCLE_DISTANCE } from './layout.js';

/** In metres. Rapier already has a contact for a pair this close. */
const CONTACT_GAP = 0.015;
/**
 * In metres: Rapier keeps a pair's contact, or its lack of one, until the pair has moved this far. A bullet that is
 * swept up to a body from nearer than that would find no contact and fly on, so it is less while one is in flight.
 */
export const USUAL_RECYCLING = 0.05;
const BULLET_RECYCLING = 0.01;

class Bullet {
  handle = 0;
  /** The word of its velocity. */
  at = 0;
  readonly center = new Vector();
  readonly velocity = new Vector();
  radius = 0;
  /** Half of its thinnest width. */
  thickness = 0;
  // The range along X that it covers in the step.
  low = 0;
  high = 0;
  /** The fraction of the step's travel that it may make. */
  share = 1;
}

const offset = new Vector();
const travel = new Vector();

/**
 * Rapier sweeps a `ccd` body against everything but other `ccd` bodies. Two that are about to meet are slowed for one
 * step, so that it ends as they touch, and then given their speed back for the next step's contact to handle.
 */
export class Bullets {
  readonly #instance: Instance;
  readonly #bodies: Handles;
  readonly #colliders: Handles;
  /** By id, for each dynamic body with `ccd`: how far its centre of mass is from its origin. */
  readonly #state = { offsets: new Map<number, number>() };
  readonly #host: DriverHost;
  readonly #all: Bullet[] = [];
  #count = 0;

  constructor(state: StateRegistry, instance: Instance, bodies: Handles, colliders: Handles, host: DriverHost) {
    state.register(this.#state);
    this.#instance = instance;
    this.#bodies = bodies;
    this.#colliders = colliders;
    this.#host = host;
  }

  /** Call for a body that is new or has changed. */
  update({ id, type, ccd, centerOfMass }: BodyDef): void {
    if (ccd && type === 'dynamic') this.#state.offsets.set(id, offset.copy(centerOfMass).length());
    else this.forget(id);
  }

  forget(id: number): void {
    this.#state.offsets.delete(id);
  }

  beforeStep(dt: number): void {
    this.#count = 0;
    const { size } = this.#state.offsets;
    const anyFast = size > 0 && this.#gather(dt);
    const { heap, parameters } = this.#instance;
    heap.floats[(parameters >>> 2) + RECYCLE_DISTANCE] = anyFast ? BULLET_RECYCLING : USUAL_RECYCLING;
    if (size < 2 || !anyFast) return;
    const all = this.#all;
    all.length = this.#count = size;
    all.sort((a, b) => a.low - b.low);
    for (let i = 0; i < all.length; i++) {
      for (let k = i + 1; k < all.length && all[k].low <= all[i].high; k++) this.#sweepPair(all[i], all[k], dt);
    }
    this.#adjustSpeeds(-1);
  }

  afterStep(): void {
    this.#adjustSpeeds(1);
  }

  /** Takes away the speed that each may not use, or with 1 gives it back. */
  #adjustSpeeds(sign: 1 | -1): void {
    for (let i = 0; i < this.#count; i++) {
      const { at, velocity, share } = this.#all[i];
      if (share === 1) continue;
      this.#instance.read(at, travel);
      this.#instance.write(travel.addScaled(velocity, sign * (1 - share)), at);
    }
  }

  /** Returns whether any is fast enough to pass through another. */
  #gather(dt: number): boolean {
    const instance = this.#instance;
    const { layout, heap } = instance;
    let anyFast = false;
    let count = 0;
    for (const id of this.#state.offsets.keys()) {
      this.#all[count] ??= new Bullet();
      const bullet = this.#all[count++];
      const { center, velocity } = bullet;
      bullet.handle = this.#bodies.byId[id];
      const slot = instance.bodyAt(slotOf(bullet.handle));
      bullet.at = slot + layout.velocity;
      instance.read(bullet.at, velocity);
      instance.read(slot + POSITION, center);
      // Rapier's radius is about the centre of mass.
      bullet.radius = heap.floats[slot + layout.radius] + (this.#state.offsets.get(id) as number);
      bullet.thickness = heap.floats[slot + layout.thickness];
      bullet.low = center.x - bullet.radius + Math.min(0, velocity.x * dt);
      bullet.high = center.x + bullet.radius + Math.max(0, velocity.x * dt);
      bullet.share = 1;
      anyFast ||= velocity.length() * dt > bullet.thickness / 2;
    }
    return anyFast;
  }

  #sweepPair(a: Bullet, b: Bullet, dt: number): void {
    const distance = travel.copy(a.velocity).sub(b.velocity).scale(dt).length();
    if (distance <= (a.thickness + b.thickness) / 2) return;
    const nearest = Math.max(0, Math.min(1, offset.copy(b.center).sub(a.center).dot(travel) / square(distance)));
    if (offset.addScaled(travel, -nearest).length() > a.radius + b.radius) return;

    const instance = this.#instance;
    const { api, bodies, colliders } = instance;
    const { idBySlot } = this.#colliders;
    api.rawrigidbodyset_propagateModifiedBodyPositionsToColliders(bodies, colliders);
    for (const first of instance.collidersOf(a.handle)) {
      for (const second of instance.collidersOf(b.handle)) {
        if (!this.#host.shouldCollide(idBySlot[slotOf(first)], idBySlot[slotOf(second)])) continue;
        const path = instance.vector(travel);
        const hit = api.rawcolliderset_coCastCollider(colliders, first, path, second, instance.zero, 0, 1, true);
        if (!hit) continue;
        api.rawcollidershapecasthit_getComponents(hit, RESULT);
        api.__wbg_rawcollidershapecasthit_free(hit, false);
        const share = instance.imports.result[0];
        if (share * distance < CONTACT_GAP) continue;
        a.share = Math.min(a.share, share);
        b.share = Math.min(b.share, share);
      }
    }
  }
}
