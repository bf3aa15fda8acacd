import { Transform } from '../base/math/transform.js';
import { Vector } from '../base/math/vector.js';
import { checkSize } from '../model/limits.js';
import type { Model } from '../model/model.js';
import { VISIBILITY } from '../model/observers.js';
import { COLLIDER_DEFAULTS } from '../model/props.js';
import type { PhysicsAPI } from '../model/public/handles.js';
import {
  hasFeature,
  requireFeature,
  requireRotation,
  requireShape,
  requireSpin,
  unsupported,
} from '../model/support.js';
import type { CurrentEngine } from '../services/engine/current-engine.js';
import { guardDriver } from '../services/engine/guard.js';
import { Host } from '../services/engine/host.js';
import { EngineLink } from '../services/engine/link.js';
import type { Sleep } from '../systems/sleep/sleep.js';
import type { Velocities } from '../systems/velocity/velocities.js';
import { Backend } from './backend.js';
import type { Stepper } from './stepper.js';

/** Starts a scene on an engine, rebuilds it there or on another, and ends it. */
export class Lifecycle {
  readonly #model: Model;
  readonly #engine: CurrentEngine;
  readonly #stepper: Stepper;
  readonly #sleep: Sleep;
  readonly #velocities: Velocities;
  #backend: Backend | undefined;

  constructor(model: Model, engine: CurrentEngine, stepper: Stepper, sleep: Sleep, velocities: Velocities) {
    this.#model = model;
    this.#engine = engine;
    this.#stepper = stepper;
    this.#sleep = sleep;
    this.#velocities = velocities;
  }

  async start(backend: Backend): Promise<void> {
    const link = await this.#connect(backend);
    this.#adopt(backend, link);
    this.#model.attempt(
      () => link.addAll(),
      () => this.dispose(),
    );
  }

  async switchBackend(api: PhysicsAPI): Promise<void> {
    const model = this.#model;
    this.#stepper.refuseMidStep('switchBackend');
    const backend = Backend.of(api, 'backend');
    requireContents(model, api);
    const link = await this.#connect(backend);
    try {
      // The game went on while the engine loaded.
      this.#stepper.refuseMidStep('switchBackend');
      requireContents(model, api);
      link.addAll();
    } catch (error) {
      link.disconnect();
      throw error;
    }
    const old = this.#engine.link;
    this.#adopt(backend, link);
    old.disconnect();
    for (const body of model.bodies.all()) {
      if (!hasFeature(api, 'sleeping')) this.#sleep.wake(body);
      if (model.motion.state.awake.has(body.slot)) this.#velocities.clampVelocity(body);
    }
    this.#stepper.flush();
  }

  setUnitsPerMeter(unitsPerMeter: number): void {
    const model = this.#model;
    const { link } = this.#engine;
    this.#stepper.refuseMidStep('setUnitsPerMeter');
    const before = model.unitsPerMeter;
    if (unitsPerMeter === before) return;
    for (const { props } of model.colliders.all()) checkSize(props.shape, unitsPerMeter, 'a shape');
    model.motion.pullVelocities();
    const rebuildAt = (units: number) => () => {
      link.removeAll();
      model.unitsPerMeter = units;
      for (const body of model.bodies.all()) body.invalidateMass();
      link.addAll();
    };
    model.attempt(rebuildAt(unitsPerMeter), rebuildAt(before));
    for (const body of model.bodies.all())
      if (model.motion.state.awake.has(body.slot)) this.#velocities.clampVelocity(body);
    this.#stepper.flush();
  }

  dispose(): void {
    const model = this.#model;
    if (model.disposed) return;
    model.disposed = true;
    model.isHalted = true;
    for (const table of [model.bodies, model.colliders, model.joints])
      for (const item of table.all()) item.disposed = true;
    this.#backend?.scenes.delete(this);
    this.#engine.link.disconnect();
  }

  async #connect(backend: Backend): Promise<EngineLink> {
    const { settings } = this.#model;
    const link = new EngineLink(this.#model, backend.spec);
    const driver = await backend.createDriver(
      { ...settings, timestep: settings.timestep / settings.substeps },
      new Host(link),
    );
    // A trap in the engine that a scene is switching to must not stop it on the one that it has.
    link.driver = guardDriver(
      driver,
      backend.api.name,
      (fault) => this.#engine.link === link && this.#model.halt(fault),
    );
    return link;
  }

  #adopt(backend: Backend, link: EngineLink): void {
    const model = this.#model;
    this.#backend?.scenes.delete(this);
    this.#backend = backend;
    backend.scenes.add(this);
    model.backend = backend.api;
    this.#engine.use(link);
    if (model.inert === backend.inert) return;
    model.inert = backend.inert;
    for (const body of model.bodies.all()) model.observers.didChange(body, VISIBILITY);
  }
}

/** Throws `unsupported` if the scene uses anything that the backend lacks. */
function requireContents(model: Model, backend: PhysicsAPI): void {
  const { dimensions, joints } = backend.capabilities;
  const pose = new Transform();
  const spin = new Vector();
  if (!dimensions.includes(model.dimensions)) unsupported(backend, 'this scene', `${model.dimensions}D`);
  for (const { id, slot, props, colliders } of model.bodies.all()) {
    const field = `body ${id}`;
    model.motion.getVelocity(slot, pose.position, spin);
    requireSpin(backend, spin, field);
    requireRotation(backend, model.motion.getPose(slot, pose).rotation, field);
    if (props.ccd) requireFeature(backend, 'ccd', field);
    for (const { props: collider } of colliders) {
      requireShape(backend, collider.shape, field);
      requireRotation(backend, collider.pose.rotation, field);
      if (collider.friction && collider.friction !== COLLIDER_DEFAULTS.friction)
        requireFeature(backend, 'friction', field);
      if (collider.restitution) requireFeature(backend, 'restitution', field);
    }
  }
  for (const { type, props } of model.joints.all()) {
    if (!joints.includes(type)) unsupported(backend, 'this scene', `${type} joints`);
    if (Math.min(props.breakForce, props.breakTorque) < Infinity)
      requireFeature(backend, 'jointForces', 'a joint that can break');
  }
}
