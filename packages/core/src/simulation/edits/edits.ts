import type { Model } from '../../model/model.js';
import { PAIR_RULE } from '../../model/observers.js';
import { type BodyRecord, ColliderRecord } from '../../model/records.js';
import type { CurrentEngine } from '../../services/engine/current-engine.js';
import type { Sleep } from '../../systems/sleep/sleep.js';
import type { Velocities } from '../../systems/velocity/velocities.js';
import type { ColliderSpec, HandleFactory } from './specs.js';

/** What every edit needs. */
export interface EditTools {
  readonly model: Model;
  readonly engine: CurrentEngine;
  readonly handles: HandleFactory;
  readonly sleep: Sleep;
  readonly velocities: Velocities;
}

/** Follows a change to anything that a body's mass or motion depends on. */
export function syncMass({ model, engine, sleep, velocities }: EditTools, body: BodyRecord): void {
  const isDynamic = body.props.type === 'dynamic';
  if (isDynamic) model.motion.pullVelocity(body.slot);
  body.invalidateMass();
  if (!isDynamic) return;
  sleep.wake(body);
  engine.link.sync(body);
  velocities.clampVelocity(body);
}

/** Makes a record and its handle, and adds it to the model's table but not to its body's list. */
export function createCollider({ model, handles }: EditTools, body: BodyRecord, spec: ColliderSpec): ColliderRecord {
  const collider = new ColliderRecord(body, model.colliders.state, spec.props);
  collider.handle = handles.collider(collider, spec);
  model.colliders.add(collider);
  return collider;
}

/** Follows a change to the rule between two bodies. Only a dynamic body's parts need filtering again. */
export function refilterBody({ model, engine }: EditTools, body: BodyRecord): void {
  if (body.props.type === 'dynamic') for (const collider of body.colliders) engine.link.parts.refilter(collider);
  model.observers.didChange(body, PAIR_RULE);
}
