import { count, length } from '../report/format.js';
import type { StackQuality } from './stack.js';

/** One run's figures, before they are set against the other backends'. */
export interface Findings {
  dynamicBodies: number;
  lost: number;
  stack: StackQuality | null;
  /** True if the scene says that its stack should stand. */
  mustStand: boolean;
  jointStretch: number | null;
  /** Whether some dynamic body ended visibly turned. Null on a backend without rotation. */
  turned: boolean | null;
}

export interface Quality {
  /** Bodies that went through the floor, or whose position stopped being a number. */
  lost: number;
  /** Null if the scene has no stack, or knocks it down on every backend. */
  stack: StackQuality | null;
  /** The widest gap at any joint during the run, in metres. Null without joints. */
  jointStretch: number | null;
  /** Faults bad enough that a backend without them wins, whatever its speed. */
  flaws: string[];
}

/** A stack has collapsed when more than this part of it fell. */
const COLLAPSE = 0.1;
/** Bodies lost beyond the fewest that any backend lost, as a part of all. */
const LEAK = 0.01;
/** Joints have come apart when they are this wide, in metres, and this many times wider than the tightest. */
const TORN = { meters: 0.25, times: 4 };

/**
 * A scene may mean to topple a tower or drop a body through a ledge, so a backend is held to what the best of `rivals`
 * (which includes it) shows to be possible.
 */
export function judge(findings: Findings, rivals: readonly Findings[]): Quality {
  const { lost, jointStretch, dynamicBodies, mustStand } = findings;
  const best = (figure: (each: Findings) => number): number => Math.min(...rivals.map(figure));
  const excused = mustStand ? 0 : best(fallenPart);
  const stack = excused > COLLAPSE ? null : findings.stack;
  const flaws: string[] = [];
  if (stack && fallenPart(findings) > excused + COLLAPSE) {
    flaws.push(`its stack collapsed (${count(stack.fallen)} of ${count(stack.bodies)} fell)`);
  }
  if (lost - best((each) => each.lost) > LEAK * dynamicBodies) {
    flaws.push(`it lost ${count(lost, 'body', 'bodies')} through the floor`);
  }
  if (jointStretch && jointStretch > Math.max(TORN.meters, TORN.times * best((each) => each.jointStretch ?? 0))) {
    flaws.push(`its joints came apart by ${length(jointStretch)}`);
  }
  if (findings.turned === null && rivals.some(({ turned }) => turned)) {
    flaws.push('its bodies cannot turn, as they do on other backends');
  }
  return { lost, stack, jointStretch, flaws };
}

function fallenPart({ stack }: Findings): number {
  return stack ? stack.fallen / stack.bodies : 0;
}
