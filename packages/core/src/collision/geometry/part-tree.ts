import { Bounds } from '../../base/math/bounds.js';
import { IDENTITY } from '../../base/math/transform.js';
import { Vector, ZERO } from '../../base/math/vector.js';
import type { CookedShape, Piece, SurfaceForm, TileSearch } from '../shapes/cooked.js';
import { BoxTree, LEFT, MAX, NODE, RIGHT, type Visitor } from './box-tree.js';
import { Convex, Part } from './convex.js';

/** Below this depth, parts are halved by number, so that no spacing can make the tree deep. */
const MAX_SPATIAL_DEPTH = 48;

const convex = new Convex();
const bounds = new Bounds();
const point = new Vector();
/** The search in progress, to repeat in a block. No visitor starts another. */
const search = { origin: point, direction: point, halfSize: ZERO, bounds: undefined as Bounds | undefined };
const trees = new WeakMap<CookedShape, PartTree>();

/** A heightfield is split into squares of this many cells a side, each of which gets its own tree when first searched. */
const BLOCK = 32;

/** The fixed tree of a shape's convex parts, in the shape's frame. */
class PartTree extends BoxTree<Part> {
  /** How many parts the whole shape has. */
  readonly count: number = 0;
  readonly #shape: CookedShape;
  readonly #part = new Part();
  /** By leaf. */
  readonly #blocks = new Map<number, PartTree>();
  #used = 0;

  /** Holds the whole shape, or one block of it. The `at` of a block is -2 less the index of its first vertex. */
  constructor(shape: CookedShape, block?: Part) {
    super();
    const { pieces, dimensions } = shape;
    /** A piece and an `at` for each leaf. */
    const parts: number[] = [];
    if (block) {
      const { columns } = (pieces[block.piece].form as Required<SurfaceForm>).grid;
      forEachVertex(shape, block, 0, (vertex) => {
        const at = 6 * (vertex - Math.floor(vertex / columns));
        parts.push(block.piece, at, block.piece, at + 3);
      });
    }
    for (const [piece, { form }] of block ? [] : pieces.entries()) {
      const { indices, grid } = form as SurfaceForm;
      const count = form.type === 'surface' ? indices.length / dimensions : 1;
      this.count += count;
      if (grid && count > 2 * BLOCK * BLOCK) {
        for (let row = 0; row < grid.rows - 1; row += BLOCK) {
          for (let column = 0; column < grid.columns - 1; column += BLOCK)
            parts.push(piece, -2 - row * grid.columns - column);
        }
      } else {
        for (let index = 0; index < count; index++)
          parts.push(piece, form.type === 'surface' ? index * dimensions : -1);
      }
    }
    this.#shape = shape;
    this.reserve(parts.length - 1);
    const leaves = new Int32Array(parts.length / 2).map((_, index) => {
      const leaf = NODE * this.#used++;
      this.links[leaf + LEFT] = ~parts[2 * index];
      this.links[leaf + RIGHT] = parts[2 * index + 1];
      this.setBox(leaf, boundsOf(shape, this.itemAt(leaf)));
      return leaf;
    });
    this.root = this.#build(leaves, 0, leaves.length, 0);
  }

  override cast(origin: Vector, direction: Vector, halfSize: Readonly<Vector>, visitor: Visitor<Part>): void {
    search.origin = origin;
    search.direction = direction;
    search.halfSize = halfSize;
    search.bounds = undefined;
    super.cast(origin, direction, halfSize, visitor);
  }

  override near(box: Bounds, visitor: Visitor<Part>): void {
    search.bounds = box;
    super.near(box, visitor);
  }

  protected override showLeaf(leaf: number, visitor: Visitor<Part>): void {
    const part = this.itemAt(leaf);
    if (part.at >= -1) {
      visitor.visit(part);
      return;
    }
    const block = this.#blocks.get(leaf) ?? new PartTree(this.#shape, part);
    this.#blocks.set(leaf, block);
    if (search.bounds) block.near(search.bounds, visitor);
    else block.cast(search.origin, search.direction, search.halfSize, visitor);
  }

  protected itemAt(leaf: number): Part {
    return this.#part.set(~this.links[leaf + LEFT], this.links[leaf + RIGHT]);
  }

  #build(leaves: Int32Array, start: number, end: number, depth: number): number {
    if (end - start === 1) return leaves[start];
    const node = NODE * this.#used++;
    let split = depth < MAX_SPATIAL_DEPTH && end - start > 2 ? this.#partition(leaves, start, end) : start;
    if (split === start || split === end) split = (start + end) >> 1;
    this.join(node, this.#build(leaves, start, split, depth + 1), this.#build(leaves, split, end, depth + 1));
    return node;
  }

  /** Splits leaves at the middle of the axis on which their centres spread most, and returns where. */
  #partition(leaves: Int32Array, start: number, end: number): number {
    const { boxes } = this;
    let widest = -1;
    let splitAxis = 0;
    let middle = 0;
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let index = start; index < end; index++) {
        const center = boxes[leaves[index] + axis] + boxes[leaves[index] + axis + MAX];
        if (center < low) low = center;
        if (center > high) high = center;
      }
      if (high - low <= widest) continue;
      widest = high - low;
      splitAxis = axis;
      middle = (low + high) / 2;
    }
    let split = start;
    for (let index = start; index < end; index++) {
      const leaf = leaves[index];
      if (boxes[leaf + splitAxis] + boxes[leaf + splitAxis + MAX] >= middle) continue;
      leaves[index] = leaves[split];
      leaves[split++] = leaf;
    }
    return split;
  }
}

/** Calls `visit` with the first vertex of each cell of a block. An `extra` of 1 adds those on its far sides. */
function forEachVertex(shape: CookedShape, { piece, at }: Part, extra: number, visit: (vertex: number) => void): void {
  const { rows, columns } = (shape.pieces[piece].form as Required<SurfaceForm>).grid;
  const firstRow = Math.floor((-2 - at) / columns);
  const firstColumn = (-2 - at) % columns;
  for (let row = firstRow; row < Math.min(firstRow + BLOCK, rows - 1) + extra; row++) {
    for (let column = firstColumn; column < Math.min(firstColumn + BLOCK, columns - 1) + extra; column++) {
      visit(row * columns + column);
    }
  }
}

function boundsOf(shape: CookedShape, part: Part): Bounds {
  if (part.at >= -1) return convex.place(shape, part, IDENTITY).bounds(bounds);
  const { form, pose } = shape.pieces[part.piece];
  bounds.clear();
  forEachVertex(shape, part, 1, (vertex) =>
    bounds.include(pose.toWorld(point.load((form as SurfaceForm).vertices, 3 * vertex))),
  );
  return bounds;
}

/** Built on first use. A shape that is one convex piece has none. */
export function partTree(shape: CookedShape): Pick<TileSearch, 'count' | 'near' | 'cast'> | undefined {
  if (shape.tiles) return shape.tiles;
  if (shape.pieces.length === 1 && !shape.hollow) return undefined;
  let tree = trees.get(shape);
  if (!tree) {
    tree = new PartTree(shape);
    trees.set(shape, tree);
  }
  return tree;
}

/** Builds now what the first query of a shape would otherwise wait for. */
export function prepareShape(shape: CookedShape): void {
  partTree(shape);
}

/** All of a shape's pieces, which a tile map must search for. */
export function listPieces({ pieces, tiles }: CookedShape): readonly Piece[] {
  const found: Piece[] = [];
  tiles?.near(new Bounds().include(ZERO), { reach: Infinity, visit: ({ piece }) => found.push(tiles.pieceAt(piece)) });
  return tiles ? found : pieces;
}
