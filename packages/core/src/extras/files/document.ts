import { checkKeys, suggest } from '../../base/checks/names.js';
import {
  checkArray,
  checkBoolean,
  checkFraction,
  checkObject,
  checkString,
  describe,
  expected,
  invalid,
  optional,
} from '../../base/checks/values.js';
import { PhysicsError } from '../../base/errors.js';
import { FORMAT, isRecord, type Path, VERSION } from './format.js';
import { offsetOf, parseJson } from './json.js';
import { placeIn, textOf } from './text.js';
import type { SceneFile } from './types.js';

const LISTS = ['bodies', 'joints', 'ignoredPairs', 'oneWayPairs', 'addOns', 'data'] as const;
const KEYS = new Set(['$schema', 'format', 'version', 'settings', 'paused', 'stepFraction', 'shapes', ...LISTS]);
/** The names by which checks call a whole desc. */
const WHOLE = ['desc', 'body', 'joint', 'settings'];
const UNKNOWN_KEY = /^ has an unknown key ("(?:[^"\\]|\\.)*")/;
const QUOTED_CONSTANT = /^(true|false|null|-?\d+(\.\d+)?(e[-+]?\d+)?)$/i;

type Item<K extends (typeof LISTS)[number]> = NonNullable<SceneFile[K]>[number];

/** A scene file whose outermost level is checked. It turns a complaint about any part into one about the file. */
export class SceneDocument {
  readonly file: SceneFile;
  /** The lists of three numbers that are typed like two, one with a decimal comma. */
  readonly decimalCommas: ReadonlySet<unknown> | undefined;
  readonly #text: string | undefined;
  #explained: PhysicsError | undefined;

  constructor(source: unknown) {
    this.#text = textOf(source);
    const parsed = this.#text === undefined ? undefined : parseJson(this.#text);
    this.file = (parsed ? parsed.value : source) as SceneFile;
    this.decimalCommas = parsed?.decimalCommas;
    this.at([], () => checkHeader(this.file));
  }

  /** Runs `work` on each item of one of the file's lists. */
  each<K extends (typeof LISTS)[number], T>(key: K, work: (item: Item<K>, index: number) => T): T[] {
    const items = (this.file[key] ?? []) as readonly Item<K>[];
    return Array.from(items, (item, index) => this.at([key, index], () => work(item, index)));
  }

  /** Runs `work`, whose errors start with a field of the value at `path`, or with `desc` for all of it. */
  at<T>(path: Path, work: () => T): T {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof PhysicsError && ['invalid-argument', 'unsupported', 'capacity'].includes(error.code))) {
        throw error;
      }
      // One named shape is read while reading another that uses it.
      if (error === this.#explained) throw error;
      const code = error.code === 'invalid-argument' ? 'invalid-file' : error.code;
      this.#explained = new PhysicsError(code, this.#explain(path, error.message));
      throw this.#explained;
    }
  }

  #explain(base: Path, message: string): string {
    const [field] = message.split(' ', 1);
    if (field === 'maxBodies' && base[0] === 'bodies') return this.#explain(base, `desc does not fit: ${message}`);
    const problem = message.slice(field.length);
    const steps = (field.match(/[^.[\]]+/g) ?? []).map((step) => (/^\d+$/.test(step) ? Number(step) : step));
    if (WHOLE.includes(steps[0] as string) && (base.length > 0 || steps[0] === 'desc')) steps.shift();
    const { path, value } = follow(this.file, [...base, ...steps]);
    // A type is checked before the keys that depend on it, so one whose own key is misspelt would only seem missing.
    if (value === undefined && path.at(-1) === 'type') {
      const owner = path.slice(0, -1);
      const typo = Object.keys(follow(this.file, owner).value ?? {}).find(
        (key) => key !== 'type' && suggest(key, ['type']).endsWith('?'),
      );
      if (typo) return this.#explain(owner, `desc has an unknown key ${describe(typo)}: did you mean "type"?`);
    }
    const isQuoted = typeof value === 'string' && QUOTED_CONSTANT.test(value);
    const unknownKey = UNKNOWN_KEY.exec(problem)?.[1];
    const culprit = unknownKey ? [...path, JSON.parse(unknownKey)] : path;
    const place = this.#text === undefined ? '' : placeIn(this.#text, offsetOf(this.#text, culprit));
    const advice = isQuoted ? `${problem.replace(/: (use one of|did you mean) .*/, '')}: remove the quotes` : problem;
    return `${spell(path)}${value === undefined ? advice.replace(', not undefined', ', but is missing') : advice}${place}`;
  }
}

function checkHeader(file: SceneFile): void {
  const { format, version } = checkObject(file, 'desc');
  if (format === FORMAT && typeof version === 'number' && version > VERSION) {
    invalid('version', `is ${version}, but this release reads up to version ${VERSION}: update @anyphys/core`);
  }
  // Other JSON is better told that it is no scene than that its first key is unknown.
  if (format === FORMAT || 'bodies' in file) checkKeys(file, 'desc', KEYS);
  if (format !== FORMAT) expected('format', `"${FORMAT}" in a scene file`, format);
  if (version !== 1 && version !== VERSION) expected('version', `1 or ${VERSION}`, version);
  optional(file.$schema, '$schema', checkString, '');
  optional(file.settings, 'settings', checkObject, {});
  optional(file.shapes, 'shapes', checkObject, {});
  optional(file.paused, 'paused', checkBoolean, false);
  optional(file.stepFraction, 'stepFraction', checkFraction, 0);
  for (const key of LISTS) optional(file[key], key, checkArray, []);
  checkArray(file.bodies, 'bodies');
}

/** The value at a path, and the path as the file has it: a check says `.y` where a list has `[1]`. */
function follow(root: unknown, steps: Path): { path: Path; value: unknown } {
  let value = root;
  const path = steps.map((step) => {
    const axis = Array.isArray(value) ? ['x', 'y', 'z', 'w'].indexOf(step as string) : -1;
    const key = axis < 0 ? step : axis;
    value = Array.isArray(value) || isRecord(value) ? (value as Record<string, unknown>)[key] : undefined;
    return key;
  });
  return { path, value };
}

function spell(path: Path): string {
  const steps = path.map((step) => (/^[a-z_$][\w$]{0,39}$/i.test(`${step}`) ? `.${step}` : `[${describe(step)}]`));
  return steps.join('').slice(1) || 'the file';
}
