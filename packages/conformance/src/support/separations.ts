import type { PhysicsBody } from '@anyphys/core';

/** Ways to end a pair between steps, by changing one of its bodies. */
export const SEPARATIONS: Record<string, (body: PhysicsBody) => unknown> = {
  disposing: (body) => body.dispose(),
  'disposing the collider of': (body) => body.colliders[0].dispose(),
  disabling: (body) => Object.assign(body, { enabled: false }),
  'turning off canCollide on': (body) => Object.assign(body, { canCollide: false }),
  refiltering: (body) => body.colliders[0].setFilter({ collidesWith: 0 }),
  teleporting: (body) => body.setPosition([0, 200]),
};
