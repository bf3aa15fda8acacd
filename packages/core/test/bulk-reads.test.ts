import { rapier } from '@anyphys/rapier';
import { afterEach, expect, it } from 'vitest';
import { Shapes } from '../src/index.js';

afterEach(() => rapier.shutdown());

async function row() {
  const scene = await rapier.createScene();
  const bodies = [0, 2, 4, 6].map((x) => scene.createBody({ shape: Shapes.sphere(0.5), position: [x, 0, 0] }));
  return { scene, bodies };
}

it('reads poses in the order of the list, whatever that is', async () => {
  const { scene, bodies } = await row();
  const order = [1, 2, 0, 0, 3, 1];
  const poses = new Float64Array(7 * order.length);
  scene.readPoses(
    order.map((index) => bodies[index]),
    poses,
  );
  expect(order.map((_, i) => poses[7 * i])).toEqual([2, 4, 0, 0, 6, 2]);
});

it('refuses a gap in the list, and a disposed body, where its neighbours lead it to expect one', async () => {
  const { scene, bodies } = await row();
  const poses = new Float64Array(35);
  expect(() => scene.readPoses([...bodies, undefined], poses)).toThrow('bodies[4]');
  bodies[1].dispose();
  expect(() => scene.readPoses([bodies[0], undefined], poses)).toThrow('bodies[1]');
  expect(() => scene.readPoses(bodies, poses)).toThrow('disposed');
});

it('lists a body that stopped as moved for one more frame, unless it is disposed', async () => {
  const { scene, bodies } = await row();
  scene.step();
  for (const body of bodies) body.sleep();
  scene.step();
  bodies[1].dispose();
  expect(scene.movedBodies.map(({ id }) => id).sort()).toEqual([0, 2, 3].map((index) => bodies[index].id));
  scene.step();
  expect(scene.movedBodies).toHaveLength(0);
});
