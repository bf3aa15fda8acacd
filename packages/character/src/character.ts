import { type PhysicsBody, type PhysicsScene, type Quat, Shapes, type Vec3, type Vec3Like } from '@anyphys/core';
import { add, dot, length, normalize, projectOnPlane, scale, sub, toVector, Y, ZERO } from '@anyphys/core/math';
import { motionOfPoint, pushBodies } from './bodies.js';
import { checkDesc, expected, readVector } from './checks.js';
import { type Clock, clockOf } from './clock.js';
import { depenetrate } from './depenetration.js';
import { CapsuleQueries } from './queries.js';
import { castDown, type Path, slide, walk } from './slide.js';
import { walkWithStepUp } from './step-up.js';
import { CONTACT_GAP } from './support.js';
import type { Character, CharacterDesc, Support } from './types.js';

/** In metres. */
const SNAP_DISTANCE = 0.2;
/** In kg. */
const MASS = 80;

/** Adds a character's kinematic body to the scene. */
export function createCharacter(scene: PhysicsScene, desc: CharacterDesc): Character {
  if (typeof scene?.createBody !== 'function') expected('scene', 'a scene from createScene', scene);
  checkDesc(desc);
  const { radius, height, position, layer, collidesWith, group } = desc;
  const up = desc.up === undefined ? scale(scene.getGravity(), -1) : readVector(desc.up, 'up', scene.dimensions);
  if (desc.up !== undefined && length(up) === 0) expected('up', 'a direction', 'a zero vector');
  const rotation = rotationFromY(length(up) > 0 ? normalize(up) : toVector(Y));
  const shape = Shapes.capsule(radius, height);
  return new KinematicCharacter(
    scene.createBody({ type: 'kinematic', shape, position, rotation, layer, collidesWith, group }),
    desc,
  );
}

/** Each move is worked out from the scene alone, which is why it replays exactly after a restore. */
class KinematicCharacter implements Character {
  readonly body: PhysicsBody;
  readonly #desc: CharacterDesc;
  readonly #queries: CapsuleQueries;
  readonly #clock: Clock;
  /** The move that awaits the next step, which `ground` already describes. `end` leaves out a platform's motion. */
  #plan: { ticks: number; start: Vec3; end: Vec3 } | undefined;

  constructor(body: PhysicsBody, desc: CharacterDesc) {
    this.body = body;
    this.#desc = { ...desc };
    this.#queries = new CapsuleQueries(body, desc);
    this.#clock = clockOf(body.scene);
  }

  get ground(): Character['ground'] {
    const queries = this.#queries;
    const plan = this.#plan;
    const position = this.body.getPosition();
    queries.refresh(this.#clock.dt);
    const isPlanned = plan?.ticks === this.#clock.ticks && length(sub(plan.start, position)) === 0;
    const support = isPlanned
      ? castDown(queries, plan.end, CONTACT_GAP * queries.skin)?.support
      : this.#findGround(position);
    return support ? { body: support.body, normal: support.normal } : null;
  }

  move(displacement: Vec3Like): Vec3 {
    const { body } = this;
    const queries = this.#queries;
    const origin = body.getPosition();
    const desired = readVector(displacement, 'displacement', body.scene.dimensions);
    queries.refresh(this.#clock.dt);
    const start = depenetrate(queries, origin);
    const ground = this.#findGround(start);
    const { end, obstacles } = this.#ownMotion(start, desired, ground);
    const platformMotion = ground ? this.#platformMotion(ground.body, end, isJump(desired, queries.up)) : ZERO;
    // Vertical and horizontal go separately, or a sloping roof would deflect the character into its platform.
    const lifted = slide(queries, end, scale(queries.up, dot(platformMotion, queries.up)), ground?.body).end;
    const target = walk(queries, lifted, projectOnPlane(platformMotion, queries.up), ground?.body).end;
    // Leaving a deep overlap at speed would kick whatever is near.
    if (length(sub(start, origin)) > queries.radius) body.setPosition(start);
    body.moveTo(target);
    pushBodies(queries, obstacles, add(desired, platformMotion), this.#desc.mass ?? MASS);
    this.#plan = { ticks: this.#clock.ticks, start: body.getPosition(), end };
    return sub(target, origin);
  }

  dispose(): void {
    this.body.dispose();
  }

  /** The move without a platform's motion, against the scene's current poses: up, then sideways, then down. */
  #ownMotion(start: Vec3, desired: Vec3, ground: Support | undefined): Path {
    const queries = this.#queries;
    const { up, skin } = queries;
    const { snapDistance = SNAP_DISTANCE * this.body.scene.unitsPerMeter } = this.#desc;
    const rise = dot(desired, up);
    const level = projectOnPlane(desired, up);
    if (isJump(desired, up)) {
      const ascent = slide(queries, start, scale(up, rise));
      const { end, obstacles } = walk(queries, ascent.end, level);
      return { end, obstacles: [...ascent.obstacles, ...obstacles] };
    }
    const path = ground ? walkWithStepUp(queries, start, level, ground) : walk(queries, start, level);
    const snap = ground ? snapDistance : 0;
    const landing = castDown(queries, path.end, Math.max(snap, skin - rise) + CONTACT_GAP * skin);
    if (!landing) return { ...path, end: add(path.end, up, rise) };
    return { ...path, end: landing.support ? landing.end : slide(queries, path.end, scale(up, rise)).end };
  }

  /** The ground at the start of a step. */
  #findGround(position: Vec3): Support | undefined {
    const queries = this.#queries;
    const { up, skin, dt } = queries;
    const below = castDown(queries, position, queries.halfHeight / 2);
    if (!below?.support) return undefined;
    // A lift that has just set off or turned downwards leaves a gap that the last move could not foresee.
    const lifting = dot(below.support.body.getVelocityAt(below.support.point), up);
    const separating = Math.max(-queries.closingSpeed(below.support), dot(this.body.getLinearVelocity(), up) - lifting);
    const slack = separating * dt > skin ? CONTACT_GAP * skin : skin;
    return below.hit.distance <= slack + 2 * Math.max(0, -lifting) * dt ? below.support : undefined;
  }

  #platformMotion(platform: PhysicsBody, position: Vec3, leaving: boolean): Vec3 {
    const { up, dt } = this.#queries;
    const platformMotion = motionOfPoint(platform, this.#queries.lowerCapCenter(position), dt);
    return leaving && dot(platformMotion, up) < 0 ? projectOnPlane(platformMotion, up) : platformMotion;
  }
}

/** The shortest rotation that takes the Y axis to a unit vector. The scene normalizes it. */
function rotationFromY({ x, y, z }: Vec3): Quat {
  return y < 1e-9 - 1 ? { x: 0, y: 0, z: 1, w: 0 } : { x: z, y: 0, z: -x, w: 1 + y };
}

/** Rounding in a level move must not pass for a jump. */
function isJump(desired: Vec3, up: Vec3): boolean {
  return dot(desired, up) > 1e-9 * length(desired);
}
