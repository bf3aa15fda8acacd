import { ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectAbove, expectBelow, expectNear, expectVector } from '../support/expect.js';
import { all, BALL_JOINTS, CAPSULES, FRICTION, HINGES, IN_2D } from '../support/needs.js';
import { createRagdoll } from '../support/ragdoll.js';
import { runFor } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

export const ragdoll = topic(
  'ragdoll',
  [all(HINGES, IN_2D), all(HINGES, BALL_JOINTS)].map((needs) =>
    check('a ragdoll falls, and comes to rest in one piece', all(needs, CAPSULES, FRICTION), async (context) => {
      const scene = await context.sceneWithFloor();
      const { parts, widestGap } = createRagdoll(scene, 1.5);
      parts[0].applyImpulse([40, 0, 25]);
      runFor(scene, 10);
      expectNear(widestGap(), 0, tolerance.jointGap, 'the widest gap at a joint');
      for (const part of parts) {
        expectAbove(part.getAabb().min.y, -tolerance.rest.absolute, `the lowest y of part ${part.id}`);
        expectBelow(part.getPosition().y, 0.9, `the y of part ${part.id}`);
        expectVector(part.getLinearVelocity(), ZERO, tolerance.still, `the velocity of part ${part.id}`);
      }
    }),
  ),
);
