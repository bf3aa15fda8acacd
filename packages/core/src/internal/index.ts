// What the SDK's own packages need of the core's insides. It is no part of the public API, and may change in any release.
export { checkAngle, readLimits } from '../api/descs/read-axes.js';
export { readBodyDesc } from '../api/descs/read-body.js';
export { Body } from '../api/handles/body.js';
export { Collider } from '../api/handles/collider.js';
export { Joint } from '../api/handles/joint.js';
export { bodyOf, colliderOf } from '../api/handles/lookup.js';
export { BODY_PARTS, prepareParts, SCENE_PARTS } from '../api/scene/checksum.js';
export { Queries } from '../api/scene/queries.js';
export { Scene } from '../api/scene/scene.js';
export { checkChoice, checkKeys } from '../base/checks/names.js';
export { giveRotation, giveVector } from '../base/checks/outputs.js';
export * from '../base/checks/values.js';
export { POSE_KEYS, readDirection, readPose, readVector } from '../base/checks/vectors.js';
export { Hash } from '../base/hash.js';
export { Bounds } from '../base/math/bounds.js';
export { IDENTITY } from '../base/math/transform.js';
export type { Visitor } from '../collision/geometry/box-tree.js';
export { findPoints, separate } from '../collision/geometry/contact.js';
export { Convex, FIRST_PART, Part } from '../collision/geometry/convex.js';
export { gjk } from '../collision/geometry/gjk.js';
export {
  CastHit,
  castRay,
  childOf,
  closestPoint,
  Proximity,
  shapeBounds,
  triangleOf,
} from '../collision/geometry/index.js';
export { partTree } from '../collision/geometry/part-tree.js';
export { cookShape } from '../collision/shapes/cook.js';
export type { ConvexForm, CookedShape, HullForm, SurfaceForm } from '../collision/shapes/cooked.js';
export type { TilePiece } from '../extras/tiles/chunk.js';
export { checkReach } from '../model/limits.js';
export { areWithin, proximityOf, radiusOf } from '../model/measure.js';
export type { Model } from '../model/model.js';
export { ASLEEP, LINEAR, STRIDE } from '../model/motion-store.js';
export { AFFECTS_QUERIES, CONTACT_REPORTING, POSE, SHAPE, TELEPORT } from '../model/observers.js';
export { shouldCollide } from '../model/pair-rule.js';
export type { BodyRecord, ColliderRecord } from '../model/records.js';
export { divideByInertia, knownVelocityAt, leverArm } from '../model/spin.js';
export { hasFeature, requireFeature, requireRotation, requireSpin } from '../model/support.js';
export type { System } from '../model/system.js';
export type { Simulation } from '../simulation/simulation.js';
export { locate } from '../systems/contacts/contact-geometry.js';
export { STEP } from '../systems/forces/forces.js';
export { ARRIVED, SOLVES_LEFT, STRIDE as TARGET_STRIDE } from '../systems/kinematics/kinematics.js';
export { type Pair, Touch as Impact } from '../systems/pairs/pair-table.js';
export { Caster, writeHit } from '../systems/queries/caster.js';
export type { ColliderSearch, QuerySource } from '../systems/queries/source.js';
