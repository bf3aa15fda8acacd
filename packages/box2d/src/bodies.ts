import type { Pose, Vec3 } from '@anyphys/core';
import {
  type BodyDef,
  type BodyTable,
  LOCK_Z,
  type PartDef,
  type StateRegistry,
  type StepOutput,
  Vector,
} from '@anyphys/core/driver';
import { angleOf, wrap } from './angles.js';
import type { AwakeSearch } from './awake.js';
import type { BodyAddresses, Instance } from './instance.js';
import * as at from './layout.js';
import type { Parts } from './parts.js';

// Copies, which V8 can fold into the loops as it cannot an import.
// Destructuring would make a bundler keep the whole module object.
const BODY_ANGLE = at.BODY_ANGLE;
const BODY_COSINE = at.BODY_COSINE;
const BODY_ORIGIN = at.BODY_ORIGIN;
const BODY_SINE = at.BODY_SINE;
const BODY_VELOCITY = at.BODY_VELOCITY;

const BODY_TYPES = { static: 0, kinematic: 1, dynamic: 2 };

/** Past this many radians a 32-bit angle gets too coarse, so a spinning body's is wrapped. */
const MAX_ANGLE = 500;

const STILL = new Vector();
/** Along X and Y, and about Z. */
const rates = new Vector();

export class Bodies implements BodyTable {
  readonly #instance: Instance;
  readonly #world: number;
  readonly #bodies: BodyAddresses;
  readonly #awake: AwakeSearch;
  readonly #parts: Parts;
  readonly #def: Box2D.b2BodyDef;
  /** The def's own position, which also serves as a vector to pass. */
  readonly #position: number;
  readonly #state = { jointedBodyMoved: false, pushed: false };

  constructor(
    state: StateRegistry,
    instance: Instance,
    world: Box2D.b2World,
    bodies: BodyAddresses,
    parts: Parts,
    awake: AwakeSearch,
  ) {
    state.register(this.#state);
    this.#instance = instance;
    this.#world = instance.b2.getPointer(world);
    this.#bodies = bodies;
    this.#awake = awake;
    this.#parts = parts;
    this.#def = new instance.b2.b2BodyDef();
    this.#position = instance.indexOf(this.#def.position);
  }

  add(def: BodyDef, pose: Readonly<Pose>, parts: readonly PartDef[], awake: boolean): void {
    const instance = this.#instance;
    const { b2 } = instance;
    this.#def.set_type(BODY_TYPES[def.type]);
    this.#def.set_angle(angleOf(pose.rotation));
    instance.floats[this.#position] = pose.position.x;
    instance.floats[this.#position + 1] = pose.position.y;
    const body = b2._emscripten_bind_b2World_CreateBody_1(this.#world, b2.getPointer(this.#def)) >> 2;
    this.#bodies.byId[def.id] = body;
    instance.ints[body + at.BODY_USER_DATA] = def.id;
    if (awake) this.#awake.markMaybeAwake(def.id);
    else instance.ints[body + at.BODY_FLAGS] &= ~at.AWAKE;
    if (def.type === 'dynamic') this.update(def);
    for (const part of parts) this.#parts.add(part);
  }

  /** Writes the mass in place. `SetMassData` takes inertia about the origin, and loses a small one to rounding. */
  update(def: BodyDef): void {
    const { floats, ints } = this.#instance;
    const body = this.#bodies.byId[def.id];
    const inertia = def.lockedAxes & LOCK_Z ? 0 : def.inertia.z;
    floats[body + at.BODY_MASS] = def.mass;
    floats[body + at.BODY_MASS + 1] = 1 / def.mass;
    floats[body + at.BODY_INERTIA] = inertia;
    floats[body + at.BODY_INERTIA + 1] = inertia && 1 / inertia;
    floats[body + at.BODY_DAMPING] = def.linearDamping;
    floats[body + at.BODY_DAMPING + 1] = def.angularDamping;
    floats[body + at.BODY_GRAVITY_SCALE] = def.gravityScale;
    ints[body + at.BODY_FLAGS] &= ~(at.CAN_SLEEP | at.BULLET);
    ints[body + at.BODY_FLAGS] |= (def.canSleep ? at.CAN_SLEEP : 0) | (def.ccd ? at.BULLET : 0);

    const { x, y } = def.centerOfMass;
    const sine = floats[body + BODY_SINE];
    const cosine = floats[body + BODY_COSINE];
    floats[body + at.BODY_LOCAL_CENTER] = x;
    floats[body + at.BODY_LOCAL_CENTER + 1] = y;
    floats[body + at.BODY_CENTER] = floats[body + BODY_ORIGIN] + cosine * x - sine * y;
    floats[body + at.BODY_CENTER + 1] = floats[body + BODY_ORIGIN + 1] + sine * x + cosine * y;
    floats[body + at.BODY_LAST_CENTER] = floats[body + at.BODY_CENTER];
    floats[body + at.BODY_LAST_CENTER + 1] = floats[body + at.BODY_CENTER + 1];
  }

  remove(id: number): void {
    this.#instance.b2._emscripten_bind_b2World_DestroyBody_1(this.#world, this.#bodies.byId[id] << 2);
    this.#bodies.byId[id] = 0;
    this.#parts.compactMoveBuffer();
  }

  setPose(id: number, { position, rotation }: Readonly<Pose>): void {
    this.#teleport(this.#bodies.byId[id], position.x, position.y, angleOf(rotation));
  }

  getPose(id: number, { position, rotation }: Pose): void {
    writePose(this.#instance.floats, this.#bodies.byId[id], onePose, 0);
    position.x = onePose[0];
    position.y = onePose[1];
    position.z = rotation.x = rotation.y = 0;
    rotation.z = onePose[5];
    rotation.w = onePose[6];
  }

  setVelocity(id: number, linear: Readonly<Vec3>, angular: Readonly<Vec3>): void {
    this.#write(this.#bodies.byId[id] + at.BODY_VELOCITY, linear, angular);
  }

  getVelocity(id: number, linear: Vec3, angular: Vec3): void {
    const { floats } = this.#instance;
    const velocity = this.#bodies.byId[id] + at.BODY_VELOCITY;
    linear.x = floats[velocity];
    linear.y = floats[velocity + 1];
    linear.z = angular.x = angular.y = 0;
    angular.z = floats[velocity + 2];
  }

  applyForce(id: number, force: Readonly<Vec3>, torque: Readonly<Vec3>): void {
    this.#state.pushed = true;
    this.#write(this.#bodies.byId[id] + at.BODY_FORCE, force, torque);
  }

  moveKinematic(id: number, target: Readonly<Pose> | null, dt: number): void {
    const body = this.#bodies.byId[id];
    if (!target) {
      this.#write(body + at.BODY_VELOCITY, STILL, STILL);
      return;
    }
    const { floats } = this.#instance;
    const { x, y } = target.position;
    const angle = angleOf(target.rotation);
    let dx = x - floats[body + BODY_ORIGIN];
    let dy = y - floats[body + BODY_ORIGIN + 1];
    let turn = wrap(angle - floats[body + BODY_ANGLE]);
    // The body must arrive, so it jumps whatever part of the way a step cannot cover.
    const excess = Math.max(Math.sqrt(dx * dx + dy * dy) / at.MAX_MOVE, Math.abs(turn) / this.#instance.maxTurn);
    if (excess > 1) {
      dx /= excess;
      dy /= excess;
      turn /= excess;
      this.#teleport(body, x - dx, y - dy, angle - turn);
    }
    rates.set(dx / dt, dy / dt, turn / dt);
    this.#write(body + at.BODY_VELOCITY, rates, rates);
    this.setAwake(id, true);
  }

  setAwake(id: number, awake: boolean): void {
    if (awake && !(this.#instance.ints[this.#bodies.byId[id] + at.BODY_FLAGS] & at.AWAKE))
      this.#awake.markMaybeAwake(id);
    this.#instance.b2._emscripten_bind_b2Body_SetAwake_1(this.#bodies.byId[id] << 2, awake);
  }

  /** Whether a body with a joint was teleported since the last call. The joint may then be off by whole turns. */
  takeJointedBodyMoved(): boolean {
    const { jointedBodyMoved } = this.#state;
    this.#state.jointedBodyMoved = false;
    return jointedBodyMoved;
  }

  /** Whether any body was given a force since the last call. */
  takePushed(): boolean {
    const { pushed } = this.#state;
    this.#state.pushed = false;
    return pushed;
  }

  /** Fills in the poses and velocities of the bodies that `output` lists. */
  readMotion({ count, ids, poses, velocities }: StepOutput): void {
    const bodies = this.#bodies.byId;
    let { floats } = this.#instance;
    for (let k = 0; k < count; k++) {
      const body = bodies[ids[k]];
      writePose(floats, body, poses, k * 7);
      if (velocities) {
        velocities[6 * k] = floats[body + BODY_VELOCITY];
        velocities[6 * k + 1] = floats[body + BODY_VELOCITY + 1];
        velocities[6 * k + 5] = floats[body + BODY_VELOCITY + 2];
      }
      const angle = floats[body + BODY_ANGLE];
      if (Math.abs(angle) > MAX_ANGLE) {
        this.#teleport(body, floats[body + BODY_ORIGIN], floats[body + BODY_ORIGIN + 1], wrap(angle));
        ({ floats } = this.#instance);
      }
    }
  }

  #teleport(body: number, x: number, y: number, angle: number): void {
    const { b2, floats, ints } = this.#instance;
    floats[this.#position] = x;
    floats[this.#position + 1] = y;
    if (ints[body + at.BODY_JOINTS]) this.#state.jointedBodyMoved = true;
    b2._emscripten_bind_b2Body_SetTransform_2(body << 2, this.#position << 2, angle);
  }

  #write(field: number, linear: Readonly<Vec3>, angular: Readonly<Vec3>): void {
    const { floats } = this.#instance;
    floats[field] = linear.x;
    floats[field + 1] = linear.y;
    floats[field + 2] = angular.z;
  }
}

const onePose = new Float32Array(7);

/** The half-angle formulas give the quaternion for a square root, where the angle would need two trigonometric calls. */
function writePose(floats: Float32Array, body: number, poses: Float32Array, start: number): void {
  const sine = floats[body + BODY_SINE];
  const cosine = floats[body + BODY_COSINE];
  const larger = Math.sqrt((1 + Math.abs(cosine)) / 2);
  const smaller = sine / (2 * larger);
  poses[start] = floats[body + BODY_ORIGIN];
  poses[start + 1] = floats[body + BODY_ORIGIN + 1];
  poses[start + 5] = cosine < 0 ? (sine < 0 ? -larger : larger) : smaller;
  poses[start + 6] = cosine < 0 ? Math.abs(smaller) : larger;
}
