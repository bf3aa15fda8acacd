import type { BodyDef, MotorDef } from '@anyphys/core/driver';
import type { Instance, Pointer } from './instance.js';
import * as at from './layout.js';
import type { Solver } from './solver.js';

/** The solver divides by a motor's damping. */
const LEAST_DAMPING = 1e-9;
const HEAVY = 3;

/**
 * Replaces the function that gives the solver a spring motor's gains. Havok's own are explicit, so a damper weakens the
 * spring beside it, and they allow no negative damping. It also counts whole turns, so a servo could go the long way.
 */
export function makeMotorsImplicit(instance: Instance, solver: Solver): void {
  instance.hook(at.SPRING_MOTOR_ENTRY, 3, false, (original) => (motor: Pointer, input: Pointer, output: Pointer) => {
    original(motor, input, output);
    const { u8, u32, f32 } = instance;
    const mass = f32[input >> 2];
    const h = f32[u32[(input + at.MOTOR_STEP) >> 2] >> 2];
    const bearsLoad = f32[(motor + at.MOTOR_STIFFNESS) >> 2] < 0;
    const stiffness = Math.abs(f32[(motor + at.MOTOR_STIFFNESS) >> 2]) * h * h;
    const damping = f32[(motor + at.MOTOR_DAMPING) >> 2] * h;
    // The core has taken out the damping that it expects of an implicit substep.
    const drag = damping + (stiffness * solver.nominal) / h;
    const free = drag > 0 ? sharePerPass(drag / (mass + drag), solver.passes) : 0;
    const share = free && bearsLoad ? Math.min(drag / (mass * solver.passes), 1) : free;
    const pull = bearsLoad ? Math.min(stiffness / (mass * solver.passes), 1) : (share * stiffness) / drag;
    f32[(output + at.MOTOR_GAINS) >> 2] = share && pull;
    f32[((output + at.MOTOR_GAINS) >> 2) + 1] = share || LEAST_DAMPING;
    if (u8[motor + at.MOTOR_IS_ANGULAR]) f32[output >> 2] -= 2 * Math.PI * Math.round(f32[output >> 2] / (2 * Math.PI));
  })(true);
}

/**
 * Marks a spring between a heavy body and a light one, such as a wheel, by the sign of its stiffness. Havok counts on
 * the light one giving way, but under load it stands on something, so each pass must push with the spring's full force.
 */
export function bearingLoad(motor: MotorDef | null, a: BodyDef | undefined, b: BodyDef): MotorDef | null {
  if (!motor || a?.type !== 'dynamic' || b.type !== 'dynamic') return motor;
  return a.mass > HEAVY * b.mass || b.mass > HEAVY * a.mass ? { ...motor, stiffness: -motor.stiffness } : motor;
}

/** Each pass takes out a share of what is left. This finds the one with which they take out `whole` together. */
function sharePerPass(whole: number, passes: number): number {
  // Newton's method, from below.
  let share = whole / passes;
  for (let round = 0; round < 16 && passes > 1; round++) {
    let left = 1;
    for (let pass = 1; pass < passes; pass++) left *= 1 - share;
    const step = (left * (1 - share) - (1 - whole)) / (passes * left);
    share += step;
    if (step < 1e-4 * share) break;
  }
  return share;
}
