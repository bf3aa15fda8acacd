import { checkChoice, checkKeys } from '../base/checks/names.js';
import { checkArray, checkBoolean, checkInteger, checkString, describe, expected } from '../base/checks/values.js';
import { PhysicsError } from '../base/errors.js';
import type { Stateful } from '../base/state/state-registry.js';
import type { LayerSet, LayersDesc } from './public/layers.js';

/** The scene's view of its layers. */
export interface LayerTable extends Stateful {
  /** For each layer, the mask of those it collides with. */
  readonly state: { readonly rows: Int32Array };
  readonly objects: { readonly names: string[] };
  /** Throws if the table may no longer be changed. */
  beforeChange?(): void;
  /** Gets the mask of the two layers whose rule changed. */
  afterChange?(layers: number): void;
}

const KEYS = new Set(['names', 'ignore']);

export let tableOf: (manager: PhysicsLayerManager) => LayerTable;

/** Names up to 32 layers, and says which pairs collide. The first is 'default', and all pairs start colliding. */
export class PhysicsLayerManager {
  readonly #table: LayerTable = { state: { rows: new Int32Array(32).fill(-1) }, objects: { names: ['default'] } };

  static {
    tableOf = (manager) => manager.#table;
  }

  constructor(desc: LayersDesc = {}) {
    const { names = [], ignore = [] } = checkKeys(desc, 'layers', KEYS);
    for (const [i, name] of checkArray(names, 'layers.names').entries()) this.#add(name, `layers.names[${i}]`);
    for (const [i, pair] of checkArray(ignore, 'layers.ignore').entries()) {
      const field = `layers.ignore[${i}]`;
      if (checkArray(pair, field).length !== 2) expected(field, 'two layer names', pair);
      this.#set(this.#indexOf(pair[0], field), this.#indexOf(pair[1], field), false);
    }
  }

  /** In bit order. */
  get names(): readonly string[] {
    return [...this.#table.objects.names];
  }

  /** Names the next free layer, unless the name exists already, and returns its bit. */
  add(name: string): number {
    this.#table.beforeChange?.();
    return this.#add(name, 'name');
  }

  /** As an unsigned 32-bit number. */
  mask(layers: LayerSet): number {
    return readLayers(this.#table, layers, 'layers') >>> 0;
  }

  /** Sets the rule between two layers, both ways. It holds from the next step, also for bodies that touch. */
  setCollides(a: string, b: string, collides: boolean): void {
    this.#table.beforeChange?.();
    if (this.collides(a, b) === checkBoolean(collides, 'collides')) return;
    this.#set(this.#indexOf(a, 'a'), this.#indexOf(b, 'b'), collides);
    this.#table.afterChange?.(this.mask([a, b]));
  }

  /** The rule between two layers alone. `scene.collides` takes in the other filters too. */
  collides(a: string, b: string): boolean {
    return (this.#table.state.rows[this.#indexOf(a, 'a')] & (1 << this.#indexOf(b, 'b'))) !== 0;
  }

  /** The names and the rules, as the `layers` setting takes them. */
  toJSON(): LayersDesc {
    const { names } = this;
    const ignore = names.flatMap((a, i) =>
      names.slice(i).flatMap((b) => (this.collides(a, b) ? [] : [[a, b] as const])),
    );
    return { names, ignore };
  }

  #add(name: string, field: string): number {
    const { names } = this.#table.objects;
    if (checkString(name, field) === '') expected(field, 'a name', name);
    if (!names.includes(name)) {
      if (names.length === 32) {
        throw new PhysicsError('capacity', `${field} ${describe(name)} would be layer 33 of 32: reuse a layer`);
      }
      names.push(name);
    }
    return (1 << names.indexOf(name)) >>> 0;
  }

  #set(a: number, b: number, collides: boolean): void {
    const { rows } = this.#table.state;
    rows[a] = collides ? rows[a] | (1 << b) : rows[a] & ~(1 << b);
    rows[b] = collides ? rows[b] | (1 << a) : rows[b] & ~(1 << a);
  }

  #indexOf(name: string, field: string): number {
    return layerIndex(this.#table, name, field);
  }
}

function layerIndex({ objects: { names } }: LayerTable, name: unknown, field: string): number {
  return names.indexOf(checkChoice(name, field, names));
}

/** Reads a `LayerSet` as a signed mask, which stays a small integer where an unsigned one would be boxed. */
export function readLayers(table: LayerTable, layers: unknown, field: string): number {
  if (typeof layers === 'number') return checkInteger(layers, field, -0x8000_0000, 0xffff_ffff) | 0;
  if (!Array.isArray(layers)) return 1 << layerIndex(table, layers, field);
  let mask = 0;
  for (const name of layers) mask |= 1 << layerIndex(table, name, field);
  return mask;
}
