// What a body was told to do and has not done yet: forces that wait for a step, and a `moveTo` target.

import { checkKeys } from '../../base/checks/names.js';
import { checkBoolean, invalid, LARGEST, optional, within } from '../../base/checks/values.js';
import { POSE_KEYS, readAngular, readVector } from '../../base/checks/vectors.js';
import { listRotation, listVector, withoutBlanks } from '../../base/math/plain.js';
import { Transform } from '../../base/math/transform.js';
import { Vector, ZERO } from '../../base/math/vector.js';
import type { BodyRecord } from '../../model/records.js';
import { requireSpin } from '../../model/support.js';
import type { Simulation } from '../../simulation/simulation.js';
import { FRAME, IMPULSE, NEXT_STEP, STEP, STRIDE } from '../../systems/forces/forces.js';
import { listPoint } from './reach.js';
import type { PendingJson } from './types.js';

/** The keys of a force and its torque, and the accumulators that they sum. Loading fills the first. */
const FORCES = [
  ['force', 'torque', [FRAME]],
  ['stepForce', 'stepTorque', [NEXT_STEP, STEP]],
  ['impulse', 'angularImpulse', [IMPULSE]],
] as const;
const KEYS = new Set([...FORCES.flatMap((row) => row.slice(0, 2) as string[]), 'target', 'arrived']);

export function describePending(simulation: Simulation, body: BodyRecord): PendingJson | undefined {
  const pending = withoutBlanks({ ...describeForces(simulation, body), ...describeTarget(simulation, body) });
  return Object.keys(pending).length > 0 ? pending : undefined;
}

function describeForces({ forces, model }: Simulation, { slot }: BodyRecord): PendingJson {
  const { values, pushed } = forces.state;
  const pending: PendingJson = {};
  if (!pushed.has(slot)) return pending;
  const sum = (offsets: readonly number[], first: number): Vector => {
    const total = new Vector();
    for (const offset of offsets) total.add(new Vector().load(values, slot * STRIDE + offset + first));
    return total.scale(Math.min(1, LARGEST / 2 / total.length()));
  };
  for (const [forceKey, torqueKey, offsets] of FORCES) {
    const [force, torque] = [sum(offsets, 0), sum(offsets, 3)];
    if (!force.isZero()) pending[forceKey] = listVector(force, model.dimensions);
    if (!torque.isZero()) pending[torqueKey] = model.dimensions === 2 ? torque.z : listVector(torque, 3);
  }
  return pending;
}

function describeTarget({ kinematics, model }: Simulation, { slot }: BodyRecord): PendingJson {
  if (!kinematics.followsTarget(slot)) return {};
  const target = kinematics.getTarget(slot, new Transform());
  if (!target.equals(model.motion.getPose(slot, new Transform()))) {
    return { target: { position: listPoint(model, target.position), rotation: listRotation(target.rotation) ?? 0 } };
  }
  const [linear, angular] = [new Vector(), new Vector()];
  model.motion.getVelocity(slot, linear, angular);
  return linear.isZero() && angular.isZero() ? {} : { arrived: true };
}

export function applyPending({ forces, model }: Simulation, body: BodyRecord, pending: PendingJson): void {
  const { dimensions, backend } = model;
  const { handle, props } = body;
  const { target } = checkKeys(pending, 'pending', KEYS);
  if (target !== undefined) checkKeys(target, 'pending.target', POSE_KEYS);
  within('pending', () => {
    for (const [forceKey, torqueKey, [offset]] of FORCES) {
      const [force, torque] = [pending[forceKey], pending[torqueKey]];
      if (force === undefined && torque === undefined) continue;
      if (props.type !== 'dynamic') invalid(force === undefined ? torqueKey : forceKey, "needs type 'dynamic'");
      forces.add(
        body,
        force === undefined ? ZERO : readVector(force, forceKey, dimensions),
        torque === undefined ? ZERO : requireSpin(backend, readAngular(torque, torqueKey, dimensions), torqueKey),
        offset,
      );
    }
    if (!optional(pending.arrived, 'arrived', checkBoolean, false) && !target) return;
    if (props.type !== 'kinematic') invalid(target ? 'target' : 'arrived', "needs type 'kinematic'");
    within('target', () => handle.moveTo(target?.position ?? handle.getPosition(), target?.rotation));
  });
}
