import { addToScene, Shapes } from '@anyphys/core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CUBE, ENGINES, Gltf, near, RIGID_BODIES, turn } from './build.js';

describe('motion', () => {
  async function bodyWith(motion, node = {}) {
    const gltf = new Gltf();
    gltf.node({ motion, collider: gltf.collider(), ...node });
    const { body, warnings } = await gltf.open();
    return { body: body(0), warnings };
  }

  test("velocities are in the node's space, and are not scaled", async () => {
    const motion = { linearVelocity: [0, 0, 2], angularVelocity: [3, 0, 0] };
    const { body } = await bodyWith(motion, { rotation: turn(1, Math.PI / 2), scale: [5, 5, 5] });
    expect(body.getLinearVelocity()).toEqual(near([2, 0, 0]));
    expect(body.getAngularVelocity()).toEqual(near([0, 0, -3]));
  });

  test('a mirrored node moves as its mirror image', async () => {
    const { body } = await bodyWith({ linearVelocity: [1, 2, 3], angularVelocity: [1, 2, 3] }, { scale: [1, -1, 1] });
    expect(body.getRotation()).toEqual({ x: 0, y: 0, z: 0, w: 1 });
    expect(body.getLinearVelocity()).toEqual(near([1, -2, 3]));
    expect(body.getAngularVelocity()).toEqual(near([-1, 2, -3]));
  });

  test('mass properties are as given, with 0 for an infinite moment', async () => {
    const { body, warnings } = await bodyWith(
      {
        mass: 7,
        centerOfMass: [0, 1, 0],
        inertiaDiagonal: [0, 2, 4],
        inertiaOrientation: turn(2, Math.PI / 2),
        gravityFactor: -0.5,
      },
      { scale: [2, 2, 2] },
    );
    expect(body.getMassProperties()).toMatchObject({ mass: 7, centerOfMass: near([0, 2, 0]) });
    expect(body.gravityScale).toBe(-0.5);
    body.applyAngularImpulse([1, 1, 1]);
    expect(body.getAngularVelocity()).toEqual(near([1 / 2, 0, 1 / 4]));
    expect(warnings).toEqual([]);
  });

  test.each([
    [{ isKinematic: true, mass: 0 }, 'kinematic', 0],
    [{ mass: 0 }, 'kinematic', 1],
    [{ mass: 0, inertiaDiagonal: [0, 1, 0] }, 'dynamic', 1],
  ])('%j is immovable', async (motion, type, count) => {
    const { body, warnings } = await bodyWith(motion);
    body.applyImpulse([10, 0, 0]);
    expect(body.getLinearVelocity()).toEqual(near([0, 0, 0]));
    expect([body.type, warnings.length]).toEqual([type, count]);
  });
});

test('a collider belongs to the nearest motion above it', async () => {
  const gltf = new Gltf();
  const collider = gltf.collider();
  const loose = gltf.node({ name: 'loose', motion: {}, collider, translation: [0, 5, 0] });
  const arm = gltf.node({ name: 'arm', collider, translation: [1, 0, 0], children: [loose] });
  const pivot = gltf.node({ rotation: turn(1, Math.PI / 2), scale: [2, 2, 2], children: [arm] });
  const trunk = gltf.node({ name: 'trunk', motion: {}, collider, translation: [0, 1, 0], children: [pivot] });
  gltf.node({ mesh: gltf.mesh(CUBE) });
  const { body, nodes, warnings } = await gltf.open();
  expect(nodes).toEqual([loose, trunk]);
  expect(body(trunk).colliders.map(({ name }) => name)).toEqual(['trunk', 'arm']);
  expect(body(trunk).colliders[1].getAabb()).toEqual({ min: near([-1, 0, -3]), max: near([1, 2, -1]) });
  expect(body(loose).getPosition()).toEqual(near([0, 11, -2]));
  expect(warnings).toEqual([]);
});

test('the children of an empty extension make one static body', async () => {
  const gltf = new Gltf();
  const children = [1, 2].map((x) => gltf.node({ collider: gltf.collider(), translation: [x, 0, 0] }));
  const parent = gltf.node({ children, extensions: { [RIGID_BODIES]: {} } });
  const { file, nodes } = await gltf.import();
  expect(nodes).toEqual([parent]);
  expect(file.bodies[0]).toMatchObject({ type: 'static', colliders: [{ offset: [1, 0, 0] }, { offset: [2, 0, 0] }] });
});

test('what a material asks beyond a scene is a warning', async () => {
  const gltf = new Gltf();
  gltf.floor({
    material: { staticFriction: 0.9, dynamicFriction: 0.3, restitution: 1.5, frictionCombine: 'MULTIPLY' },
  });
  const { body, file, warnings } = await gltf.open();
  expect(body(0).colliders[0]).toMatchObject({ friction: 0.3, restitution: 1 });
  expect(file.settings).toMatchObject({ frictionCombine: 'multiply', restitutionCombine: 'average' });
  expect(warnings).toEqual([
    expect.stringMatching(/^node 0 "floor": .*static friction of 0.9/),
    expect.stringMatching(/^node 0 "floor": .*restitution of 1.5/),
  ]);
});

test('systems share a layer when there are too many, and a warning says when that is not enough', async () => {
  const withSystems = (listOf) => {
    const gltf = new Gltf();
    for (let i = 0; i < 40; i++) {
      gltf.floor({ filter: { collisionSystems: [`s${i}`], notCollideWithSystems: listOf(i) } });
    }
    return gltf.import();
  };
  const alike = await withSystems(() => ['s39']);
  expect([alike.file.settings.layers.names, alike.warnings]).toEqual([['s0', 's39'], []]);
  const distinct = await withSystems((i) => [`s${i}`]);
  expect(distinct.warnings).toHaveLength(9);
  expect(distinct.warnings[0]).toMatch(/^node 31 "floor": .*"s31"/);
});

describe.each(ENGINES)('on $name', (backend) => {
  const drop = (gltf, x, surface, y = 1) =>
    gltf.node({
      name: `ball ${x}`,
      motion: {},
      translation: [x, y, 0],
      collider: gltf.collider('sphere', {}, surface),
    });

  test('balls bounce as their own combine rules say', async () => {
    const gltf = new Gltf();
    gltf.floor({ material: { restitution: 0.6 } });
    const balls = ['minimum', 'maximum', 'average'].map((restitutionCombine, index) =>
      drop(gltf, 3 * index, { material: { restitution: 0.9, restitutionCombine } }, 4.5),
    );
    const { body, run, warnings } = await gltf.open(backend);
    const tops = [0, 0, 0];
    run(1);
    run(1, () => {
      for (const [index, ball] of balls.entries()) tops[index] = Math.max(tops[index], body(ball).getAabb().min.y);
    });
    for (const [index, restitution] of [0.6, 0.9, 0.75].entries()) {
      expect(Math.abs(tops[index] / (4 * restitution ** 2) - 1)).toBeLessThan(0.1);
    }
    expect(warnings).toEqual([]);
  });

  test.each(['minimum', 'maximum', 'multiply'])("a far sandbag's rule of %s changes no other pair", async (rule) => {
    const gltf = new Gltf();
    const rough = (value) => ({ staticFriction: value, dynamicFriction: value });
    gltf.floor({ material: rough(0.6) });
    const ball = drop(gltf, -10, { material: { restitution: 0.9 } }, 5.5);
    const crate = gltf.node({
      motion: { linearVelocity: [4, 0, 0] },
      translation: [0, 0.1, 5],
      collider: gltf.collider('box', { size: [1, 0.2, 1] }, { material: rough(0.2) }),
    });
    drop(gltf, 25, { material: { frictionCombine: rule, restitutionCombine: rule } });
    const { body, run } = await gltf.open(backend);
    let top = 0;
    run(1.1);
    run(1, () => (top = Math.max(top, body(ball).getAabb().min.y)));
    expect(Math.abs(top / (5 * 0.45 ** 2) - 1)).toBeLessThan(0.1);
    expect(Math.abs(body(crate).getPosition().x / (16 / (2 * 0.4 * 9.81)) - 1)).toBeLessThan(0.06);
  });

  test('of two rules, the one that glTF ranks first wins, even in a scene with rules of its own', async () => {
    const gltf = new Gltf();
    gltf.floor({ material: { restitution: 0.6, restitutionCombine: 'maximum' } });
    for (const [index, restitutionCombine] of ['minimum', 'multiply', 'average', undefined].entries()) {
      drop(gltf, 3 * index, { material: { restitution: 0.9, restitutionCombine } }, 4.5);
    }
    const scene = await backend.createScene({ restitutionCombine: 'multiply' });
    onTestFinished(() => scene.dispose());
    const balls = addToScene(scene, (await gltf.import()).file).bodies.slice(1);
    const tops = [0, 0, 0, 0];
    for (let step = 0; step < 120; step++) {
      scene.step();
      if (step > 60) for (const [at, ball] of balls.entries()) tops[at] = Math.max(tops[at], ball.getAabb().min.y);
    }
    for (const [index, restitution] of [0.6, 0.9, 0.75, 0.9].entries()) {
      expect(Math.abs(tops[index] / (4 * restitution ** 2) - 1)).toBeLessThan(0.1);
    }
  });

  test('boxes slide as far as their frictions allow', async () => {
    const gltf = new Gltf();
    const rough = (value, frictionCombine) => ({
      material: { staticFriction: value, dynamicFriction: value, frictionCombine },
    });
    gltf.floor(rough(0.5));
    const boxes = [rough(0.4, 'multiply'), rough(0.3, 'average')].map((surface, index) =>
      gltf.node({
        motion: { linearVelocity: [4, 0, 0] },
        translation: [0, 0.1, 3 * index],
        collider: gltf.collider('box', { size: [1, 0.2, 1] }, surface),
      }),
    );
    const { body, run } = await gltf.open(backend);
    run(2.5);
    for (const [index, friction] of [0.2, 0.4].entries()) {
      expect(Math.abs(body(boxes[index]).getPosition().x / (16 / (2 * friction * 9.81)) - 1)).toBeLessThan(0.06);
    }
  });

  test('filters decide what is held, and both sides must agree', async () => {
    const gltf = new Gltf();
    gltf.floor({ filter: { collisionSystems: ['default'], notCollideWithSystems: ['ghost'] } });
    const cases = [
      [undefined, true],
      [{ collideWithSystems: ['default'] }, true],
      [{ collisionSystems: ['prop'], collideWithSystems: ['prop'] }, false],
      [{ notCollideWithSystems: ['default'] }, false],
      [{ notCollideWithSystems: ['prop'] }, true],
      [{ collisionSystems: ['ghost'], collideWithSystems: ['default'] }, false],
      [{ collisionSystems: ['ghost', 'prop'] }, true],
      [{ collideWithSystems: [] }, false],
    ];
    const balls = cases.map(([filter], index) => drop(gltf, 2 * index, { filter }));
    const { body, run } = await gltf.open(backend);
    run(1.5);
    expect(balls.map((ball) => body(ball).getPosition().y > 0)).toEqual(cases.map(([, isHeld]) => isHeld));
  });

  test("a game's own body stands on a level filtered as Blender filters it", async () => {
    const gltf = new Gltf();
    gltf.floor({ filter: { collisionSystems: ['System_0'], collideWithSystems: ['System_0'] } });
    const scene = await backend.createScene({ layers: { names: ['enemies'] } });
    addToScene(scene, (await gltf.import()).file);
    const player = scene.createBody({ shape: Shapes.sphere(0.5), position: [0, 1, 0] });
    for (let step = 0; step < 60; step++) scene.step();
    expect(player.getPosition().y).toBeCloseTo(0.5, 1);
    scene.dispose();
  });

  test('a compound trigger is entered and left once, and blocks nothing', async () => {
    const gltf = new Gltf();
    const parts = [
      gltf.node({ trigger: gltf.collider() }),
      gltf.node({ trigger: { geometry: { mesh: gltf.mesh(CUBE) } }, translation: [0, -1, 0] }),
    ];
    const gate = gltf.node({ name: 'gate', trigger: { nodes: parts }, children: parts });
    const ball = drop(gltf, 0, {}, 2);
    const { body, run, nodes, warnings } = await gltf.open(backend);
    const heights = [];
    for (const type of ['triggerEnter', 'triggerExit']) {
      body(gate).on(type, () => heights.push(body(ball).getPosition().y));
    }
    run(1.5);
    expect(nodes).toEqual([gate, ball]);
    expect(heights).toEqual([expect.closeTo(1, 0), expect.closeTo(-2, 0)]);
    expect(warnings).toEqual([expect.stringMatching(/^node 1: .*a trigger is a volume/)]);
  });
});
