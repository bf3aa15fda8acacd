import { Transform, Vector } from '@anyphys/core/driver';
import { GROUND } from '../src/bodies.js';
import { RapierDriver } from '../src/driver.js';
import { FOOTER } from '../src/heap.js';
import { RESULT } from '../src/imports.js';
import type { Instance } from '../src/instance.js';
import {
  COUPLED_AXES_BYTE,
  HEAP_SIZE,
  NEXT_POSITION,
  POSITION,
  ROTATION,
  SPARE_SIZE,
  SPARE_START,
} from '../src/layout.js';

/** Steps two overlapping balls in a spare instance, and throws unless layout.ts agrees with Rapier's getters. */
export function checkLayout(instance: Instance): void {
  const { api, heap, layout, imports, zero } = instance;
  const material = { friction: 0.25, restitution: 0.5, ask: false };
  const host = { shouldCollide: () => true, combineMaterials: () => material };
  const rules = { frictionCombine: 'min', restitutionCombine: 'min' } as const;
  const driver = new RapierDriver(instance, { dimensions: 3, timestep: 0.01, maxBodies: 3, ...rules }, host);
  const handleOf = (id: number): number => (driver.native('body', id) as { handle: number }).handle;
  const shape = { id: 0, geometry: { type: 'sphere', radius: 1 } } as const;
  const filter = { categoryBits: 1, maskBits: 1, ask: false };
  const numbers = new Vector(0.1, 0.2, 0.3);
  const pose = new Transform();
  driver.shapes.add(shape);
  // The last ball is near enough to the one before to make a pair, but not to touch it.
  [0, 1, 2.5].forEach((place, id) => {
    pose.position.set(place, place, place);
    pose.rotation.setTurn(numbers);
    const part = { id, body: id, shape, pose: new Transform(), material, filter };
    driver.bodies.add({ ...GROUND, id, type: 'dynamic', centerOfMass: numbers, inertia: numbers }, pose, [part], true);
  });
  driver.bodies.setVelocity(1, numbers, pose.position);
  driver.bodies.applyForce(1, pose.position, numbers);
  const changed = (instance.bodies >>> 2) + layout.changedBodies;
  const lastChanged = heap.view.getFloat64(heap.words[changed] + 8 * 3, true);
  expect('changed bodies', heap.words[changed + 1] === 4 && lastChanged === handleOf(2));
  driver.parts.beforeStep();
  instance.step(0.01);

  const handle = handleOf(1);
  // The ground has the first slot.
  const at = instance.bodyAt(2);
  const fields = {
    Translation: POSITION,
    NextTranslation: NEXT_POSITION,
    Rotation: ROTATION,
    WorldCom: layout.worldCenter,
    Linvel: layout.velocity,
    Angvel: layout.velocity + 3,
    UserForce: layout.force,
    UserTorque: layout.force + 3,
  };
  for (const [name, offset] of Object.entries(fields) as [keyof typeof fields, number][]) {
    api[`rawrigidbodyset_rb${name}`](instance.bodies, handle, RESULT);
    expect(
      name,
      [0, 1, 2].every((i) => imports.result[i] !== 0 && imports.result[i] === heap.floats[at + offset + i]),
    );
  }

  const reach = 1 + numbers.length();
  expect('size', heap.floats[at + layout.thickness] === 1 && Math.abs(heap.floats[at + layout.radius] - reach) < 1e-5);
  api.rawrigidbodyset_rbEnableCcd(instance.bodies, handle, true);
  expect('ccd', heap.bytes[4 * (at + layout.thickness + 2) + 1] === 1);
  // Nothing has written to the ground's.
  expect('gyroscopic torque', heap.bytes[4 * (instance.bodyAt(0) + layout.force + 6)] === 1);

  const island = instance.awakeIsland();
  expect('islands', heap.words[island + 2] === 3 && heap.words[(heap.words[island + 1] >>> 2) + 2] === 2);
  expect('waking', !instance.isAsleep(2));
  driver.bodies.setAwake(1, false);
  expect('sleep', instance.isAsleep(2));
  const [a, b, c] = [0, 1, 2].flatMap((id) => instance.collidersOf(handleOf(id)));
  const collider = instance.colliderAt(1);
  api.rawcolliderset_coSetActiveHooks(instance.colliders, b, 3);
  expect('colliders', heap.floats[collider + layout.friction + 1] === 0.5 && heap.words[collider + layout.hooks] === 3);
  const pairs = [a, c].map((other) => api.rawnarrowphase_contact_pair(instance.narrowPhase, b, other));
  expect('contacts', instance.hasStarted(pairs[0]) && pairs[1] !== 0 && !instance.hasStarted(pairs[1]));
  expect('joints', heap.bytes[api.rawgenericjoint_rope(1, zero, zero) + COUPLED_AXES_BYTE] === 0b111);
  const ends = { bodyA: 0, bodyB: 2, frameA: pose, frameB: pose };
  driver.joints.add({ id: 0, type: 'fixed', ...ends, collideConnected: false });
  driver.joints.createPending();
  const joint = driver.joints.handleOf(0);
  api.rawimpulsejointset_jointAnchor2(instance.joints, joint, RESULT);
  expect(
    'joint data',
    imports.result[2] === 2.5 && !api.rawimpulsejointset_jointContactsEnabled(instance.joints, joint),
  );
  // The allocator's records must account for the memory to its last byte.
  const { words, record, start } = heap;
  expect('heap size', start + words[record + HEAP_SIZE] === words.byteLength);
  expect('spare room', words[record + SPARE_START] + words[record + SPARE_SIZE] + FOOTER === words.byteLength);
}

function expect(field: string, matches: boolean): void {
  if (!matches) throw new Error(`its memory differs at: ${field}`);
}
