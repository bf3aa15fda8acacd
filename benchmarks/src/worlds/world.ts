export const TIMESTEP = 1 / 60;
export const GRAVITY = -9.81;
export const FRICTION = 0.5;

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  /** A floor is static and `FLOOR_WIDTH` wide. The others are dynamic cubes of 1 m and 1 kg. */
  readonly kind: 'floor' | 'sleepless' | 'asleep' | 'ordinary';
}

export const FLOOR_WIDTH = 1000;

/** What a benchmark does to a scene, written once for anyphys and once for each bare engine. */
export interface World<Body = unknown> {
  add(box: Box): Body;
  remove(body: Body): void;
  step(): void;
  /** Seven numbers for each body: a position, then a quaternion. */
  readPoses(bodies: readonly Body[], out: Float32Array): void;
  /** The distance to the nearest hit of the ray at `rays[at]`, an origin and a unit direction, or Infinity. */
  castRay(rays: Float32Array, at: number, reach: number): number;
  /** Does the work that was put off until the next step, so that it can be timed. */
  flush?(): void;
  /** Takes the engine's own snapshot and returns to it, if it has one that can do so. */
  saveAndRestore?(): void;
}

/** 'default' is the package's main import. 'fastest' is its quickest build, stepped in the quickest way. */
export type BareBuild = 'default' | 'fastest';

export type OpenBare = (build: BareBuild, capacity: number) => Promise<World>;
