import { loadScene, Shapes, saveScene } from '@anyphys/core';
import { angleBetween, distance, fromAxisAngle, Z } from '@anyphys/core/math';
import { createRagdoll, humanoid, listRagdolls } from '@anyphys/ragdoll';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ENGINES } from '../../../test/backends.js';

const SET_UPS = ENGINES.flatMap((backend) =>
  backend.capabilities.dimensions.map((dimensions) => ({
    backend,
    dimensions,
    name: `${backend.name} ${dimensions}D`,
  })),
);
const SALUTE = { rightUpperArm: { rotation: 1.5 }, rightLowerArm: { rotation: 2.5 }, leftLowerLeg: { rotation: -1 } };
const STANDING = { ...SALUTE, pelvis: { position: [0, 1, 0] } };

async function createScene({ backend, dimensions }, settings = {}) {
  const scene = await backend.createScene({ dimensions, ...settings });
  onTestFinished(() => scene.dispose());
  scene.createBody({ type: 'static', shape: Shapes.box(100, 1, 100), position: [0, -0.5] });
  return scene;
}

function run(scene, seconds, each = () => {}) {
  for (let step = 0; step < 60 * seconds; step++) {
    each(step / 60);
    scene.step();
  }
}

/** The most that any bone is turned from SALUTE, as seen from the pelvis. */
function errorOf(ragdoll) {
  const pose = ragdoll.getPose();
  return Math.max(
    ...Object.entries(pose).map(([name, { rotation }]) =>
      angleBetween(rotation, fromAxisAngle(Z, SALUTE[name]?.rotation ?? 0)),
    ),
  );
}

describe.for(SET_UPS)('a ragdoll on $name', (setUp) => {
  it('falls in one piece, with its knees bent the right way, and sleeps', async () => {
    const scene = await createScene(setUp);
    const ragdoll = createRagdoll(scene, humanoid({ position: [0, 1], rotation: 0.4 }));
    expect(ragdoll.bodies.reduce((sum, body) => sum + body.mass, 0)).toBeCloseTo(70);
    run(scene, 10);
    expect(ragdoll.bodies.filter((body) => !body.sleeping || body.getPosition().y < 0)).toEqual([]);
    expect(ragdoll.getBody('head').getPosition().y).toBeLessThan(0.6);
    for (const joint of ragdoll.joints) {
      expect(distance(joint.getAnchors().a, joint.getAnchors().b)).toBeLessThan(0.025);
      if (joint.name.endsWith('LowerLeg')) expect(joint.getValue()).toBeLessThan(0.04);
    }
  });

  it('sleeps however it lands', async () => {
    const scene = await createScene(setUp);
    const ragdolls = Array.from({ length: 8 }, (_, k) => {
      const axis = setUp.dimensions === 3 ? [Math.sin(k), Math.cos(3 * k), 0.5] : Z;
      return createRagdoll(
        scene,
        humanoid({ position: [6 * k - 20, 2 + k / 8], rotation: fromAxisAngle(axis, k + 1) }),
      );
    });
    run(scene, 12);
    expect(ragdolls.map(({ bodies }) => bodies.every((body) => body.sleeping))).toEqual(Array(8).fill(true));
  });

  it.for([
    { type: 'kinematic', linearVelocity: [0.01, 0] },
    { type: 'static', surfaceVelocity: [0.01, 0] },
  ])('is not left behind by %j', async (ground) => {
    const scene = await createScene(setUp);
    scene.createBody({ shape: Shapes.box(10, 1, 10), position: [0, 1], ...ground });
    const [, chest] = createRagdoll(scene, humanoid({ position: [0, 1.7], rotation: Math.PI / 2 })).bodies;
    run(scene, 4);
    const { x } = chest.getPosition();
    run(scene, 5);
    expect(Math.abs(chest.getPosition().x - x - 0.05)).toBeLessThan(0.01);
  });

  it('takes over the velocities of an animation', async () => {
    const scene = await createScene(setUp, { gravity: [0, 0] });
    const ragdoll = createRagdoll(scene, humanoid());
    const earlier = { pelvis: { position: [0, 3] }, leftLowerLeg: { rotation: -0.5 } };
    ragdoll.setPose({ pelvis: { position: [0.1, 3] }, leftLowerLeg: { rotation: -0.52 } }, earlier, 0.02);
    expect(ragdoll.getBody('leftLowerLeg').getAngularVelocity().z).toBeCloseTo(-1, 4);
    run(scene, 1);
    expect(ragdoll.getBody('chest').getPosition().x).toBeCloseTo(5.1, 1);
  });

  it('holds a pose, gives under a blow, recovers, and drops when limp', async () => {
    const scene = await createScene(setUp);
    const ragdoll = createRagdoll(scene, humanoid());
    ragdoll.follow(STANDING, 1);
    run(scene, 2);
    expect(errorOf(ragdoll)).toBeLessThan(0.04);
    expect(distance(ragdoll.bodies[0].getPosition(), [0, 1, 0])).toBeLessThan(0.01);
    ragdoll.follow(STANDING, 0.3);
    ragdoll.getBody('head').applyImpulse([-40, 0]);
    run(scene, 0.1);
    expect(errorOf(ragdoll)).toBeGreaterThan(0.1);
    run(scene, 2);
    expect(errorOf(ragdoll)).toBeLessThan(0.04);
    ragdoll.follow(STANDING, 0);
    run(scene, 3);
    expect(ragdoll.getBody('head').getPosition().y).toBeLessThan(0.8);
  });

  it('keeps up with a pose that runs', async () => {
    const scene = await createScene(setUp);
    const ragdoll = createRagdoll(scene, humanoid({ position: [0, 0.1] }));
    run(scene, 2, (time) => ragdoll.follow({ pelvis: { position: [5 * (time + 1 / 60), 1.07] } }, 1));
    expect(distance(ragdoll.bodies[0].getPosition(), [10, 1.07, 0])).toBeLessThan(0.02);
  });

  it('falls freely when only its joints pull', async () => {
    const scene = await createScene(setUp);
    const ragdoll = createRagdoll(scene, humanoid({ position: [0, 20] }));
    ragdoll.follow(SALUTE, 1);
    run(scene, 1.5);
    const { pelvis, rightLowerArm } = ragdoll.getPose();
    expect(angleBetween(pelvis.rotation, rightLowerArm.rotation)).toBeCloseTo(2.5, 1);
    expect(ragdoll.bodies[0].getLinearVelocity().y).toBeCloseTo(-1.5 * 9.81, 0);
  });

  it('rolls back exactly, and goes on after a file and a switch', async () => {
    const scene = await createScene(setUp);
    const ragdoll = createRagdoll(scene, humanoid());
    ragdoll.follow(STANDING, 0.8);
    run(scene, 0.1);
    const [snapshot, file] = [scene.snapshot(), JSON.stringify(saveScene(scene))];
    const play = () => {
      run(scene, 0.3);
      ragdoll.follow({}, 0);
      run(scene, 0.3);
      return scene.checksum();
    };
    const first = play();
    scene.restore(snapshot);
    expect(play()).toBe(first);
    const loaded = await loadScene(setUp.backend, file);
    onTestFinished(() => loaded.dispose());
    await loaded.switchBackend(ENGINES.find(({ capabilities }) => capabilities.dimensions.includes(3)));
    run(loaded, 2);
    expect(errorOf(listRagdolls(loaded)[0])).toBeLessThan(0.04);
  });
});

it('names the field of a bad description or pose, and changes nothing', async () => {
  const scene = await createScene(SET_UPS.find(({ dimensions }) => dimensions === 3));
  const root = { name: 'a', from: [0, 1], to: [0, 2], radius: 0.1 };
  const child = { ...root, name: 'b', parent: 'a' };
  for (const [change, field] of [
    [{ name: 'a' }, 'bones[1].name'],
    [{ parent: 'c' }, 'bones[1].parent'],
    [{ to: [0, 1] }, 'bones[1].to'],
    [{ radius: 0 }, 'bones[1].radius'],
    [{ swing: 45 }, 'bones[1].swing'],
    [{ hinge: { min: 0, max: 90 } }, 'bones[1].hinge.max'],
    [{ twist: 30 }, 'bones[1].twist'],
  ]) {
    expect(() => createRagdoll(scene, { bones: [root, { ...child, ...change }] })).toThrow(field);
  }
  expect(scene.createBody({}).id).toBe(1);
  const ragdoll = createRagdoll(scene, { bones: [root, child] });
  expect(() => ragdoll.follow({ c: {} }, 1)).toThrow('pose');
  expect(() => ragdoll.follow({}, 2)).toThrow('strength');
  ragdoll.dispose();
  expect(() => ragdoll.getPose()).toThrow('disposed');
  expect(listRagdolls(scene)).toEqual([]);
});
