import type { Vec3 } from '@anyphys/core';
import { type BodyDef, type PartDef, SlotSet, type StateRegistry } from '@anyphys/core/driver';

/** A record is replaced, never changed, so that a snapshot can share it. */
export interface Body {
  readonly def: BodyDef;
  /** Where Jolt's body starts in the heap's words. */
  readonly at: number;
  readonly joltId: number;
  /** The centre of mass in the body's frame, which Jolt calls the body's position. Null if it is at the origin. */
  readonly center: Readonly<Vec3> | null;
  /** Part ids, in the order of the shape's children. */
  readonly parts: readonly number[];
  /** Whether the host must be asked about its pairs, because its layer alone cannot decide them. */
  readonly needsCallback: boolean;
  /** Whether the answer may differ from part to part. */
  readonly asksByPart: boolean;
  /** Whether its parts differ in material, or one has a combine rule of its own. */
  readonly hasMixedMaterials: boolean;
}

/** The bodies and parts of a scene. */
export class Records {
  /** By id. */
  readonly parts: PartDef[] = [];
  readonly bodies: Body[] = [];
  /** Bodies by Jolt's index. A removed one stays until Jolt frees it. */
  readonly slots: Body[] = [];
  /** Counts of bodies, which decide whether the contact listener is needed. */
  withCallback = 0;
  withMixedMaterials = 0;
  withSeveralParts = 0;
  withCcd = 0;
  /** The ids of the bodies that have a callback, mixed materials or `ccd`. */
  readonly special = new SlotSet();

  constructor(state: StateRegistry) {
    state.register(this);
  }

  /** Puts a body under its id, or takes one away. */
  setBody(id: number, body: Body | undefined): void {
    this.#count(this.bodies[id], -1);
    this.#count(body, 1);
    this.bodies[id] = body as Body;
    this.special.toggle(id, !!body && (body.needsCallback || body.hasMixedMaterials || body.def.ccd));
    if (body) this.slots[slotOf(body.joltId)] = body;
  }

  #count(body: Body | undefined, change: number): void {
    if (!body) return;
    if (body.needsCallback) this.withCallback += change;
    if (body.hasMixedMaterials) this.withMixedMaterials += change;
    if (body.def.ccd) this.withCcd += change;
    if (body.parts.length > 1) this.withSeveralParts += change;
  }
}

/** Empties an entry without `delete`, which would slow the array down. */
export function clearEntry(table: unknown[], index: number): void {
  table[index] = undefined;
}

export function slotOf(joltId: number): number {
  return joltId & 0x7fffff;
}

/** How many bits of a sub-shape id pick one of a compound's children. */
export function childBits(children: number): number {
  return children > 1 ? 32 - Math.clz32(children - 1) : 0;
}

/** The id of the part that one of Jolt's sub-shape ids lies in. */
export function partOf({ parts }: Body, subShape: number): number {
  return parts[subShape & ((1 << childBits(parts.length)) - 1)];
}
