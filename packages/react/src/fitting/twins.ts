// In JSX each mesh has a `<boxGeometry>` of its own. Fitting every one would take most of the time that mounting does.
import type { PhysicsShape } from '@anyphys/core';
import { dequal } from 'dequal';
import type { BoxGeometry, BufferGeometry } from 'three';

/** A geometry's shapes, by the method that gave each. */
export type Fitted = Map<string, PhysicsShape>;

/** These bound the memory that is kept. */
const MOST_KEPT = 32;
const MOST_VERTICES = 5000;

const recent = new Map<string, { data: unknown; shapes: Fitted }>();

/** Gives three's own geometries the same map if they are alike. Their vertices decide, since they may have been edited. */
export function sharedWithTwins(geometry: BufferGeometry): Fitted {
  const { type, parameters, attributes, index, drawRange } = geometry as BoxGeometry;
  const { array, count } = attributes.position;
  if (!parameters || count > MOST_VERTICES) return new Map();
  const key = `${type} ${Object.values(parameters)}`;
  let twin = recent.get(key);
  if (!twin || !dequal(twin.data, [array, index?.array, drawRange])) {
    twin = { data: [array.slice(), index?.array.slice(), { ...drawRange }], shapes: new Map() };
    recent.set(key, twin);
    if (recent.size > MOST_KEPT) recent.delete(recent.keys().next().value as string);
  }
  return twin.shapes;
}
