import { type PhysicsScene, Shapes } from '@anyphys/core';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createJolt, jolt } from '../src/index.js';
import { Workers } from '../src/workers.js';
import { cube, emptyScene, pile, run, sceneWithFloor } from './scenes.js';

describe.each(['simd', 'plain'] as const)('the %s build', (build) => {
  const backend = createJolt({ build });

  it('enlarges its heap for 100,000 bodies', async () => {
    const scene = await sceneWithFloor(backend);
    const bodies = pile(scene, 100_000);
    // The first callback comes after the heap has grown.
    const entered = vi.fn();
    bodies[99_990].on('contactEnter', entered);
    run(scene, 2);
    expect(entered).toHaveBeenCalledTimes(2);
    expect(scene.stats().awakeBodies).toBe(100_000);
    expect(bodies[99_990].getPosition().y).toBeCloseTo(0.5, 2);
  });

  it('reports a full pool of contacts', async () => {
    const scene = await sceneWithFloor(backend, { maxContacts: 50 });
    pile(scene, 50);
    scene.step();
    scene.createBody({ shape: cube, position: [-5, 0.5, 0] });
    expect(() => scene.step()).toThrow(expect.objectContaining({ code: 'capacity' }));
  });

  it('grows its pool of contacts up to maxContacts', async () => {
    const scene = await sceneWithFloor(backend, { maxBodies: 200, maxContacts: 15_000 });
    const ball = Shapes.sphere(0.5);
    const add = (count: number) => {
      for (let i = 0; i < count; i++) scene.createBody({ shape: ball, position: [i / 1e3, 9, count / 1e3] });
    };
    const empty = scene.snapshot();
    add(173);
    scene.step();
    scene.restore(empty);
    add(174);
    expect(() => scene.step()).toThrow(expect.objectContaining({ code: 'capacity' }));
  });

  it('replays exactly after its contact tables have grown and shrunk', async () => {
    const scene = await sceneWithFloor(backend);
    pile(scene, 20);
    run(scene, 5);
    const small = scene.snapshot();
    const grow = () => {
      pile(scene, 3000)
        .slice(0, 20)
        .map((body) => body.dispose());
      run(scene, 4);
      return scene.checksum();
    };
    const grown = grow();
    const large = scene.snapshot();
    run(scene, 4);
    const later = scene.checksum();
    scene.restore(small);
    expect(grow()).toBe(grown);
    scene.restore(small);
    run(scene, 3);
    scene.restore(large);
    run(scene, 4);
    expect(scene.checksum()).toBe(later);
  });
});

it('takes any number of changes between two steps of a full scene', async () => {
  const scene = await sceneWithFloor(jolt, { maxBodies: 2 });
  let enters = 0;
  scene.on('contactEnter', () => enters++);
  let body = scene.createBody({ shape: cube, position: [0, 0.5, 0] });
  scene.step();
  // Jolt tells bodies in one slot apart by a count that wraps at 256.
  for (let i = 0; i < 1024; i++) {
    body.dispose();
    body = scene.createBody({ shape: cube, position: [0, 0.5, 0] });
    body.canCollide = false;
    body.canCollide = true;
  }
  run(scene, 10);
  expect(enters).toBe(2);
  expect(body.getPosition().y).toBeCloseTo(0.5, 1);
});

it('keeps a joint, the velocity and a pending force when a body gains a collider', async () => {
  const scene = await emptyScene(jolt, { gravity: [0, 0, 0] });
  const body = scene.createBody({ shape: cube, mass: 1, linearVelocity: [1, 1, 0] });
  scene.createJoint({ type: 'slider', bodyB: body });
  scene.step();
  body.addCollider({ shape: cube, offset: [2, 0, 0] });
  body.applyForce([60, 60, 0]);
  scene.step();
  expect(body.getLinearVelocity().x).toBeCloseTo(2, 2);
  expect(body.getLinearVelocity().y).toBeCloseTo(0, 2);
});

it('attaches its contact listener only while the scene needs one', async () => {
  const scene = await sceneWithFloor(jolt);
  const system = scene.native() as { GetContactListener(): object };
  const none = system.GetContactListener();
  const listens = () => {
    scene.step();
    return system.GetContactListener() !== none;
  };
  const body = scene.createBody({ colliders: [{ shape: cube }, { shape: cube, offset: [1, 0, 0] }] });
  expect(listens()).toBe(false);
  body.colliders[1].friction = 0;
  expect(listens()).toBe(true);
  body.dispose();
  expect(listens()).toBe(false);
});

/** A flat square of `cells` × `cells` metres, with a corner at the origin. */
function ground(cells: number) {
  const side = cells + 1;
  const vertices = new Float32Array(3 * side * side);
  const indices: number[] = [];
  for (let i = 0; i < side * side; i++) {
    vertices.set([i % side, 0, Math.floor(i / side)], 3 * i);
    if (i % side < cells && i < side * cells) indices.push(i, i + side, i + 1, i + 1, i + side, i + side + 1);
  }
  return Shapes.triangleMesh(vertices, indices);
}

it('slides over the seam of a mesh that is built in pieces, and leaves the work out of a snapshot', async () => {
  const scene = await emptyScene(jolt);
  scene.createBody({ type: 'static', shape: ground(300), friction: 0 });
  // The first piece ends in row 218.
  const box = scene.createBody({ shape: cube, position: [50, 0.5, 214], linearVelocity: [0, 0, 5] });
  run(scene, 120);
  expect(box.getPosition().z).toBeCloseTo(224, 1);
  expect(box.getPosition().y).toBeCloseTo(0.5, 1);
  expect(scene.snapshot().byteLength).toBeLessThan(scene.stats().engineBytes + 2 ** 21);
});

it.each([
  [2, 2],
  [3, 7],
  [7, 3],
  [2, 200],
])('holds a box at the height of a field of %i rows and %i columns', async (rows, columns) => {
  const scene = await emptyScene(jolt);
  const height = (x: number, z: number) => 0.02 * x + 0.04 * z;
  const heights = Array.from({ length: rows * columns }, (_, i) =>
    height(((i % columns) / (columns - 1) - 0.5) * 40, (Math.floor(i / columns) / (rows - 1) - 0.5) * 20),
  );
  scene.createBody({ type: 'static', shape: Shapes.heightfield(heights, rows, columns, { x: 40, z: 20 }) });
  const box = scene.createBody({ shape: cube, position: [18, 2, -8] });
  const beside = scene.createBody({ shape: cube, position: [0, 2, 12] });
  run(scene, 90);
  expect(box.getPosition().y).toBeCloseTo(height(18, -8) + 0.5, 1);
  expect(beside.getPosition().y).toBeLessThan(-5);
});

describe('with threads', () => {
  const threaded = createJolt({ threads: 2 });

  it('gives up exact rollback only', () => {
    expect(threaded.capabilities.features).toEqual(
      jolt.capabilities.features.filter((name) => name !== 'exactRollback'),
    );
  });

  it('moves bodies as one thread does, while callbacks come and go', async () => {
    const play = (scene: PhysicsScene) => {
      const bodies = pile(scene, 300);
      run(scene, 20);
      const mixed = scene.createBody({
        position: [0, 10.5, 0],
        colliders: [{ shape: cube }, { shape: cube, offset: [2, 0, 0], friction: 0 }],
      });
      scene.createJoint({ type: 'hinge', bodyA: bodies[20], bodyB: bodies[21] });
      run(scene, 20);
      mixed.dispose();
      bodies[21].dispose();
      run(scene, 20);
      return scene.checksum();
    };
    expect(play(await sceneWithFloor(threaded))).toBe(play(await sceneWithFloor(jolt)));
  });

  /** Plays a scene on one thread and on several, and returns in how many of the 40 steps the workers were used. */
  async function stepsOnWorkers(setUp: (scene: PhysicsScene) => unknown): Promise<number> {
    const enabled = vi.spyOn(Workers.prototype, 'setEnabled');
    onTestFinished(() => enabled.mockRestore());
    const results = [];
    for (const backend of [threaded, jolt]) {
      const scene = await sceneWithFloor(backend);
      const events = [];
      pile(scene, 100);
      setUp(scene);
      for (const type of ['contactEnter', 'contactExit'] as const) {
        scene.on(type, ({ bodyA, bodyB }) => events.push([scene.stepCount, type, bodyA.id, bodyB.id]));
      }
      run(scene, 40);
      expect(events.length).toBeGreaterThan(99);
      results.push([scene.checksum(), events]);
    }
    expect(results[0]).toEqual(results[1]);
    return enabled.mock.calls.filter(([on]) => on).length;
  }

  it('keeps its workers through listeners, pair rules, joints, ledges, seams and bullets', async () => {
    const steps = await stepsOnWorkers((scene) => {
      const add = (x, y, desc?) => scene.createBody({ shape: cube, position: [x, y, -9], ...desc });
      scene.setPairCollides(scene.bodies[0], add(0, 0.5), false);
      scene.createJoint({ type: 'hinge', bodyA: add(3, 0.5), bodyB: add(3.5, 0.7) });
      scene.createBody({ type: 'static', position: [7, 2, -9], colliders: [{ shape: cube, oneWay: [0, 1, 0] }] });
      add(7, 0.5, { linearVelocity: [0, 7.5, 0] });
      for (let x = 10; x < 20; x++) add(x, 3, { type: 'static', friction: 0 });
      add(10, 4, { linearVelocity: [8, 0, 0] });
      add(-5, 9, { linearVelocity: [0, -200, 0], ccd: true, restitution: 0.1 });
      // Its own rule gives what Jolt's would.
      add(25, 0.5, { frictionCombine: 'max' });
    });
    expect(steps).toBe(40);
  });

  it('leaves them only while a body is near parts that must be told apart', async () => {
    const steps = await stepsOnWorkers((scene) => {
      const colliders = [{ shape: cube }, { shape: cube, offset: [1, 0, 0], friction: 0 }];
      scene.createBody({ type: 'static', position: [0, 5, -9], colliders });
      scene.createBody({ shape: cube, position: [1, 7, -9] });
    });
    // It falls a metre in 27 steps.
    expect(steps).toBeGreaterThan(23);
    expect(steps).toBeLessThan(28);
  });

  it('grows its pools, and keeps a joint', async () => {
    const scene = await sceneWithFloor(threaded);
    const hung = scene.createBody({ shape: cube, position: [-9, 5, -9] });
    scene.createJoint({ type: 'fixed', bodyB: hung });
    scene.step();
    const bodies = pile(scene, 60_000);
    run(scene, 2);
    expect(bodies.every((body) => body.getPosition().y > 0.495)).toBe(true);
    expect(hung.getPosition().y).toBeCloseTo(5, 3);
    scene.dispose();
  });

  it('ends its workers with the scene', async () => {
    const exits: Promise<unknown>[] = [];
    const watch = (worker: { once(event: 'exit', listener: () => void): void }) =>
      exits.push(new Promise<void>((resolve) => worker.once('exit', resolve)));
    process.on('worker', watch);
    const scene = await threaded.createScene();
    process.off('worker', watch);
    scene.dispose();
    expect(await Promise.all(exits)).toHaveLength(2);
  });
});

it('reports the contact of a bullet that only a sweep finds', async () => {
  const scene = await sceneWithFloor(jolt);
  const bullet = scene.createBody({
    shape: cube,
    position: [0, 9, 0],
    linearVelocity: [0, -200, 0],
    ccd: true,
    restitution: 1,
  });
  const events = [];
  for (const type of ['contactEnter', 'contactExit'] as const) bullet.on(type, () => events.push(type));
  run(scene, 6);
  expect(events).toEqual(['contactEnter', 'contactExit']);
});

it("gives the scene's own module, whose classes work on its world", async () => {
  const scene = await jolt.createScene();
  const Jolt = scene.native('module');
  const body = scene.createBody({ shape: Shapes.box(1, 1, 1), mass: 2, gravityScale: 0 });
  scene
    .native()
    .GetBodyInterface()
    .AddImpulse(scene.native(body).GetID(), new Jolt.Vec3(6, 0, 0));
  expect(typeof Jolt.VehicleConstraint).toBe('function');
  scene.step();
  expect(body.getPosition().x).toBeCloseTo(3 / 60);
  scene.dispose();
});
