import type { CheckResult } from './checks.js';
import type { Culprit } from './culprits.js';
import type { StackQuality } from './stack.js';

/** A failed check, a fallen stack, lost bodies, torn joints, or bodies that should turn and cannot. */
export type FlawKind = 'check' | 'collapse' | 'lost' | 'joints' | 'rotation';

/** One run's figures, before they are compared with the other backends'. */
export interface Findings {
  steps: number;
  dynamicBodies: number;
  lost: number;
  stack: StackQuality | null;
  /** True if the scene says that its stack should stand. */
  mustStand: boolean;
  jointStretch: number | null;
  /** Whether some dynamic body ended visibly turned. Null on a backend without rotation. */
  turned: boolean | null;
  checks: CheckResult[];
  /** The first bodies to fall, to be lost and to turn, and the first joints to come apart. */
  culprits: Record<Exclude<FlawKind, 'check'>, Culprit[]>;
}

/** A fault that loses a backend the comparison, with when and where it began. */
export interface Flaw {
  /** What sort of fault it is. */
  kind: FlawKind;
  /** As in `Quality.flaws`. */
  text: string;
  /** The name of the check that failed. */
  check?: string;
  /** The step in which it began, counting from 1. For a check, the last. */
  step: number;
  /** The first ten at most, earliest first. A check has none. */
  culprits: Culprit[];
}

/** How well a backend simulated a scene. */
export interface Quality {
  /** Bodies that went through the floor, or whose position stopped being a number. */
  lost: number;
  /** Null if the scene has no stack, or knocks it down on every backend. */
  stack: StackQuality | null;
  /** The widest gap at any joint during the run, in metres. Null without joints. */
  jointStretch: number | null;
  /** Whether each of the scene's own checks passed. One that failed is also a flaw. */
  checks: Record<string, boolean>;
  /** Faults bad enough that a backend without them wins, whatever its speed. */
  flaws: string[];
  /** Each of `flaws`, with what went wrong, when and where. */
  details: Flaw[];
}
