// A geometry keeps its `parameters` when it is moved, turned or stretched, so every size here comes from its vertices.

import { type PhysicsShape, Shapes } from '@anyphys/core';
import { square } from '@anyphys/core/math';
import {
  Box3,
  type BufferGeometry,
  type CylinderGeometry,
  Line3,
  Quaternion,
  type SphereGeometry,
  Vector3,
} from 'three';

/** Relative to the shape's size. */
const TOLERANCE = 1e-4;
/** With fewer sides, a cylinder is meant as a prism. */
const ROUND_SIDES = 8;

/** The primitive that the geometry stands for, if there is one. */
export function matchPrimitive(geometry: BufferGeometry, vertices: number[]): PhysicsShape | undefined {
  const points = Array.from({ length: vertices.length / 3 }, (_, i) => new Vector3().fromArray(vertices, 3 * i));
  const { drawRange, index, type } = geometry;
  const isWhole = drawRange.start === 0 && drawRange.count >= (index?.count ?? Infinity);
  if (isWhole && type === 'CylinderGeometry') return matchCylinder(geometry as CylinderGeometry, points);
  if (isWhole && (type === 'CapsuleGeometry' || isFullSphere(geometry))) return matchRound(geometry, points);
  return isBox(points) ? Shapes.boundsOf(vertices) : undefined;
}

function isFullSphere(geometry: BufferGeometry): boolean {
  if (geometry.type !== 'SphereGeometry') return false;
  const { phiLength, thetaStart, thetaLength } = (geometry as SphereGeometry).parameters;
  return phiLength >= 2 * Math.PI && thetaStart === 0 && thetaLength >= Math.PI;
}

/** Whether the points reach all eight corners of their bounds. */
function isBox(points: Vector3[]): boolean {
  const { min, max } = new Box3().setFromPoints(points);
  const corner = new Vector3();
  const slack = TOLERANCE * Math.min(max.x - min.x, max.y - min.y, max.z - min.z);
  return [0, 1, 2, 3, 4, 5, 6, 7].every((bits) => {
    corner.set(bits & 1 ? max.x : min.x, bits & 2 ? max.y : min.y, bits & 4 ? max.z : min.z);
    return points.some((point) => point.distanceTo(corner) < slack);
  });
}

/** Spheres and capsules begin at one pole and end at the other. */
function matchRound(geometry: BufferGeometry, points: Vector3[]): PhysicsShape | undefined {
  const poles = new Line3(meanOf(geometry, 0, 1), meanOf(geometry, geometry.attributes.position.count - 1, 1));
  const length = poles.distance();
  const radius = geometry.type === 'SphereGeometry' ? length / 2 : reachFrom(poles, points);
  const height = length - 2 * radius;
  const isSphere = height < TOLERANCE * length;
  const center = poles.getCenter(new Vector3());
  const spine = new Line3(poles.at(radius / length, new Vector3()), poles.at(1 - radius / length, new Vector3()));
  const nearest = new Vector3();
  const fits = points.every((point) => {
    const distance = point.distanceTo(isSphere ? center : spine.closestPointToPoint(point, true, nearest));
    return Math.abs(distance - radius) < TOLERANCE * length;
  });
  if (!fits) return undefined;
  return isSphere ? place(Shapes.sphere(radius), center) : place(Shapes.capsule(radius, height), center, poles);
}

/** A cylinder begins with its rings, from top to bottom. */
function matchCylinder(geometry: CylinderGeometry, points: Vector3[]): PhysicsShape | undefined {
  const sides = Math.floor(geometry.parameters.radialSegments);
  const lastRing = Math.floor(geometry.parameters.heightSegments) * (sides + 1);
  if (sides < ROUND_SIDES) return undefined;
  const axis = new Line3(meanOf(geometry, 0, sides), meanOf(geometry, lastRing, sides));
  const radius = reachFrom(axis, points);
  const nearest = new Vector3();
  const fits = points.every((point) => {
    const distance = point.distanceTo(axis.closestPointToPoint(point, true, nearest));
    return Math.min(distance, Math.abs(distance - radius)) < TOLERANCE * radius;
  });
  const isTapered = geometry.parameters.radiusTop !== geometry.parameters.radiusBottom;
  if (!fits || isTapered) return undefined;
  return place(Shapes.cylinder(radius, axis.distance()), axis.getCenter(new Vector3()), axis);
}

function meanOf(geometry: BufferGeometry, first: number, count: number): Vector3 {
  const [sum, point] = [new Vector3(), new Vector3()];
  for (let i = 0; i < count; i++) sum.add(point.fromBufferAttribute(geometry.attributes.position, first + i));
  return sum.divideScalar(count);
}

function reachFrom(axis: Line3, points: Vector3[]): number {
  const nearest = new Vector3();
  const distanceOf = (point: Vector3) => point.distanceTo(axis.closestPointToPoint(point, false, nearest));
  return points.reduce((reach, point) => Math.max(reach, distanceOf(point)), 0);
}

/** A shape that is off the origin, or not along Y, has to be a compound's child. */
function place(shape: PhysicsShape & { radius?: number }, offset: Vector3, axis?: Line3): PhysicsShape {
  const up = new Vector3(0, 1, 0);
  const along = axis?.delta(new Vector3()).normalize() ?? up;
  const isUpright = Math.sqrt(square(along.x) + square(along.z)) < TOLERANCE;
  if (isUpright && offset.length() < TOLERANCE * (shape.radius ?? 0)) return shape;
  const { x, y, z, w } = new Quaternion().setFromUnitVectors(up, isUpright ? up : along);
  return Shapes.compound([{ shape, offset, rotation: [x, y, z, w] }]);
}
