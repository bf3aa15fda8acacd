import { Hash } from '../../base/hash.js';
import { Bounds } from '../../base/math/bounds.js';
import { IDENTITY, Transform } from '../../base/math/transform.js';
import { Vector } from '../../base/math/vector.js';
import { Convex, Part } from '../../collision/geometry/convex.js';
import type { CookedShape, Form, Piece } from '../../collision/shapes/cooked.js';
import type { Section } from '../../services/engine/parts.js';
import { MAX_POINTS } from './check.js';
import { FixedTree } from './fixed-tree.js';
import type { Kind } from './kinds.js';

/** Cells along each side of a chunk. */
export const SIDE = 16;
/** How many numbers for pieces a chunk has. */
export const PIECES = SIDE * SIDE * MAX_POINTS;

/** A convex piece of a tile map, in the map's frame. */
export interface TilePiece extends Piece {
  /** It follows from the piece's first cell, so it outlasts changes elsewhere. Never 0. */
  readonly id: number;
  readonly oneWay: Vector | undefined;
  /** The cells that it covers. */
  readonly column: number;
  readonly row: number;
  readonly columns: number;
  readonly rows: number;
}

/** What chunks need to know of their map. */
export interface Layout {
  readonly size: { readonly x: number; readonly y: number };
  readonly chunksAcross: number;
  /** A shape with the map's other properties. */
  readonly template: CookedShape;
  kindOf(value: number): Kind | undefined;
}

const convex = new Convex();
const part = new Part();
const bounds = new Bounds();

/** The solids in a square of cells. Equal rectangles are joined, so that few seams are left for the core to hide. */
export class ChunkSolids implements Section {
  readonly id: number;
  readonly key: number;
  readonly pieces: TilePiece[] = [];
  readonly shape: CookedShape;
  readonly tree: FixedTree;
  readonly byId = new Map<number, TilePiece>();

  constructor(layout: Layout, id: number, cells: Uint32Array) {
    const { pieces } = this;
    const kinds = Array.from(cells, layout.kindOf);
    this.id = id;
    for (const [cell, kind] of kinds.entries()) if (kind) this.#take(layout, kinds, cell, kind);
    this.key = new Hash().addData(pieces).long;
    const { source, checked, dimensions, types, radius, mass } = layout.template;
    const plain = pieces.map(({ form, pose, child }) => ({ form, pose, child }));
    this.shape = { source, checked, dimensions, types, pieces: plain, tiles: undefined, hollow: false, radius, mass };
    this.tree = new FixedTree(pieces.length, (piece) =>
      convex.place(this.shape, part.set(piece, -1), IDENTITY).bounds(bounds),
    );
  }

  /** Adds the pieces that start at a cell, and clears the cells that they cover. */
  #take({ size, chunksAcross }: Layout, kinds: (Kind | undefined)[], cell: number, kind: Kind): void {
    const left = cell % SIDE;
    let columns = 1;
    let rows = 1;
    const rowAt = (start: number): (Kind | undefined)[] => kinds.slice(start, start + columns);
    while (kind.joinsAcross && left + columns < SIDE && kinds[cell + columns] === kind) columns++;
    while (kind.joinsUp && kinds[cell + rows * SIDE] && rowAt(cell + rows * SIDE).every((other) => other === kind))
      rows++;
    for (let k = 0; k < rows; k++) kinds.fill(undefined, cell + k * SIDE, cell + k * SIDE + columns);
    const column = (this.id % chunksAcross) * SIDE + left;
    const row = Math.floor(this.id / chunksAcross) * SIDE + Math.floor(cell / SIDE);
    const pose = new Transform();
    let forms: readonly Form[] = kind.hulls;
    pose.position.set(column * size.x, row * size.y, 0);
    if (kind.box) {
      const more = new Vector((columns - 1) * size.x, (rows - 1) * size.y).scale(0.5);
      pose.position.add(kind.box.center).add(more);
      forms = [{ type: 'box', halfSize: more.addScaled(kind.box.size, 0.5) }];
    }
    for (const [k, form] of forms.entries()) {
      const id = this.id * PIECES + cell * MAX_POINTS + k + 1;
      const piece = { form, pose, child: -1, id, oneWay: kind.oneWay, column, row, columns, rows };
      this.pieces.push(piece);
      this.byId.set(id, piece);
    }
  }
}

/** A square of cells, which never changes. */
export class Chunk {
  /** Row after row, with 0 beyond the map's edges. */
  readonly cells: Uint32Array;
  readonly #layout: Layout;
  readonly #id: number;
  #solids: ChunkSolids | undefined;

  constructor(layout: Layout, id: number, cells: Uint32Array, solids?: ChunkSolids) {
    this.cells = cells;
    this.#layout = layout;
    this.#id = id;
    this.#solids = solids;
  }

  get solids(): ChunkSolids {
    this.#solids ??= new ChunkSolids(this.#layout, this.#id, this.cells);
    return this.#solids;
  }

  with(cell: number, value: number): Chunk {
    const { kindOf } = this.#layout;
    const isSame = kindOf(value) === kindOf(this.cells[cell]);
    return new Chunk(this.#layout, this.#id, this.cells.with(cell, value), isSame ? this.#solids : undefined);
  }
}
