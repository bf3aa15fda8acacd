// A scene file may hold the add-ons that these define.
import '@anyphys/character';
import '@anyphys/effects';
import '@anyphys/ragdoll';
import '@anyphys/vehicle';
import {
  loadScene,
  nullBackend,
  type PhysicsAPI,
  PhysicsError,
  type PhysicsScene,
  type PhysicsSettings,
  type Requirements,
  type SceneFile,
} from '@anyphys/core';
import type { BenchScene, Checks, LiveScene, SceneHints } from './types.js';

/** Five seconds at the default timestep. */
const DEFAULT_STEPS = 300;

/** A scene as code. `setup` runs once for every run, each time on a new scene. */
export interface SceneModule {
  /** As `createScene` takes them. `dimensions` defaults to 3. */
  readonly settings?: PhysicsSettings;
  /** Creates the bodies and joints. A promise is awaited. */
  setup(scene: PhysicsScene): unknown;
  /** Runs before each step, and is timed with it. A promise is awaited. It must not step the scene. */
  update?(scene: PhysicsScene): unknown;
  /** A backend that fails one loses to any that passes. */
  readonly checks?: Checks;
}

interface StandardSceneDesc extends SceneHints {
  name: string;
  description: string;
  steps: number;
  settings: PhysicsSettings & { dimensions: 2 | 3 };
  requires?: Requirements;
  /** May return the work to do before each step. */
  setup(scene: PhysicsScene): LiveScene['update'] | Promise<LiveScene['update']>;
  checks?: Checks;
}

/** The published scenes use a gravity of 10, so all the standard ones do. */
export const GRAVITY = 10;

export function standardScene({ settings, setup, requires, checks, ...rest }: StandardSceneDesc): BenchScene {
  return {
    ...rest,
    requires: { ...requires, dimensions: settings.dimensions },
    open: (backend) => build(backend, { gravity: [0, -GRAVITY, 0], ...settings }, checks, setup),
  };
}

/** Checks the file at once, so that a mistake in it is not blamed on each backend in turn. */
export async function sceneFromFile(name: string, file: SceneFile | string | Uint8Array): Promise<BenchScene> {
  const probe = await loadScene(nullBackend, file);
  const { dimensions } = probe;
  probe.dispose();
  return {
    name,
    description: 'A scene file',
    steps: DEFAULT_STEPS,
    requires: { dimensions },
    async open(backend: PhysicsAPI): Promise<LiveScene> {
      const scene = await loadScene(backend, file);
      // A game is often saved from its pause menu, and the file is opened here to see it run.
      scene.paused = false;
      return { scene };
    },
  };
}

/** `load` is called for every run. If it gives a fresh copy of the module, no state carries over between runs. */
export async function sceneFromModule(
  name: string,
  load: () => SceneModule | Promise<SceneModule>,
): Promise<BenchScene> {
  const probe = await nullBackend.createScene(checkModule(await load()).settings);
  const { dimensions } = probe;
  probe.dispose();
  return {
    name,
    description: 'A scene module',
    steps: DEFAULT_STEPS,
    requires: { dimensions },
    async open(backend: PhysicsAPI): Promise<LiveScene> {
      const module = await load();
      return build(backend, module.settings, module.checks, async (scene) => {
        await module.setup(scene);
        return module.update && (() => module.update?.(scene));
      });
    },
  };
}

function checkModule(module: SceneModule): SceneModule {
  if (typeof module.setup !== 'function') {
    throw new PhysicsError('invalid-file', 'a scene module must export a function setup(scene)');
  }
  if (module.update !== undefined && typeof module.update !== 'function') {
    throw new PhysicsError('invalid-file', 'update must be a function, or be left out');
  }
  const { checks = {} } = module;
  if (Object(checks) !== checks || Array.isArray(checks) || typeof checks === 'function') {
    throw new PhysicsError('invalid-file', 'checks must be an object of functions by name, or be left out');
  }
  for (const [name, check] of Object.entries(checks)) {
    if (typeof check !== 'function') throw new PhysicsError('invalid-file', `checks['${name}'] must be a function`);
  }
  return module;
}

async function build(
  backend: PhysicsAPI,
  settings: PhysicsSettings | undefined,
  checks: Checks | undefined,
  setup: (scene: PhysicsScene) => LiveScene['update'] | Promise<LiveScene['update']>,
): Promise<LiveScene> {
  const scene = await backend.createScene(settings);
  try {
    return { scene, update: await setup(scene), checks };
  } catch (error) {
    scene.dispose();
    throw error;
  }
}
