import assert from 'node:assert/strict';
import { pairKey } from './oracle.js';

export const detailsOf = ({ point, normal, approachSpeed, impulse }) =>
  JSON.stringify([point, normal, approachSpeed, impulse]);

/** Listens to a scene, and checks that each pair of colliders goes enter, stay, exit. */
export function watchPairs(scene, listen) {
  const ids = new Map();
  const idOf = (collider) => ids.get(collider) ?? ids.set(collider, ids.size).get(collider);
  const keyOf = (kind, a, b) => `${kind} ${pairKey(idOf(a), idOf(b))}`;
  const pairs = {
    open: new Set(),
    log: [],
    isOpen: (kind, a, b) => pairs.open.has(keyOf(kind, a, b)),
    countOpen: () => {
      const count = (kind) => [...pairs.open].filter((key) => key.startsWith(kind)).length;
      return { contact: count('contact'), trigger: count('trigger') };
    },
  };
  for (const kind of ['contact', 'trigger']) {
    for (const stage of ['Enter', 'Stay', 'Exit']) {
      listen(scene, kind + stage, (event) => {
        const key = keyOf(kind, event.colliderA, event.colliderB);
        const where = `${kind}${stage} of bodies ${event.bodyA.id} and ${event.bodyB.id}`;
        assert.equal(pairs.open.has(key), stage !== 'Enter', `${where} is out of order`);
        if (stage !== 'Exit') assert(!event.bodyA.disposed && !event.bodyB.disposed, `${where} came after a dispose`);
        if (kind === 'contact')
          assert(Math.abs(Math.hypot(...Object.values(event.normal)) - 1) < 1e-4, `${where}: bad normal`);
        if (kind === 'contact') assert(Number.isFinite(event.point.x + event.approachSpeed), `${where} has a NaN`);
        pairs.open[stage === 'Exit' ? 'delete' : 'add'](key);
        pairs.log.push(`${stage} ${key} ${detailsOf(event)}`);
      });
    }
  }
  return pairs;
}
