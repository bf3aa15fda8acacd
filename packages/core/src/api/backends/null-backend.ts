import type { Driver } from '../../collision/driver/driver.js';
import { SHAPE_TYPES } from '../../collision/shapes/types.js';
import type { PhysicsAPI } from '../../model/public/handles.js';
import { FEATURES, JOINT_TYPES } from '../../model/support.js';
import { Backend } from '../../simulation/backend.js';
import { createScene } from '../scene/scene.js';

function nothing(): void {}

function createDriver(): Driver {
  const table = { add: nothing, update: nothing, remove: nothing };
  const motion = { setPose: nothing, getPose: nothing, setVelocity: nothing, getVelocity: nothing };
  return {
    bodies: { ...table, ...motion, applyForce: nothing, moveKinematic: nothing },
    parts: { ...table, refilter: nothing },
    joints: table,
    setGravity: nothing,
    step: nothing,
    memoryUsed: () => 0,
    native: nothing,
    dispose: nothing,
  };
}

function createNullBackend(): PhysicsAPI {
  const capabilities = {
    dimensions: [2, 3] as const,
    shapes: SHAPE_TYPES,
    joints: JOINT_TYPES,
    features: FEATURES,
    maxLinearSpeed: Infinity,
    maxAngularSpeed: Infinity,
  };
  const load = async () => ({ build: { name: 'none', files: [] }, createDriver });
  return new Backend(
    { name: 'none', engineVersion: '0', capabilities, geometries: [], damping: 'explicit', load },
    true,
    createScene,
  ).api;
}

/** Runs a game with physics off. Every call is checked as usual, but nothing moves and queries find nothing. */
export const nullBackend: PhysicsAPI = /* @__PURE__ */ createNullBackend();
