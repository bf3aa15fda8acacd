import {
  type AddOnInstance,
  defineAddOn,
  type PhysicsBody,
  type PhysicsCollider,
  type PhysicsScene,
  type PhysicsShape,
  Shapes,
} from '@anyphys/core';
import {
  bodyOf,
  checkKeys,
  checkObject,
  colliderOf,
  invalid,
  readDirection,
  Scene,
  type Simulation,
} from '@anyphys/core/internal';
import { Quaternion, Vector } from '@anyphys/core/math';
import { CharacterHandle } from './character.js';
import { checkConvex, readShape, SETTINGS, solidOf } from './checks.js';
import { Crowd } from './crowd.js';
import { Walker } from './model/walker.js';
import { stateOf } from './state.js';
import type { Character, CharacterBodyDesc, CharacterDesc, CharacterOptions } from './types.js';
import { alignAxis } from './up.js';

type AnyDesc = CharacterOptions &
  CharacterBodyDesc & { radius?: number; height?: number; shape?: PhysicsShape; body?: PhysicsBody };

const SETTING_KEYS = Object.keys(SETTINGS) as (keyof typeof SETTINGS)[];
const BODY_KEYS = ['radius', 'height', 'shape', 'position', 'layer', 'collidesWith', 'group'] as const;
const KEYS = new Set([...BODY_KEYS, ...SETTING_KEYS, 'body', 'up', 'name', 'userData']);

/** The character that each body has, or last had. */
const instances = new WeakMap<PhysicsBody, Instance>();

interface Instance extends AddOnInstance {
  readonly character: Character;
  readonly walker: Walker;
}

const addOn = defineAddOn({
  type: 'anyphys/character',
  create(scene, options: { collider: PhysicsCollider }): Instance {
    const simulation = Scene.simulationOf(scene);
    const collider = colliderOf(simulation.model, checkObject(options, 'options').collider, 'collider');
    // A body that has stopped being kinematic may have any shape, and must still reach a late joiner or a file.
    if (collider.body.props.type === 'kinematic') checkConvex(collider.props.shape, 'collider');
    if (findInstance(collider.body.handle)) invalid('collider', 'is on a body that has a character already');
    const crowd = Crowd.of(simulation);
    const walker = new Walker(collider);
    const instance: Instance = {
      character: new CharacterHandle(crowd, walker),
      walker,
      state: stateOf(walker),
      attached() {
        walker.isDetached = false;
        instances.set(walker.body.handle, instance);
        crowd.roster.add(walker);
      },
      detached() {
        walker.isDetached = true;
        crowd.roster.remove(walker);
      },
      afterRestore() {
        if (walker.isPlanned) crowd.roster.allowFor(walker);
      },
    };
    return instance;
  },
});

/** Adds a character, with a kinematic body of its own or the one given. A body that has one already gives that one. */
export function createCharacter(scene: PhysicsScene, desc: CharacterDesc): Character {
  const simulation = Scene.simulationOf(scene);
  const given: AnyDesc = checkKeys(desc, 'desc', KEYS);
  for (const key of SETTING_KEYS) if (given[key] !== undefined) SETTINGS[key](given[key], key);
  const up = given.up === undefined ? undefined : readDirection(given.up, 'up', scene.dimensions);
  const { character } = given.body === undefined ? build(simulation, given, up) : adopt(simulation, given, up);
  for (const key of [...SETTING_KEYS, 'userData'] as const)
    if (given[key] !== undefined) Object.assign(character, { [key]: given[key] });
  return character;
}

/** The character on a body, or the oldest with a name. Use it after loading a scene, or in an event. */
export function findCharacter(scene: PhysicsScene, nameOrBody: string | PhysicsBody): Character | undefined {
  if (typeof nameOrBody === 'string') return listCharacters(scene).find(({ name }) => name === nameOrBody);
  // The other body of an exit event may be gone.
  if (nameOrBody?.disposed) return undefined;
  return findInstance(bodyOf(Scene.simulationOf(scene).model, nameOrBody, 'nameOrBody').handle)?.character;
}

/** Oldest first. */
export function listCharacters(scene: PhysicsScene): Character[] {
  return addOn.list(scene).map(({ character }) => character);
}

function findInstance(body: PhysicsBody): Instance | undefined {
  const instance = instances.get(body);
  return instance && !instance.walker.isDetached && !instance.walker.collider.disposed ? instance : undefined;
}

function build({ scene, model }: Simulation, desc: AnyDesc, up = againstGravity(model)): Instance {
  const { radius, height, position, layer, collidesWith, group, name } = desc;
  if (desc.shape !== undefined && (radius !== undefined || height !== undefined))
    invalid('shape', 'cannot be given with a radius or height: those make a capsule');
  const shape = desc.shape === undefined ? Shapes.capsule(radius as number, height as number) : desc.shape;
  readShape(shape, scene.dimensions, 'shape');
  const axis = new Vector(0, 1, 0);
  const rotation = alignAxis(axis, up);
  const body = scene.createBody({ type: 'kinematic', shape, position, rotation, layer, collidesWith, group, name });
  const instance = addOn.attach(scene, { collider: body.colliders[0] });
  instance.walker.localUp.copy(axis);
  return instance;
}

function adopt({ scene, model }: Simulation, desc: AnyDesc, up: Vector | undefined): Instance {
  const body = bodyOf(model, desc.body, 'body');
  for (const key of BODY_KEYS) if (desc[key] !== undefined) invalid(key, 'cannot be given with a body: set it on that');
  if (desc.name !== undefined && desc.name !== body.handle.name)
    invalid('name', "is not the body's: give the name to createBody");
  const known = findInstance(body.handle);
  if (known && up) known.character.setUp(up);
  if (known) return known;
  const instance = addOn.attach(scene, { collider: solidOf(body).handle });
  instance.walker.localUp
    .copy(up ?? againstGravity(model))
    .unrotate(model.motion.getRotation(body.slot, new Quaternion()));
  return instance;
}

function againstGravity(model: Simulation['model']): Vector {
  const up = model.getGravity(new Vector()).scale(-1).normalize();
  return up.isZero() ? up.set(0, 1, 0) : up;
}
