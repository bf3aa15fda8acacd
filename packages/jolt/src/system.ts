import type { Vec3 } from '@anyphys/core';
import type Jolt from 'jolt-physics';
import type { Instance } from './instance.js';
import { SETTINGS_SCRATCH_SIZE } from './layout.js';
import type { Pools } from './limits.js';

/** Jolt's physics system, and the objects that are made with it. */
export class System {
  readonly instance: Instance;
  readonly root: Jolt.JoltInterface;
  readonly physics: Jolt.PhysicsSystem;
  readonly bodies: Jolt.BodyInterface;
  readonly #trees: Jolt.BroadPhaseLayerInterfaceMask;
  readonly #staticTree: Jolt.BroadPhaseLayer;
  /** The driver registers this for rollback. */
  readonly state = { gravity: { x: 0, y: 0, z: 0 }, lastDt: 1 };

  constructor(instance: Instance, pools: Pools) {
    const { jolt } = instance;
    const settings = new jolt.JoltSettings();
    this.#trees = new jolt.BroadPhaseLayerInterfaceMask(2);
    this.#staticTree = new jolt.BroadPhaseLayer(0);
    settings.mMaxBodies = pools.bodies;
    settings.mMaxBodyPairs = pools.bodyPairs;
    settings.mMaxContactConstraints = pools.contacts;
    settings.mMaxWorkerThreads = instance.workers?.ports.length ?? 0;
    settings.mBroadPhaseLayerInterface = this.#trees;
    settings.mObjectVsBroadPhaseLayerFilter = new jolt.ObjectVsBroadPhaseLayerFilter();
    settings.mObjectLayerPairFilter = new jolt.ObjectLayerPairFilterMask();
    instance.words[instance.at(settings) + SETTINGS_SCRATCH_SIZE] = pools.scratch;
    this.instance = instance;
    this.root = new jolt.JoltInterface(settings);
    this.physics = this.root.GetPhysicsSystem();
    this.bodies = this.physics.GetBodyInterfaceNoLock();
    instance.workers?.attach(instance.words, instance.at(this.root));
  }

  setGravity({ x, y, z }: Readonly<Vec3>): void {
    this.state.gravity = { x, y, z };
    this.physics.SetGravity(this.instance.vec3(this.state.gravity));
  }

  /**
   * Picks the broad-phase tree for the next body to be given a layer. Jolt derives the tree from the layer at that
   * moment, but the filter takes all of a layer's bits, so none is left to mark a body as static.
   */
  chooseTree(isStatic: boolean): void {
    this.#trees.ConfigureLayer(this.#staticTree, isStatic ? 0xffff : 0, 0);
  }

  /** Returns whether a pool of contacts or pairs ran out. */
  step(dt: number): boolean {
    const { words, build } = this.instance;
    // With nothing awake Jolt returns early, and does not write the bits.
    const simulates = this.physics.GetNumActiveBodies(this.instance.jolt.EBodyType_RigidBody) > 0;
    this.root.Step(dt, 1);
    return simulates && words[build.stepErrors >> 2] !== 0;
  }
}
