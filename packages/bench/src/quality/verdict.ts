import { count, length } from '../report/format.js';
import type { Findings, Flaw, FlawKind, Quality } from './types.js';

/** A stack has collapsed when more than this fraction of it fell. */
const COLLAPSED_FRACTION = 0.1;
/** The fraction of the dynamic bodies that a backend may lose beyond what the best backend lost. */
const LOST_FRACTION = 0.01;
/** Joints have come apart when they are this wide, in metres, and this many times wider than the tightest. */
export const BROKEN_JOINT = { meters: 0.25, times: 4 } as const;

/** What another run of the scene shows to be possible: its findings, or its quality as an earlier report gave it. */
export type Rival = Pick<Findings, 'lost' | 'stack' | 'jointStretch'> & Partial<Pick<Findings, 'turned' | 'culprits'>>;

/**
 * Finds a run's flaws by comparing it with the best of itself and its rivals. Absolute limits would not do, because a
 * scene may topple a tower or drop a body through a ledge on purpose.
 */
export function judge(findings: Findings, rivals: readonly Rival[]): Quality {
  const { steps, lost, jointStretch, dynamicBodies, mustStand } = findings;
  const best = (figure: (each: Rival) => number): number => Math.min(...[findings, ...rivals].map(figure));
  const expectedFallen = mustStand ? 0 : best((each) => (each.stack ? fallenFraction(each) : 1));
  const stack = expectedFallen > COLLAPSED_FRACTION ? null : findings.stack;
  const details = findings.checks
    .filter(({ passed }) => !passed)
    .map(({ name, message }): Flaw => {
      const text = `it failed the check "${name}"${message ? ` (${message})` : ''}`;
      return { kind: 'check', text, check: name, step: steps, culprits: [] };
    });
  const blame = (kind: Exclude<FlawKind, 'check'>, text: string, culprits = findings.culprits[kind]): unknown =>
    details.push({ kind, text, step: culprits[0]?.step ?? steps, culprits });

  if (stack && fallenFraction(findings) > expectedFallen + COLLAPSED_FRACTION) {
    blame('collapse', `its stack collapsed (${count(stack.fallen)} of ${count(stack.bodies)} fell)`);
  }
  if (lost - best((each) => each.lost) > LOST_FRACTION * dynamicBodies) {
    blame('lost', `it lost ${count(lost, 'body', 'bodies')} through the floor`);
  }
  const tightest = best((each) => each.jointStretch ?? 0);
  if (jointStretch && jointStretch > Math.max(BROKEN_JOINT.meters, BROKEN_JOINT.times * tightest)) {
    blame('joints', `its joints came apart by ${length(jointStretch)}`);
  }
  const turner = findings.turned === null && rivals.find(({ turned }) => turned);
  if (turner) blame('rotation', 'its bodies cannot turn, as they do on other backends', turner.culprits?.rotation);

  const checks = Object.fromEntries(findings.checks.map(({ name, passed }) => [name, passed]));
  return { lost, stack, jointStretch, checks, flaws: details.map(({ text }) => text), details };
}

/** Whether a run lost, dropped or tore enough to be flawed, if some other run did none of that. */
export function isSuspect(findings: Findings): boolean {
  const perfect = { lost: 0, jointStretch: 0, stack: { bodies: 1, fallen: 0, sank: 0, drifted: 0 } };
  return judge({ ...findings, checks: [] }, [perfect]).flaws.length > 0;
}

export function fallenFraction({ stack }: Pick<Rival, 'stack'>): number {
  return stack ? stack.fallen / stack.bodies : 0;
}
