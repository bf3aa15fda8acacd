import type { PhysicsScene } from '@anyphys/core';
import { BODY_PARTS, expected, Hash, invalid, prepareParts, SCENE_PARTS, Scene } from '@anyphys/core/internal';

/** A scene's checksum, taken apart. It is plain data, which survives JSON. */
export interface Checksums {
  /** The scene's. Peers whose fingerprints differ cannot stay in step. */
  readonly fingerprint: string;
  /** The scene's `stepCount` at the time. */
  readonly step: number;
  /** Of what belongs to no body. */
  readonly sums: readonly number[];
  /** Oldest first. */
  readonly bodies: readonly { readonly id: number; readonly name?: string; readonly sums: readonly number[] }[];
}

/** What differs. `existence` is a body that only one peer has, and `pending` is a force or a `moveTo` not yet applied. */
export type DesyncPart =
  | 'fingerprint'
  | 'settings'
  | 'gravity'
  | 'layers'
  | 'existence'
  | 'properties'
  | 'colliders'
  | 'joints'
  | 'pairRules'
  | 'pending'
  | 'velocity'
  | 'pose'
  | 'addOns';

/** The first difference between two peers. */
export interface Desync {
  /** What differs. */
  readonly part: DesyncPart;
  /** Null if the part is the scene's. */
  readonly body: { readonly id: number; readonly name: string | undefined } | null;
  /** A sentence for a log. */
  readonly message: string;
}

const SCENE_NAMES = Object.keys(SCENE_PARTS) as (keyof typeof SCENE_PARTS)[];
const BODY_NAMES = Object.keys(BODY_PARTS) as (keyof typeof BODY_PARTS)[];

/** The checksum of each part of each body, for `findDesync`. Take it at the same step on both peers. */
export function listChecksums(scene: PhysicsScene): Checksums {
  const simulation = Scene.simulationOf(scene);
  const hash = new Hash();
  const sumOf = (add: (hash: Hash) => void): number => {
    add(hash.clear());
    return hash.short;
  };
  const bodies = prepareParts(simulation).map((body) => ({
    id: body.id,
    name: body.handle.name,
    sums: BODY_NAMES.map((part) => sumOf((hash) => BODY_PARTS[part](hash, simulation, body))),
  }));
  const sums = SCENE_NAMES.map((part) => sumOf((hash) => SCENE_PARTS[part](hash, simulation)));
  return { fingerprint: scene.fingerprint, step: scene.stepCount, sums, bodies };
}

/** Null if the peers agree. A likely cause, such as a mass, is reported before its effects, and an older body first. */
export function findDesync(mine: Checksums, theirs: Checksums): Desync | null {
  const [here, there] = [fingerprintOf(mine, 'mine'), fingerprintOf(theirs, 'theirs')];
  // Another release may list other parts, so nothing more is read.
  if (here !== there)
    return { part: 'fingerprint', body: null, message: `the fingerprint is "${here}" here, and "${there}" there` };
  checkSums(mine, 'mine');
  checkSums(theirs, 'theirs');
  if (mine.step !== theirs.step)
    invalid('theirs', `is of step ${theirs.step}, and mine of step ${mine.step}: take both at the same step`);
  const report = (part: DesyncPart, body?: Checksums['bodies'][number], problem = `differs in ${part}`): Desync => {
    const subject = body
      ? `body ${body.id}${body.name === undefined ? '' : ` ${JSON.stringify(body.name)}`}`
      : 'the scene';
    return {
      part,
      body: body ? { id: body.id, name: body.name } : null,
      message: `at step ${mine.step}, ${subject} ${problem}`,
    };
  };

  const scenePart = SCENE_NAMES.find((_, k) => mine.sums[k] !== theirs.sums[k]);
  // An add-on's state mostly follows its body's, and the body is the better clue.
  if (scenePart && scenePart !== 'addOns') return report(scenePart);
  if (mine.bodies.length !== theirs.bodies.length) {
    const [more, fewer] = mine.bodies.length > theirs.bodies.length ? [mine, theirs] : [theirs, mine];
    const ids = new Set(fewer.bodies.map(({ id }) => id));
    const extra = more.bodies.find(({ id }) => !ids.has(id));
    return report('existence', extra, `exists only ${more === mine ? 'here' : 'there'}`);
  }
  for (const [k, part] of BODY_NAMES.entries()) {
    const body = mine.bodies.find(({ sums }, i) => sums[k] !== theirs.bodies[i].sums[k]);
    if (body) return report(part, body);
  }
  return scenePart ? report(scenePart) : null;
}

function fingerprintOf(list: Checksums, field: string): string {
  return typeof list?.fingerprint === 'string' ? list.fingerprint : expected(field, 'what listChecksums gave', list);
}

function checkSums(list: Checksums, field: string): void {
  const has = (owner: { sums: readonly number[] }, names: readonly string[]): boolean =>
    owner?.sums?.length === names.length;
  const isWhole =
    has(list, SCENE_NAMES) && Array.isArray(list.bodies) && list.bodies.every((body) => has(body, BODY_NAMES));
  if (!isWhole) expected(field, 'what listChecksums gave, whole', list);
}
