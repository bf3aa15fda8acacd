import type { BodyDesc, PhysicsAPI, PhysicsScene, PhysicsSettings, Requirements } from '@anyphys/core';

export type Dimensions = 2 | 3;

/** What a case works with. Its scenes have the case's dimensions, and are disposed when it ends. */
export interface Context {
  readonly backend: PhysicsAPI;
  /** Backends to switch to. Never empty: with no others, it holds `backend` itself. */
  readonly peers: readonly PhysicsAPI[];
  readonly dimensions: Dimensions;
  createScene(settings?: PhysicsSettings): Promise<PhysicsScene>;
  sceneWithoutGravity(settings?: PhysicsSettings): Promise<PhysicsScene>;
  /** The first body is a static box named 'floor', 100 m across, with its top at y = 0. */
  sceneWithFloor(floor?: BodyDesc, settings?: PhysicsSettings): Promise<PhysicsScene>;
  /** Disposes a scene that the case made some other way. */
  adopt(scene: PhysicsScene): PhysicsScene;
}

type Run = (context: Context) => Promise<void>;

export interface Check {
  readonly name: string;
  /** Boxes go without saying. With no `dimensions`, the check runs in both. */
  readonly needs: Requirements;
  readonly run: Run;
}

export interface Topic {
  readonly name: string;
  readonly checks: readonly Check[];
}

/** One check in one number of dimensions. */
export interface Case extends Check {
  readonly topic: string;
  readonly dimensions: Dimensions;
}

export function check(name: string, run: Run): Check;
export function check(name: string, needs: Requirements, run: Run): Check;
export function check(name: string, ...rest: [Run] | [Requirements, Run]): Check {
  return rest.length === 1 ? { name, needs: {}, run: rest[0] } : { name, needs: rest[0], run: rest[1] };
}

export function topic(name: string, checks: readonly Check[]): Topic {
  return { name, checks };
}

export function casesOf({ name, checks }: Topic): Case[] {
  return ([2, 3] as const).flatMap((dimensions) =>
    checks
      .filter(({ needs }) => (needs.dimensions ?? dimensions) === dimensions)
      .map((entry) => ({ ...entry, topic: name, dimensions })),
  );
}
