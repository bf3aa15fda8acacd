import type { PhysicsScene } from '@anyphys/core';
import type { Timeline } from '../simulate/timeline.js';
import type { Pane } from '../ui/pane.js';

/** What fills the panes: a scene on every backend, or the games under the inspector. */
export interface Mode {
  readonly description: string;
  readonly panes: readonly Pane[];
  /** For live games, only its `paused` is used. */
  readonly timeline: Timeline;
  /** In seconds. Undefined where the page cannot step or rewind. */
  readonly timestep: number | undefined;
  /** Which backends are left out, and why. */
  readonly unsupported: readonly string[];
  /** What to say while there are no panes. */
  readonly placeholder: string;
  /** Called once for each animation frame. */
  tick(seconds: number): void;
  reset(): void;
  /** The scene in a pane, if it runs in this page. */
  sceneIn(pane: Pane): PhysicsScene | undefined;
  close(): void;
}
