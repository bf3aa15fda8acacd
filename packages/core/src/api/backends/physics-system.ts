import { checkChoice, checkKeys } from '../../base/checks/names.js';
import { checkArray, checkObject, describe, expected, invalid } from '../../base/checks/values.js';
import { PhysicsError } from '../../base/errors.js';
import type { Requirements } from '../../collision/driver/capabilities.js';
import { SHAPE_TYPES } from '../../collision/shapes/types.js';
import type { PhysicsAPI, PhysicsScene } from '../../model/public/handles.js';
import type { PhysicsSettings } from '../../model/public/settings.js';
import { FEATURES, JOINT_TYPES } from '../../model/support.js';
import { nullBackend } from './null-backend.js';

/** A scene's settings, and which backends may run it. */
export interface SystemSceneConfig extends PhysicsSettings {
  /** A name, or names to try in turn. 'none' turns physics off. Default: every backend, as registered. */
  backend?: string | readonly string[];
  /** Passes over any backend that lacks one of these. */
  requires?: Requirements;
}

/** A set of backends to choose from by name or by need, so a game's engine can come from its configuration. */
export class PhysicsSystem {
  #backends: readonly PhysicsAPI[] = [];
  readonly #idleScenes = new Set<PhysicsScene>();

  constructor(backends: readonly PhysicsAPI[] = []) {
    for (const backend of checkArray(backends, 'backends')) this.register(backend);
  }

  /** In the order they were registered. */
  get backends(): readonly PhysicsAPI[] {
    return this.#backends;
  }

  /** Adds a candidate, after those that it has. */
  register(backend: PhysicsAPI): void {
    if (typeof backend?.createScene !== 'function') expected('backend', 'a backend, such as jolt', backend);
    if (this.#backends.includes(backend)) return;
    if (this.#backends.some(({ name }) => name === backend.name)) {
      invalid('backend', `${describe(backend.name)} is already registered: register each name once`);
    }
    this.#backends = Object.freeze([...this.#backends, backend]);
  }

  /** In the order they were registered. */
  supporting(requirements: Requirements): PhysicsAPI[] {
    checkRequirements(requirements);
    return this.#backends.filter((backend) => backend !== nullBackend && lacks(backend, requirements).length === 0);
  }

  /** Uses the first candidate that has what is required and loads. */
  async createScene(config: SystemSceneConfig = {}): Promise<PhysicsScene> {
    const { backend: names, requires = {}, ...settings } = checkObject(config, 'config');
    checkRequirements(requires);
    const dimensions = settings.dimensions ?? requires.dimensions;
    const requirements = checkRequirements({ ...requires, dimensions });
    const reasons: string[] = [];
    let cause: PhysicsError | undefined;
    for (const backend of this.#candidates(names)) {
      const missing = lacks(backend, requirements);
      if (missing.length > 0) {
        reasons.push(`${backend.name} lacks ${missing.join(', ')}`);
        continue;
      }
      try {
        const scene = await backend.createScene({ ...settings, dimensions });
        if (backend === nullBackend) this.#keepIdle(scene);
        return scene;
      } catch (error) {
        if (!(error instanceof PhysicsError) || error.code !== 'load-failed') throw error;
        reasons.push(error.message);
        cause = error;
      }
    }
    const why = reasons.join('; ') || 'none is registered';
    throw new PhysicsError(cause ? 'load-failed' : 'unsupported', `no backend can run this scene: ${why}`, { cause });
  }

  /** Shuts down every backend, which disposes their scenes. */
  shutdown(): void {
    for (const backend of this.#backends) backend.shutdown();
    for (const scene of this.#idleScenes) scene.dispose();
    this.#idleScenes.clear();
  }

  /** Other systems share the null backend, so this one ends only its own scenes there. */
  #keepIdle(scene: PhysicsScene): void {
    for (const other of this.#idleScenes) if (other.disposed) this.#idleScenes.delete(other);
    this.#idleScenes.add(scene);
  }

  #candidates(names: SystemSceneConfig['backend']): PhysicsAPI[] {
    if (names === undefined) return this.#backends.filter((backend) => backend !== nullBackend);
    const known = [...this.#backends, nullBackend];
    const knownNames = known.map(({ name }) => name);
    return [names].flat().map((name) => known[knownNames.indexOf(checkChoice(name, 'backend', knownNames))]);
  }
}

function checkRequirements(requirements: Requirements): Requirements {
  checkKeys(requirements, 'requires', new Set(['dimensions', 'shapes', 'joints', 'features']));
  const { dimensions = 3, shapes = [], joints = [], features = [] } = requirements;
  checkChoice(dimensions, 'dimensions', [2, 3]);
  for (const shape of checkArray(shapes, 'shapes')) checkChoice(shape, 'shapes', SHAPE_TYPES);
  for (const joint of checkArray(joints, 'joints')) checkChoice(joint, 'joints', JOINT_TYPES);
  for (const feature of checkArray(features, 'features')) checkChoice(feature, 'features', FEATURES);
  return requirements;
}

function lacks(
  { capabilities }: PhysicsAPI,
  { dimensions, shapes = [], joints = [], features = [] }: Requirements,
): string[] {
  return [
    ...(dimensions && !capabilities.dimensions.includes(dimensions) ? [`${dimensions}D`] : []),
    ...shapes.filter((shape) => !capabilities.shapes.includes(shape)).map((shape) => `${shape} shapes`),
    ...joints.filter((joint) => !capabilities.joints.includes(joint)).map((joint) => `${joint} joints`),
    ...features.filter((feature) => !capabilities.features.includes(feature)),
  ];
}
