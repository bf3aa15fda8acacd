// What a game reads must not depend on how its peer got to a step, nor on what else that peer reads.
import { arcade } from '@anyphys/arcade';
import { box2d } from '@anyphys/box2d';
import { box2d3 } from '@anyphys/box2d3';
import { createCharacter } from '@anyphys/character';
import { deserializeScene, Shapes, serializeScene } from '@anyphys/core';
import { Bounds, Scene } from '@anyphys/core/internal';
import { createVehicle, listVehicles } from '@anyphys/vehicle';
import { describe, expect, it } from 'vitest';
import { disposing } from './disposing.js';

const CUBE = Shapes.box(1, 1);

async function createScene(backend = box2d3, ground = Shapes.box(60, 1)) {
  const scene = disposing(await backend.createScene({ dimensions: 2 }));
  scene.createBody({ type: 'static', shape: ground, position: [0, -0.5], name: 'floor' });
  return scene;
}

function run(scene, steps: number) {
  for (let step = 0; step < steps; step++) scene.step();
}

function addCar(scene, x: number) {
  const chassis = scene.createBody({ shape: Shapes.box(3, 0.5), position: [x, 0.7], mass: 500 });
  return createVehicle(chassis, { wheels: [1, -1].map((x) => ({ position: [x, -0.35], radius: 0.35 })) });
}

const ROUTES = {
  'rolled back': async (scene) => {
    const snapshot = scene.snapshot();
    scene.bodies.at(-1).setPosition([-20, 9]);
    run(scene, 3);
    scene.restore(snapshot);
    return scene;
  },
  'joined late': async (scene) => disposing(await deserializeScene(scene.backend, serializeScene(scene))),
};

describe.for(Object.entries(ROUTES))('a peer that %s', ([, arrive]) => {
  it('polls the trigger events of the step before', async () => {
    const scene = await createScene();
    scene.createBody({ type: 'static', sensor: true, shape: Shapes.box(20, 4), name: 'zone' });
    const add = (name, x) => scene.createBody({ shape: CUBE, position: [x, 0.5], name });
    const [, leaving, dying] = ['staying', 'leaving', 'dying'].map((name, i) => add(name, 2 * i));
    scene.step();
    leaving.setPosition([20, 0.5]);
    dying.dispose();
    add('coming', -2);
    scene.step();

    const peer = await arrive(scene);
    const poll = (body?) => peer.getTriggerEvents(body).map(({ type, bodyB }) => `${type} ${bodyB.name}`);
    expect(poll()).toEqual(['stay staying', 'exit leaving', 'exit dying', 'enter coming']);
    expect(poll(peer.findBody('leaving'))).toEqual(['exit zone']);
  });

  it("reads the same ground under each vehicle's wheels", async () => {
    const scene = await createScene();
    for (const x of [-10, 0]) addCar(scene, x).drive({ throttle: 1 });
    run(scene, 40);
    const read = (peer) =>
      listVehicles(peer).flatMap(({ wheels }) => wheels.map(({ ground }) => [ground.body.name, { ...ground.point }]));
    const straight = read(scene);
    expect(read(await arrive(scene))).toEqual(straight);
  });
});

it("a wheel's ground can be read after that collider gets a simpler shape", async () => {
  const slabs = [-20, 0].map((x) => ({ shape: Shapes.box(20, 1), offset: [x, 0] }));
  const scene = await createScene(box2d3, Shapes.compound(slabs));
  const [wheel] = addCar(scene, 0).wheels;
  run(scene, 10);
  expect(wheel.ground.child).toBe(1);
  scene.findBody('floor').colliders[0].setShape(Shapes.box(60, 1));
  expect(wheel.ground).toMatchObject({ child: -1, normal: { y: 1 } });
});

it("a late joiner that adds a body's listeners again hears no contact that the host does not", async () => {
  const host = await createScene(box2d);
  // Nearer than the gap at which geometry alone would begin a contact.
  host.createBody({ shape: Shapes.circle(0.5), position: [0, 0.5], name: 'ball' });
  const other = host.createBody({ shape: Shapes.circle(0.5), position: [1.015, 0.5] });
  const listen = (scene, heard = []) => {
    scene.findBody('ball').on('contactEnter', ({ bodyB }) => heard.push(bodyB.id));
    return heard;
  };
  const heard = listen(host);
  run(host, 120);
  expect([other.sleeping, heard.splice(0)]).toEqual([true, [0]]);

  const joiner = await ROUTES['joined late'](host);
  const heardByJoiner = listen(joiner);
  for (const peer of [host, joiner]) run(peer, 2);
  expect(heardByJoiner).toEqual(heard);
});

describe.for([box2d3, arcade])('on $name', (backend) => {
  /** Every enter, hit and exit of a falling heap, on a peer that also does `extra`. */
  async function hear(extra: (scene) => unknown) {
    const scene = await createScene(backend);
    const turns = backend.capabilities.features.includes('rotation');
    for (let i = 0; i < 24; i++) {
      const position = [((i * 7) % 5) * 0.6, 1 + 1.3 * i];
      scene.createBody({ shape: CUBE, position, mass: 1 + i / 7, ...(turns && { rotation: i }) });
    }
    const heard = { contactEnter: [], hit: [], contactExit: [] };
    for (const [type, list] of Object.entries(heard))
      scene.on(type, ({ bodyA, bodyB, point, normal, impulse }) =>
        list.push([bodyA.id, bodyB.id, point, normal, impulse]),
      );
    extra(scene);
    run(scene, 200);
    expect(heard.hit.length).toBeGreaterThan(20);
    return heard;
  }

  it('polling for contacts changes no event', async () => {
    const poll = (scene) => scene.on('export', () => scene.bodies.map((body) => body.getContacts()));
    expect(await hear(poll)).toEqual(await hear(() => {}));
  });

  it('a stay listener changes no enter and no hit', async () => {
    const [plain, withStays] = [await hear(() => {}), await hear((scene) => scene.on('contactStay', () => {}))];
    expect([withStays.contactEnter, withStays.hit]).toEqual([plain.contactEnter, plain.hit]);
  });
});

it('a body that was disposed weighs on no contact, for the host or for a late joiner', async () => {
  const host = await createScene();
  const add = (mass, y) => host.createBody({ shape: CUBE, mass, position: [0, y], canSleep: false });
  const [, load] = [add(2, 0.5), add(7, 1.5)];
  host.on('contactStay', () => {});
  run(host, 60);
  load.dispose();
  const impulses = [await ROUTES['joined late'](host), host].map((peer) => {
    const heard = [];
    peer.on('contactStay', ({ impulse }) => heard.push(impulse));
    peer.step();
    return heard;
  });
  expect(impulses[0]).toEqual(impulses[1]);
  expect(impulses[0][0]).toBeLessThan((3 * 9.81) / 60);
});

it('a search of the broad phase finds the same, however a collider came to its place', async () => {
  const scene = await createScene();
  const { level } = Scene.simulationOf(scene).broadPhase;
  const countAt = (y) => level.query(new Bounds().include({ x: 0, y, z: 0 }));
  expect([countAt(0), countAt(1.1)]).toEqual([1, 0]);
  scene.findBody('floor').setPosition([0, 0.5]);
  expect([countAt(1), countAt(1.1)]).toEqual([1, 0]);
});

it('a character that was made a dynamic compound does not keep a peer from joining', async () => {
  const host = await createScene();
  const { body } = createCharacter(host, { radius: 0.3, height: 1, position: [0, 2] });
  body.type = 'dynamic';
  body.colliders[0].setShape(Shapes.compound([{ shape: CUBE }, { shape: CUBE, offset: [1, 0] }]));
  const joiner = await ROUTES['joined late'](host);
  for (const peer of [host, joiner]) run(peer, 30);
  expect(joiner.checksum()).toBe(host.checksum());
});
