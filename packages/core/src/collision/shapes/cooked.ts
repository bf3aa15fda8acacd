import type { Dimensions } from '../../base/checks/vectors.js';
import type { Bounds } from '../../base/math/bounds.js';
import type { Transform } from '../../base/math/transform.js';
import type { Vector } from '../../base/math/vector.js';
import type { PhysicsShape, ShapeType } from './types.js';

/** Round ones lie along Y. In 2D they are flat: every z is 0, a sphere is a disc and a capsule a stadium. */
export type ConvexForm =
  | { readonly type: 'box'; readonly halfSize: Vector }
  | { readonly type: 'sphere'; readonly radius: number }
  | { readonly type: 'capsule' | 'cylinder'; readonly radius: number; readonly halfHeight: number }
  | HullForm;

export interface HullForm {
  readonly type: 'hull';
  /** Corners only, as x, y, z triples. In 2D they run counter-clockwise. */
  readonly vertices: Float64Array;
  /** Triangles, counter-clockwise from outside. Empty in 2D. */
  readonly indices: Uint32Array;
}

/** A triangle mesh or a heightfield in 3D, a chain in 2D. It has no inside. */
export interface SurfaceForm {
  readonly type: 'surface';
  readonly vertices: Float64Array;
  /** Three for each triangle in 3D, two for each segment in 2D. None is degenerate. */
  readonly indices: Uint32Array;
  /** For each triangle or segment: its number in the game's shape. Undefined if none was left out. */
  readonly numbers?: readonly number[];
  /** Whether bodies pass through from behind, as they do through a heightfield. Queries meet both faces. */
  readonly oneSided?: boolean;
  /** Set for a heightfield, whose vertices run row by row. */
  readonly grid?: { readonly rows: number; readonly columns: number };
  /** Set for a chain that closes. */
  readonly loop?: boolean;
}

export type Form = ConvexForm | SurfaceForm;

export interface Piece {
  readonly form: Form;
  /** In the shape's frame. `IDENTITY` itself unless the shape is a compound. */
  readonly pose: Transform;
  /** The child of the compound that it comes from, or -1. */
  readonly child: number;
}

/** One convex part of a shape: a whole piece, or one triangle or segment of a surface. */
export interface PartKey {
  readonly piece: number;
  readonly at: number;
}

/** Finds a tile map's pieces as they are needed. Piece 0 is the box around all its cells. */
export interface TileSearch {
  readonly count: number;
  /** As `keyOf` gives for the whole map. */
  readonly key?: number;
  pieceAt(piece: number): Piece;
  /** The map as a plain list of pieces, for when it is the shape that searches another. */
  flatten(map: CookedShape): CookedShape;
  /** The cell of a piece that is nearest to a point in the map's frame. */
  cellAt(piece: number, point: Vector): number;
  near(bounds: Bounds, visitor: { reach: number; visit(part: PartKey): void }): void;
  cast(
    origin: Vector,
    direction: Vector,
    halfSize: Vector,
    visitor: { reach: number; visit(part: PartKey): void },
  ): void;
}

/** At a density of 1 per cubic game unit, or square in 2D. Surfaces add nothing. */
export interface UnitMass {
  readonly volume: number;
  readonly center: Vector;
  /** The inertia tensor about `center`: xx, yy, zz, xy, xz, yz. In 2D only zz is set. */
  readonly tensor: readonly number[];
}

/** A shape that was checked and flattened, in game units. One is shared by every scene of its dimensions. */
export interface CookedShape {
  /** As the game gave it. A literal may have been changed since. */
  readonly source: PhysicsShape;
  /** A frozen equal of `source` as it was then. */
  readonly checked: PhysicsShape;
  readonly dimensions: Dimensions;
  /** Every type that it uses, its own first. */
  readonly types: readonly ShapeType[];
  readonly pieces: readonly Piece[];
  /** Set for a tile map, whose `pieces` hold only its first. */
  readonly tiles: TileSearch | undefined;
  /** True for a tile map, or if any piece is a surface. Such a shape cannot be swept, nor be on a dynamic body. */
  readonly hollow: boolean;
  /** No point is further than this from the shape's origin. */
  readonly radius: number;
  readonly mass: UnitMass;
}

export function pieceOf({ pieces, tiles }: CookedShape, piece: number): Piece {
  return tiles ? tiles.pieceAt(piece) : pieces[piece];
}
