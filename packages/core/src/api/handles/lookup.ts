// The living record of a handle that a game passed in. Each throws unless the handle belongs to this scene.

import { expected } from '../../base/checks/values.js';
import type { SceneContext } from '../../model/context.js';
import type { BodyRecord, ColliderRecord } from '../../model/records.js';
import { Body } from './body.js';
import { Collider } from './collider.js';

export function bodyOf(context: SceneContext, handle: unknown, field: string): BodyRecord {
  const body = Body.recordOf(handle) ?? expected(field, 'a body', handle);
  context.checkOwns(body.context, field);
  return context.live(body, field);
}

export function colliderOf(context: SceneContext, handle: unknown, field: string): ColliderRecord {
  const collider = Collider.recordOf(handle) ?? expected(field, 'a collider', handle);
  context.checkOwns(collider.body.context, field);
  return context.live(collider, field);
}
