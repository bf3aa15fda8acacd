import type { BodyType, PhysicsShape } from '@anyphys/core';

/** Where `anyphys view --listen` waits, unless told otherwise. */
export const DEFAULT_PORT = 5425;
/** The path of a game's WebSocket. */
export const GAME_PATH = '/inspect';
/** Its subprotocol. The number rises whenever a frame's layout changes. */
export const PROTOCOL = 'anyphys-inspector-1';
/** A position, then a quaternion. */
export const POSE_LENGTH = 7;

/** A game sends one frame for each 'all' or 'next', and sends nothing otherwise. After 'stop' it no longer records. */
export type FrameRequest = 'all' | 'next' | 'stop';

/** What it takes to draw a body, apart from its pose. */
export interface BodyOutline {
  id: number;
  type: BodyType;
  /** `shape` is the number of one in `Frame.shapes`, and `pose` is in the body's frame. A disabled body has none. */
  colliders: { shape: number; pose: number[]; sensor: boolean }[];
}

/** What changed since the last frame, however many steps ago that was. Apply its lists in the order given here. */
export interface Frame {
  /** A recorder's first frame holds the whole scene. */
  isFirst: boolean;
  backend: string;
  dimensions: 2 | 3;
  unitsPerMeter: number;
  /** The gravity when recording began, which tells a viewer which way is up. Left out if there was none. */
  down?: number[];
  stepCount: number;
  bodies: number;
  awakeBodies: number;
  /** The length of each step since the last frame, or of the latest few hundred. */
  stepMs: number[];

  /** Shapes that came into use, by number. */
  shapes: [number, PhysicsShape][];
  /** The ids of bodies that are gone. */
  removed: number[];
  /** Bodies that are new, or whose outline changed. */
  outlines: BodyOutline[];
  /** The numbers of shapes that no body has any more. */
  unusedShapes: number[];
  /** The ids of bodies that have a new outline, pose or sleep state. */
  moved: Uint32Array;
  /** `POSE_LENGTH` numbers for each of `moved`. */
  poses: Float32Array;
  /** 1 for each of `moved` that sleeps. */
  asleep: Uint32Array;
  /** A body's id, and a point and normal for each of its contacts. Only one body of a pair lists it. */
  contacts: [number, number[]][];
}
