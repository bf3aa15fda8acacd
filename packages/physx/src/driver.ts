import type { Vec3 } from '@anyphys/core';
import {
  type Driver,
  type DriverHost,
  type DriverSettings,
  type EffortLevers,
  heapRollback,
  type Rollback,
  StateRegistry,
  type StepOutput,
} from '@anyphys/core/driver';
import { Actors } from './actors.js';
import type { Binding, Pointer } from './binding.js';
import { Bodies } from './bodies.js';
import { createContactModifier } from './contact-modifier.js';
import { Contacts } from './contacts.js';
import { Dozers } from './dozers.js';
import { Filter } from './filter.js';
import { Gravity } from './gravity.js';
import { sumImpulses } from './interactions.js';
import { Joints } from './joints.js';
import { CONSTANTS_END } from './layout.js';
import { Mass } from './mass.js';
import { Materials } from './materials.js';
import { PairBudget } from './pairs.js';
import { Parts } from './parts.js';
import { createScene } from './scene.js';
import { Shapes } from './shapes.js';
import { SolverTuning } from './tuning.js';

/** PhysX, started and with no scene yet. */
export interface Instance {
  readonly binding: Binding;
  readonly physics: Pointer;
}

/** One scene, on an instance of PhysX that it has to itself. */
export class PhysxDriver implements Driver {
  readonly shapes: Shapes;
  readonly parts: Parts;
  readonly bodies: Bodies;
  readonly joints: Joints;
  readonly effort: EffortLevers;
  readonly rollback: Rollback;
  readonly reportsContacts = true;
  readonly #binding: Binding;
  readonly #scene: Pointer;
  readonly #actors: Actors;
  readonly #tuning: SolverTuning;
  readonly #mass: Mass;
  readonly #pairs: PairBudget;
  readonly #gravity: Gravity;
  readonly #dozers: Dozers;
  readonly #contacts: Contacts;
  #recycle: (() => void) | undefined;

  constructor({ binding, physics }: Instance, settings: DriverSettings, host: DriverHost, recycle: () => void) {
    const state = new StateRegistry();
    const pairs = new PairBudget(state, binding, settings.maxContacts);
    const filter = new Filter(state, binding, host, pairs);
    const scene = createScene(
      binding,
      physics,
      filter.shader,
      createContactModifier(binding, host, (part) => this.parts.geometryOf(part)),
    );
    const actors = new Actors(state, binding, physics, scene);
    const materials = new Materials(state, binding.px, physics, settings);
    const tuning = new SolverTuning(state, binding.px, actors, settings);
    this.#tuning = tuning;
    this.effort = { setBody: tuning.setBody.bind(tuning) };
    this.#binding = binding;
    this.#scene = scene;
    this.#actors = actors;
    this.#pairs = pairs;
    this.#recycle = recycle;
    this.#mass = new Mass(state, binding, actors, settings.dimensions);
    this.#gravity = new Gravity(state, binding, scene, actors);
    this.#contacts = new Contacts(state, binding, scene, filter);
    this.shapes = new Shapes(state, binding, physics);
    this.parts = new Parts(state, binding, physics, actors, this.shapes, materials);
    this.#dozers = new Dozers(state, binding, this.#actors);
    this.bodies = new Bodies(binding, actors, this.parts, this.#mass, this.#gravity, tuning, pairs, this.#dozers);
    this.joints = new Joints(state, binding, physics, actors, filter, tuning);
    this.rollback = heapRollback(state, {
      memory: binding.memory,
      liveRanges: () => [[CONSTANTS_END, binding.gauge.top()]],
      growTo: (end) => end > binding.u8.length && binding.reserve(end - binding.gauge.top()),
    });
  }

  setGravity(gravity: Readonly<Vec3>): void {
    this.#binding.px.PxScene_setGravity_1(this.#scene, this.#binding.vector(gravity));
  }

  setBounceThreshold(speed: number): void {
    this.#binding.px.PxScene_setBounceThresholdVelocity_1(this.#scene, speed);
  }

  step(dt: number, output: StepOutput): void {
    const { px } = this.#binding;
    this.#contacts.beforeStep(output.contacts);
    this.parts.beforeStep();
    this.#actors.addPending();
    this.#pairs.retry(this.#actors.pointers);
    this.#gravity.beforeStep();
    this.joints.whirls.beforeStep(dt);
    this.#dozers.beforeStep();
    px.PxScene_simulate_1(this.#scene, dt);
    px.PxScene_fetchResults_1(this.#scene, true);
    this.#contacts.afterStep(output.contacts);
    this.#actors.readAwake(output, this.#dozers.afterStep());
    this.#gravity.afterStep(output);
    this.#tuning.afterStep(output);
    this.#pairs.afterStep(this.#scene, output);
    this.#mass.afterStep(output);
  }

  getImpulse(body: number, counts: (partA: number, partB: number) => boolean): number {
    return sumImpulses(this.#binding, this.#scene, this.#actors.pointers[body], counts);
  }

  mostSubsteps(): number {
    return this.#tuning.mostIterations();
  }

  memoryUsed(): number {
    return this.#binding.gauge.bytesInUse();
  }

  nativeModule(): unknown {
    this.#recycle = undefined;
    return this.#binding.glue;
  }

  native(kind: 'scene' | 'body' | 'joint', id: number): unknown {
    const binding = this.#binding;
    const { glue, px } = binding;
    // The game may keep what it gets, which must never come to mean an object of another scene.
    this.#recycle = undefined;
    this.#actors.addPending();
    if (kind === 'scene') return glue.wrapPointer(this.#scene, glue.PxScene);
    const object = kind === 'body' ? this.#actors.pointers[id] : this.joints.pointerOf(id);
    return glue.wrapPointer(object, glue[binding.readString(px.PxBase_getConcreteTypeName_0(object))]);
  }

  /** The instance is wiped or collected whole, so nothing in it needs releasing. */
  dispose(): void {
    this.#recycle?.();
    this.#recycle = undefined;
  }
}
