import { Shapes } from '@anyphys/core';
import { rapier } from '@anyphys/rapier';
import { expect, it, onTestFinished } from 'vitest';

// Rapier's solver would run away here, and can then panic and lose the scene.
it('stays calm when a joint tries to turn a body about an axis that has no moment', async () => {
  const scene = await rapier.createScene();
  onTestFinished(() => scene.dispose());
  const warnings = [];
  scene.on('warning', ({ message }) => warnings.push(message));
  const bodyB = scene.createBody({
    colliders: [{ shape: Shapes.box(1, 1, 1), offset: [0.15, -0.45, -0.4] }],
    mass: 90,
    inertia: [0, 0, 4],
    rotation: [-0.348, 0.48, -0.474, -0.651],
  });
  const frames = { frameA: {}, frameB: { rotation: [0.656, 0.049, -0.652, 0.379] } };
  const joint = scene.createJoint({ type: 'ball', bodyB, swing: 0.7, ...frames });
  joint.setMotor({ rotation: [-0.424, -0.496, -0.526, 0.546], stiffness: 100, damping: 20 });
  for (let step = 0; step < 60; step++) scene.step();
  expect(warnings).toEqual([]);
  expect(Math.hypot(...Object.values(joint.getAnchors().b))).toBeLessThan(0.025);
});
