// What peers and the relay send each other, as JSON. A scene goes as a binary message.

export const STEPS_PER_SECOND = 60;
export const SEATS = 4;

/** An input is a sum of these. */
export const LEFT = 1;
export const RIGHT = 2;
export const JUMP = 4;

/** One step's input for each seat, and null for an empty one. So all peers agree on when a player comes and goes. */
export type Inputs = readonly (number | null)[];

export type ToRelay =
  | { type: 'join'; fingerprint: string }
  /** From `step` on, until the next. */
  | { type: 'input'; step: number; input: number }
  | { type: 'checksum'; step: number; sum: number }
  | { type: 'ping'; time: number };

export type ToPeer =
  /** The first peer starts the match. Any other waits for a scene. */
  | { type: 'welcome'; seat: number; isFirst: boolean }
  | { type: 'closed'; reason: string }
  | { type: 'confirmed'; step: number; inputs: Inputs }
  | { type: 'sceneWanted' }
  /** How many peers have sent a checksum for the step so far, and whether they are all the same. */
  | { type: 'compared'; step: number; peers: number; agree: boolean }
  | { type: 'ping'; time: number };
