export const TIMESTEP = 1 / 60;
export const GRAVITY = -9.81;
export const FRICTION = 0.5;

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  /** A floor is `FLOOR_WIDTH` wide, and the others are cubes of 1 m and 1 kg. Floors and posts are static. */
  readonly kind: 'floor' | 'post' | 'sleepless' | 'asleep' | 'ordinary';
  /** A ball of the same width and density, in place of the cube. */
  readonly round?: boolean;
}

export function isStatic(kind: Box['kind']): boolean {
  return kind === 'floor' || kind === 'post';
}

export const FLOOR_WIDTH = 1000;
/** Between the centres of two hinged bodies. */
export const LINK_SPACING = 1.2;

/**
 * What a benchmark does to a scene, written once for anyphys and once for each bare engine. All have the same gravity,
 * density and friction, and no damping. Every setting of the solver is left at that side's default.
 */
export interface World<Body = unknown> {
  /** A 2D game wants only an angle, so `readPoses` puts that in place of z rather than paying for a quaternion. */
  readonly readsAngles?: boolean;
  add(box: Box): Body;
  /** About Z, midway between two unturned bodies that are `LINK_SPACING` apart along X. They no longer collide. */
  hinge(left: Body, right: Body): void;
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
