import { Scene } from '../../api/scene/scene.js';
import type { PhysicsScene } from '../../model/public/handles.js';
import { AddOnHost } from '../add-ons/host.js';

/** Runs work that only adds to a scene. If it throws, the bodies, joints, add-ons and layers are as they were. */
export function allOrNone<T>(scene: PhysicsScene, work: () => T): T {
  const simulation = Scene.simulationOf(scene);
  const { model, sleep } = simulation;
  const oldAddOns = new Set(AddOnHost.find(simulation)?.list());
  const { bodies, joints, layers: layerTable } = model;
  const { layers } = scene;
  const firstBody = bodies.state.nextId;
  const firstJoint = joints.state.nextId;
  const layerCount = layers.names.length;
  const rows = layerTable.state.rows.slice();
  const { keepAsleepFrom } = sleep;
  sleep.keepAsleepFrom = firstBody;
  try {
    return work();
  } catch (error) {
    if (model.isHalted) throw error;
    const host = AddOnHost.find(simulation);
    for (const addOn of host?.list() ?? []) if (!oldAddOns.has(addOn)) host?.detach(addOn);
    for (const joint of joints.all().filter(({ id }) => id >= firstJoint)) joint.handle.dispose();
    for (const body of bodies.all().filter(({ id }) => id >= firstBody)) body.handle.dispose();
    bodies.state.nextId = firstBody;
    const { names } = layers;
    for (const [i, a] of names.entries())
      for (const [k, b] of names.entries()) layers.setCollides(a, b, !!(rows[i] & (1 << k)));
    layerTable.objects.names.length = layerCount;
    throw error;
  } finally {
    sleep.keepAsleepFrom = keepAsleepFrom;
  }
}
