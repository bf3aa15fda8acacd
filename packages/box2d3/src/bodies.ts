import type { Pose, Vec3 } from '@anyphys/core';
import {
  type BodyDef,
  type BodyTable,
  LOCK_Z,
  type PartDef,
  type StateRegistry,
  type StepOutput,
  Transform,
  withRoom,
} from '@anyphys/core/driver';
import { atan2 } from '@anyphys/core/math';
import type { Bullets } from './bullets.js';
import { Damping } from './damping.js';
import * as at from './layout.js';
import type { Parts } from './parts.js';
import { Sleep } from './sleep.js';
import { type BodyIndices, MAX_SPEED, type World } from './world.js';

// Copies, which V8 can fold into the loops as it cannot an import.
// Destructuring would make a bundler keep the whole module object.
const SIM_BODY = at.SIM_BODY;
const SIM_SIZE = at.SIM_SIZE;
const STATE_SIZE = at.STATE_SIZE;

const onePose = new Float32Array(7);

export class Bodies implements BodyTable {
  readonly #world: World;
  readonly #indices: BodyIndices;
  readonly #parts: Parts;
  readonly #bullets: Bullets;
  readonly #sleep: Sleep;
  readonly #damping: Damping;
  readonly #def: number;
  readonly #state = {
    /** By Box2D's index: each body's id. */
    ids: new Int32Array(0),
  };

  constructor(state: StateRegistry, world: World, indices: BodyIndices, parts: Parts, bullets: Bullets) {
    state.register(this.#state);
    this.#world = world;
    this.#indices = indices;
    this.#parts = parts;
    this.#bullets = bullets;
    this.#sleep = new Sleep(state, world);
    this.#damping = new Damping(state, world, indices);
    this.#def = world.instance.reserve(20);
    world.b2.b2DefaultBodyDef(this.#def << 2);
    world.instance.bytes[4 * this.#def + at.BODY_DEF_FAST_ROTATION_BYTE] = 1;
  }

  /** Makes a body that stands for the world in joints, and returns its index. */
  addGround(): number {
    return this.#create('static', new Transform(), false);
  }

  add(def: BodyDef, pose: Readonly<Pose>, parts: readonly PartDef[], awake: boolean): void {
    const state = this.#state;
    const index = this.#create(def.type, pose, awake);
    state.ids = withRoom(state.ids, index + 1);
    state.ids[index] = def.id;
    this.#indices.byId[def.id] = index;
    if (def.type === 'dynamic') this.update(def);
    for (const part of parts) this.#parts.add(part);
  }

  update(def: BodyDef): void {
    const world = this.#world;
    const { floats, bytes } = world.instance;
    const body = world.body(this.indexOf(def.id));
    const sim = world.bodySim(this.indexOf(def.id));
    const inertia = def.lockedAxes & LOCK_Z ? 0 : def.inertia.z;
    bytes[4 * body + at.BODY_CAN_SLEEP_BYTE] = Number(def.canSleep);
    floats[body + at.BODY_MASS] = def.mass;
    floats[body + at.BODY_MASS + 1] = inertia;
    floats[sim + at.SIM_INVERSE_MASS] = 1 / def.mass;
    floats[sim + at.SIM_INVERSE_MASS + 1] = inertia && 1 / inertia;
    floats[sim + at.SIM_GRAVITY_SCALE] = def.gravityScale;
    this.#damping.update(def);
    this.#bullets.set(this.indexOf(def.id), def.ccd);

    const { x, y } = def.centerOfMass;
    floats[sim + at.SIM_LOCAL_CENTER] = x;
    floats[sim + at.SIM_LOCAL_CENTER + 1] = y;
    floats[sim + at.SIM_CENTER] = floats[sim] + floats[sim + 2] * x - floats[sim + 3] * y;
    floats[sim + at.SIM_CENTER + 1] = floats[sim + 1] + floats[sim + 3] * x + floats[sim + 2] * y;
    floats.copyWithin(sim + at.SIM_LAST_CENTER, sim + at.SIM_CENTER, sim + at.SIM_CENTER + 2);
  }

  remove(id: number): void {
    this.#sleep.forget(this.indexOf(id));
    this.#damping.forget(id);
    this.#bullets.set(this.indexOf(id), false);
    this.#world.b2.b2DestroyBody(this.#world.idOf(this.indexOf(id)));
  }

  setPose(id: number, pose: Readonly<Pose>): void {
    this.#world.writeTransform(this.#def + at.BODY_DEF_TRANSFORM, pose);
    this.#teleport(this.indexOf(id));
  }

  getPose(id: number, { position, rotation }: Pose): void {
    writePose(this.#world.instance.floats, this.#world.bodySim(this.indexOf(id)), onePose, 0);
    position.x = onePose[0];
    position.y = onePose[1];
    position.z = rotation.x = rotation.y = 0;
    rotation.z = onePose[5];
    rotation.w = onePose[6];
  }

  setVelocity(id: number, linear: Readonly<Vec3>, angular: Readonly<Vec3>): void {
    this.#write(this.#world.velocity(this.indexOf(id)), linear.x, linear.y, angular.z);
  }

  getVelocity(id: number, linear: Vec3, angular: Vec3): void {
    const { floats } = this.#world.instance;
    const velocity = this.#world.velocity(this.indexOf(id));
    linear.x = velocity && floats[velocity];
    linear.y = velocity && floats[velocity + 1];
    linear.z = angular.x = angular.y = 0;
    angular.z = velocity && floats[velocity + 2];
  }

  applyForce(id: number, force: Readonly<Vec3>, torque: Readonly<Vec3>): void {
    this.#write(this.#world.bodySim(this.indexOf(id)) + at.SIM_FORCE, force.x, force.y, torque.z);
  }

  moveKinematic(id: number, target: Readonly<Pose> | null, dt: number): void {
    const world = this.#world;
    const index = this.indexOf(id);
    if (!target) {
      this.#write(world.velocity(index), 0, 0, 0);
      return;
    }
    this.#sleep.wake(index);
    const { floats } = world.instance;
    const sim = world.bodySim(index);
    const goal = this.#def + at.BODY_DEF_TRANSFORM;
    world.writeTransform(goal, target);
    let dx = floats[goal] - floats[sim];
    let dy = floats[goal + 1] - floats[sim + 1];
    const turn = atan2(
      floats[goal + 3] * floats[sim + 2] - floats[goal + 2] * floats[sim + 3],
      floats[goal + 2] * floats[sim + 2] + floats[goal + 3] * floats[sim + 3],
    );
    // The body must arrive, so it jumps whatever part of the way a step cannot cover.
    const excess = Math.sqrt(dx * dx + dy * dy) / (MAX_SPEED * dt);
    if (excess > 1) {
      dx /= excess;
      dy /= excess;
      floats.set([floats[goal] - dx, floats[goal + 1] - dy, floats[sim + 2], floats[sim + 3]], goal);
      this.#teleport(index);
    }
    this.#write(world.velocity(index), dx / dt, dy / dt, turn / dt);
  }

  setAwake(id: number, awake: boolean): void {
    if (awake) this.#sleep.wake(this.indexOf(id));
    else this.#sleep.request(this.indexOf(id));
  }

  /** Box2D's own index of a body. */
  indexOf(id: number): number {
    return this.#indices.byId[id];
  }

  beforeStep(dt: number, substeps: number): void {
    this.#sleep.grantRequests();
    this.#damping.beforeStep(dt, substeps);
  }

  /** Lists the awake bodies, which Box2D keeps side by side. */
  readMotion(output: StepOutput): void {
    const { ids, poses, velocities } = output;
    const { floats, ints } = this.#world.instance;
    const idsByIndex = this.#state.ids;
    const set = this.#world.set(at.AWAKE_SET);
    const count = ints[set + at.SET_BODIES + 1];
    output.count = count;
    for (let k = 0, sim = ints[set + at.SET_BODIES] >> 2; k < count; k++, sim += SIM_SIZE) {
      ids[k] = idsByIndex[ints[sim + SIM_BODY]];
      writePose(floats, sim, poses, 7 * k);
    }
    if (!velocities) return;
    for (let to = 0, from = ints[set + at.SET_STATES] >> 2; to < 6 * count; to += 6, from += STATE_SIZE) {
      velocities[to] = floats[from];
      velocities[to + 1] = floats[from + 1];
      velocities[to + 5] = floats[from + 2];
    }
  }

  #create(type: BodyDef['type'], pose: Readonly<Pose>, awake: boolean): number {
    const world = this.#world;
    world.instance.ints[this.#def] = at.BODY_TYPES[type];
    world.instance.bytes[4 * this.#def + at.BODY_DEF_AWAKE_BYTE] = Number(awake);
    world.writeTransform(this.#def + at.BODY_DEF_TRANSFORM, pose);
    world.b2.b2CreateBody(world.spareId, world.id, this.#def << 2);
    return world.created();
  }

  /** To the transform in the def. */
  #teleport(index: number): void {
    const transform = 4 * (this.#def + at.BODY_DEF_TRANSFORM);
    this.#world.b2.b2Body_SetTransform(this.#world.idOf(index), transform, transform + 8);
  }

  #write(field: number, x: number, y: number, aboutZ: number): void {
    const { floats } = this.#world.instance;
    if (!field) return;
    floats[field] = x;
    floats[field + 1] = y;
    floats[field + 2] = aboutZ;
  }
}

/** The half-angle formulas give the quaternion for a square root, where the angle would need two trigonometric calls. */
function writePose(floats: Float32Array, transform: number, poses: Float32Array, start: number): void {
  const cosine = floats[transform + 2];
  const sine = floats[transform + 3];
  const larger = Math.sqrt((1 + Math.abs(cosine)) / 2);
  const smaller = sine / (2 * larger);
  poses[start] = floats[transform];
  poses[start + 1] = floats[transform + 1];
  poses[start + 5] = cosine < 0 ? (sine < 0 ? -larger : larger) : smaller;
  poses[start + 6] = cosine < 0 ? Math.abs(smaller) : larger;
}
