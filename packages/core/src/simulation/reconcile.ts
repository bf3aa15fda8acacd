import type { Model } from '../model/model.js';
import { type ObserverList, POSE, SHAPE, TELEPORT } from '../model/observers.js';
import type { PhysicsBody } from '../model/public/handles.js';
import { byAge } from '../model/record-table.js';
import type { BodyRecord } from '../model/records.js';

/** Updates the records after their tables were restored, and sends `caches` the notices that edits would have. */
export function reconcileRecords(
  model: Model,
  caches: ObserverList,
): { revived: PhysicsBody[]; disposed: PhysicsBody[] } {
  const bodies = model.bodies.reconcile();
  const colliders = model.colliders.reconcile();
  const joints = model.joints.reconcile();
  relist('colliders', [...colliders.disposed, ...colliders.revived], ({ body }) => [body], bodies.revived);
  relist('joints', [...joints.disposed, ...joints.revived], (joint) => joint.bodies, bodies.revived);
  // The disposed go first, since a revived record may be taking back the slot that one of them had.
  for (const collider of [...colliders.disposed, ...colliders.changed]) {
    collider.body.invalidateMass();
    caches.didChange(collider.body, SHAPE, [collider]);
  }
  for (const body of bodies.disposed) caches.removed(body);
  for (const body of bodies.changed) {
    body.invalidateMass();
    caches.didChange(body, SHAPE);
  }
  for (const body of bodies.revived) caches.didChange(body, POSE | TELEPORT);
  return { revived: bodies.revived.map(({ handle }) => handle), disposed: bodies.disposed.map(({ handle }) => handle) };
}

/** Rebuilds one of the lists of each revived body, and of each body that `changed` records have joined or left. */
function relist<K extends 'colliders' | 'joints', Item extends BodyRecord[K][number]>(
  key: K,
  changed: readonly Item[],
  bodiesOf: (item: Item) => readonly BodyRecord[],
  revived: readonly BodyRecord[],
): void {
  const lists = new Map<BodyRecord, Set<BodyRecord[K][number]>>(
    revived.map((body) => [body, new Set<BodyRecord[K][number]>(body[key])]),
  );
  for (const item of changed) {
    for (const body of bodiesOf(item))
      lists.set(body, (lists.get(body) ?? new Set<BodyRecord[K][number]>(body[key])).add(item));
  }
  for (const [body, items] of lists)
    body[key] = [...items].filter(({ disposed }) => !disposed).sort(byAge) as unknown as BodyRecord[K];
}
