import {
  type AddOnInstance,
  defineAddOn,
  type PhysicsBody,
  PhysicsError,
  type PhysicsScene,
  type PhysicsShape,
  type RotationLike,
  type Vec3,
  type Vec3Like,
} from '@anyphys/core';
import {
  bodyOf,
  checkKeys,
  checkNonNegative,
  checkPositive,
  checkString,
  cookShape,
  invalid,
  type Model,
  optional,
  readPose,
  readVector,
  Scene,
} from '@anyphys/core/internal';
import { Vector } from '@anyphys/core/math';
import { Buoyancy } from './buoyancy.js';

/** What `createFluid` takes. */
export interface FluidDesc {
  /** What it fills. Its surface is level with the shape's highest point. */
  shape: PhysicsShape;
  /** Of the shape. Default the origin. */
  position?: Vec3Like;
  /** Of the shape. The surface stays level. */
  rotation?: RotationLike;
  /** As a collider's: in kg/m³, or kg/m² in 2D. A body that is less dense floats. */
  density: number;
  /** Speed through it falls as e^(-drag · t), for a sunken body of its own density. Default 1.5. */
  drag?: number;
  /** Its velocity, as of a river. Default none. */
  flow?: Vec3Like;
  /** For telling apart those that `listFluids` gives. */
  name?: string;
}

/** A volume of water or the like. It rolls back with its scene, and is saved with it. */
export interface Fluid {
  /** As given to `createFluid`. */
  readonly name: string | undefined;
  /** What it fills. */
  readonly shape: PhysicsShape;
  /** True once it has left the scene. */
  readonly disposed: boolean;
  /** Of its shape, in world space. */
  getPosition(): Vec3;
  /** Moves it, as for a tide. */
  setPosition(position: Vec3Like): void;
  /** Its velocity, in game units per second. */
  getFlow(): Vec3;
  /** Sets its velocity, and wakes what is in it. */
  setFlow(flow: Vec3Like): void;
  /** How much of a body's volume is under the surface, from 0 to 1. */
  getSubmerged(body: PhysicsBody): number;
  /** Takes it out of the scene. */
  dispose(): void;
}

const KEYS = new Set(['shape', 'position', 'rotation', 'density', 'drag', 'flow', 'name']);

const scratch = new Vector();

class Water implements Fluid, AddOnInstance {
  readonly name: string | undefined;
  readonly shape: PhysicsShape;
  readonly state = { position: [0, 0, 0], flow: [0, 0, 0] };
  readonly #scene: PhysicsScene;
  readonly #model: Model;
  readonly #buoyancy: Buoyancy;
  #isAttached = false;

  constructor(scene: PhysicsScene, desc: FluidDesc) {
    const { dimensions } = scene;
    const shape = cookShape(checkKeys(desc, 'fluid', KEYS).shape, dimensions, 'shape');
    if (shape.hollow) invalid('shape', 'has no inside to fill: use a box, a hull or a compound of them');
    const density = checkPositive(desc.density, 'density');
    this.#buoyancy = new Buoyancy(shape, density, optional(desc.drag, 'drag', checkNonNegative, 1.5));
    this.#buoyancy.pose.copy(readPose(desc.position, desc.rotation, 'position', dimensions));
    this.#buoyancy.pose.position.store(this.state.position, 0);
    readVector(desc.flow ?? [0, 0], 'flow', dimensions).store(this.state.flow, 0);
    this.name = optional(desc.name, 'name', checkString, undefined);
    this.shape = desc.shape;
    this.#scene = scene;
    this.#model = Scene.simulationOf(scene).model;
  }

  get disposed(): boolean {
    return !this.#isAttached || this.#scene.disposed;
  }

  getPosition(): Vec3 {
    return scratch.load(this.state.position, 0).toPlain();
  }

  setPosition(position: Vec3Like): void {
    this.#set('position', position);
  }

  getFlow(): Vec3 {
    return scratch.load(this.state.flow, 0).toPlain();
  }

  setFlow(flow: Vec3Like): void {
    this.#set('flow', flow);
  }

  getSubmerged(body: PhysicsBody): number {
    const record = bodyOf(this.#model, body, 'body');
    const buoyancy = this.#place();
    return buoyancy.measure(record) ? Math.min(buoyancy.volume / buoyancy.wholeVolume, 1) : 0;
  }

  dispose(): void {
    if (this.disposed) return;
    this.wakeAll();
    fluids.detach(this);
  }

  wakeAll(): void {
    const buoyancy = this.#place();
    for (const { body } of this.#scene.queries.overlapAabb(buoyancy.bounds))
      if (body.sleeping && buoyancy.measure(bodyOf(this.#model, body, 'body'))) body.wake();
  }

  attached(): void {
    this.#isAttached = true;
  }

  detached(): void {
    this.#isAttached = false;
  }

  /** A file may have been edited. */
  afterRestore(): void {
    for (const key of ['position', 'flow'] as const) {
      if (this.state[key]?.length !== 3) invalid(`state.${key}`, 'needs three numbers');
      readVector(this.state[key], `state.${key}`, 3);
    }
  }

  beforeSolve(dt: number): void {
    const { bodies, motion } = this.#model;
    const { slots, size } = motion.state.awake;
    if (size === 0) return;
    const buoyancy = this.#place();
    for (let i = 0; i < size; i++) if (buoyancy.measure(bodies.at(slots[i]))) buoyancy.apply(bodies.at(slots[i]), dt);
  }

  #set(key: 'position' | 'flow', value: Vec3Like): void {
    if (this.disposed) throw new PhysicsError('disposed', 'fluid was disposed: check its disposed property first');
    const vector = readVector(value, key, this.#scene.dimensions);
    if (vector.equals(scratch.load(this.state[key], 0))) return;
    this.wakeAll();
    vector.store(this.state[key], 0);
    this.wakeAll();
  }

  #place(): Buoyancy {
    const buoyancy = this.#buoyancy;
    buoyancy.pose.position.load(this.state.position, 0);
    buoyancy.flow.load(this.state.flow, 0);
    buoyancy.place(this.#model.getGravity(scratch));
    return buoyancy;
  }
}

const fluids = defineAddOn({ type: 'anyphys/fluid', create: (scene, desc: FluidDesc) => new Water(scene, desc) });

/** Fills a shape with a fluid, which floats dynamic bodies by their volume under its surface and slows them. */
export function createFluid(scene: PhysicsScene, desc: FluidDesc): Fluid {
  const fluid = fluids.attach(scene, checkKeys(desc, 'fluid', KEYS));
  fluid.wakeAll();
  return fluid;
}

/** A scene's fluids, oldest first. Use it to find them after loading a file. */
export function listFluids(scene: PhysicsScene): Fluid[] {
  return fluids.list(scene);
}
