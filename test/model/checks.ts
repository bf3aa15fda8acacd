import assert from 'node:assert/strict';
import { distanceBetween, holdsNaN, placed, presentColliders, rayHits, shouldMeet } from './oracle.js';

export function checkNumbers({ scene }) {
  for (const body of scene.bodies) {
    const motion = [body.getPosition(), body.getRotation(), body.getLinearVelocity(), body.getAngularVelocity()];
    assert(!holdsNaN(motion), `body ${body.id} has a NaN`);
  }
}

export function checkQueries({ scene, any }) {
  const [origin, direction, maxDistance] = [any.place(), any.unit(), any.length(1, 9)];
  const info = { origin, direction, maxDistance, sensors: true };
  const expected = rayHits(scene, origin, direction, maxDistance).sort((a, b) => a.distance - b.distance);
  // A tile map gives a hit for each of its ledges too.
  const isFirst = (hit, i, all) =>
    hit.collider.shape.type !== 'tiles' || all.findIndex((other) => other.collider === hit.collider) === i;
  const hits = scene.queries.castRayAll(info).filter(isFirst);
  const near = (a, b) => Math.abs(a - b) < 1e-6 * scene.unitsPerMeter;
  assert.equal(hits.length, expected.length, 'castRayAll found a different number of colliders');
  assert(
    hits.every((hit, i) => near(hit.distance, expected[i].distance)),
    'castRayAll gave other distances',
  );
  assert(near(scene.queries.castRay(info)?.distance ?? -1, expected[0]?.distance ?? -1), 'castRay missed the nearest');
  assert.equal(scene.queries.castRayAny(info), expected.length > 0);

  const probe = { shape: any.solid(), position: any.place() };
  const found = scene.queries.overlapShape({ ...probe, sensors: true });
  const present = presentColliders(scene);
  assert(
    found.every((collider) => present.includes(collider)),
    'overlapShape found a collider that is not there',
  );
  for (const collider of present) {
    const distance = distanceBetween(scene, probe, placed(collider));
    if (Math.abs(distance) > 1e-5)
      assert.equal(found.includes(collider), distance < 0, `overlapShape at ${distance} m`);
  }
}

/** Takes a step with no meddling, then compares the pairs that listeners were told of with those that should be. */
export function checkPairs(game) {
  const { scene, pairs, parted } = game;
  const colliders = presentColliders(scene);
  const before = colliders.map(placed);
  const wasAwake = colliders.map(({ body }) => body.type === 'dynamic' && !body.sleeping);
  const jointCount = scene.joints.length;
  game.quietly(() => scene.step());
  // A joint that broke changed the rule in mid-step.
  if (scene.joints.length !== jointCount) return;
  const after = colliders.map(placed);
  const seen = { contact: 0, trigger: 0 };
  for (const [i, a] of colliders.entries()) {
    for (const [k, b] of colliders.slice(0, i).entries()) {
      const meets = shouldMeet(scene, parted, a, b);
      assert.equal(scene.collides(a, b), meets, 'scene.collides breaks the filtering rule');
      const [inContact, inTrigger] = [pairs.isOpen('contact', a, b), pairs.isOpen('trigger', a, b)];
      seen.contact += inContact;
      seen.trigger += inTrigger;
      const types = [a.body.type, b.body.type];
      const senses = meets && (a.sensor || b.sensor) && types.some((type) => type !== 'static');
      const touches = meets && !a.sensor && !b.sensor && types.includes('dynamic');
      const where = `bodies ${a.body.id} and ${b.body.id}`;
      assert(senses || !inTrigger, `${where} have a trigger against the rule`);
      assert(touches || !inContact, `${where} have a contact against the rule`);
      if (!senses && !touches) continue;
      const [then, now] = [distanceBetween(scene, before[i], before[k]), distanceBetween(scene, after[i], after[k])];
      if (senses && Math.abs(now) > 0.002) assert.equal(inTrigger, now < 0, `${where}: trigger at ${now} m`);
      // Surfaces and one-way colliders let a body in from behind, so only plain solids must report an overlap.
      const plain = [a, b].every(
        ({ shape, oneWay }) => !oneWay && !/triangleMesh|heightfield|chain|tiles/.test(shape.type),
      );
      if (touches && plain && (wasAwake[i] || wasAwake[k]) && Math.max(then, now) < -0.05) {
        assert(inContact, `${where} overlap by ${-now} m with no contact`);
      }
    }
  }
  assert.deepEqual(seen, pairs.countOpen(), 'a pair that is gone has had no exit');
}
