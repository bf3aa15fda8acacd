import { count, length } from '../report/format.js';
import type { Findings, Quality } from './types.js';

/** A stack has collapsed when more than this fraction of it fell. */
const COLLAPSED_FRACTION = 0.1;
/** The fraction of the dynamic bodies that a backend may lose beyond what the best backend lost. */
const LOST_FRACTION = 0.01;
/** Joints have come apart when they are this wide, in metres, and this many times wider than the tightest. */
const BROKEN_JOINT = { meters: 0.25, times: 4 };

/**
 * Finds a backend's flaws by comparing its findings with the best of `all`, which includes its own. Absolute limits
 * would not do, because a scene may topple a tower or drop a body through a ledge on purpose.
 */
export function judge(findings: Findings, all: readonly Findings[]): Quality {
  const { lost, jointStretch, dynamicBodies, mustStand } = findings;
  const best = (figure: (each: Findings) => number): number => Math.min(...all.map(figure));
  const expectedFallen = mustStand ? 0 : best(fallenFraction);
  const stack = expectedFallen > COLLAPSED_FRACTION ? null : findings.stack;
  const flaws = findings.checks
    .filter(({ passed }) => !passed)
    .map(({ name, message }) => `it failed the check "${name}"${message ? ` (${message})` : ''}`);
  if (stack && fallenFraction(findings) > expectedFallen + COLLAPSED_FRACTION) {
    flaws.push(`its stack collapsed (${count(stack.fallen)} of ${count(stack.bodies)} fell)`);
  }
  if (lost - best((each) => each.lost) > LOST_FRACTION * dynamicBodies) {
    flaws.push(`it lost ${count(lost, 'body', 'bodies')} through the floor`);
  }
  if (
    jointStretch &&
    jointStretch > Math.max(BROKEN_JOINT.meters, BROKEN_JOINT.times * best((each) => each.jointStretch ?? 0))
  ) {
    flaws.push(`its joints came apart by ${length(jointStretch)}`);
  }
  if (findings.turned === null && all.some(({ turned }) => turned)) {
    flaws.push('its bodies cannot turn, as they do on other backends');
  }
  const checks = Object.fromEntries(findings.checks.map(({ name, passed }) => [name, passed]));
  return { lost, stack, jointStretch, checks, flaws };
}

function fallenFraction({ stack }: Findings): number {
  return stack ? stack.fallen / stack.bodies : 0;
}
