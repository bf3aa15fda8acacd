import type { Vec3 } from '@anyphys/core';
import type { Driver, DriverHost, DriverSettings, Rollback, StepOutput } from '@anyphys/core/driver';
import type { Binding, Pointer } from './binding.js';
import { Bodies } from './bodies.js';
import { Contacts } from './contacts.js';
import { type Context, Tables } from './context.js';
import { createFilterShader } from './filter.js';
import { Gravity } from './gravity.js';
import { Joints } from './joints.js';
import { realignTumblers } from './mass.js';
import { PairBudget } from './pairs.js';
import { Parts } from './parts.js';
import { heapRollback } from './rollback.js';
import { createScene } from './scene.js';
import { Shapes } from './shapes.js';

/** PhysX, started and with no scene yet. */
export interface Instance {
  readonly binding: Binding;
  readonly physics: Pointer;
}

export class World implements Driver {
  readonly shapes: Shapes;
  readonly parts: Parts;
  readonly bodies: Bodies;
  readonly joints: Joints;
  readonly rollback: Rollback;
  readonly #context: Context;
  readonly #pairs: PairBudget;
  readonly #gravity: Gravity;
  readonly #contacts: Contacts;
  #recycle: (() => void) | undefined;

  constructor({ binding, physics }: Instance, settings: DriverSettings, host: DriverHost, recycle: () => void) {
    const tables = new Tables();
    this.#pairs = new PairBudget(binding, tables, settings.maxContacts);
    const scene = createScene(binding, physics, createFilterShader(binding, tables, host, this.#pairs));
    const context = { binding, px: binding.px, settings, physics, scene, tables };
    this.#context = context;
    this.#recycle = recycle;
    this.#gravity = new Gravity(context);
    this.#contacts = new Contacts(context, host);
    this.shapes = new Shapes(context);
    this.parts = new Parts(context);
    this.bodies = new Bodies(context, this.parts, this.#gravity);
    this.joints = new Joints(context);
    this.rollback = heapRollback(context);
  }

  setGravity(gravity: Readonly<Vec3>): void {
    const { binding, px, scene } = this.#context;
    px.PxScene_setGravity_1(scene, binding.vector(gravity));
  }

  reportContacts(on: boolean): void {
    this.#contacts.report(on);
  }

  step(dt: number, output: StepOutput): void {
    const { px, scene, tables } = this.#context;
    tables.newParts = 0;
    this.bodies.admitArrivals();
    this.#pairs.retry();
    this.#gravity.apply();
    px.PxScene_simulate_1(scene, dt);
    px.PxScene_fetchResults_1(scene, true);
    this.bodies.collect(output);
    this.#gravity.follow(output);
    this.#pairs.settle(scene, output);
    realignTumblers(this.#context, output);
  }

  memoryUsed(): number {
    return this.#context.binding.gauge.bytesInUse();
  }

  native(kind: 'scene' | 'body' | 'joint', id: number): unknown {
    const { binding, px, scene, tables } = this.#context;
    const { glue } = binding;
    // The game may keep what it gets, which must never come to mean an object of another scene.
    this.#recycle = undefined;
    this.bodies.admitArrivals();
    if (kind === 'scene') return glue.wrapPointer(scene, glue.PxScene);
    const object = (kind === 'body' ? tables.actors : tables.joints)[id];
    return glue.wrapPointer(object, glue[binding.readString(px.PxBase_getConcreteTypeName_0(object))]);
  }

  /** The instance is wiped or collected whole, so nothing in it needs releasing. */
  dispose(): void {
    this.#recycle?.();
    this.#recycle = undefined;
  }
}
