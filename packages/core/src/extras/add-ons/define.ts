import { Scene } from '../../api/scene/scene.js';
import { checkKeys } from '../../base/checks/names.js';
import { checkFunction, checkObject, checkString, invalid, optional } from '../../base/checks/values.js';
import { Hash } from '../../base/hash.js';
import type { Model } from '../../model/model.js';
import type { PhysicsScene } from '../../model/public/handles.js';
import type { Simulation } from '../../simulation/simulation.js';
import { AddOnHost, type Attachment } from './host.js';
import { copyOptions } from './options.js';
import { checkState } from './state.js';
import type { AddOn, AddOnDefinition, AddOnInstance } from './types.js';

const KEYS = new Set(['type', 'create']);
const HOOKS = ['beforeStep', 'beforeSolve', 'afterSolve', 'afterStep', 'afterRestore', 'attached', 'detached'] as const;

/** By type, for scene files. A later definition replaces an earlier one, as when a module is reloaded. */
export const addOnTypes = new Map<string, AddOn<unknown, AddOnInstance>>();
const places = new WeakMap<AddOnInstance, { simulation: Simulation; attachment: Attachment }>();
/** For each scene, the type whose `create` or `attached` is running. */
const settingUp = new WeakMap<Model, string>();

/** Makes a kind of thing that runs inside a scene's step, rolls back with it and is saved with it. */
export function defineAddOn<Options = void, Instance extends AddOnInstance = AddOnInstance>(
  definition: AddOnDefinition<Options, Instance>,
): AddOn<Options, Instance> {
  const { type, create } = checkKeys(definition, 'definition', KEYS);
  if (checkString(type, 'type') === '') invalid('type', "is empty: give a name such as 'my-game/magnet'");
  checkFunction(create, 'create');
  const addOn: AddOn<Options, Instance> = {
    type,
    attach: (scene, options) => attach(definition, scene, options),
    detach(instance) {
      const place = places.get(instance);
      if (place?.attachment.type !== type) invalid('instance', `is not a ${type}: pass what its attach returned`);
      AddOnHost.of(place.simulation).detach(place.attachment);
      place.simulation.stepper.flush();
    },
    list(scene) {
      const attachments = AddOnHost.find(Scene.simulationOf(scene))?.list() ?? [];
      return attachments.filter((each) => each.type === type).map(({ instance }) => instance as Instance);
    },
  };
  addOnTypes.set(type, addOn as AddOn<unknown, AddOnInstance>);
  return addOn;
}

function attach<Options, Instance extends AddOnInstance>(
  definition: AddOnDefinition<Options, Instance>,
  scene: PhysicsScene,
  given: Options,
): Instance {
  const simulation = Scene.simulationOf(scene);
  const { model } = simulation;
  const { type } = definition;
  const outer = settingUp.get(model);
  if (outer) invalid('attach', `was called while ${outer} was being set up: attach each from outside`);
  const { options, handles } = copyOptions(model, given);
  // `create` gets a copy of its own, so that nothing it does changes what is saved.
  const instance = addingNothing(model, type, () => definition.create(scene, copyOptions(model, options).options));
  checkObject(instance, 'what create returns');
  if (places.has(instance)) invalid('create', `of ${type} returned an instance twice: make a new object each time`);
  for (const hook of HOOKS) optional(instance[hook], hook, checkFunction, undefined);
  const keys = checkState(type, instance.state ?? {});
  const key = new Hash().addData([type, copyOptions(model, options, true).options]).short;
  const attachment = { type, options, key, instance, handles, keys, isAttached: true };
  const host = AddOnHost.of(simulation);
  places.set(instance, { simulation, attachment });
  host.add(attachment);
  model.attempt(
    () => addingNothing(model, type, () => instance.attached?.()),
    () => host.detach(attachment),
  );
  return instance;
}

/** A file holds whatever set-up adds, and loading runs the set-up again, so it would all be there twice. */
function addingNothing<T>(model: Model, type: string, setUp: () => T): T {
  const tables = [model.joints, model.bodies, model.colliders];
  const firstIds = tables.map(({ state }) => state.nextId);
  let result: T;
  settingUp.set(model, type);
  try {
    result = setUp();
  } finally {
    settingUp.delete(model);
  }
  if (tables.every(({ state }, i) => state.nextId === firstIds[i])) return result;
  for (const [i, table] of tables.entries()) {
    for (const { id, handle } of [...table.all()]) if (id >= firstIds[i]) handle.dispose();
  }
  invalid(type, 'added a body, collider or joint while it was set up: add it first, and pass it in the options');
}
