import type { DriverSettings } from '@anyphys/core/driver';

/** In m/s and rad/s. */
export const MAX_LINEAR_SPEED = 500;
export const MAX_ANGULAR_SPEED = 500;

export const MEGABYTE = 1 << 20;
/** The bodies that a scene has room for until its pools first grow. */
const FIRST_BODIES = 5700;

/** The sizes of what Jolt reserves for a scene. */
export interface Pools {
  readonly bodies: number;
  readonly contacts: number;
  readonly bodyPairs: number;
  /** Bytes that a step works in. */
  readonly scratch: number;
}

export function firstPools({ maxBodies, maxContacts = Infinity }: DriverSettings): Pools {
  const count = Math.min(maxBodies, FIRST_BODIES);
  // A removed body keeps its slot until the next step, beside the one that took its place.
  const bodies = 2 * count + 8;
  const contacts = Math.min(8 * count + 8192, maxContacts);
  return { bodies, contacts, bodyPairs: 2 * contacts + 1024, scratch: scratchFor(bodies, contacts) };
}

export function scratchFor(bodies: number, contacts: number): number {
  return 512 * contacts + Math.max(5 * MEGABYTE, 2 * MEGABYTE + 96 * bodies);
}
