import type {
  BodyDesc,
  FilterDesc,
  PhysicsBody,
  PhysicsCollider,
  PhysicsShape,
  Vec3,
  Vec3Like,
  VecOut,
} from '@anyphys/core';

/** How a character behaves. Lengths are in game units. */
export interface CharacterOptions {
  /** Defaults to the opposite of the scene's gravity, or to Y without gravity. */
  up?: Vec3Like;
  /** The tallest ledge that it walks onto. Default 0.3 m. */
  stepHeight?: number;
  /** The steepest ground that it stands on, from 0 to π/2 radians. Default π/4. */
  maxSlope?: number;
  /** How far it is pulled down to stay on stairs and slopes. Default 0.2 m. */
  snapDistance?: number;
  /** In kg. It weighs this much on dynamic bodies, and pushes them with up to the force of this weight. Default 80. */
  mass?: number;
  /** Whether a dynamic body of over twice its mass pushes it. Otherwise that body is stopped dead. Default true. */
  pushable?: boolean;
  /** Becomes its body's. */
  userData?: BodyDesc['userData'];
}

/** What a character's new body takes, beside its shape. */
export interface CharacterBodyDesc extends FilterDesc {
  /** Of the shape's centre. */
  position?: Vec3Like;
  /** Becomes its body's, which `findCharacter` looks for. */
  name?: string;
}

/** What `createCharacter` takes: a capsule's size, a shape or a body of your own, and any options. */
export type CharacterDesc = CharacterOptions &
  (
    | (CharacterBodyDesc & {
        /** Of a capsule. */
        radius: number;
        /** The height of the capsule's straight part, without the caps. */
        height: number;
      })
    | (CharacterBodyDesc & {
        /** A box, capsule, sphere, cylinder or convex hull. */
        shape: PhysicsShape;
      })
    | {
        /** A kinematic body with one solid, convex collider, and any number of sensors. */
        body: PhysicsBody;
        /** Must be the body's own, which cannot change. */
        name?: string;
      }
  );

/** A surface that a character touches. It never changes, so it can be kept. */
export interface CharacterHit {
  /** The body of `collider`. */
  readonly body: PhysicsBody;
  /** What it touches. */
  readonly collider: PhysicsCollider;
  /** On the collider, in world space. */
  readonly point: Vec3;
  /** Unit length, out of the collider. */
  readonly normal: Vec3;
  /** The compound's child or the tile map's cell, or else -1. */
  readonly child: number;
  /** The mesh's or heightfield's triangle or the chain's edge, or else -1. */
  readonly triangle: number;
}

/** What a character's `move` takes beside the displacement. */
export interface MoveOptions {
  /** Passes through one-way ledges. It goes on through those that it stands on, even if the next move leaves this out. */
  dropThrough?: boolean;
  /** Puts the body there now, with the rest of the scene standing still. Such moves add up. */
  immediate?: boolean;
}

/** A kinematic body that collides and slides. All that it remembers rolls back with its scene, and is saved with it. */
export interface Character {
  /** Use it to read the pose and velocity, to teleport, and to listen for events. */
  readonly body: PhysicsBody;
  /** Its body's. */
  readonly name: string | undefined;
  /** Its body's. */
  userData: PhysicsBody['userData'];
  /** True once its body is. */
  readonly disposed: boolean;
  /** What it stands on, or will once its last move is made. Null in the air and on too steep a slope. */
  readonly ground: CharacterHit | null;
  /** What its last move met, in order: walls, ceilings, bodies that pushed it, and the ground that it ended on. */
  readonly hits: readonly CharacterHit[];
  /** Whether it is caught between things with no way out, and so overlaps one. */
  readonly squeezed: boolean;
  /** The tallest ledge that it walks onto, in game units. */
  stepHeight: number;
  /** The steepest ground that it stands on, from 0 to π/2 radians. */
  maxSlope: number;
  /** How far it is pulled down to stay on stairs and slopes, in game units. */
  snapDistance: number;
  /** In kg: what it weighs on dynamic bodies, and pushes them with. */
  mass: number;
  /** Whether a dynamic body of over twice its mass pushes it. */
  pushable: boolean;
  /** Unit length, in world space. */
  getUp<T extends VecOut = Vec3>(out?: T): T;
  /** Turns its body no more than it must: not at all to stand on the ceiling. */
  setUp(up: Vec3Like): void;

  /**
   * Walks at this velocity, relative to its ground, until told otherwise. It falls by itself. The part along up is
   * ignored, unless there is no gravity.
   */
  walk(velocity: Vec3Like): void;
  /** Leaves the ground at this speed, on top of the ground's own velocity. False in the air. */
  jump(speed: number): boolean;
  /** Throws it at this velocity, on the ground or off it, as for a double jump or a spring. `walk` adds to that. */
  launch(velocity: Vec3Like): void;
  /** Drops through the one-way ledges that it stands on. False if something solid holds it up, or nothing does. */
  dropThrough(): boolean;
  /**
   * Plans its move for the next step, gravity included, in place of walking. Returns how far that will take it. A
   * second call before the step replaces the first.
   */
  move<T extends VecOut = Vec3>(displacement: Vec3Like, options?: MoveOptions, out?: T): T;
  /** Changes its height, as `createCharacter` or its shape measures that, or its shape. The feet stay put. False without room. */
  resize(size: { height: number } | { shape: PhysicsShape }): boolean;
  /** Disposes its body. */
  dispose(): void;
}
