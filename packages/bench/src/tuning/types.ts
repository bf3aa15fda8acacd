import type { PhysicsSettings } from '@anyphys/core';
import type { Findings } from '../quality/types.js';

/** The settings that trade time for accuracy. */
export interface SolverSettings {
  substeps: number;
  solver?: PhysicsSettings['solver'];
}

/** One run of a search. */
export interface Probe {
  settings: SolverSettings;
  findings: Findings;
  /** The median frame. */
  ms: number;
}

export interface Tuning {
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
