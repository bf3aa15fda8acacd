import type { PhysicsSettings } from '@anyphys/core';
import type { Findings } from '../quality/types.js';

/** The settings that trade time for accuracy. */
export interface SolverSettings {
  /** How many solves make a step. */
  substeps: number;
  /** The engine's own counts of iterations. Left out, the scene adapts them. */
  solver?: PhysicsSettings['solver'];
}

/** One run of a search. */
export interface Probe {
  /** What it ran with. */
  settings: SolverSettings;
  /** The figures that say whether those settings are sound. */
  findings: Findings;
  /** The median frame. */
  ms: number;
}

/** What the search for one backend's cheapest sound settings found. */
export interface Tuning {
  /** To spread into the scene's own. */
  settings: SolverSettings;
  /**
   * 'kept': the scene's own settings are sound, and none cheaper is. 'cheaper': some are. 'mended': its own have a flaw
   * that these do not. 'flawed': none were sound, so these are its own.
   */
  outcome: 'kept' | 'cheaper' | 'mended' | 'flawed';
  /** How many different settings were run. */
  tried: number;
  /** False if time ran out with settings left to try. */
  finished: boolean;
}
