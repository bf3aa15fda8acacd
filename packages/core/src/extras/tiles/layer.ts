import type { Bounds } from '../../base/math/bounds.js';
import type { Vector } from '../../base/math/vector.js';
import type { Visitor } from '../../collision/geometry/box-tree.js';
import { FIRST_PART, Part } from '../../collision/geometry/convex.js';
import { listPieces } from '../../collision/geometry/part-tree.js';
import type { CookedShape, PartKey, Piece, TileSearch } from '../../collision/shapes/cooked.js';
import { NONE } from '../../model/props.js';
import { PIECES, type TilePiece } from './chunk.js';
import type { Edits, Grid } from './grid.js';
import { Search, type Selection } from './search.js';

/** In cells: a point this near an edge is on it. */
const ON_EDGE = 1e-9;

const search = new Search();
const part = new Part();
const flattened = new WeakMap<CookedShape, CookedShape>();

/** A tile map as geometry sees it: whole, or without some of its one-way pieces, which are called ledges. */
export class Layer implements TileSearch, Selection {
  /** More than any other shape has, so that a search between two takes this one's tree. */
  readonly count = Infinity;
  readonly grid: Grid;
  readonly edits: Edits;
  /** Two numbers for each ledge that it includes: a map's id, and a piece. Undefined for all. */
  #ledges: readonly number[] | undefined;
  #mapId = -1;
  /** Whether the collider is one-way, which makes every piece a ledge. */
  #allLedges = false;
  /** If not 0, the one piece that it has. */
  #only = 0;

  constructor(grid: Grid, edits: Edits) {
    this.grid = grid;
    this.edits = edits;
  }

  /** Narrows it to the solid pieces, and the ledges that are listed for this map. */
  select(allLedges: boolean, ledges: readonly number[] = NONE, mapId = -1): this {
    this.#allLedges = allLedges;
    this.#ledges = ledges;
    this.#mapId = mapId;
    this.#only = 0;
    return this;
  }

  selectOnly(piece: number): this {
    this.#only = piece;
    return this;
  }

  includes({ id, oneWay }: TilePiece): boolean {
    return !this.#ledges || !(oneWay || this.#allLedges) || isListed(this.#ledges, this.#mapId, id);
  }

  pieceAt(piece: number): Piece {
    return piece === 0 ? this.grid.template.pieces[0] : (this.find(piece) as TilePiece);
  }

  flatten(map: CookedShape): CookedShape {
    const flat = flattened.get(map) ?? { ...this.grid.template, pieces: listPieces(map), tiles: undefined };
    // What a narrowed layer includes changes from one use to the next.
    if (!this.#ledges && !this.#only) flattened.set(map, flat);
    return flat;
  }

  /** Undefined if an edit has removed it. */
  find(piece: number): TilePiece | undefined {
    return this.grid.chunkAt(this.edits, Math.floor(piece / PIECES)).solids.byId.get(piece);
  }

  cellAt(piece: number, { x, y }: Vector): number {
    const { grid } = this;
    const covered = piece === 0 ? undefined : this.find(piece);
    const { columns, rows } = covered ?? grid;
    const column = clampCell(x / grid.size.x, covered?.column ?? 0, columns);
    return clampCell(y / grid.size.y, covered?.row ?? 0, rows) * grid.columns + column;
  }

  near(bounds: Bounds, visitor: Visitor<PartKey>): void {
    if (this.#only) visitor.visit(part.set(this.#only, -1));
    else search.near(this, bounds, visitor);
  }

  cast(origin: Vector, direction: Vector, halfSize: Vector, visitor: Visitor<PartKey>): void {
    if (this.#only) visitor.visit(part.set(this.#only, -1));
    // A ray that starts where two pieces meet is inside neither, but it is inside the box around them all.
    else if (halfSize.isZero() && !this.#allLedges && this.#isBuried(origin)) visitor.visit(FIRST_PART);
    else this.castAll(origin, direction, halfSize, visitor);
  }

  /** As `cast`, but it shows only real pieces. */
  protected castAll(origin: Vector, direction: Vector, halfSize: Vector, visitor: Visitor<PartKey>): void {
    search.cast(this, origin, direction, halfSize, visitor);
  }

  #isBuried({ x, y }: Vector): boolean {
    const { grid } = this;
    for (let corner = 0; corner < 4; corner++) {
      const column = Math.floor(x / grid.size.x + (corner & 1 ? ON_EDGE : -ON_EDGE));
      const row = Math.floor(y / grid.size.y + (corner & 2 ? ON_EDGE : -ON_EDGE));
      const kind = grid.kindOf(grid.valueAt(this.edits, column, row));
      if (!(kind?.joinsAcross && kind.joinsUp)) return false;
    }
    return true;
  }
}

/** The map's template, with a layer as its tiles. */
export function shapeOfLayer(layer: Layer): CookedShape {
  const { source, checked, dimensions, types, pieces, hollow, radius, mass } = layer.grid.template;
  return { source, checked, dimensions, types, pieces, tiles: layer, hollow, radius, mass };
}

export function isListed(ledges: readonly number[], mapId: number, piece: number): boolean {
  for (let at = 0; at < ledges.length; at += 2) if (ledges[at] === mapId && ledges[at + 1] === piece) return true;
  return false;
}

function clampCell(place: number, first: number, count: number): number {
  return Math.min(Math.max(Math.floor(place), first), first + count - 1);
}
