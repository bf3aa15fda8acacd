import { loadScene, PhysicsError } from '@anyphys/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { importGltf } from '../src/index.js';
import { CUBE, ENGINES, Gltf, QUAD, turn } from './build.js';

const RUNS = Number(process.env.FUZZ_RUNS ?? 250);

/** A little of everything that the importer reads. */
function sample(hasPhysics: boolean): Gltf {
  const gltf = new Gltf();
  const sparse = {
    count: 1,
    indices: { bufferView: gltf.view(new Uint8Array([1])), componentType: 5121 },
    values: { bufferView: gltf.view(new Float32Array([0, 1, 0])) },
  };
  const morph = gltf.accessor(new Float32Array(12), 'VEC3', { sparse });
  const cube = gltf.mesh(CUBE);
  const quad = gltf.mesh({ ...QUAD, mode: 5, targets: [{ POSITION: morph }] });
  const instancing = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: morph } } };
  const source = gltf.node({ mesh: cube, matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] });
  gltf.node({ mesh: quad, weights: [0.5], scale: [9, 1, 9], extensions: instancing, children: [source] });
  if (!hasPhysics) return gltf;

  const surface = (rule, system) => ({
    material: { dynamicFriction: 0.4, restitution: 0.3, frictionCombine: rule, restitutionCombine: rule },
    filter: { collisionSystems: [system], notCollideWithSystems: ['b'] },
  });
  const limits = [
    { linearAxes: [0, 1, 2], min: 0, max: 1, stiffness: 5 },
    { linearAxes: [1], min: -1, max: 1 },
    { angularAxes: [0, 2], min: 0, max: 0.5 },
  ];
  const drives = [
    { type: 'angular', axis: 1, mode: 'acceleration', positionTarget: 1, velocityTarget: 1, stiffness: 2, damping: 1 },
  ];
  gltf.physics.physicsJoints.push({ limits, drives });
  gltf.node({ collider: gltf.collider('plane', { sizeX: 9, sizeZ: 9 }, surface('minimum', 'a')) });
  const part = gltf.node({ trigger: gltf.collider('sphere', { radius: 1 }), translation: [1, 0, 0] });
  const limb = gltf.node({ collider: gltf.collider('box', { size: [1, 2, 1] }), rotation: turn(2, 0.5) });
  const connectedNode = gltf.node({
    motion: { mass: 2, centerOfMass: [0, 0.1, 0], inertiaDiagonal: [1, 1, 1], linearVelocity: [1, 0, 0] },
    collider: gltf.collider('cylinder', { height: 1, radiusTop: 0.5, radiusBottom: 0.5 }, surface('maximum', 'b')),
    trigger: { nodes: [part] },
    children: [part, limb],
    translation: [0, 3, 0],
    scale: [1, 1, 1],
  });
  gltf.node({
    name: 'rock',
    motion: { gravityFactor: 1, angularVelocity: [0, 1, 0] },
    collider: { geometry: { node: source, convexHull: true } },
    joint: { connectedNode, joint: 0 },
    translation: [0, 3.5, 0],
  });
  return gltf;
}

function placesIn(value): [object, string][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

/** Whether the file was accepted, in which case it has also been loaded. */
async function isAccepted(bytes: Uint8Array, backend): Promise<boolean> {
  const result = await importGltf(bytes).catch((error) => {
    if (!(error instanceof PhysicsError)) throw error;
    expect(error.message).not.toContain('\n');
  });
  if (!result) return false;
  const scene = await loadScene(backend, JSON.stringify(result.file));
  expect([...scene.bodies]).toHaveLength(result.nodes.length);
  scene.dispose();
  return true;
}

async function fuzz<T>(changes: fc.Arbitrary<T>, apply: (gltf: Gltf, change: T) => Uint8Array): Promise<void> {
  const outcomes = new Set();
  const property = fc.asyncProperty(fc.nat(3), changes, fc.nat(ENGINES.length - 1), async (kind, change, engine) => {
    outcomes.add(await isAccepted(apply(sample(kind > 0), change), ENGINES[engine]));
  });
  await fc.assert(property, { numRuns: RUNS, seed: Number(process.env.FUZZ_SEED ?? 1) });
  expect(outcomes).toEqual(new Set([true, false]));
}

function fuzzJson(values: fc.Arbitrary<unknown>, isTarget = (_) => true): Promise<void> {
  return fuzz(fc.array(fc.tuple(fc.noBias(fc.nat(9999)), values), { minLength: 1, maxLength: 3 }), (gltf, edits) => {
    const json = JSON.parse(gltf.text().toString());
    const places = placesIn(json).filter(([owner, key]) => isTarget(owner[key]));
    for (const [at, value] of edits) {
      const [owner, key] = places[at % places.length];
      owner[key] = value;
    }
    return Buffer.from(JSON.stringify(json));
  });
}

test('any JSON in any place is refused with a PhysicsError, or loads', async () => {
  await fuzzJson(fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(undefined, {}, [], '', '__proto__')));
});

test('any number in any place is refused with a PhysicsError, or loads', async () => {
  const extremes = fc.constantFrom(0, 1e-300, 1e-9, 1e-4, 3e-4, Math.PI, 1e3, 1e6, 1e14, -1e14, 1e300);
  const numbers = fc.oneof(fc.integer({ min: -2, max: 8 }), extremes, fc.double({ noNaN: true }));
  await fuzzJson(numbers, (value) => typeof value === 'number');
});

test('a .glb with damaged bytes is refused with a PhysicsError, or loads', async () => {
  // Counted from the start, for the header, or back from the end, for the binary chunk.
  const damage = fc.array(fc.tuple(fc.integer({ min: -400, max: 60 }), fc.nat(255)), { minLength: 1, maxLength: 4 });
  await fuzz(damage, (gltf, changes) => {
    const bytes = gltf.glb();
    for (const [at, byte] of changes) bytes[(at + bytes.length) % bytes.length] = byte;
    return bytes;
  });
});
