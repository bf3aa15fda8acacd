import { type PhysicsBody, type PhysicsScene, type Quat, Shapes, type Vec3, type Vec3Like } from '@anyphys/core';
import { add, dot, length, normalize, projectOnPlane, scale, sub, toVector, Y, ZERO } from '@anyphys/core/math';
import { carriedBy, pushAside } from './bodies.js';
import { checkDesc, readVector, refuse } from './checks.js';
import { walkOrClimb } from './climb.js';
import { type Clock, clockOf } from './clock.js';
import { findRoom } from './escape.js';
import { type Footing, TOUCHING } from './footing.js';
import { Senses } from './senses.js';
import { drop, glide, type Path, walk } from './slide.js';
import type { Character, CharacterDesc } from './types.js';

/** In metres. */
const SNAP_DISTANCE = 0.2;
/** In kg. */
const MASS = 80;

/** Adds a character's kinematic body to the scene. */
export function createCharacter(scene: PhysicsScene, desc: CharacterDesc): Character {
  if (typeof scene?.createBody !== 'function') refuse('scene', 'a scene from createScene', scene);
  checkDesc(desc);
  const { radius, height, position, layer, collidesWith, group } = desc;
  const up = desc.up === undefined ? scale(scene.getGravity(), -1) : readVector(desc.up, 'up', scene.dimensions);
  if (desc.up !== undefined && length(up) === 0) refuse('up', 'a direction', 'a zero vector');
  const rotation = rotationFromY(length(up) > 0 ? normalize(up) : toVector(Y));
  const shape = Shapes.capsule(radius, height);
  return new Walker(
    scene.createBody({ type: 'kinematic', shape, position, rotation, layer, collidesWith, group }),
    desc,
  );
}

/** Each move is worked out from the scene alone, which is why it replays exactly after a restore. */
class Walker implements Character {
  readonly body: PhysicsBody;
  readonly #desc: CharacterDesc;
  readonly #senses: Senses;
  readonly #clock: Clock;
  /** The last move, so that `ground` can answer for it until it is made. `end` is before any ride on a platform. */
  #plan: { ticks: number; start: Vec3; end: Vec3 } | undefined;

  constructor(body: PhysicsBody, desc: CharacterDesc) {
    this.body = body;
    this.#desc = { ...desc };
    this.#senses = new Senses(body, desc);
    this.#clock = clockOf(body.scene);
  }

  get ground(): Character['ground'] {
    const senses = this.#senses;
    const plan = this.#plan;
    const position = this.body.getPosition();
    senses.refresh(this.#clock.dt);
    const isPlanned = plan?.ticks === this.#clock.ticks && length(sub(plan.start, position)) === 0;
    const footing = isPlanned ? drop(senses, plan.end, TOUCHING * senses.skin)?.footing : this.#findGround(position);
    return footing ? { body: footing.body, normal: footing.normal } : null;
  }

  move(displacement: Vec3Like): Vec3 {
    const { body } = this;
    const senses = this.#senses;
    const origin = body.getPosition();
    const wish = readVector(displacement, 'displacement', body.scene.dimensions);
    senses.refresh(this.#clock.dt);
    const start = findRoom(senses, origin);
    const ground = this.#findGround(start);
    const { end, obstacles } = this.#travel(start, wish, ground);
    const ride = ground ? this.#ride(ground.body, end, isJump(wish, senses.up)) : ZERO;
    // Taken whole, a level ride under a sloping roof would be turned down into the platform.
    const lifted = glide(senses, end, scale(senses.up, dot(ride, senses.up)), ground?.body).end;
    const target = walk(senses, lifted, projectOnPlane(ride, senses.up), ground?.body).end;
    // Leaving a deep overlap at speed would kick whatever is near.
    if (length(sub(start, origin)) > senses.radius) body.setPosition(start);
    body.moveTo(target);
    pushAside(senses, obstacles, add(wish, ride), this.#desc.mass ?? MASS);
    this.#plan = { ticks: this.#clock.ticks, start: body.getPosition(), end };
    return sub(target, origin);
  }

  dispose(): void {
    this.body.dispose();
  }

  /** Its own part of a move, among things as they stand now: up, then along, then down. */
  #travel(start: Vec3, wish: Vec3, ground: Footing | undefined): Path {
    const senses = this.#senses;
    const { up, skin } = senses;
    const { snapDistance = SNAP_DISTANCE * this.body.scene.unitsPerMeter } = this.#desc;
    const rise = dot(wish, up);
    const level = projectOnPlane(wish, up);
    if (isJump(wish, up)) {
      const ascent = glide(senses, start, scale(up, rise));
      const { end, obstacles } = walk(senses, ascent.end, level);
      return { end, obstacles: [...ascent.obstacles, ...obstacles] };
    }
    const path = ground ? walkOrClimb(senses, start, level, ground) : walk(senses, start, level);
    const snap = ground ? snapDistance : 0;
    const landing = drop(senses, path.end, Math.max(snap, skin - rise) + TOUCHING * skin);
    if (!landing) return { ...path, end: add(path.end, up, rise) };
    return { ...path, end: landing.footing ? landing.end : glide(senses, path.end, scale(up, rise)).end };
  }

  /** What it stands on as a step begins. */
  #findGround(position: Vec3): Footing | undefined {
    const senses = this.#senses;
    const { up, skin, dt } = senses;
    const below = drop(senses, position, senses.halfHeight / 2);
    if (!below?.footing) return undefined;
    // A lift that has just set off or turned downwards leaves a gap that the last move could not foresee.
    const lifting = dot(below.footing.body.getVelocityAt(below.footing.point), up);
    const parting = Math.max(-senses.closingSpeed(below.footing), dot(this.body.getLinearVelocity(), up) - lifting);
    const slack = parting * dt > skin ? TOUCHING * skin : skin;
    return below.hit.distance <= slack + 2 * Math.max(0, -lifting) * dt ? below.footing : undefined;
  }

  #ride(carrier: PhysicsBody, position: Vec3, leaving: boolean): Vec3 {
    const { up, dt } = this.#senses;
    const ride = carriedBy(carrier, this.#senses.heel(position), dt);
    return leaving && dot(ride, up) < 0 ? projectOnPlane(ride, up) : ride;
  }
}

/** The shortest rotation that takes the Y axis to a unit vector. The scene normalizes it. */
function rotationFromY({ x, y, z }: Vec3): Quat {
  return y < 1e-9 - 1 ? { x: 0, y: 0, z: 1, w: 0 } : { x: z, y: 0, z: -x, w: 1 + y };
}

/** Rounding in a level move must not pass for a jump. */
function isJump(wish: Vec3, up: Vec3): boolean {
  return dot(wish, up) > 1e-9 * length(wish);
}
