import type { PhysicsScene } from '@anyphys/core';
import type { Timeline } from '../simulate/timeline.js';
import type { Pane } from '../ui/pane.js';

/** The engines that have a pane, or could have. */
export interface Lineup {
  /** Those that can run the scene, as far as is known. A new array whenever it changes. */
  readonly able: readonly string[];
  /** Why each of the others cannot. */
  readonly unsupported: readonly string[];
  isShown(name: string): boolean;
  setShown(name: string, isShown: boolean): void;
}

/** What fills the panes: a scene on every backend, or the games under the inspector. */
export interface Mode {
  readonly description: string;
  readonly panes: readonly Pane[];
  /** For live games, only its `paused` is used. */
  readonly timeline: Timeline;
  /** In seconds. Undefined where the page cannot step or rewind. */
  readonly timestep: number | undefined;
  readonly lineup: Lineup | undefined;
  /** What to say while there are no panes. */
  readonly placeholder: string;
  /** Called once for each animation frame. */
  tick(seconds: number): void;
  reset(): void;
  /** The scene in a pane, if it runs in this page. */
  sceneIn(pane: Pane): PhysicsScene | undefined;
  close(): void;
}
