import { loadScene, Shapes, saveScene } from '@anyphys/core';
import { createFluid, explode, listFluids } from '@anyphys/effects';
import { describe, expect, it, onTestFinished } from 'vitest';
import { BACKENDS, ENGINES } from '../../../test/backends.js';

const setUpsOf = (backends) =>
  backends.flatMap((backend) =>
    backend.capabilities.dimensions.map((dimensions) => ({
      backend,
      dimensions,
      name: `${backend.name} ${dimensions}D`,
    })),
  );
const RAFT = Shapes.box(3, 0.5, 2);
const CUBE = Shapes.box(1, 1, 1);
/** Its surface is at y = 0. */
const POOL = { shape: Shapes.box(200, 20, 200), position: [0, -10], density: 1000 };

async function createScene({ backend, dimensions }, settings = {}) {
  const scene = await backend.createScene({ dimensions, ...settings });
  onTestFinished(() => scene.dispose());
  return scene;
}

function run(scene, seconds) {
  for (let step = 0; step < 60 * seconds; step++) scene.step();
}

describe.for(setUpsOf(ENGINES))('a fluid on $name', (setUp) => {
  it('floats a raft of half its density half under, rights it and lets it sleep', async () => {
    const scene = await createScene(setUp);
    const water = createFluid(scene, POOL);
    const raft = scene.createBody({ shape: RAFT, density: 500, position: [0, 2], rotation: 1.1 });
    run(scene, 12);
    expect([raft.sleeping, raft.getPosition().y, Math.sin(raft.getAngle())]).toEqual([
      true,
      expect.closeTo(0, 2),
      expect.closeTo(0, 2),
    ]);
    expect(water.getSubmerged(raft)).toBeCloseTo(0.5, 2);
    scene.createBody({ shape: Shapes.box(1, 0.2, 1), mass: raft.mass / 2, position: [raft.getPosition().x, 0.4] });
    run(scene, 8);
    expect(water.getSubmerged(raft)).toBeCloseTo(0.75, 2);
    water.dispose();
    run(scene, 1);
    expect(raft.getPosition().y).toBeLessThan(-4);
  });

  it('floats every shape by its density, and one far lighter than it calmly', async () => {
    const scene = await createScene(setUp);
    const water = createFluid(scene, POOL);
    const shapes = [
      Shapes.sphere(0.4),
      Shapes.capsule(0.3, 1),
      Shapes.convexMesh([0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0, 1]),
      Shapes.compound([-1, 1].map((x) => ({ shape: CUBE, offset: [x, 0] }))),
      ...(setUp.dimensions === 3 ? [Shapes.cylinder(0.6, 0.4)] : []),
    ];
    const bodies = shapes.map((shape, i) =>
      scene.createBody({ shape, density: 300, position: [6 * i, -2], rotation: 1 }),
    );
    const feather = scene.createBody({ shape: CUBE, position: [-9, -3], rotation: 0.3 });
    run(scene, 12);
    for (const body of bodies) expect(water.getSubmerged(body)).toBeCloseTo(0.3, 2);
    expect(feather.sleeping).toBe(true);
    expect(feather.getPosition().y).toBeCloseTo(0.5, 1);
  });

  it('sinks a stone at its terminal speed, and leaves alone what is beside it', async () => {
    const scene = await createScene(setUp);
    createFluid(scene, { shape: Shapes.box(4, 200, 4), position: [0, -100], density: 1000, drag: 3 });
    const [stone, dry] = [0, 3].map((x) => scene.createBody({ shape: CUBE, density: 2000, position: [x, -1] }));
    run(scene, 5);
    expect(stone.getLinearVelocity().y / (-9.81 / 3)).toBeCloseTo(1, 1);
    expect(dry.getLinearVelocity().y).toBeCloseTo(-5 * 9.81, 1);
  });

  it('carries a sleeper off when it starts to flow, lifts it as it rises, and rolls back and is saved', async () => {
    const scene = await createScene(setUp);
    const water = createFluid(scene, { ...POOL, name: 'river' });
    const raft = scene.createBody({ shape: RAFT, density: 500 });
    run(scene, 2);
    expect(raft.sleeping).toBe(true);
    const snapshot = scene.snapshot();
    const play = () => {
      water.setFlow([2, 0]);
      water.setPosition([0, -9]);
      run(scene, 6);
      return scene.checksum();
    };
    const checksum = play();
    scene.restore(snapshot);
    expect([water.getFlow().x, play()]).toEqual([0, checksum]);
    const loaded = await loadScene(setUp.backend, JSON.stringify(saveScene(scene)));
    onTestFinished(() => loaded.dispose());
    await scene.switchBackend(ENGINES[0]);
    for (const each of [scene, loaded]) {
      run(each, 1);
      expect(each.bodies[0].getLinearVelocity().x).toBeCloseTo(2, 2);
      expect(each.bodies[0].getPosition().y).toBeCloseTo(1, 2);
      expect(listFluids(each)[0].name).toBe('river');
    }
  });
});

describe.for(setUpsOf(BACKENDS))('on $name', (setUp) => {
  it('a fluid works in pixels with Y down', async () => {
    const scene = await createScene(setUp, { unitsPerMeter: 40, gravity: [0, 400] });
    createFluid(scene, { shape: Shapes.box(800, 200, 800), position: [0, 400], density: 4 });
    const raft = scene.createBody({ shape: Shapes.box(120, 20, 120), position: [0, 250] });
    run(scene, 8);
    expect(raft.getPosition().y).toBeCloseTo(295, 0);
  });

  it('a blast pushes bodies away, less with distance', async () => {
    const scene = await createScene(setUp);
    const bodies = [1.5, -3.5, 9].map((x) => scene.createBody({ shape: CUBE, mass: 2, position: [x, 0] }));
    const hits = explode(scene, { position: [0, 0], radius: 4, impulse: 40 });
    expect(bodies.map((body) => body.getLinearVelocity().x)).toEqual(
      [15, -5, 0].map((speed) => expect.closeTo(speed, 4)),
    );
    expect(hits.map(({ body, strength }) => [body.id, strength])).toEqual([
      [0, expect.closeTo(0.75, 4)],
      [1, expect.closeTo(0.25, 4)],
    ]);
  });

  it('a wall shelters what is behind it, but the ground under the blast does not', async () => {
    const scene = await createScene(setUp);
    const level = [
      { shape: Shapes.box(40, 1, 40), offset: [0, -0.5] },
      { shape: Shapes.box(0.1, 3, 9), offset: [1, 1.5] },
    ];
    scene.createBody({ type: 'static', shape: Shapes.compound(level) });
    const [behind, open] = [2, -2].map((x) => scene.createBody({ shape: CUBE, position: [x, 0.5] }));
    const blast = { position: [0, -0.02], radius: 5, impulse: 10 };
    const [hit, ...others] = explode(scene, { ...blast, occlusion: true });
    expect([hit.body, hit.strength, others, behind.getLinearVelocity().x]).toEqual([
      open,
      expect.closeTo(0.7, 2),
      [],
      0,
    ]);
    expect(explode(scene, blast)).toHaveLength(2);
  });
});

it.for([
  ['radius must be', (scene) => explode(scene, { position: [0, 0], radius: 0, impulse: 1 })],
  ['impulse must be', (scene) => explode(scene, { position: [0, 0], radius: 1 })],
  ['blast has an unknown key "force"', (scene) => explode(scene, { position: [0, 0], radius: 1, force: 1 })],
  ['density must be', (scene) => createFluid(scene, { shape: CUBE })],
  ['drag must be', (scene) => createFluid(scene, { ...POOL, drag: -1 })],
  [
    'shape has no inside',
    (scene) => createFluid(scene, { ...POOL, shape: Shapes.tiles([1], { columns: 1, size: 1 }) }),
  ],
])('refuses a bad description: %s', async ([message, make]) => {
  const scene = await createScene({ backend: BACKENDS.at(-1), dimensions: 2 });
  expect(() => make(scene)).toThrow(
    expect.objectContaining({ code: 'invalid-argument', message: expect.stringContaining(message) }),
  );
  expect(listFluids(scene)).toEqual([]);
});
