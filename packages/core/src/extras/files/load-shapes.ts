import { checkKeys } from '../../base/checks/names.js';
import { describe, invalid } from '../../base/checks/values.js';
import { checkShape } from '../../collision/shapes/check.js';
import { cookShape } from '../../collision/shapes/cook.js';
import { checkLimit, MAX_COMPOUND_DEPTH } from '../../collision/shapes/limits.js';
import { readScale, scaleShape } from '../../collision/shapes/scale.js';
import type { PhysicsShape } from '../../collision/shapes/types.js';
import { supportTiles } from '../tiles/tiles.js';
import type { SceneDocument } from './document.js';
import { isRecord } from './format.js';
import { refuseName } from './handles.js';
import { type ListCheck, revive } from './revive.js';
import { ShapeBudget } from './shape-budget.js';

const SCALED_KEYS = new Set(['type', 'shape', 'scale']);
/** Each level of a compound may take a name, the compound and a scale. */
const MAX_DEPTH = 3 * (MAX_COMPOUND_DEPTH + 1);

/** Turns a file's shapes into the API's. They are copied, so a parsed file can be edited and loaded again. */
export class ShapeReader {
  readonly #document: SceneDocument;
  readonly #dimensions: 2 | 3;
  readonly #checkList: ListCheck;
  readonly #json: ReadonlyMap<string, unknown>;
  /** Null while a shape is being read. */
  readonly #named = new Map<string, PhysicsShape | null>();
  readonly #budget = new ShapeBudget();

  constructor(document: SceneDocument, dimensions: 2 | 3, checkList: ListCheck) {
    supportTiles();
    this.#document = document;
    this.#dimensions = dimensions;
    this.#checkList = checkList;
    this.#json = new Map(Object.entries(document.file.shapes ?? {}));
    for (const name of this.#json.keys()) this.#readNamed(name, 'shapes', 0);
  }

  /** The `shape` of a body or a collider, which `revive` has already copied. */
  read(json: unknown, field: string): PhysicsShape {
    const shape = this.#read(json, field, 0);
    return typeof json === 'string' ? cookShape(shape, this.#dimensions, field).source : shape;
  }

  #read(json: unknown, field: string, depth: number): PhysicsShape {
    return typeof json === 'string' ? this.#readNamed(json, field, depth + 1) : this.#readLiteral(json, field, depth);
  }

  #readNamed(name: string, field: string, depth: number): PhysicsShape {
    let shape = this.#named.get(name);
    if (shape) return shape;
    if (shape === null) invalid(field, `is ${describe(name)}, which contains this shape: a shape cannot hold itself`);
    if (!this.#json.has(name)) refuseName(field, name, [...this.#json.keys()], 'shapes');
    this.#named.set(name, null);
    shape = this.#document.at(['shapes', name], () =>
      this.#readLiteral(revive(this.#json.get(name), this.#checkList), 'desc', depth),
    );
    this.#named.set(name, shape);
    return shape;
  }

  #readLiteral(json: unknown, field: string, depth: number): PhysicsShape {
    checkLimit(depth, MAX_DEPTH, field.split('[')[0], 'levels of nesting');
    if (isRecord(json) && json.type === 'scaled') {
      const scale = readScale(checkKeys(json, field, SCALED_KEYS).scale, `${field}.scale`);
      const original = this.#read(json.shape, `${field}.shape`, depth + 1);
      this.#budget.addScaled(original, field);
      return checkShape(scaleShape(original, scale), field);
    }
    if (!(isRecord(json) && json.type === 'compound' && Array.isArray(json.children))) return checkShape(json, field);
    const children = Array.from(json.children, (child, index) => {
      if (!isRecord(child)) return child;
      const shape = this.#read(child.shape, `${field}.children[${index}].shape`, depth + 1);
      if (typeof child.shape === 'string') this.#budget.addChild(shape, field);
      return { ...child, shape };
    });
    return checkShape({ ...json, children }, field);
  }
}
