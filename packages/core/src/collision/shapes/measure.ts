import { square } from '../../base/math/elementary.js';
import { Vector, ZERO } from '../../base/math/vector.js';
import type { Form, HullForm, UnitMass } from './cooked.js';
import { addPointMass } from './mass.js';
import { toPoints, turn } from './points.js';

const { PI } = Math;

/** How far a form reaches from its origin, or a hull from `center`. */
export function reachOf(form: Form, center = ZERO): number {
  if (form.type === 'box') return form.halfSize.length();
  if (form.type === 'sphere') return form.radius;
  if ('radius' in form) {
    return form.type === 'capsule'
      ? form.radius + form.halfHeight
      : Math.sqrt(square(form.radius) + square(form.halfHeight));
  }
  const point = new Vector();
  let reach = 0;
  for (let at = 0; at < form.vertices.length; at += 3)
    reach = Math.max(reach, point.load(form.vertices, at).sub(center).length());
  return reach;
}

export function massOf(form: Form, isFlat: boolean): UnitMass {
  if (form.type === 'surface') return centered(0, 0, 0, 0);
  if (form.type === 'hull') return hullMass(form, isFlat);
  if (form.type === 'box') {
    const { x, y, z } = form.halfSize;
    const volume = 4 * x * y * (isFlat ? 1 : 2 * z);
    const third = isFlat ? 0 : volume / 3;
    return centered(volume, third * (y * y + z * z), third * (x * x + z * z), (volume / 3) * (x * x + y * y));
  }
  // A round form is a shaft between two half balls. A sphere has no shaft, and a cylinder no ball.
  const r = form.radius;
  const h = form.type === 'sphere' ? 0 : form.halfHeight;
  const disc = PI * r * r;
  if (isFlat) {
    const shaft = 4 * r * h;
    const moment = (shaft * (r * r + h * h)) / 3 + disc * ((r * r) / 2 + h * h + (8 * r * h) / (3 * PI));
    return centered(shaft + disc, 0, 0, moment);
  }
  const shaft = 2 * h * disc;
  const ball = form.type === 'cylinder' ? 0 : (4 / 3) * r * disc;
  const across = shaft * ((r * r) / 4 + (h * h) / 3) + ball * (0.4 * r * r + h * h + 0.75 * r * h);
  return centered(shaft + ball, across, (shaft * r * r) / 2 + ball * (0.4 * r * r), across);
}

function centered(volume: number, xx: number, yy: number, zz: number): UnitMass {
  return { volume, center: new Vector(), tensor: [xx, yy, zz, 0, 0, 0] };
}

/** Sums the triangles or tetrahedra that fan out from the first corner. */
function hullMass({ vertices, indices }: HullForm, isFlat: boolean): UnitMass {
  const origin = new Vector().load(vertices, 0);
  const points = toPoints(vertices).map((point) => point.sub(origin));
  const center = new Vector();
  const tensor = [0, 0, 0, 0, 0, 0];
  let volume = 0;
  const addSimplex = (size: number, corners: readonly Vector[]): void => {
    // With n corners, it has the inertia of size / (n² + n) at each of them and as much again at their sum.
    const n = corners.length + 1;
    const sum = corners.reduce((total, corner) => total.add(corner), new Vector());
    for (const point of [...corners, sum]) addPointMass(tensor, point, size / (n * n + n), isFlat);
    center.addScaled(sum, size / n);
    volume += size;
  };
  if (isFlat) {
    for (let at = 2; at < points.length; at++) {
      addSimplex(turn(points[0], points[at - 1], points[at]) / 2, [points[at - 1], points[at]]);
    }
  }
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = Array.from(indices.subarray(at, at + 3), (index) => points[index]);
    addSimplex(a.clone().cross(b).dot(c) / 6, [a, b, c]);
  }
  addPointMass(tensor, center.scale(volume > 1e-300 ? 1 / volume : 0), -volume, isFlat);
  return { volume, center: center.add(origin), tensor };
}
