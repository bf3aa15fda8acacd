import type { RotationLike, Vec3Like } from '../../base/math/types.js';

/**
 * Plain data in game units, which any number of bodies, scenes and backends may share. Make one with `Shapes` or
 * write it as a literal. It is read once, at its first use, so it must not change afterwards.
 */
export type PhysicsShape =
  /** `size` holds full edge lengths. A rectangle in 2D. */
  | { readonly type: 'box'; readonly size: Vec3Like }
  /** A disc in 2D. */
  | { readonly type: 'sphere'; readonly radius: number }
  /** Stands along Y, and is `height + 2 * radius` tall. */
  | { readonly type: 'capsule'; readonly radius: number; readonly height: number }
  /** Stands along Y. 3D only. */
  | { readonly type: 'cylinder'; readonly radius: number; readonly height: number }
  /** The convex hull of points given as x, y, z triples. In 2D, the hull of their x and y. */
  | { readonly type: 'convexMesh'; readonly vertices: ArrayLike<number> }
  /** Three indices a triangle, solid on both faces. 3D only, and not for dynamic bodies. */
  | {
      readonly type: 'triangleMesh';
      readonly vertices: ArrayLike<number>;
      readonly indices: ArrayLike<number>;
      /** Bodies pass through from behind, and stop at the counter-clockwise face only. Default false. */
      readonly oneSided?: boolean;
    }
  /** Terrain that covers `size`, centred on the origin in X and Z. 3D only, and not for dynamic bodies. */
  | {
      readonly type: 'heightfield';
      /** Row after row. Within a row x rises, and from one row to the next z rises. */
      readonly heights: ArrayLike<number>;
      readonly rows: number;
      readonly columns: number;
      readonly size: { readonly x: number; readonly z: number };
    }
  /** Joined segments, solid on both sides. `loop` joins the ends. 2D only, and not for dynamic bodies. */
  | { readonly type: 'chain'; readonly points: readonly Vec3Like[]; readonly loop?: boolean }
  /** A grid of tiles, solid inside. Make it with `Shapes.tiles`. 2D only, and not for dynamic bodies or compounds. */
  | {
      readonly type: 'tiles';
      /** Row after row, from the origin along +Y. 0 is empty. */
      readonly cells: ArrayLike<number>;
      readonly columns: number;
      /** Of one cell: its side, or its width and height. */
      readonly size: number | Vec3Like;
      readonly tiles?: Readonly<Record<string, TileDesc>>;
    }
  /** Several shapes that act as one collider. Where they overlap, their masses add. */
  | { readonly type: 'compound'; readonly children: readonly CompoundChild[] };

/** A shape and its pose in a compound's frame. */
export interface CompoundChild {
  /** It may be a compound itself. */
  readonly shape: PhysicsShape;
  /** From the compound's origin. Default none. */
  readonly offset?: Vec3Like;
  /** About the child's own origin. Default none. */
  readonly rotation?: RotationLike;
}

/** What a value in a tile map stands for. A value without one is a solid cell. */
export interface TileDesc {
  /** Its outline, in game units from the corner of its cell that is nearest the origin. With no points it is empty. */
  readonly polygon?: readonly Vec3Like[];
  /** Blocks only bodies that come from the side this points to, in the map's frame. */
  readonly oneWay?: Vec3Like;
}

/** The `type` of a shape, such as 'box'. */
export type ShapeType = PhysicsShape['type'];

export const SHAPE_TYPES: readonly ShapeType[] = [
  'box',
  'sphere',
  'capsule',
  'cylinder',
  'convexMesh',
  'triangleMesh',
  'heightfield',
  'chain',
  'tiles',
  'compound',
];
