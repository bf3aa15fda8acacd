import { expm1 } from '../../base/math/elementary.js';
import { NO_ROTATION } from '../../base/math/quaternion.js';
import { Vector, ZERO } from '../../base/math/vector.js';
import { type BodyDef, LOCK_X, LOCK_Y } from '../../collision/driver/defs.js';
import type { MassProperties } from '../../model/mass.js';
import type { BodyRecord } from '../../model/records.js';
import type { EngineConnection } from './connection.js';

const UNIT_MASS: MassProperties = { mass: 1, center: ZERO, inertia: new Vector(1, 1, 1), axes: NO_ROTATION };

/** `dt` is the length of the coming solve, on which the damping coefficients depend. */
export function toBodyDef(connection: EngineConnection, body: BodyRecord, dt: number): BodyDef {
  const { props } = body;
  const isDynamic = props.type === 'dynamic';
  const { mass, center, inertia, axes } = isDynamic ? body.mass : UNIT_MASS;
  const scale = isDynamic ? connection.metersPerUnit : 1;
  return {
    id: body.slot,
    type: props.type,
    canSleep: props.canSleep,
    mass,
    centerOfMass: scale === 1 ? center : new Vector().addScaled(center, scale),
    inertia: scale === 1 ? inertia : new Vector().addScaled(inertia, scale * scale),
    inertiaRotation: axes,
    lockedAxes: props.lockedAxes | (connection.model.dimensions === 2 ? LOCK_X | LOCK_Y : 0),
    gravityScale: props.gravityScale,
    linearDamping: toEngineDamping(connection, dt, props.linearDamping),
    angularDamping: toEngineDamping(connection, dt, props.angularDamping),
    ccd: props.ccd,
  };
}

/** The coefficient with which the engine's one-step formula gives exactly e^(-rate · dt). */
function toEngineDamping({ spec }: EngineConnection, dt: number, rate: number): number {
  if (rate === 0) return 0;
  const exponent = Math.min(rate * dt, 30);
  return (spec.damping === 'explicit' ? -expm1(-exponent) : expm1(exponent)) / dt;
}
