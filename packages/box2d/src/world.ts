import type { Vec3 } from '@anyphys/core';
import type { Driver, DriverHost, DriverSettings, Rollback, StepOutput } from '@anyphys/core/driver';
import { AwakeSearch } from './awake.js';
import { Bodies } from './bodies.js';
import { Contacts } from './contacts.js';
import type { Instance } from './instance.js';
import { Joints } from './joints.js';
import { Parts } from './parts.js';
import { heapRollback } from './rollback.js';
import { Tables } from './tables.js';

/** One scene, on an instance of its own. */
export class World implements Driver {
  readonly bodies: Bodies;
  readonly parts: Parts;
  readonly joints: Joints;
  readonly rollback: Rollback;
  readonly #instance: Instance;
  readonly #settings: DriverSettings;
  readonly #tables = new Tables();
  readonly #gravity: Box2D.b2Vec2;
  readonly #world: Box2D.b2World;
  readonly #contacts: Contacts;
  readonly #awake: AwakeSearch;

  constructor(instance: Instance, settings: DriverSettings, host: DriverHost) {
    const tables = this.#tables;
    this.#instance = instance;
    this.#settings = settings;
    this.#gravity = new instance.b2.b2Vec2(0, 0);
    const world = new instance.b2.b2World(this.#gravity);
    this.#world = world;
    this.#contacts = new Contacts(instance, world, tables, settings, host);
    this.#awake = new AwakeSearch(instance, tables);
    this.parts = new Parts(instance, world, tables, host);
    this.bodies = new Bodies(instance, world, tables, this.parts);
    this.joints = new Joints(instance, world, tables, this.parts);
    this.rollback = heapRollback(instance, tables, this.joints);
  }

  setGravity({ x, y }: Readonly<Vec3>): void {
    this.#gravity.Set(x, y);
    this.#world.SetGravity(this.#gravity);
  }

  reportContacts(on: boolean): void {
    this.#contacts.report(on);
  }

  step(dt: number, output: StepOutput): void {
    const { velocityIterations = 8, positionIterations = 3 } = this.#settings;
    this.joints.beforeStep(dt);
    this.#world.Step(dt, velocityIterations, positionIterations);
    output.count = this.#awake.list(output.ids);
    this.bodies.readPoses(output);
    this.#contacts.afterStep();
  }

  memoryUsed(): number {
    return this.#instance.gauge.bytesInUse();
  }

  /** The world has the binding as `Box2D`, since only objects made by its own instance work with it. */
  native(kind: 'scene' | 'body' | 'joint', id: number): unknown {
    const { b2 } = this.#instance;
    if (kind === 'scene') return Object.assign(this.#world, { Box2D: b2 });
    return kind === 'body' ? b2.wrapPointer(this.#tables.bodies[id] << 2, b2.b2Body) : this.#tables.joints[id]?.joint;
  }

  dispose(): void {
    // Everything is in the instance's memory, which is collected along with this driver.
  }
}
