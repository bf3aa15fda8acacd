import type { Vec3 } from '@anyphys/core';
import {
  type Driver,
  type DriverHost,
  type DriverSettings,
  heapRollback,
  type Rollback,
  StateRegistry,
  type StepOutput,
} from '@anyphys/core/driver';
import { Bodies } from './bodies.js';
import { Bullets } from './bullets.js';
import { Contacts } from './contacts.js';
import type { Instance } from './instance.js';
import { Joints } from './joints.js';
import * as at from './layout.js';
import { Parts } from './parts.js';
import { Spin } from './spin.js';
import { Stages } from './stages.js';
import { World } from './world.js';

const SUBSTEPS = 4;

/** One scene, on an instance of its own. */
export class Box2d3Driver implements Driver {
  readonly bodies: Bodies;
  readonly parts: Parts;
  readonly joints: Joints;
  readonly rollback: Rollback;
  readonly reportsContacts = true;
  readonly wheelTurn = 0.7;
  /** Box2D has one count of substeps for the whole world. */
  readonly effort = {
    setScene: (effort: number): void => {
      this.#state.effort = effort;
    },
  };
  readonly #state = { effort: 1 };
  readonly #world: World;
  readonly #contacts: Contacts;
  readonly #bullets: Bullets;
  readonly #stages: Stages;
  readonly #spin: Spin;
  readonly #substeps: number;

  constructor(instance: Instance, settings: DriverSettings, host: DriverHost) {
    const state = new StateRegistry();
    const world = new World(instance);
    const indices = state.register({ byId: [] as number[] });
    state.register(this.#state);
    this.#world = world;
    this.#substeps = settings.velocityIterations ?? SUBSTEPS;
    this.#stages = new Stages(world);
    this.#spin = new Spin(world, this.#stages);
    this.#contacts = new Contacts(state, world);
    this.#bullets = new Bullets(state, world, host);
    this.parts = new Parts(state, world, indices, this.#bullets, settings, host);
    this.bodies = new Bodies(state, world, indices, this.parts, this.#bullets);
    this.joints = new Joints(state, world, this.#stages, indices, this.bodies.addGround());
    this.rollback = heapRollback(state, {
      memory: instance.memory,
      liveRanges: () => world.liveRanges(),
      growTo: (end) => end > instance.bytes.length && instance.free(instance.malloc(end)),
    });
  }

  setGravity({ x, y }: Readonly<Vec3>): void {
    this.#world.instance.floats.set([x, y], this.#world.start + at.WORLD_GRAVITY);
  }

  setBounceThreshold(speed: number): void {
    this.#world.instance.floats[this.#world.start + at.WORLD_BOUNCE_THRESHOLD] = speed;
  }

  step(dt: number, output: StepOutput): void {
    const substeps = this.mostSubsteps();
    const { effort } = this.#state;
    this.bodies.beforeStep(dt, substeps);
    this.joints.beforeStep(dt, dt / substeps, effort);
    this.#contacts.beforeStep(dt / substeps, effort);
    this.#bullets.beforeStep(dt);
    this.#spin.beforeStep(dt / substeps);
    this.#stages.beforeStep();
    this.#world.b2.b2World_Step(this.#world.id, dt, substeps);
    this.#bullets.afterStep(dt);
    this.bodies.readMotion(output);
    this.#contacts.report(output.contacts);
  }

  getImpulse(body: number, counts: (partA: number, partB: number) => boolean): number {
    return this.#contacts.impulseOn(this.bodies.indexOf(body), counts);
  }

  mostSubsteps(): number {
    return this.#substeps * this.#state.effort;
  }

  memoryUsed(): number {
    return this.#world.instance.gauge.bytesInUse();
  }

  /** A body or a joint is the fields of its id. The world has the address of its own, and the C API. */
  nativeModule(): unknown {
    return this.native('scene', 0);
  }

  native(kind: 'scene' | 'body' | 'joint', id: number): unknown {
    const world = this.#world;
    const { instance } = world;
    const { memory, malloc, free, ints } = instance;
    if (kind === 'scene') return { worldId: world.id, memory, malloc, free, ...instance.api() };
    const index = (kind === 'body' ? this.bodies : this.joints).indexOf(id);
    const generation =
      kind === 'body' ? world.body(index) + at.BODY_GENERATION : world.joint(index) + at.JOINT_GENERATION;
    return { index1: index + 1, world0: 0, generation: ints[generation] & 0xffff };
  }

  dispose(): void {
    // Everything is in the instance's memory, which is collected along with this driver.
  }
}
