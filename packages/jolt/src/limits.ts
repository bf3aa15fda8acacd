import type { DriverSettings } from '@anyphys/core/driver';

/** Jolt's own caps, in m/s and rad/s. */
export const MAX_LINEAR_SPEED = 500;
export const MAX_ANGULAR_SPEED = 15 * Math.PI;

export const MEGABYTE = 2 ** 20;
/** The largest heap, less the 128 MB that is left for shapes and joints. */
const MOST_POOL_BYTES = 895 * MEGABYTE;

/** The sizes of what Jolt reserves for a scene and can never enlarge. */
export interface Pools {
  readonly bodies: number;
  readonly contacts: number;
  readonly bodyPairs: number;
  /** Bytes that a step works in. */
  readonly scratch: number;
}

export function poolsFor({ maxBodies, maxContacts }: Pick<DriverSettings, 'maxBodies' | 'maxContacts'>): Pools {
  if (maxContacts !== undefined) return poolsOf(maxBodies, maxContacts);
  const [least, oneMore] = [0, 1].map((contacts) => bytesFor(poolsOf(maxBodies, contacts)));
  const mostThatFit = Math.max(8192, Math.floor((MOST_POOL_BYTES - least) / (oneMore - least)));
  return poolsOf(maxBodies, Math.min(8 * maxBodies + 8192, 4 * maxBodies + 100_000, mostThatFit));
}

function poolsOf(maxBodies: number, contacts: number): Pools {
  return {
    // A removed body keeps its slot until the next step, beside the one that took its place.
    bodies: 2 * maxBodies + 8,
    contacts,
    bodyPairs: 2 * contacts + 1024,
    scratch: 4 * MEGABYTE + 512 * contacts + 256 * maxBodies,
  };
}

/** The bytes that the pools take when full. A contact and a pair are each cached twice. */
export function bytesFor({ bodies, contacts, bodyPairs, scratch }: Pools): number {
  return scratch + 256 * bodies + 344 * contacts + 96 * bodyPairs;
}
