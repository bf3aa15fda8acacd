import { Shapes } from '@anyphys/core';
import { expect, it } from 'vitest';
import { seeded } from '../../character/test/clutter.js';
import { addCar, createScene, G, SET_UPS, WHEELBASE } from './rig.js';

const suspension = { frequency: 1, travel: 0.3 };
const REACH = suspension.travel + G / (2 * Math.PI) ** 2 + 0.35;

/** What a query of the scene finds under each wheel. */
function expectedGrounds({ chassis }) {
  const { scene } = chassis;
  const [from, to] = [chassis.getPosition(), chassis.localToWorld([0, -1, 0])];
  const direction = { x: to.x - from.x, y: to.y - from.y, z: to.z - from.z };
  return [WHEELBASE / 2, -WHEELBASE / 2].flatMap((x) =>
    (scene.dimensions === 3 ? [-0.8, 0.8] : [0]).map((z) => {
      const origin = chassis.localToWorld([x, -0.3 + suspension.travel, z]);
      const ray = { origin, direction, maxDistance: REACH, exclude: chassis, ignoreInitialOverlap: true };
      const hit = scene.queries.castRay(ray);
      const { x: a, y: b, z: c } = hit?.normal ?? direction;
      return a * direction.x + b * direction.y + c * direction.z < -0.25 ? hit : null;
    }),
  );
}

// A scene of many vehicles is searched in another way than one of a few.
const CASES = SET_UPS.filter(({ backend }) => backend === SET_UPS[0].backend).flatMap((setUp) =>
  [0, 70].map((others) => ({ ...setUp, others })),
);

it.for(CASES)('wheels find what a ray does as clutter changes, on $name with $others more cars', async (setUp) => {
  const scene = await createScene(setUp, null);
  const between = seeded(5);
  const random = () => between(0, 1);
  const within = (most) => between(-most, most);
  const depth = +(setUp.dimensions === 3);
  const place = (height) => [within(8), within(height), depth * within(5)];
  const turn = (most) => {
    const [x, y, z] = [depth * within(most), depth * within(2), within(most)];
    const size = Math.hypot(x, y, z, 1);
    return { x: x / size, y: y / size, z: z / size, w: 1 / size };
  };
  const size = () => 0.3 + 4 * random() ** 2;
  const shape = () => (random() < 0.8 ? Shapes.box(size(), size(), size()) : Shapes.sphere(size() / 2));
  const add = (type) =>
    scene.createBody({
      type,
      // None meets another, so the sleepers sleep on.
      colliders: [{ shape: shape(), offset: [within(2), 0], group: -1 }],
      position: place(1),
      rotation: turn(2),
      gravityScale: 0,
      ...(type !== 'static' && random() < 0.5 ? { linearVelocity: [within(3), 0] } : { sleeping: type === 'dynamic' }),
    });
  const clutter = Array.from({ length: depth ? 32 : 8 }, (_, i) => add(['static', 'kinematic'][i % 4] ?? 'dynamic'));
  for (let i = 0; i < setUp.others; i++) addCar(scene, { position: [100 + 10 * i, 0], gravityScale: 0 });
  const car = addCar(scene, { canSleep: false }, {}, () => ({ suspension }));
  const snapshot = scene.snapshot();
  const met = new Set();
  for (let step = 1; step <= 300; step++) {
    clutter[step % clutter.length].colliders[0].setShape(shape());
    if (step % 7 === 0) add('dynamic');
    if (step % 20 === 0) scene.restore(snapshot);
    car.chassis.setPosition(place(2));
    car.chassis.setRotation(turn(0.5));
    const expected = expectedGrounds(car);
    scene.step();
    for (const [index, { ground }] of car.wheels.entries()) {
      const hit = expected[index];
      expect(ground?.collider === hit?.collider, `wheel ${index} in step ${step}`).toBe(true);
      if (!hit) continue;
      met.add(hit.body.type);
      expect(ground.distance).toBeCloseTo(hit.distance, 6);
      for (const axis of 'xyz') {
        expect(ground.point[axis]).toBeCloseTo(hit.point[axis], 6);
        expect(ground.normal[axis]).toBeCloseTo(hit.normal[axis], 6);
      }
    }
  }
  expect(met.size).toBe(3);
});
