import {
  type BodyEvents,
  type Feature,
  type PhysicsAPI,
  type PhysicsScene,
  type PhysicsSettings,
  type Pose,
  type Quat,
  Shapes,
  type Vec3,
} from '@anyphys/core';
import { describe, expect, onTestFinished } from 'vitest';
import { BACKENDS } from '../../../test/backends.js';
import { EntityPhysics, type TransformAccess } from '../src/index.js';

export { BACKENDS };
export const DT = 1 / 60;
export const BOX = Shapes.box(1, 1, 1);
export const WEIGHTLESS = { gravity: [0, 0] };

export const aboutZ = (angle: number): Quat => ({ x: 0, y: 0, z: Math.sin(angle / 2), w: Math.cos(angle / 2) });
export const angleOf = ({ z, w }: Quat) => 2 * Math.atan2(z * Math.sign(w), Math.abs(w));

/** A node of a scene graph that stores 32-bit numbers, as many hosts do. */
export class Thing {
  parent: Thing | null = null;
  position: Vec3 = { x: 0, y: 0, z: 0 };
  rotation: Quat = aboutZ(0);
  scale: Vec3 = { x: 1, y: 1, z: 1 };
  render: Pose | undefined;

  constructor(readonly graph: Graph) {}

  moveTo(x: number, y: number, z = 0) {
    return this.change({ position: rounded({ x, y, z }) });
  }

  turnTo(rotation: number | Quat) {
    return this.change({ rotation: rounded(typeof rotation === 'number' ? aboutZ(rotation) : rotation) });
  }

  change(fields: Partial<Thing>) {
    this.graph.dirty.add(this);
    return Object.assign(this, fields);
  }
}

function rounded<T extends Vec3>(value: T): T {
  const result = { ...value };
  for (const key in result) result[key] = Math.fround(result[key] as number) as never;
  return result;
}

export class Graph implements TransformAccess<Thing> {
  readonly dirty = new Set<Thing>();
  readonly reads: Thing[] = [];
  readonly writes: Thing[] = [];
  takeDirty?: () => Thing[];
  clearRender? = (thing: Thing) => {
    thing.render = undefined;
  };

  constructor(tracksChanges: boolean) {
    if (!tracksChanges) return;
    this.takeDirty = () => {
      const things = [...this.dirty];
      this.dirty.clear();
      return things;
    };
  }

  parentOf(thing: Thing) {
    return thing.parent;
  }

  readLocal(thing: Thing, out: Pose) {
    this.reads.push(thing);
    Object.assign(out.position, thing.position);
    Object.assign(out.rotation, thing.rotation);
  }

  readScale(thing: Thing, out: Vec3) {
    Object.assign(out, thing.scale);
  }

  /** Marks the thing dirty, as a host that cannot tell who wrote would. */
  writeLocal(thing: Thing, { position, rotation }: Pose) {
    this.writes.push(thing);
    thing.change({ position: rounded(position), rotation: rounded(rotation) });
  }

  writeRender(thing: Thing, { position, rotation }: Pose) {
    thing.render = { position: { ...position }, rotation: { ...rotation } };
  }
}

export class Rig {
  readonly physics: EntityPhysics<Thing>;

  constructor(
    readonly scene: PhysicsScene,
    readonly graph: Graph,
  ) {
    this.physics = new EntityPhysics(scene, graph);
  }

  thing(x = 0, y = 0, parent: Thing | null = null) {
    return new Thing(this.graph).moveTo(x, y).change({ parent });
  }

  /** Its top is at y = 0. */
  floor() {
    const floor = this.thing(0, -0.5);
    this.physics.attach(floor, { type: 'static', shape: Shapes.box(60, 1, 60) });
    return floor;
  }

  steps(count: number) {
    for (let i = 0; i < count; i++) this.scene.step();
  }

  /** Collects each event's name and other entity. */
  record(thing: Thing, ...types: (keyof BodyEvents)[]) {
    const log: [string, Thing | undefined][] = [];
    for (const type of types) this.physics.on(thing, type, (_, other) => log.push([type, other]));
    return log;
  }
}

export interface Setup {
  backend: PhysicsAPI;
  dimensions: 2 | 3;
  tracksChanges: boolean;
  has(feature: Feature): boolean;
  open(settings?: PhysicsSettings): Promise<Rig>;
}

/** Each backend twice, with `takeDirty` and without: in 2D and then 3D, if it has both. */
export function onEveryBackend(define: (setup: Setup) => void) {
  for (const backend of BACKENDS) {
    for (const tracksChanges of [true, false]) {
      const dimensions = tracksChanges || !backend.capabilities.dimensions.includes(3) ? 2 : 3;
      const open = async (settings = {}) => {
        const scene = await backend.createScene({ dimensions, maxBodies: 600, ...settings });
        onTestFinished(() => scene.dispose());
        return new Rig(scene, new Graph(tracksChanges));
      };
      const has = (feature: Feature) => backend.capabilities.features.includes(feature);
      describe(`${backend.name} ${dimensions}D ${tracksChanges ? 'with takeDirty' : 'comparing poses'}`, () =>
        define({ backend, dimensions, tracksChanges, has, open }));
    }
  }
}

export function expectAt(actual: Vec3 | undefined, [x, y, z = 0]: number[], tolerance = 1e-4) {
  const gap = actual ? Math.hypot(actual.x - x, actual.y - y, actual.z - z) : Infinity;
  expect(gap, `from ${JSON.stringify(actual)} to ${[x, y, z]}`).toBeLessThanOrEqual(tolerance);
}
