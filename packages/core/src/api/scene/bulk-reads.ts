import { checkArray, expected, isArrayLike } from '../../base/checks/values.js';
import { writeMatrix } from '../../base/math/matrix.js';
import { Transform } from '../../base/math/transform.js';
import type { NumberArray } from '../../base/math/types.js';
import type { Model } from '../../model/model.js';
import * as store from '../../model/motion-store.js';
import type { PhysicsBody } from '../../model/public/handles.js';
import { Body } from '../handles/body.js';
import { bodyOf } from '../handles/lookup.js';

// Copies, which V8 can fold into the loops as it cannot an import.
// Destructuring would make a bundler keep the whole module object.
const STRIDE = store.STRIDE;
const { slotAmong } = Body;

const pose = new Transform();

function checkRoom(array: unknown, field: string, length: number): void {
  if (!isArrayLike(array) || array.length < length) expected(field, `at least ${length} numbers long`, array);
}

export function readPoses(model: Model, bodies: readonly PhysicsBody[], out: NumberArray): void {
  checkRoom(out, 'out', checkArray(bodies, 'bodies').length * 7);
  const { values } = model.motion.state;
  const { handles } = model.bodies.objects;
  for (let i = 0, slot = -1; i < bodies.length; i++) {
    const body = bodies[i];
    // Most lists are in the order of the slots. Unlike `===`, `Object.is` does not fetch the handle from memory.
    if (body === undefined || !Object.is(body, handles[++slot])) slot = slotAmong(body, handles);
    if (slot < 0) bodyOf(model, body, `bodies[${i}]`);
    const from = slot * STRIDE;
    const to = i * 7;
    out[to] = values[from];
    out[to + 1] = values[from + 1];
    out[to + 2] = values[from + 2];
    out[to + 3] = values[from + 3];
    out[to + 4] = values[from + 4];
    out[to + 5] = values[from + 5];
    out[to + 6] = values[from + 6];
  }
}

export function readRenderMatrices(
  model: Model,
  bodies: readonly PhysicsBody[],
  out: NumberArray,
  scales: ArrayLike<number> | undefined,
): void {
  checkRoom(out, 'out', checkArray(bodies, 'bodies').length * 16);
  if (scales !== undefined) checkRoom(scales, 'scales', bodies.length * 3);
  const { handles } = model.bodies.objects;
  for (let i = 0; i < bodies.length; i++) {
    const slot = slotAmong(bodies[i], handles);
    const at = i * 16;
    if (slot < 0) {
      if (Body.recordOf(bodies[i])?.context !== model) bodyOf(model, bodies[i], `bodies[${i}]`);
      for (let k = 0; k < 16; k++) out[at + k] = 0;
      continue;
    }
    writeMatrix(model.motion.getRenderPose(slot, pose), out, at);
    if (scales) for (let k = 0; k < 11; k++) out[at + k] *= scales[i * 3 + (k >> 2)];
  }
}
