import { Bounds } from '../../base/math/bounds.js';
import { Transform } from '../../base/math/transform.js';
import { Vector } from '../../base/math/vector.js';
import type { TilesShape } from '../../collision/shapes/check.js';
import { cookShape } from '../../collision/shapes/cook.js';
import type { CookedShape } from '../../collision/shapes/cooked.js';
import { Chunk, type Layout, SIDE } from './chunk.js';
import { FixedTree } from './fixed-tree.js';
import { type Kind, kindsOf } from './kinds.js';

/** Edited chunks are kept in pages of this many, so that an edit copies only one page and the list of pages. */
const PAGE = 256;

/** The chunks that differ from a map's first cells. An edit makes a new list, so a snapshot need only keep the old. */
export type Edits = readonly (readonly (Chunk | undefined)[] | undefined)[];

/** A tile map's first cells, and all that its edits leave alone. Chunks are made when first needed. */
export class Grid implements Layout {
  readonly shape: TilesShape;
  readonly size: TilesShape['size'];
  readonly columns: number;
  readonly rows: number;
  readonly chunksAcross: number;
  readonly template: CookedShape;
  readonly kindOf: (value: number) => Kind | undefined;
  readonly hasOneWay: boolean;
  /** A box of one cell's size. */
  readonly cell: CookedShape;
  /** Of the chunks' numbers. */
  readonly tree: FixedTree;
  readonly #chunks = new Map<number, Chunk>();

  constructor(source: CookedShape['source'], shape: TilesShape) {
    const { size, columns, cells, tiles = {} } = shape;
    const rows = cells.length / columns;
    const across = Math.ceil(columns / SIDE);
    const bounds = new Bounds();
    const pose = new Transform();
    const halfSize = pose.position.set((columns * size.x) / 2, (rows * size.y) / 2, 0).clone();
    this.shape = shape;
    this.size = size;
    this.columns = columns;
    this.rows = rows;
    this.chunksAcross = across;
    this.cell = cookShape({ type: 'box', size }, 2, 'size');
    this.kindOf = kindsOf(shape);
    this.hasOneWay = Object.values(tiles).some(({ oneWay }) => oneWay);
    this.tree = new FixedTree(across * Math.ceil(rows / SIDE), (id) => {
      bounds.min.set((id % across) * SIDE * size.x, Math.floor(id / across) * SIDE * size.y, 0);
      bounds.max.set(SIDE * size.x, SIDE * size.y, 0).add(bounds.min);
      return bounds;
    });
    const hasSlopes = (cells as readonly number[]).some((value) => this.kindOf(value)?.hulls.length);
    this.template = {
      source,
      checked: shape,
      dimensions: 2,
      types: hasSlopes ? ['tiles', 'convexMesh'] : ['tiles'],
      pieces: [{ form: { type: 'box', halfSize }, pose, child: -1 }],
      tiles: undefined,
      hollow: true,
      radius: 2 * halfSize.length(),
      mass: { volume: 0, center: new Vector(), tensor: [0, 0, 0, 0, 0, 0] },
    };
  }

  chunkAt(edits: Edits, id: number): Chunk {
    return editedChunk(edits, id) ?? this.#chunks.get(id) ?? this.#makeChunk(id);
  }

  /** 0 outside the map. */
  valueAt(edits: Edits, column: number, row: number): number {
    if (!(column >= 0 && column < this.columns && row >= 0 && row < this.rows)) return 0;
    const chunk = editedChunk(edits, this.#chunkOf(column, row));
    return chunk ? chunk.cells[placeOf(column, row)] : this.shape.cells[row * this.columns + column];
  }

  edit(edits: Edits, column: number, row: number, value: number): Edits {
    const id = this.#chunkOf(column, row);
    const pages = edits.slice();
    const page = pages[Math.floor(id / PAGE)]?.slice() ?? new Array(PAGE);
    page[id % PAGE] = this.chunkAt(edits, id).with(placeOf(column, row), value);
    pages[Math.floor(id / PAGE)] = page;
    return pages;
  }

  #chunkOf(column: number, row: number): number {
    return Math.floor(row / SIDE) * this.chunksAcross + Math.floor(column / SIDE);
  }

  #makeChunk(id: number): Chunk {
    const column = (id % this.chunksAcross) * SIDE;
    const row = Math.floor(id / this.chunksAcross) * SIDE;
    const none: Edits = [];
    const cells = new Uint32Array(SIDE * SIDE).map((_, at) =>
      this.valueAt(none, column + (at % SIDE), row + Math.floor(at / SIDE)),
    );
    const chunk = new Chunk(this, id, cells);
    this.#chunks.set(id, chunk);
    return chunk;
  }
}

function editedChunk(edits: Edits, id: number): Chunk | undefined {
  return edits[Math.floor(id / PAGE)]?.[id % PAGE];
}

function placeOf(column: number, row: number): number {
  return (row % SIDE) * SIDE + (column % SIDE);
}
