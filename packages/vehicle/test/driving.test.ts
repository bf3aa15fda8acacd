import { loadScene, Shapes, saveScene } from '@anyphys/core';
import { createVehicle, listVehicles } from '@anyphys/vehicle';
import { describe, expect, it, onTestFinished } from 'vitest';
import { addCar, createScene, G, MASS, RIDE_HEIGHT, run, SET_UPS, uprightness, WHEELBASE } from './rig.js';

const SOLID = SET_UPS.filter(({ dimensions }) => dimensions === 3);

function expectWithin(actual, expected, share) {
  expect(Math.abs(actual / expected - 1), `${actual} against ${expected}`).toBeLessThan(share);
}

describe.for(SET_UPS)('on $name', (setUp) => {
  it('lands, stands at its ride height and sleeps, and a load lowers it by weight over stiffness', async () => {
    const scene = await createScene(setUp);
    const car = addCar(scene, { position: [0, 2], centerOfMass: [0.4, 0] }, {}, () => ({
      suspension: { frequency: 2 },
    }));
    run(scene, 5);
    expect(car.chassis.sleeping).toBe(true);
    expect(car.chassis.getPosition().y).toBeCloseTo(RIDE_HEIGHT, 2);
    for (const wheel of car.wheels) expect(wheel.getPose().position.y).toBeCloseTo(0.35, 2);
    expectWithin(
      car.wheels.reduce((sum, { load }) => sum + load, 0),
      MASS * G,
      0.01,
    );
    const { x } = car.chassis.getPosition();
    scene.createBody({ shape: Shapes.box(1, 0.4, 1), mass: 600, position: [x + 0.4, 1.25] });
    run(scene, 3);
    expectWithin(RIDE_HEIGHT - car.chassis.getPosition().y, (600 * G) / (MASS * (4 * Math.PI) ** 2), 0.05);
  });

  it('passes 100 km/h in 15 s in a straight line, and reverses', async () => {
    const scene = await createScene(setUp);
    const car = addCar(scene);
    car.drive({ throttle: 1 });
    run(scene, 8);
    expect(car.speed).toBeGreaterThan(100 / 3.6);
    expect(Math.abs(car.chassis.getPosition().z)).toBeLessThan(0.05);
    car.drive({ throttle: -1 });
    run(scene, 8);
    expect(car.speed).toBeLessThan(-8);
  });

  it.for([0.5, 0.05])('stops in v² / 2μg on a friction of %d', async (friction) => {
    const scene = await createScene(setUp, { friction });
    const car = addCar(scene, { linearVelocity: [20, 0] }, { drag: 0 });
    car.drive({ brake: 1 });
    run(scene, 7);
    expectWithin(car.chassis.getPosition().x, 20 ** 2 / (2 * 1.1 * Math.sqrt(friction / 0.5) * G), 0.04);
  });

  it('climbs a kerb of 20 cm from a standstill', async () => {
    const scene = await createScene(setUp);
    scene.createBody({ type: 'static', shape: Shapes.box(100, 0.2, 20), position: [52.5, 0.1] });
    const car = addCar(scene);
    car.drive({ throttle: 0.4 });
    run(scene, 4, () => expect(uprightness(car)).toBeGreaterThan(0.97));
    expect(car.chassis.getPosition().x).toBeGreaterThan(10);
    expect(car.chassis.getPosition().y).toBeCloseTo(RIDE_HEIGHT + 0.2, 1);
  });

  it('stays parked on a slope of 20°, sleeps, and falls when its ground goes', async () => {
    const rotation = Math.PI / 9;
    const scene = await createScene(setUp, { rotation, position: [0, 0] });
    const position = [-1.15 * Math.sin(rotation), 1.15 * Math.cos(rotation)];
    const car = addCar(scene, { rotation, position });
    run(scene, 5);
    expect(car.chassis.sleeping).toBe(true);
    expect(Math.abs(car.chassis.getPosition().x - position[0])).toBeLessThan(0.03);
    scene.bodies[0].dispose();
    run(scene, 1);
    expect(car.chassis.getPosition().y).toBeLessThan(-2);
    expect(car.wheels[0].ground).toBeNull();
  });

  it.for([{ type: 'kinematic', linearVelocity: [2, 0.5] }, { surfaceVelocity: [2, 0] }])('rides %j', async (ground) => {
    const scene = await createScene(setUp, ground);
    const car = addCar(scene);
    car.drive({ brake: 1 });
    run(scene, 4);
    expect(car.chassis.getLinearVelocity().x).toBeCloseTo(2, 2);
    expect(car.speed).toBeCloseTo(0, 2);
    expect(car.chassis.getPosition().y - scene.bodies[0].getPosition().y).toBeCloseTo(0.5 + RIDE_HEIGHT, 1);
  });

  it('weighs on a barge and drives it backwards, keeping their momentum', async () => {
    const scene = await createScene(setUp, { friction: 0, position: [0, -1] });
    const barge = scene.createBody({ shape: Shapes.box(40, 0.5, 8), mass: 2 * MASS, position: [0, -0.25] });
    const car = addCar(scene, {}, { drag: 0 });
    let load = 0;
    scene.bodies[0].on('contactStay', ({ impulse }) => (load = 60 * impulse));
    car.drive({ throttle: 0.5 });
    run(scene, 2);
    expectWithin(barge.getLinearVelocity().x, -car.chassis.getLinearVelocity().x / 2, 0.02);
    expectWithin(load, 3 * MASS * G, 0.05);
  });

  it('drives over a light plank without firing it', async () => {
    const scene = await createScene(setUp);
    const plank = scene.createBody({ shape: Shapes.box(1, 0.06, 3), mass: 5, position: [6, 0.03] });
    const car = addCar(scene);
    car.drive({ throttle: 0.5 });
    run(scene, 4, () => expect(Math.abs(plank.getLinearVelocity().x)).toBeLessThan(6));
    expect(car.chassis.getPosition().x).toBeGreaterThan(15);
  });

  it('replays exactly, and goes on after a switch of backend and from a file', async () => {
    const scene = await createScene(setUp);
    const car = addCar(scene);
    car.drive({ throttle: 1, steer: 0.1 });
    run(scene, 1);
    const snapshot = scene.snapshot();
    const loaded = await loadScene(setUp.backend, JSON.stringify(saveScene(scene)));
    onTestFinished(() => loaded.dispose());
    const play = (vehicle) => {
      run(vehicle.chassis.scene, 1);
      vehicle.drive({ handbrake: true, steer: -1 });
      run(vehicle.chassis.scene, 0.5);
      return vehicle.chassis.getPosition().x;
    };
    const [x, checksum] = [play(car), scene.checksum()];
    scene.restore(snapshot);
    expect([play(car), scene.checksum()]).toEqual([x, checksum]);
    scene.restore(snapshot);
    await scene.switchBackend(SOLID[0].backend);
    expectWithin(play(car), x, 0.01);
    expectWithin(play(listVehicles(loaded)[0]), x, 0.01);
  });
});

describe.for(SOLID)('steering on $name', (setUp) => {
  it.for([1, -0.4])('turns about a point wheelbase / tan(angle) from the rear axle, at %d', async (steer) => {
    const scene = await createScene(setUp);
    const car = addCar(scene);
    const across = [];
    run(scene, 40, () => {
      car.drive({ steer, throttle: car.speed < 2.5 ? 0.2 : 0.001 });
      if (scene.stepCount > 120) across.push(car.chassis.localToWorld([-WHEELBASE / 2, 0, 0]).z);
    });
    expectWithin((Math.max(...across) - Math.min(...across)) / 2, WHEELBASE / (Math.abs(steer) * Math.tan(0.6)), 0.04);
    expect(Math.sign(across[200])).toBe(Math.sign(steer));
  });

  it.for([
    ['all', () => ({})],
    ['rear', (x) => ({ driven: x < 0 })],
    ['front', (x) => ({ driven: x > 0 })],
  ])('neither rolls nor spins in a slalom at full throttle with %s wheels driven', async ([, wheel]) => {
    const scene = await createScene(setUp, { friction: 1 });
    const car = addCar(scene, { linearVelocity: [30, 0, 0] }, {}, wheel);
    run(scene, 10, () => {
      const { x, z } = car.chassis.getLinearVelocity();
      car.drive({ throttle: 1, steer: Math.floor(scene.stepCount / 90) % 2 ? 1 : -1 });
      expect(uprightness(car)).toBeGreaterThan(0.98);
      expect(car.speed / Math.hypot(x, z)).toBeGreaterThan(0.9);
    });
  });

  it('swings its tail out on the handbrake', async () => {
    const scene = await createScene(setUp);
    const car = addCar(scene, { linearVelocity: [20, 0, 0] });
    car.drive({ steer: 1, handbrake: true });
    run(scene, 1);
    const { x, z } = car.chassis.getLinearVelocity();
    expect(car.speed / Math.hypot(x, z)).toBeLessThan(0.9);
    expect(car.wheels[3].slip).toBe(1);
  });

  it('leans less with anti-roll bars', async () => {
    const scene = await createScene(setUp);
    const cars = [0, 1].map((antiRoll) => addCar(scene, { linearVelocity: [15, 0, 0], group: -1 }, { antiRoll }));
    for (const car of cars) car.drive({ steer: 0.1, throttle: 0.1 });
    run(scene, 3);
    const [soft, stiff] = cars.map(({ wheels }) => wheels[0].compression - wheels[1].compression);
    expectWithin(soft / stiff, 3, 0.1);
  });
});

it("ends a minute's lap over hills within 2% of its length on every engine", async () => {
  const heights = Array.from({ length: 81 * 81 }, (_, i) => 1.5 * Math.sin((i % 81) / 3) * Math.sin(i / 81 / 4));
  const laps = [];
  for (const setUp of SOLID) {
    const scene = await createScene(setUp, { shape: Shapes.heightfield(heights, 81, 81, { x: 400, z: 400 }) });
    const car = addCar(scene, { position: [0, 2, -50] });
    let length = 0;
    run(scene, 60, () => {
      car.drive({ throttle: scene.stepCount % 600 < 400 ? 0.25 : 0, steer: 0.08 });
      length += car.speed / 60;
    });
    laps.push({ length, ...car.chassis.getPosition() });
  }
  for (const { x, z, length } of laps) {
    expect(length).toBeGreaterThan(300);
    expect(Math.hypot(x - laps[0].x, z - laps[0].z)).toBeLessThan(0.02 * length);
  }
});

describe('other layouts', () => {
  const [flat] = SET_UPS.filter(({ dimensions }) => dimensions === 2);

  it('drives in pixels with Y down as it does in metres', async () => {
    const [meters, pixels] = [
      await createScene(flat),
      await createScene(flat, null, { unitsPerMeter: 50, gravity: [0, 50 * G] }),
    ];
    pixels.createBody({ type: 'static', shape: Shapes.box(1e5, 50), position: [0, 25] });
    const chassis = pixels.createBody({ shape: Shapes.box(200, 35), mass: MASS, position: [0, -32.5] });
    const cars = [
      addCar(meters),
      createVehicle(chassis, { wheels: [65, -65].map((x) => ({ position: [x, 15], radius: 17.5 })) }),
    ];
    for (const car of cars) {
      car.drive({ throttle: 1 });
      run(car.chassis.scene, 5);
    }
    expectWithin(cars[1].speed / 50, cars[0].speed, 0.001);
  });

  it.for([
    ['a toy', 0.2, 0.05, [1, -1]],
    ['a lorry of three axles', 20_000, 2, [1.5, -0.7, -1.5]],
  ])('gives %s that faces -Z good defaults', async ([, mass, size, axles]) => {
    const scene = await createScene(SOLID[0]);
    const chassis = scene.createBody({
      shape: Shapes.box(1.8 * size, size, 4 * size),
      mass,
      position: [0, 0.8 * size],
    });
    const wheels = axles.flatMap((z) =>
      [-1, 1].map((x) => ({ position: [x * size, -0.5 * size, -z * size], radius: 0.3 * size })),
    );
    const car = createVehicle(chassis, { wheels, forward: [0, 0, -1] });
    run(scene, 3);
    expect([chassis.sleeping, chassis.getPosition().y]).toEqual([true, expect.closeTo(0.8 * size, 2)]);
    car.drive({ throttle: 1 });
    run(scene, 2);
    expect(chassis.getPosition().z).toBeLessThan(-8);
    car.drive({ throttle: 0.3, steer: 1 });
    run(scene, 1, () => expect(uprightness(car)).toBeGreaterThan(0.95));
    expect(chassis.getPosition().x).toBeGreaterThan(1);
  });

  it('passes over what its chassis does not collide with', async () => {
    const scene = await createScene(flat);
    scene.createBody({ type: 'static', shape: Shapes.box(20, 0.2), position: [0, 0.1], group: -1 });
    const car = addCar(scene, { group: -1 });
    run(scene, 1);
    expect(car.wheels[0].ground.body).toBe(scene.bodies[0]);
  });

  const ledges = (side) => ({
    collider: { colliders: [{ shape: Shapes.box(20, 0.05), oneWay: [0, side] }], position: [0, 0.075] },
    tile: {
      shape: Shapes.tiles([...Array(100).fill(1), ...Array(100).fill(2)], {
        columns: 100,
        size: 0.1,
        tiles: { 2: { oneWay: [0, side] } },
      }),
      position: [-5, -0.1],
    },
  });

  it.for([
    ['collider', 1, 0.1],
    ['collider', -1, 0],
    ['tile', 1, 0.1],
    ['tile', -1, 0],
  ])('stands on a one-way %s that faces %d at a height of %d', async ([kind, side, height]) => {
    const scene = await createScene(flat, kind === 'tile' ? null : {});
    scene.createBody({ type: 'static', ...ledges(side)[kind] });
    const car = addCar(scene, { position: [0.05, 0.8] });
    run(scene, 3);
    expect(car.wheels[0].ground.point.y).toBeCloseTo(height, 5);
    expect(car.chassis.getPosition().y).toBeCloseTo(RIDE_HEIGHT + height, 2);
  });

  it('rolls its wheels forwards, and steers the inner one more', async () => {
    const scene = await createScene(SOLID[0]);
    const car = addCar(scene, { linearVelocity: [2.1, 0, 0] });
    run(scene, 0.1);
    const { z, w } = car.wheels[2].getPose().rotation;
    expect(2 * Math.atan2(z, w)).toBeCloseTo(-0.6, 1);
    const still = addCar(scene, { position: [0, RIDE_HEIGHT, 10] });
    still.drive({ steer: 1 });
    run(scene, 0.3);
    const radius = WHEELBASE / Math.tan(0.6);
    const angles = still.wheels.map((wheel) => -2 * Math.asin(wheel.getPose().rotation.y));
    expect(angles.slice(0, 3)).toEqual(
      [Math.atan(WHEELBASE / (radius + 0.8)), Math.atan(WHEELBASE / (radius - 0.8)), 0].map((angle) =>
        expect.closeTo(angle, 2),
      ),
    );
  });

  it.for([
    ['wheels must be a list of 1 to 64', { wheels: [] }],
    ['wheels[0].radius must be', { wheels: [{ position: [0, 0] }] }],
    ['wheels[0] has an unknown key "steer"', { wheels: [{ position: [0, 0], radius: 1, steer: true }] }],
    ['wheels[0].suspension.travel must be', { wheels: [{ position: [0, 0], radius: 1, suspension: { travel: -1 } }] }],
    ['maxSteer must be', { maxSteer: 30 }],
    ['forward is not at right angles to up', { forward: [0, 1] }],
  ])('refuses a bad description: %s', async ([message, desc]) => {
    const scene = await createScene(flat);
    expect(() => addCar(scene, {}, desc)).toThrow(
      expect.objectContaining({ code: 'invalid-argument', message: expect.stringContaining(message) }),
    );
    expect(listVehicles(scene)).toEqual([]);
  });

  it('refuses a static chassis, bad controls, and any once it is disposed', async () => {
    const scene = await createScene(flat);
    const car = addCar(scene);
    expect(() => addCar(scene, { type: 'static' })).toThrow('chassis is static');
    expect(() => car.drive({ throttle: 1, steer: 2 })).toThrow('steer must be');
    expect(car.controls.throttle).toBe(0);
    car.chassis.dispose();
    expect(() => car.drive({})).toThrow('vehicle was disposed');
  });
});
