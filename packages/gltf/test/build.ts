// Makes the glTF files that the tests read.
import { loadScene, nullBackend } from '@anyphys/core';
import { expect, onTestFinished } from 'vitest';
import { ENGINES_3D } from '../../../test/backends.js';
import { importGltf } from '../src/index.js';

export const ENGINES = ENGINES_3D;
export const RIGID_BODIES = 'KHR_physics_rigid_bodies';

export const NO_PHYSICS = expect.stringMatching(/^the file has no physics.*optimiser/);

/** A square of side 2 that faces up. */
export const QUAD = { positions: [-1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1], indices: [0, 1, 2, 0, 2, 3] };
/** A cube of side 1. */
export const CUBE = {
  positions: [0, 1, 2, 3, 4, 5, 6, 7].flatMap((bits) => [1, 2, 4].map((bit) => (bits & bit ? 0.5 : -0.5))),
  indices: [0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6],
};

const COMPONENTS = { Int8Array: 5120, Uint8Array: 5121, Int16Array: 5122, Uint16Array: 5123, Uint32Array: 5125 };
const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };

/** Gentle hills from -1 to 1 in X and Z, of 2 × cells² triangles. The middle is at a height of 1. */
export function hills(cells: number) {
  const side = cells + 1;
  const positions = Array.from({ length: side * side }, (_, at) => {
    const [x, z] = [at % side, Math.floor(at / side)].map((step) => (2 * step) / cells - 1);
    return [x, 1 - (x * x + z * z) / 8, z];
  }).flat();
  const indices = Array.from({ length: cells * cells }, (_, cell) => {
    const at = cell + Math.floor(cell / cells);
    return [at, at + side, at + 1, at + 1, at + side, at + side + 1];
  }).flat();
  return { positions, indices };
}

export function turn(axis: number, angle: number): number[] {
  return [...[0, 1, 2].map((each) => (each === axis ? Math.sin(angle / 2) : 0)), Math.cos(angle / 2)];
}

export function refusal(message, code = 'invalid-file') {
  return { name: 'PhysicsError', code, message: expect.stringMatching(message) };
}

export function near([x, y, z]: number[], digits = 4) {
  return { x: expect.closeTo(x, digits), y: expect.closeTo(y, digits), z: expect.closeTo(z, digits) };
}

/** Each method that adds something returns its index. */
export class Gltf {
  readonly physics = { physicsMaterials: [], collisionFilters: [], physicsJoints: [] };
  readonly shapes = [];
  readonly json = {
    asset: { version: '2.0' },
    nodes: [],
    meshes: [],
    accessors: [],
    bufferViews: [],
    extensions: { [RIGID_BODIES]: this.physics, KHR_implicit_shapes: { shapes: this.shapes } },
  };
  binary = Buffer.alloc(0);

  view(array, extra = {}): number {
    const { byteLength } = array;
    const byteOffset = this.binary.length;
    this.binary = Buffer.concat([this.binary, Buffer.from(array.buffer), Buffer.alloc(-byteLength & 3)]);
    return this.json.bufferViews.push({ buffer: 0, byteOffset, byteLength, ...extra }) - 1;
  }

  accessor(array, type = 'VEC3', extra = {}): number {
    const componentType = COMPONENTS[array.constructor.name] ?? 5126;
    const count = array.length / WIDTHS[type];
    return this.json.accessors.push({ bufferView: this.view(array), componentType, type, count, ...extra }) - 1;
  }

  mesh(...primitives): number {
    const write = ({ positions, indices, attributes, ...rest }) => ({
      attributes: {
        POSITION: typeof positions === 'number' ? positions : this.accessor(new Float32Array(positions)),
        ...attributes,
      },
      indices: indices && this.accessor(new Uint32Array(indices), 'SCALAR'),
      ...rest,
    });
    return this.json.meshes.push({ primitives: primitives.map(write) }) - 1;
  }

  node({ motion, collider, trigger, joint, ...rest } = {}): number {
    const physics = (motion ?? collider ?? trigger ?? joint) && { motion, collider, trigger, joint };
    return this.json.nodes.push({ extensions: physics && { [RIGID_BODIES]: physics }, ...rest }) - 1;
  }

  /** The `collider` or `trigger` for an implicit shape, with a material and a filter if they are given. */
  collider(type = 'box', sizes = {}, { material, filter } = {}) {
    return {
      geometry: { shape: this.shapes.push({ type, [type]: sizes }) - 1 },
      physicsMaterial: material && this.physics.physicsMaterials.push(material) - 1,
      collisionFilter: filter && this.physics.collisionFilters.push(filter) - 1,
    };
  }

  /** Its top is at y = 0. */
  floor(surface = {}): number {
    const collider = this.collider('box', { size: [60, 1, 60] }, surface);
    return this.node({ name: 'floor', translation: [0, -0.5, 0], collider });
  }

  /** As a .gltf, whose buffer is a data URI unless it is given another. */
  text(uri = `data:application/octet-stream;base64,${this.binary.toString('base64')}`): Uint8Array {
    return Buffer.from(JSON.stringify({ buffers: [{ uri, byteLength: this.binary.length }], ...this.json }));
  }

  glb(): Uint8Array {
    const json = Buffer.from(JSON.stringify({ buffers: [{ byteLength: this.binary.length }], ...this.json }));
    const padded = Buffer.concat([json, Buffer.alloc(-json.length & 3, ' ')]);
    const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
    const header = words(0x46546c67, 2, 28 + padded.length + this.binary.length, padded.length, 0x4e4f534a);
    return Buffer.concat([header, padded, words(this.binary.length, 0x004e4942), this.binary]);
  }

  import() {
    return importGltf(this.glb());
  }

  /** Imports the file, and loads it by way of JSON text. */
  async open(backend = nullBackend) {
    const result = await this.import();
    const scene = await loadScene(backend, JSON.stringify(result.file));
    onTestFinished(() => scene.dispose());
    const bodies = [...scene.bodies];
    return {
      ...result,
      scene,
      body: (node: number) => bodies[result.nodes.indexOf(node)],
      run(seconds: number, afterStep = () => {}) {
        for (let step = 0; step < Math.round(60 * seconds); step++) {
          scene.step();
          afterStep();
        }
      },
    };
  }
}
