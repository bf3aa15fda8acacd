import type { Bounds } from '../../base/math/bounds.js';
import { type Vector, ZERO } from '../../base/math/vector.js';
import type { Visitor } from '../../collision/geometry/box-tree.js';
import { Part } from '../../collision/geometry/convex.js';
import type { PartKey } from '../../collision/shapes/cooked.js';
import { type ChunkSolids, SIDE, type TilePiece } from './chunk.js';
import type { Edits, Grid } from './grid.js';

/** In chunks: a search that ends on a chunk's edge must reach across it. */
const EDGE = 1e-6;

/** Some of a tile map's pieces. */
export interface Selection {
  readonly grid: Grid;
  readonly edits: Edits;
  includes(piece: TilePiece): boolean;
}

/** Shows a visitor the pieces of a tile map, through the tree of its chunks and then each chunk's own. */
export class Search implements Visitor<number> {
  reach = Infinity;
  readonly #part = new Part();
  #selection!: Selection;
  #visitor!: Visitor<PartKey>;
  /** Undefined for a cast. */
  #bounds: Bounds | undefined;
  #origin = ZERO;
  #direction = ZERO;
  #halfSize = ZERO;
  /** The chunk whose pieces are being visited. */
  #solids: ChunkSolids | undefined;

  near(selection: Selection, bounds: Bounds, visitor: Visitor<PartKey>): void {
    this.#begin(selection, visitor, bounds);
    const { tree, size, chunksAcross, rows } = selection.grid;
    const { reach } = this;
    const left = Math.max(0, Math.floor((bounds.min.x - reach) / (SIDE * size.x) - EDGE));
    const right = Math.min((bounds.max.x + reach) / (SIDE * size.x) + EDGE, chunksAcross - 1);
    const low = Math.max(0, Math.floor((bounds.min.y - reach) / (SIDE * size.y) - EDGE));
    const high = Math.min((bounds.max.y + reach) / (SIDE * size.y) + EDGE, (rows - 1) / SIDE);
    // Most searches are small, and those are quicker without the tree.
    if (right - left > 2 || high - low > 2) tree.near(bounds, this);
    else
      for (let y = low; y <= high; y++)
        for (let x = left; x <= right && this.reach >= 0; x++) this.visit(y * chunksAcross + x);
  }

  cast(selection: Selection, origin: Vector, direction: Vector, halfSize: Vector, visitor: Visitor<PartKey>): void {
    this.#begin(selection, visitor, undefined);
    this.#origin = origin;
    this.#direction = direction;
    this.#halfSize = halfSize;
    selection.grid.tree.cast(origin, direction, halfSize, this);
  }

  visit(item: number): void {
    if (this.#solids) {
      const piece = this.#solids.pieces[item];
      if (!this.#selection.includes(piece)) return;
      this.#visitor.visit(this.#part.set(piece.id, -1));
      this.reach = this.#visitor.reach;
      return;
    }
    const { grid, edits } = this.#selection;
    this.#solids = grid.chunkAt(edits, item).solids;
    if (this.#bounds) this.#solids.tree.near(this.#bounds, this);
    else this.#solids.tree.cast(this.#origin, this.#direction, this.#halfSize, this);
    this.#solids = undefined;
  }

  #begin(selection: Selection, visitor: Visitor<PartKey>, bounds: Bounds | undefined): void {
    this.reach = visitor.reach;
    this.#selection = selection;
    this.#visitor = visitor;
    this.#bounds = bounds;
    this.#solids = undefined;
  }
}
