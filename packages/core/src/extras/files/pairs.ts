// The rules between two bodies that a file keeps: `setPairCollides`, and which one-way colliders are solid to what.

import { Body } from '../../api/handles/body.js';
import { checkKeys } from '../../base/checks/names.js';
import { checkInteger, invalid } from '../../base/checks/values.js';
import type { PhysicsBody } from '../../model/public/handles.js';
import { byAge } from '../../model/record-table.js';
import type { BodyRecord, ColliderRecord } from '../../model/records.js';
import type { Simulation } from '../../simulation/simulation.js';
import type { SceneDocument } from './document.js';
import type { BodyKey, BodyPairJson, OneWayPairJson } from './types.js';

const PAIR_KEYS = new Set(['bodyA', 'bodyB']);
const ONE_WAY_KEYS = new Set([...PAIR_KEYS, 'colliderA', 'colliderB']);

/** `keys` has the bodies that are being saved, oldest first. */
export function describeIgnoredPairs({ model }: Simulation, keys: ReadonlyMap<BodyRecord, BodyKey>): BodyPairJson[] {
  return [...keys].flatMap(([body, bodyA]) =>
    body.props.ignored
      .map((slot) => model.bodies.at(slot))
      .filter((other) => other.id > body.id && keys.has(other))
      .sort(byAge)
      .map((other) => ({ bodyA, bodyB: keys.get(other) as BodyKey })),
  );
}

export function describeOneWayPairs(simulation: Simulation, keys: ReadonlyMap<BodyRecord, BodyKey>): OneWayPairJson[] {
  const { blockers } = simulation.oneWay.state;
  const colliders = [...keys].flatMap(([body, key]) => body.colliders.map((record, index) => ({ record, key, index })));
  const places = new Map(colliders.map(({ record }, place) => [record.id, place]));
  return colliders.flatMap(({ record, key, index }) =>
    (blockers[record.slot] ?? [])
      .flatMap((id) => places.get(id) ?? [])
      .sort((a, b) => a - b)
      .map((at) => ({ bodyA: colliders[at].key, colliderA: colliders[at].index, bodyB: key, colliderB: index })),
  );
}

export function applyPairs(
  { pairEdits, oneWay }: Simulation,
  document: SceneDocument,
  findBody: (key: unknown, field: string) => PhysicsBody,
): void {
  const bodiesOf = (pair: BodyPairJson): BodyRecord[] => {
    const [a, b] = [findBody(pair.bodyA, 'bodyA'), findBody(pair.bodyB, 'bodyB')];
    if (a === b) invalid('bodyB', 'is the same body as bodyA: give two bodies');
    return [a, b].map(Body.recordOf) as BodyRecord[];
  };
  document.each('ignoredPairs', (pair) => {
    const [a, b] = bodiesOf(checkKeys(pair, 'desc', PAIR_KEYS));
    pairEdits.setPairCollides(a, b, false);
  });
  document.each('oneWayPairs', (pair) => {
    const [a, b] = bodiesOf(checkKeys(pair, 'desc', ONE_WAY_KEYS));
    const platform = colliderAt(a, pair.colliderA, 'colliderA');
    const collider = colliderAt(b, pair.colliderB, 'colliderB');
    const ids = oneWay.state.blockers[collider.slot] ?? [];
    if (!ids.includes(platform.id)) oneWay.setBlockers(collider, [...ids, platform.id]);
  });
}

export function colliderAt({ colliders }: BodyRecord, index: unknown, field: string): ColliderRecord {
  return colliders[checkInteger(index, field, 0, colliders.length - 1)];
}
