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
import { AwakeSearch } from './awake.js';
import { Bodies } from './bodies.js';
import { Contacts } from './contacts.js';
import { Filter } from './filter.js';
import type { BodyAddresses, Instance } from './instance.js';
import { Joints } from './joints.js';
import { STACK_SIZE, STATIC_END } from './layout.js';
import { Parts } from './parts.js';
import { Shapes } from './shapes.js';

/** One scene, on an instance of its own. */
export class Box2dDriver implements Driver {
  readonly bodies: Bodies;
  readonly parts: Parts;
  readonly joints: Joints;
  readonly rollback: Rollback;
  readonly reportsContacts = true;
  /** Box2D has one count of iterations for the whole world. */
  readonly effort = {
    setScene: (effort: number): void => {
      this.#state.effort = effort;
    },
  };
  readonly #state = { effort: 1 };
  readonly #instance: Instance;
  readonly #settings: DriverSettings;
  readonly #addresses: BodyAddresses = { byId: [] };
  readonly #gravity: Box2D.b2Vec2;
  readonly #world: Box2D.b2World;
  readonly #contacts: Contacts;
  readonly #awake: AwakeSearch;
  /** Whether the game has had Box2D's own objects, and so may apply forces of its own. */
  #isExposed = false;

  constructor(instance: Instance, settings: DriverSettings, host: DriverHost) {
    const state = new StateRegistry();
    const addresses = state.register(this.#addresses);
    state.register(this.#state);
    this.#instance = instance;
    this.#settings = settings;
    this.#gravity = new instance.b2.b2Vec2(0, 0);
    const world = new instance.b2.b2World(this.#gravity);
    this.#world = world;
    const awake = new AwakeSearch(state, instance, addresses);
    this.#awake = awake;
    this.#contacts = new Contacts(state, instance, world, awake, settings, host);
    this.parts = new Parts(
      state,
      instance,
      world,
      addresses,
      new Shapes(state, instance),
      new Filter(instance, world, host),
      this.#contacts,
    );
    this.bodies = new Bodies(state, instance, world, addresses, this.parts, awake);
    this.joints = new Joints(state, instance, world, addresses, this.parts, awake);
    this.rollback = heapRollback(state, {
      memory: instance.memory,
      liveRanges: () => [
        [0, STATIC_END],
        [STACK_SIZE, instance.gauge.top()],
      ],
      growTo: (end) => end > instance.ints.byteLength && instance.b2._free(instance.b2._malloc(end)),
    });
  }

  setGravity({ x, y }: Readonly<Vec3>): void {
    this.#gravity.Set(x, y);
    this.#world.SetGravity(this.#gravity);
  }

  setBounceThreshold(speed: number): void {
    this.#contacts.setBounceThreshold(speed, this.#addresses.byId);
  }

  step(dt: number, output: StepOutput): void {
    const { velocityIterations = 8, positionIterations = 3 } = this.#settings;
    const { effort } = this.#state;
    this.joints.beforeStep(dt, this.bodies.takeJointedBodyMoved());
    this.#contacts.beforeStep(output.contacts);
    // Clearing forces walks every body, asleep or not.
    this.#world.SetAutoClearForces(this.bodies.takePushed() || this.#isExposed);
    this.#world.Step(dt, velocityIterations * effort, positionIterations * effort);
    output.count = this.#awake.list(output.ids);
    this.bodies.readMotion(output);
    this.#contacts.afterStep(output.contacts);
  }

  getImpulse(body: number, counts: (partA: number, partB: number) => boolean): number {
    return this.#contacts.getImpulse(this.#addresses.byId[body], counts);
  }

  mostSubsteps(): number {
    return 1;
  }

  memoryUsed(): number {
    return this.#instance.gauge.bytesInUse();
  }

  /** The world has the binding as `Box2D`, since only objects made by its own instance work with it. */
  nativeModule(): unknown {
    return this.#instance.b2;
  }

  native(kind: 'scene' | 'body' | 'joint', id: number): unknown {
    const { b2 } = this.#instance;
    this.#isExposed = true;
    if (kind === 'scene') return Object.assign(this.#world, { Box2D: b2 });
    return kind === 'body' ? b2.wrapPointer(this.#addresses.byId[id] << 2, b2.b2Body) : this.joints.native(id);
  }

  dispose(): void {
    // Everything is in the instance's memory, which is collected along with this driver.
  }
}
