// Starting a scene on an engine, rebuilding it there or on another, and ending it.
import { Backend } from '../backends/backend.js';
import { hasFeature, requireFeature, requireRotation, requireShape, unsupported } from '../backends/support.js';
import type { PhysicsAPI } from '../backends/types.js';
import { Transform } from '../base/math/transform.js';
import { Vector } from '../base/math/vector.js';
import { requireSpin } from '../bodies/read-desc.js';
import { keepVelocityLegal } from '../bodies/velocity.js';
import { recheck } from '../colliders/edits.js';
import { COLLIDER_DEFAULTS } from '../colliders/record.js';
import { guardDriver } from '../engine/guard.js';
import { createHost } from '../engine/host.js';
import { EngineLink } from '../engine/link.js';
import { PhysicsLayerManager } from '../layers/layer-manager.js';
import { checkSize } from './limits.js';
import { type PhysicsSettings, readSettings } from './settings.js';
import type { PhysicsScene } from './types.js';
import { World } from './world.js';

export async function createScene(backend: Backend, settings: PhysicsSettings): Promise<PhysicsScene> {
  const world = new World(readSettings(backend.api, settings), new PhysicsLayerManager(settings.layers));
  world.layerTable.beforeChange = () => world.check();
  world.layerTable.afterChange = (layers) => refilterLayers(world, layers);
  const link = await connect(world, backend);
  adopt(world, backend, link);
  world.attempt(
    () => link.addAll(),
    () => disposeScene(world),
  );
  return world.scene;
}

export async function switchBackend(world: World, api: PhysicsAPI): Promise<void> {
  world.stepper.refuseMidStep('switchBackend');
  const backend = Backend.of(api, 'backend');
  requireContents(world, api);
  const link = await connect(world, backend);
  try {
    // The game went on while the engine loaded.
    world.stepper.refuseMidStep('switchBackend');
    requireContents(world, api);
    link.addAll();
  } catch (error) {
    link.disconnect();
    throw error;
  }
  const old = world.link;
  world.owner.worlds.delete(world);
  adopt(world, backend, link);
  old.disconnect();
  for (const body of world.bodies.all()) {
    if (!hasFeature(api, 'sleeping')) world.sleep.wake(body);
    if (world.motion.state.awake.has(body.slot)) keepVelocityLegal(body);
  }
  world.settle();
}

export function setUnitsPerMeter(world: World, unitsPerMeter: number): void {
  world.stepper.refuseMidStep('setUnitsPerMeter');
  const before = world.unitsPerMeter;
  if (unitsPerMeter === before) return;
  for (const { props } of world.colliders.all()) checkSize(props.shape, unitsPerMeter, 'a shape');
  world.motion.pullVelocities();
  const rebuildAt = (units: number) => () => {
    world.link.removeAll();
    world.unitsPerMeter = units;
    for (const body of world.bodies.all()) body.forgetMass();
    world.link.addAll();
  };
  world.attempt(rebuildAt(unitsPerMeter), rebuildAt(before));
  for (const body of world.bodies.all()) if (world.motion.state.awake.has(body.slot)) keepVelocityLegal(body);
  world.settle();
}

export function disposeScene(world: World): void {
  if (world.disposed) return;
  world.disposed = true;
  world.isHalted = true;
  for (const registry of [world.bodies, world.colliders, world.joints]) {
    for (const item of registry.all()) item.disposed = true;
  }
  world.owner.worlds.delete(world);
  world.link.disconnect();
}

async function connect(world: World, backend: Backend): Promise<EngineLink> {
  const { settings } = world;
  const link = new EngineLink(world, backend.spec);
  const driver = await backend.createDriver(
    { ...settings, timestep: settings.timestep / settings.substeps },
    createHost(link),
  );
  // A trap in an engine that the scene is only trying out must not stop it on the one that it has.
  link.driver = guardDriver(driver, backend.api.name, (fault) => world.link === link && world.halt(fault));
  return link;
}

function adopt(world: World, backend: Backend, link: EngineLink): void {
  world.owner = backend;
  world.backend = backend.api;
  world.link = link;
  backend.worlds.add(world);
  if (world.inert === backend.inert) return;
  world.inert = backend.inert;
  for (const collider of world.colliders.all()) recheck(collider);
}

function refilterLayers(world: World, layers: number): void {
  world.link.parts.classes.layersChanged(layers);
  for (const collider of world.colliders.all()) {
    if (!(collider.props.filter.layer & layers)) continue;
    world.link.parts.refilter(collider);
    world.contacts.doubt(collider);
    world.triggers.doubt(collider);
    if (collider.isSolid()) world.sleep.wake(collider.body);
  }
}

/** Throws `unsupported` if the scene uses anything that the backend lacks. */
function requireContents(world: World, backend: PhysicsAPI): void {
  const { dimensions, joints } = backend.capabilities;
  const pose = new Transform();
  const spin = new Vector();
  if (!dimensions.includes(world.dimensions)) unsupported(backend, 'this scene', `${world.dimensions}D`);
  for (const { id, slot, props } of world.bodies.all()) {
    const field = `body ${id}`;
    world.motion.getVelocity(slot, pose.position, spin);
    requireSpin(backend, spin, field);
    requireRotation(backend, world.motion.getPose(slot, pose).rotation, field);
    if (props.ccd) requireFeature(backend, 'ccd', field);
    for (const { props: collider } of props.colliders) {
      requireShape(backend, collider.shape, field);
      requireRotation(backend, collider.pose.rotation, field);
      if (collider.friction && collider.friction !== COLLIDER_DEFAULTS.friction)
        requireFeature(backend, 'friction', field);
      if (collider.restitution) requireFeature(backend, 'restitution', field);
    }
  }
  for (const { type, props } of world.joints.all()) {
    if (!joints.includes(type)) unsupported(backend, 'this scene', `${type} joints`);
    if (Math.min(props.breakForce, props.breakTorque) < Infinity)
      requireFeature(backend, 'jointForces', 'a joint that can break');
  }
}
