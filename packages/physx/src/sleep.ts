import { type JointDef, WORLD } from '@anyphys/core/driver';
import type { Context } from './context.js';

// A body sleeps once its net travel over 0.2 s is small. The thresholds are energies per unit of mass.
/** PhysX's default, which at 60 Hz is 1.7 mm. */
const THRESHOLD = 5e-3;
/** A soft spring turns back so slowly that the default would freeze it at the end of a swing. */
const THRESHOLD_ON_A_SPRING = 1e-5;

export function setSleepThreshold({ px, tables }: Context, id: number): void {
  const threshold = tables.springs.has(id) ? THRESHOLD_ON_A_SPRING : THRESHOLD;
  px.PxRigidDynamic_setSleepThreshold_1(tables.actors[id], tables.bodies[id].canSleep ? threshold : 0);
}

/** For a joint that starts or stops acting as a spring. */
export function countSpring(context: Context, { bodyA, bodyB }: JointDef, change: 1 | -1): void {
  const { bodies, springs } = context.tables;
  for (const id of [bodyA, bodyB]) {
    if (id === WORLD || bodies[id].type !== 'dynamic') continue;
    springs.add(id, change);
    setSleepThreshold(context, id);
  }
}
