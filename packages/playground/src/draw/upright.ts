import type { Frame } from '@anyphys/inspector/internal';
import { type Object3D, Vector3 } from 'three';

const DOWN = new Vector3(0, -1, 0);

/** Scales a scene to metres, and turns it so that up is against gravity. A slanting gravity counts as its nearest axis. */
export function standUpright(object: Object3D, { down = [0, -1, 0], dimensions, unitsPerMeter }: Frame): void {
  const axis = [0, 2].reduce((best, each) => (Math.abs(down[each]) > Math.abs(down[best]) ? each : best), 1);
  const pull = new Vector3().setComponent(axis, Math.sign(down[axis]));
  object.scale.setScalar(1 / unitsPerMeter);
  // With Y down, X still runs to the right.
  if (pull.y <= 0) object.quaternion.setFromUnitVectors(pull, DOWN);
  else if (dimensions === 3) object.rotation.set(Math.PI, 0, 0);
  else object.scale.y *= -1;
  object.updateMatrix();
}
