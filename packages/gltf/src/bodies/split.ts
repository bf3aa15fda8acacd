// Engines limit what one body holds. PhysX takes 65,535 shapes, and Jolt has 32 bits to name both a shape and one of its
// triangles. A static body that holds more, as a forest of GPU instances does, becomes several bodies with one pose.
import type { ColliderJson } from '@anyphys/core';
import type { BodyPlan, ColliderPlan } from './plans.js';

const MAX_COLLIDERS = 1 << 15;
/** The most for a body's number of colliders times the triangles of its largest. Jolt needs up to 9 bits besides. */
const MAX_PRODUCT = 1 << 23;

type CountTriangles = (collider: ColliderJson) => number;

/** The first of the bodies is `plan` itself, which joints may refer to. */
export function splitStaticBody(plan: BodyPlan, countTriangles: CountTriangles): BodyPlan[] {
  if (plan.json.type !== 'static') return [plan];
  const [first, ...others] = partition(plan.colliders, countTriangles);
  plan.colliders = first;
  return [plan, ...others.map((colliders) => ({ ...plan, colliders }))];
}

/** Halves the list along its widest axis until each part fits, so that the bodies' bounds overlap little. */
function partition(colliders: ColliderPlan[], countTriangles: CountTriangles): ColliderPlan[][] {
  const { length } = colliders;
  const largest = colliders.reduce((most, { json }) => Math.max(most, countTriangles(json)), 1);
  if (length <= 1 || (length <= MAX_COLLIDERS && length * largest <= MAX_PRODUCT)) return [colliders];

  const along = ({ json }: ColliderPlan, axis: number): number => (json.offset as number[] | undefined)?.[axis] ?? 0;
  const spreads = [0, 1, 2].map((axis) => {
    const values = colliders.map((collider) => along(collider, axis));
    return values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b));
  });
  const widest = spreads.indexOf(Math.max(...spreads));
  const sorted = colliders.toSorted((a, b) => along(a, widest) - along(b, widest));
  return [sorted.slice(0, length >> 1), sorted.slice(length >> 1)].flatMap((half) => partition(half, countTriangles));
}
