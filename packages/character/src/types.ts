import type { FilterDesc, PhysicsBody, Vec3, Vec3Like } from '@anyphys/core';

/** A contact that holds the character up. */
export interface Support {
  body: PhysicsBody;
  point: Vec3;
  /** The surface's own normal, even when the capsule rests on its edge. */
  normal: Vec3;
}

/** Lengths are in game units. */
export interface CharacterDesc extends FilterDesc {
  /** The capsule's radius. */
  radius: number;
  /** The height of the capsule's straight part, without the caps. */
  height: number;
  /** The position of the capsule's centre. */
  position?: Vec3Like;
  /** Defaults to the opposite of the scene's gravity, or to Y without gravity. */
  up?: Vec3Like;
  /** The tallest ledge that it walks onto. Default 0.3 m. */
  stepHeight?: number;
  /** The steepest ground that it stands on, from 0 to π/2 radians. Default π/4. */
  maxSlope?: number;
  /** How far it is pulled down to stay on stairs and slopes. Default 0.2 m. */
  snapDistance?: number;
  /** In kg. It pushes dynamic bodies with up to the force of this weight. Default 80. */
  mass?: number;
}

/** A kinematic character controller: a capsule that collides and slides. It keeps no state but its body's. */
export interface Character {
  /** Kinematic. Use it to read the pose, to teleport, and to listen for triggers. */
  readonly body: PhysicsBody;
  /** What it stands on, or will once its last move is made. Null in the air and on too steep a slope. */
  readonly ground: { body: PhysicsBody; normal: Vec3 } | null;
  /**
   * Plans its move for the next step, gravity included, and returns how far that will take it. Call it once a step:
   * a second call replaces the first, but does not take back a push.
   */
  move(displacement: Vec3Like): Vec3;
  /** Disposes its body. */
  dispose(): void;
}
