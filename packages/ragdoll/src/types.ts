import type { FilterDesc, JointLimits, PhysicsBody, PhysicsJoint, Pose, PoseLike, Vec3Like } from '@anyphys/core';

/** A capsule, as it lies in the rest pose. Its joint is at `from`, and its limits are measured from that pose. */
export interface BoneDesc {
  /** Unique in its ragdoll. Also the name of its body and of its joint. */
  name: string;
  /** The name of an earlier bone. Only the first bone has none. */
  parent?: string;
  /** The centre of the end at its parent, in world space. */
  from: Vec3Like;
  /** The centre of its other end, in world space. */
  to: Vec3Like;
  /** In game units. */
  radius: number;
  /** How far it can lean in any direction, in radians. Default 0.8. */
  swing?: number;
  /** How far it can turn about its length, in radians either way or as limits. Default 0.4. */
  twist?: number | JointLimits;
  /** Makes it a knee or an elbow, in place of `swing` and `twist`. `axis` is in world space, and Z in 2D. */
  hinge?: JointLimits & { axis?: Vec3Like };
}

/** What `createRagdoll` takes. */
export interface RagdollDesc extends FilterDesc {
  /** Up to 256, each after its parent. */
  bones: readonly BoneDesc[];
  /** In kg, shared out by volume. Default 70. */
  mass?: number;
  /** Default 0.7. */
  friction?: number;
  /** For telling apart those that `listRagdolls` gives. */
  name?: string;
}

/**
 * By bone name: how far each is turned from the rest pose, about the world's axes. A bone that is left out turns with
 * its parent. Only the first bone's `position` is read, which is that of its `from`.
 */
export type RagdollPose = Readonly<Record<string, PoseLike>>;

/** Jointed bodies that can go limp or follow a pose. It rolls back with its scene, and is saved with it. */
export interface Ragdoll {
  /** As given to `createRagdoll`. */
  readonly name: string | undefined;
  /** One for each bone, with its name and in its order. Each has its origin at `from`, and is not turned at rest. */
  readonly bodies: readonly PhysicsBody[];
  /** One for each bone but the first. */
  readonly joints: readonly PhysicsJoint[];
  /** Also true once any of its bodies or joints is disposed. */
  readonly disposed: boolean;
  /** By its bone's name. */
  getBody(name: string): PhysicsBody;
  /** Its present pose, as `setPose` and `follow` take it. */
  getPose(): Record<string, Pose>;
  /** Jumps to a pose, at rest or else moving as it would have to from the pose of `seconds` earlier. */
  setPose(pose: RagdollPose, earlier?: RagdollPose, seconds?: number): void;
  /**
   * Pulls towards a pose until the next call. At a `strength` of 0 it is limp, and at 1 it holds the pose. If the first
   * bone has a `position` it is also held up there. Otherwise only its joints pull, and it can fall.
   */
  follow(pose: RagdollPose, strength: number): void;
  /** Removes it with its bodies. */
  dispose(): void;
}
