import { describe, expect, test } from 'vitest';
import { ENGINES, Gltf, near, turn } from './build.js';

const XYZ = [0, 1, 2];
const linear = (linearAxes, min = 0, max = min, rest = {}) => ({ linearAxes, min, max, ...rest });
const angular = (angularAxes, min = 0, max = min, rest = {}) => ({ angularAxes, min, max, ...rest });
const except = (axis) => XYZ.filter((each) => each !== axis);
const along = (axis, amount) => XYZ.map((each) => (each === axis ? amount : 0));
const hinge = (axis) => [linear(XYZ), angular(except(axis))];
const slider = (axis) => [linear(except(axis)), angular(XYZ)];
const WEIGHTLESS = { gravityFactor: 0 };

/** A 3 kg cube, node 1, jointed to a static one at the origin. `pivot` is its end of the joint, in its own space. */
function rig(limits, { drives, motion, pivot, enableCollision, ...node } = {}) {
  const gltf = new Gltf();
  const collider = gltf.collider();
  const joint = gltf.physics.physicsJoints.push({ limits, drives }) - 1;
  gltf.node({ translation: pivot });
  gltf.node({ collider, motion: { mass: 3, ...motion }, children: [0], ...node });
  gltf.node({ name: 'link', joint: { connectedNode: 0, joint, enableCollision } });
  gltf.node({ collider, children: [2] });
  return gltf;
}

async function settle(backend, seconds, limits, options) {
  const { body, run, warnings } = await rig(limits, options).open(backend);
  const path = [];
  run(seconds, () => path.push({ position: body(1).getPosition(), rotation: body(1).getRotation() }));
  return { body: body(1), path, warnings };
}

const angleAbout = (axis, rotation) => 2 * Math.atan(rotation['xyz'[axis]] / rotation.w);
const lengthOf = ({ x, y, z }) => Math.hypot(x, y, z);

test.each([
  [[linear(XYZ), angular(XYZ)], ['fixed']],
  [[...XYZ.map((axis) => linear([axis])), ...XYZ.map((axis) => angular([axis]))], ['fixed']],
  [[linear(XYZ)], ['ball']],
  [[linear(XYZ), angular([0, 2], 0, 0.5), angular([1], -1, 1)], ['ball']],
  [hinge(1), ['hinge']],
  [slider(2), ['slider']],
  [[linear(XYZ, 1, 2)], ['distance']],
  [
    [linear([0, 1], 0, 2), linear([2])],
    ['distance', 'sixDof'],
  ],
  [[linear([1, 2]), angular([1, 2])], ['sixDof']],
])('%j is exactly %j', async (limits, types) => {
  const { file, warnings } = await rig(limits).import();
  expect(file.joints.map(({ type }) => type)).toEqual(types);
  expect(warnings).toEqual([]);
});

test.each([
  [[linear([0], -1, 1, { stiffness: 10 })], /soft limit .* hard/],
  [[linear([0, 1], 0, 1)], /each axis separately/],
  [[angular(XYZ, 0, 1)], /each axis separately/],
  [[angular([0, 1], 0, 1)], /cone/],
  [[linear(XYZ), angular([0, 1], 0.5, 1)], /min .* left out/],
  [[linear([0], 1, -1)], /min is above its max/],
  [[linear([0], 0, 1), linear([0], 2, 3)], /contradicts/],
])('%j gets a warning', async (limits, message) => {
  const { warnings } = await rig(limits).import();
  expect(warnings).toEqual([expect.stringMatching(message)]);
  expect(warnings[0]).toMatch(/^node 2 "link": /);
});

test('a joint within one body is left out with a warning', async () => {
  const gltf = rig([linear(XYZ)]);
  gltf.json.nodes[3].children = [];
  gltf.json.nodes[1].children.push(2);
  const { file, warnings } = await gltf.import();
  expect(file.joints).toBeUndefined();
  expect(warnings).toEqual([expect.stringMatching(/^node 2 "link": its joint is left out/)]);
});

describe.each(ENGINES)('on $name', (backend) => {
  test.each(XYZ)('a hinge turns only about axis %i, up to its limit', async (axis) => {
    const motion = { ...WEIGHTLESS, angularVelocity: [1, 1, 1] };
    const { body } = await settle(backend, 1, [...hinge(axis), angular([axis], -0.2, 0.6)], { motion });
    expect(XYZ.map((each) => angleAbout(each, body.getRotation()))).toEqual(
      along(axis, 0.6).map((angle) => expect.closeTo(angle, 1)),
    );
  });

  test.each(XYZ)('a slider moves only along axis %i, up to its limit', async (axis) => {
    const motion = { ...WEIGHTLESS, linearVelocity: [-1, -1, -1] };
    const { body } = await settle(backend, 1, [...slider(axis), linear([axis], -0.4, 2)], { motion });
    expect(body.getPosition()).toEqual(near(along(axis, -0.4), 1));
  });

  test('axes may be locked away from 0', async () => {
    const limits = [linear([0], 2), linear([1, 2]), angular([1], 0.5), angular([0, 2])];
    const { body } = await settle(backend, 1, limits, { translation: [1.9, 0, 0], rotation: turn(1, 0.4) });
    expect(body.getPosition()).toEqual(near([2, 0, 0], 2));
    expect(angleAbout(1, body.getRotation())).toBeCloseTo(0.5, 2);
  });

  test('a range of angles may cross the half turn', async () => {
    const options = { rotation: turn(2, 3), motion: { angularVelocity: [0, 0, 2] } };
    const { body } = await settle(backend, 1, [...hinge(2), angular([2], 2, 4)], options);
    expect(angleAbout(2, body.getRotation())).toBeCloseTo(4 - 2 * Math.PI, 1);
  });

  test('a cone holds a pendulum', async () => {
    const options = { translation: [0, 0, 1], pivot: [0, 0, -1] };
    const { body } = await settle(backend, 2, [linear(XYZ), angular([0, 1], 0, 0.5)], options);
    expect(body.getPosition()).toEqual(near([0, -Math.sin(0.5), Math.cos(0.5)], 1));
  });

  test('a rod keeps its length as it swings', async () => {
    const { path } = await settle(backend, 1, [linear(XYZ, 2)], { translation: [2, 0, 0] });
    for (const { position } of path) expect(Math.abs(lengthOf(position) - 2)).toBeLessThan(0.025);
    expect(Math.min(...path.map(({ position }) => position.y))).toBeCloseTo(-2, 1);
  });

  test.each([
    ['one axis', [...slider(1), linear([1], -2, -2, { stiffness: 100, damping: 30 })]],
    ['a distance', [linear(XYZ, 2, 2, { stiffness: 100, damping: 30 })]],
  ])('a soft lock on %s stretches as a spring', async (_, limits) => {
    const { body } = await settle(backend, 3, limits, { translation: [0, -2, 0] });
    expect(body.getPosition().y).toBeCloseTo(-2 - (3 * 9.81) / 100, 1);
  });

  test.each([
    [true, 1],
    [false, -2],
  ])('with enableCollision %j, the body stops at y = %d', async (enableCollision, y) => {
    const options = { translation: [0, 1.2, 0], enableCollision };
    const { body } = await settle(backend, 2, [...slider(1), linear([1], -2, 2)], options);
    expect(body.getPosition().y).toBeCloseTo(y, 1);
  });

  test('a joint with no limits holds nothing', async () => {
    const { body } = await settle(backend, 1, []);
    expect(body.getLinearVelocity()).toEqual(near([0, -9.81, 0], 1));
  });

  test.each([
    ['force', {}, 1 - (3 * 9.81) / 50],
    ['acceleration', {}, 1 - 9.81 / 50],
    ['force', { velocityTarget: 2 }, 1 + (20 * 2 - 3 * 9.81) / 50],
    ['force', { maxForce: 20 }, -3],
  ])('a drive by %s with %j balances the weight at y = %d', async (mode, extra, y) => {
    const drives = [{ type: 'linear', axis: 1, mode, positionTarget: 1, stiffness: 50, damping: 20, ...extra }];
    const { body } = await settle(backend, 3, [...slider(1), linear([1], -3, 3)], { drives });
    expect(body.getPosition().y).toBeCloseTo(y, 1);
  });

  test.each(XYZ)('drives reach a speed and an angle about axis %i', async (axis) => {
    const drive = { type: 'angular', axis, mode: 'acceleration', damping: 10 };
    const piston = [linear(except(axis)), angular(except(axis))];
    for (const limits of [hinge(axis), piston]) {
      const spun = await settle(backend, 3, limits, { motion: WEIGHTLESS, drives: [{ ...drive, velocityTarget: -2 }] });
      expect(spun.body.getAngularVelocity()).toEqual(near(along(axis, -2), 1));
      const drives = [{ ...drive, positionTarget: 2, stiffness: 40 }];
      const aimed = await settle(backend, 2, limits, { motion: WEIGHTLESS, drives });
      expect(angleAbout(axis, aimed.body.getRotation())).toBeCloseTo(2, 1);
    }
  });

  test('a drive with only damping lets a weight sink at a steady speed', async () => {
    const drives = [{ type: 'linear', axis: 1, mode: 'force', velocityTarget: 0, damping: 30 }];
    const { body } = await settle(backend, 1, slider(1), { drives });
    expect(body.getLinearVelocity().y).toBeCloseTo((-3 * 9.81) / 30, 1);
  });

  test('the connected node may be the world, and limits still measure it from the joint', async () => {
    const gltf = new Gltf();
    const joint = gltf.physics.physicsJoints.push({ limits: [...slider(1), linear([1], -3, 1)] }) - 1;
    const connectedNode = gltf.node({ translation: [5, 0, 0] });
    const lift = gltf.node({
      motion: {},
      collider: gltf.collider(),
      translation: [5, 0, 0],
      joint: { connectedNode, joint },
    });
    const { body, run } = await gltf.open(backend);
    run(1.5);
    expect(body(lift).getPosition()).toEqual(near([5, -1, 0], 1));
  });
});
