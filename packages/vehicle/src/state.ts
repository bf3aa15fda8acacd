import { invalid } from '@anyphys/core/internal';

// Offsets in a wheel's numbers. A scene file holds them, so they never change.
export const COMPRESSION = 0;
/** How far it has rolled, in radians, and how fast it turns. */
export const ROLL = 1;
export const SPIN = 2;
export const SLIP = 3;
/** The forces of its spring, along it and aside. */
export const FORCES = 4;
/** Of its tread, along it and aside. */
export const STRETCH = 7;
export const STRIDE = 9;

const FORESIGHT = 12;

export type State = {
  throttle: number;
  brake: number;
  steer: number;
  handbrake: number;
  /** Where the steering has got to, as 1 over the radius of its turn. */
  curvature: number;
  /** The forward speed of the ground under it. */
  groundSpeed: number;
  /** Linear and angular: the velocities that the last solve foresaw, then the accelerations that it keeps missing. */
  foresight: Float64Array;
  wheels: Float64Array;
};

export function createState(count: number): State {
  const wheels = new Float64Array(count * STRIDE);
  const foresight = new Float64Array(FORESIGHT);
  return { throttle: 0, brake: 0, steer: 0, handbrake: 0, curvature: 0, groundSpeed: 0, foresight, wheels };
}

/** For what a file holds, which may have been edited. */
export function checkState({ wheels, foresight, ...numbers }: State, count: number): void {
  const isWhole =
    wheels?.length === count * STRIDE &&
    foresight?.length === FORESIGHT &&
    [...wheels, ...foresight, ...Object.values(numbers)].every(Number.isFinite);
  if (!isWhole) invalid('state', `does not fit a vehicle of ${count} wheels: leave it out to start afresh`);
}
