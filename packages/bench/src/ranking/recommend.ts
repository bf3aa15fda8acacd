import type { BackendInfo } from '../backend-info.js';
import { median } from '../measure/statistics.js';
import type { Measured, Result } from '../measure/types.js';
import { list } from '../report/format.js';
import { NEGLIGIBLE_MS, type Preference } from './criteria.js';
import { type Candidate, type Elimination, type Ranking, rank } from './rank.js';

/** The backend to use, and why. */
export interface Recommendation {
  /** Null if nothing ran. */
  backend: string | null;
  /** Whole sentences, the most important first. */
  reasons: string[];
  /** What they were ranked by. */
  prefer: Preference;
  /** Others that are within the noise of `backend` on what was preferred. */
  tiedWith: string[];
  /** The best on each scene by itself. Several winners are a tie. */
  scenes: { scene: string; winners: string[] }[];
}

/** What `recommend` takes beside the results. */
export interface RecommendOptions {
  /** Default 'speed'. */
  prefer?: Preference;
  /** Lets the reasons say which features the recommended backend lacks. */
  backends?: readonly BackendInfo[];
}

/** Repeats that usually differ by more than this fraction point to a busy machine. */
const BUSY_SPREAD = 0.25;

/** Picks among the backends that ran every scene, or else the most scenes. One with a flaw loses to any without. */
export function recommend(results: readonly Result[], options: RecommendOptions = {}): Recommendation {
  const { prefer = 'speed', backends = [] } = options;
  const measured = results.filter((result) => result.status === 'ok');
  const scenes = [...new Set(results.map(({ scene }) => scene))].map((scene) => {
    const candidates = candidatesIn(measured.filter((result) => result.scene === scene));
    return { scene, winners: candidates.length > 0 ? namesOf(rank(candidates, prefer).winners) : [] };
  });
  const [widest] = candidatesIn(measured).sort((a, b) => b.results.length - a.results.length);
  if (!widest) return { backend: null, reasons: ['No backend ran any scene.'], prefer, tiedWith: [], scenes };

  const covered = widest.results.map(({ scene }) => scene);
  const candidates = candidatesIn(measured.filter(({ scene }) => covered.includes(scene))).filter(
    (each) => each.results.length === covered.length,
  );
  const ranking = rank(candidates, prefer);
  const backend = ranking.pick.name;
  const missed = scenes.map(({ scene }) => scene).filter((scene) => !covered.includes(scene));
  const reasons = [
    ...(missed.length > 0 ? [`No backend ran every scene, so this leaves out ${list(missed)}.`] : []),
    ...whyItWon(ranking, covered.length),
    ...flawsOf(ranking.pick).map(
      (flaw) => `${candidates.length > 1 ? 'No rival was sound either, but take' : 'Take'} care: ${flaw}.`,
    ),
    ...ranking.flawed.map((each) => `${each.name} is ruled out: ${flawsOf(each).join('; ')}.`),
    ...whyOthersDidNotRun(results, covered),
    ...(scenes.length > 1 ? scenes.flatMap(whoWon) : []),
    ...whatItLacks(backend, backends),
    ...noiseWarning(measured),
  ];
  const tiedWith = namesOf(ranking.winners).filter((name) => name !== backend);
  return { backend, reasons, prefer, tiedWith, scenes };
}

function candidatesIn(results: readonly Measured[]): Candidate[] {
  const names = [...new Set(results.map(({ backend }) => backend))];
  return names.map((name) => ({ name, results: results.filter(({ backend }) => backend === name) }));
}

function namesOf(candidates: readonly Candidate[]): string[] {
  return candidates.map(({ name }) => name);
}

function flawsOf({ results }: Candidate): string[] {
  return results.flatMap(({ scene, quality: { flaws } }) => (flaws.length > 0 ? `on ${scene} ${list(flaws)}` : []));
}

function whyItWon({ pick, winners, eliminations, tieBreaks, flawed }: Ranking, sceneCount: number): string[] {
  const all = ['the scene', 'both scenes'][sceneCount - 1] ?? `all ${sceneCount} scenes`;
  if (eliminations[0].kept.length + eliminations[0].dropped.length === 1) {
    return [`${pick.name} is the only backend that ran ${all}${flawed.length > 0 ? ' this well' : ''}.`];
  }
  const over = sceneCount > 1 ? ` over ${all}` : '';
  const figures = ({ criterion }: Elimination, candidates: readonly Candidate[]): string =>
    list(candidates.map(({ name, results }) => `${criterion.show(results)} for ${name}`));
  const lead = (step: Elimination): string => {
    const shared = step.kept.length > 1;
    const { best, show } = step.criterion;
    return `${shared ? 'shares' : 'has'} ${best}${over}: ${show(pick.results)}, against ${figures(step, step.dropped)}`;
  };
  const isDecisive = ({ dropped }: Elimination): boolean => dropped.length > 0;
  if (winners.length === 1) return eliminations.filter(isDecisive).map((step) => `${pick.name} ${lead(step)}.`);

  const last = eliminations[eliminations.length - 1];
  const behind = isDecisive(last) ? `, ahead of ${figures(last, last.dropped)}` : '';
  const settled = tieBreaks.filter(isDecisive).map((step) => `Of those, ${pick.name} ${lead(step)}.`);
  return [
    `${list(namesOf(winners))} tie on ${last.criterion.name}${over}: ${figures(last, winners)}${behind}.`,
    ...(settled.length > 0 ? settled : ['Nothing else that was measured separates them.']),
  ];
}

function whyOthersDidNotRun(results: readonly Result[], covered: readonly string[]): string[] {
  const absent = results.filter((result) => result.status !== 'ok').filter(({ scene }) => covered.includes(scene));
  return absent
    .filter((result) => result === absent.find(({ backend }) => backend === result.backend))
    .map(({ backend, scene, status, message }) => {
      const cause = (message.startsWith(`${backend} `) ? `it${message.slice(backend.length)}` : message).replace(
        /\.$/,
        '',
      );
      return `${backend} ${status === 'failed' ? 'failed on' : 'cannot run'} ${scene}: ${cause}.`;
    });
}

function whoWon({ scene, winners }: Recommendation['scenes'][number]): string[] {
  return winners.length > 0 ? [`On ${scene} alone, ${list(winners)} ${winners.length > 1 ? 'tie' : 'wins'}.`] : [];
}

function whatItLacks(name: string, backends: readonly BackendInfo[]): string[] {
  const own = backends.find((backend) => backend.name === name)?.capabilities.features;
  const offered = new Set(backends.flatMap(({ capabilities }) => capabilities.features));
  const missing = own ? [...offered].filter((feature) => !own.includes(feature)) : [];
  return missing.length > 0 ? [`${name} lacks ${list(missing)}, which another backend here has.`] : [];
}

function noiseWarning(results: readonly Measured[]): string[] {
  const spreads = results.map(({ repeats }) => {
    const times = repeats.map((run) => Math.max(run.median, NEGLIGIBLE_MS));
    return Math.max(...times) / Math.min(...times) - 1;
  });
  const usual = median(spreads);
  const advice = 'Close other programs, or use more repeats.';
  return usual > BUSY_SPREAD
    ? [`The timing was noisy: repeats differ by about ${Math.round(100 * usual)}%. ${advice}`]
    : [];
}
