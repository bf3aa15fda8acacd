import {
  type PhysicsCollider,
  type PhysicsScene,
  type PhysicsShape,
  type RotationLike,
  Shapes,
  type Vec3Like,
} from '@anyphys/core';
import { Quaternion, Vector } from '@anyphys/core/math';
import type { FlawKind } from '../quality/types.js';
import { toQuaternion, toVector } from '../vectors.js';
import { convexOutline, type Point } from './outline.js';

/** A scene flattened for drawing, back to front. */
export type Sketch = Mark[];

/** In the picture's plane, with y down. */
export interface Mark {
  /** A 'round' mark is everything within `radius` of its one or two points. */
  form: 'polygon' | 'round' | 'line';
  points: Point[];
  radius: number;
  role: 'ground' | 'sensor' | 'body';
  /** What went wrong with its body. */
  fault?: FlawKind;
  /** 0 for a face in shadow, up to 2 for one in full light. */
  light: number;
}

/** Where the world's X, Y and Z point in the picture's plane. */
export type Axes = readonly Point[];

type Figure = Pick<Mark, 'form' | 'points'> & Partial<Mark> & { center: Vector };
type Place = (x: number, y: number, z: number) => Vector;

/** A mesh with more is drawn with gaps, to keep a report small enough to send. */
const MAX_TRIANGLES = 20_000;
const BOX_FACES = [
  [0, 1, 3, 2],
  [4, 6, 7, 5],
  [0, 4, 5, 1],
  [2, 3, 7, 6],
  [0, 2, 6, 4],
  [1, 5, 7, 3],
];
const SUN = new Vector(-0.2, 0.9, 0.45).normalize();

/** A 2D scene is seen face on, and a 3D one from above and to the side, without perspective. */
export function sketch(scene: PhysicsScene, faults: ReadonlyMap<number, FlawKind>): Sketch {
  const camera = new Camera(scene);
  const figures = scene.bodies
    .filter(({ enabled }) => enabled)
    .flatMap((body) => body.colliders)
    .flatMap((collider) => {
      const { body, shape } = collider;
      const { position, rotation } = collider.getLocalPose();
      const onBody: Place = (x, y, z) => new Vector(x, y, z).rotate(body.getRotation()).add(body.getPosition());
      const look = { role: roleOf(collider), fault: faults.get(body.id) };
      return camera.figures(shape, within(onBody, position, rotation)).map((figure) => ({ ...figure, ...look }));
    })
    .filter(({ center }) => Number.isFinite(center.length()));
  // Ground goes first, so that no wall hides what is being compared.
  const layer = ({ role }: Figure): number => Number(role !== 'ground');
  figures.sort((a, b) => layer(a) - layer(b) || camera.nearness(a.center) - camera.nearness(b.center));
  return figures.map(({ center: _, ...mark }) => ({ radius: 0, light: 1.4, ...mark }));
}

export function axesOf(scene: PhysicsScene): Axes {
  const camera = new Camera(scene);
  return [new Vector(1, 0, 0), new Vector(0, 1, 0), new Vector(0, 0, 1)].map((axis) => camera.project(axis));
}

function roleOf({ sensor, body }: PhysicsCollider): Mark['role'] {
  if (sensor) return 'sensor';
  return body.type === 'dynamic' ? 'body' : 'ground';
}

function within(parent: Place, offset?: Vec3Like, rotation?: RotationLike): Place {
  const [shift, turn] = [toVector(offset), toQuaternion(rotation)];
  return (x, y, z) => {
    const point = new Vector(x, y, z).rotate(turn).add(shift);
    return parent(point.x, point.y, point.z);
  };
}

class Camera {
  readonly #isFlat: boolean;
  readonly #turn = new Quaternion();
  readonly #toEye: Vector;
  /** -1 if gravity pulls along +Y, as in many pixel games. */
  readonly #up: number;

  constructor(scene: PhysicsScene) {
    this.#isFlat = scene.dimensions === 2;
    this.#up = this.#isFlat && scene.getGravity().y > 0 ? -1 : 1;
    const pitch = new Quaternion().setTurn(new Vector(0.42, 0, 0));
    if (!this.#isFlat) this.#turn.setProduct(pitch, new Quaternion().setTurn(new Vector(0, -0.55, 0)));
    this.#toEye = new Vector(0, 0, 1).unrotate(this.#turn);
  }

  /** Height counts extra: seen from above, a body always covers the one it rests on. */
  nearness(point: Vector): number {
    return point.dot(this.#toEye) + point.y;
  }

  figures(shape: PhysicsShape, place: Place): Figure[] {
    const center = place(0, 0, 0);
    switch (shape.type) {
      case 'box': {
        const { x, y, z } = toVector(shape.size).scale(0.5);
        const corners = [-x, x].flatMap((u) => [-y, y].flatMap((v) => [-z, z].map((w) => place(u, v, w))));
        if (this.#isFlat) return [this.#outline(corners, center)];
        return BOX_FACES.flatMap((face) =>
          this.#face(
            face.map((corner) => corners[corner]),
            center,
          ),
        );
      }
      case 'sphere':
        return [{ form: 'round', points: [this.project(center)], radius: shape.radius, center }];
      case 'capsule': {
        const points = [-0.5, 0.5].map((end) => this.project(place(0, end * shape.height, 0)));
        return [{ form: 'round', points, radius: shape.radius, center }];
      }
      case 'cylinder': {
        const { radius, height } = shape;
        const rims = times(32, (i) => place(radius * Math.cos(i), (i % 2) * height - height / 2, radius * Math.sin(i)));
        return [this.#outline(rims, center)];
      }
      case 'convexMesh':
        return [
          this.#outline(
            times(shape.vertices.length / 3, (i) => vertex(shape.vertices, i, place)),
            center,
          ),
        ];
      case 'triangleMesh':
        return this.#surface(shape.indices.length / 3, (triangle) =>
          times(3, (corner) => vertex(shape.vertices, shape.indices[3 * triangle + corner], place)),
        );
      case 'heightfield': {
        const { heights, rows, columns, size } = shape;
        const at = (row: number, column: number): Vector =>
          place(
            (column / (columns - 1) - 0.5) * size.x,
            heights[row * columns + column],
            (row / (rows - 1) - 0.5) * size.z,
          );
        return this.#surface((rows - 1) * (columns - 1), (cell) => {
          const [row, column] = [Math.floor(cell / (columns - 1)), cell % (columns - 1)];
          return [at(row, column), at(row + 1, column), at(row + 1, column + 1), at(row, column + 1)];
        });
      }
      case 'chain': {
        const points = shape.points.map((point) => toVector(point)).map(({ x, y }) => this.project(place(x, y, 0)));
        return [{ form: 'line', points: shape.loop ? [...points, points[0]] : points, center }];
      }
      case 'tiles':
        return this.figures({ type: 'compound', children: Shapes.piecesOfTiles(shape).slice(0, MAX_TRIANGLES) }, place);
      case 'compound':
        return shape.children.flatMap((child) =>
          this.figures(child.shape, within(place, child.offset, child.rotation)),
        );
    }
  }

  project(point: Vector): Point {
    const { x, y } = point.clone().rotate(this.#turn);
    return [x, -this.#up * y];
  }

  #outline(points: Vector[], center: Vector): Figure {
    return { form: 'polygon', points: convexOutline(points.map((point) => this.project(point))), center };
  }

  #surface(faces: number, cornersOf: (face: number) => Vector[]): Figure[] {
    const shown = Math.min(faces, MAX_TRIANGLES);
    return times(shown, (i) => cornersOf(Math.floor((i * faces) / shown))).flatMap((face) => this.#face(face, face[0]));
  }

  /** Returns nothing for a back face, whose corners run clockwise as the camera sees them. */
  #face(corners: Vector[], center: Vector): Figure[] {
    const [a, b, c] = corners;
    const normal = b.clone().sub(a).cross(c.clone().sub(a)).normalize();
    if (normal.dot(this.#toEye) <= 0) return [];
    const light = 2 * Math.max(0, normal.dot(SUN));
    return [{ form: 'polygon', points: corners.map((corner) => this.project(corner)), light, center }];
  }
}

function times<T>(length: number, make: (index: number) => T): T[] {
  return Array.from({ length }, (_, index) => make(index));
}

function vertex(vertices: ArrayLike<number>, index: number, place: Place): Vector {
  return place(vertices[3 * index], vertices[3 * index + 1], vertices[3 * index + 2]);
}
