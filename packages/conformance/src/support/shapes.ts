import { type PhysicsShape, type Requirements, Shapes, type ShapeType } from '@anyphys/core';

/** These two are 1 m across. */
export const CUBE = Shapes.box(1, 1, 1);
export const BALL = Shapes.sphere(0.5);

export function cube(size: number): PhysicsShape {
  return Shapes.box(size, size, size);
}

export interface Sample {
  readonly name: string;
  readonly shape: PhysicsShape;
  readonly needs: Requirements;
}

const CUBE_CORNERS = [-0.5, 0.5].flatMap((x) => [-0.5, 0.5].flatMap((y) => [x, y, -0.5, x, y, 0.5]));
const HALF_CUBE = Shapes.box(0.5, 1, 1);

/** One of each shape that can be dynamic. Each reaches from y = -0.5 to 0.5, and stands upright on its own. */
export const SOLIDS: readonly Sample[] = [
  sample('box', CUBE),
  sample('sphere', BALL),
  sample('capsule', Shapes.capsule(0.4, 0.2)),
  sample('cylinder', Shapes.cylinder(0.5, 1), 3),
  sample('convex mesh', Shapes.convexMesh(CUBE_CORNERS)),
  sample('compound', Shapes.compound([-0.25, 0.25].map((x) => ({ shape: HALF_CUBE, offset: [x, 0, 0] })))),
];

/** One of each shape that cannot. Each is flat at y = 0, 30 m across, in cells of 1 m. */
export const SURFACES: readonly Sample[] = [
  sample('triangle mesh', flatMesh(30, 30), 3),
  sample('heightfield', Shapes.heightfield(new Float32Array(31 * 31), 31, 31, { x: 30, z: 30 }), 3),
  sample('chain', Shapes.chain(Array.from({ length: 31 }, (_, index) => [index - 15, 0])), 2),
];

export function sampleShape(type: ShapeType): PhysicsShape {
  return [...SOLIDS, ...SURFACES].filter(({ shape }) => shape.type === type)[0].shape;
}

/** A square at y = 0 that faces up. */
export function flatMesh(size: number, cells: number): PhysicsShape {
  const vertices: number[] = [];
  const indices: number[] = [];
  for (let row = 0; row <= cells; row++) {
    for (let column = 0; column <= cells; column++) {
      vertices.push(size * (column / cells - 0.5), 0, size * (row / cells - 0.5));
      const corner = row * (cells + 1) + column;
      const nextRow = corner + cells + 1;
      if (row < cells && column < cells) indices.push(corner, nextRow, corner + 1, corner + 1, nextRow, nextRow + 1);
    }
  }
  return Shapes.triangleMesh(vertices, indices);
}

function sample(name: string, shape: PhysicsShape, dimensions?: 2 | 3): Sample {
  return { name, shape, needs: { shapes: [shape.type], dimensions } };
}
