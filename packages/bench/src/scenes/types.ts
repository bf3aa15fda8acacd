import type { PhysicsAPI, PhysicsScene, Requirements, Vec3 } from '@anyphys/core';

/** What can be known of a scene without building it. Plain data, so it can pass between processes. */
export interface SceneInfo {
  /** Results refer to it by this. */
  readonly name: string;
  /** One line, for menus and reports. */
  readonly description: string;
  /** How long a run is, unless the caller says otherwise. */
  readonly steps: number;
  /** A backend that lacks any of this is not tried. */
  readonly requires: Requirements & { dimensions: 2 | 3 };
}

/** Facts about a scene that sharpen its quality figures. Without them, both are worked out from the geometry. */
export interface SceneHints {
  /** Says that the dynamic bodies form a stack which should stand, and where each one belongs after some time. */
  idealPosition?(start: Readonly<Vec3>, seconds: number): Vec3;
  /** For a scene with no floor: has a body that is here left the place that should hold it? */
  isLost?(position: Readonly<Vec3>): boolean;
}

/** A scene that can be built afresh on any backend. */
export interface BenchScene extends SceneInfo, SceneHints {
  /** Builds a new copy. The caller disposes its scene. */
  open(backend: PhysicsAPI): Promise<LiveScene>;
}

/** By name: what must be true of a scene at the end of a run. */
export type Checks = Readonly<Record<string, (scene: PhysicsScene) => boolean | Promise<boolean>>>;

/** A player's keys in the playground, each from -1 to 1. */
export interface Controls {
  /** Backwards to forwards. */
  readonly throttle: number;
  /** Left to right. */
  readonly steer: number;
}

/** One copy of a scene, built on one backend. */
export interface LiveScene {
  /** The caller steps it. */
  readonly scene: PhysicsScene;
  /** The game's own work, done before each step and timed with it. A promise is awaited. */
  update?(controls?: Controls): unknown;
  /** Asked at the end of a run. */
  readonly checks?: Checks;
}
