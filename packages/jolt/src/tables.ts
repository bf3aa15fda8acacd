import type { Vec3 } from '@anyphys/core';
import { type BodyDef, type JointDef, type PartDef, Vector } from '@anyphys/core/driver';
import type Jolt from 'jolt-physics';

export interface Shape {
  readonly native: Jolt.Shape;
  readonly center: Readonly<Vector>;
  /** How many bits of a sub-shape id it needs to name one of its triangles. */
  readonly bits: number;
}

/** The `center` of most bodies. Comparing with it is quicker than reading three numbers. */
export const CENTERED: Readonly<Vector> = new Vector();

export interface Body {
  readonly def: BodyDef;
  readonly native: Jolt.Body;
  /** Where `native` starts in the heap's words. */
  readonly at: number;
  readonly joltId: number;
  /** The centre of mass in the body's frame, which is what Jolt calls its position. */
  readonly center: Readonly<Vector>;
  /** Part ids, in the order of the shape's children. */
  readonly parts: readonly number[];
  /** How many of its joints forbid a collision. */
  readonly links: number;
  /** Whether its layer alone does not settle what it collides with. */
  readonly asks: boolean;
  /** Whether its parts differ in material. */
  readonly mixed: boolean;
}

export interface Joint {
  readonly def: JointDef;
  readonly native: Jolt.TwoBodyConstraint;
}

/** All that a scene holds outside the heap. A record is replaced, never changed, so a copy can share it. */
export class Tables {
  shapes: Shape[] = [];
  parts: PartDef[] = [];
  bodies: Body[] = [];
  /** Bodies by Jolt's slot, retired ones included. */
  slots: Body[] = [];
  joints: Joint[] = [];

  /** Bodies to put in the broad phase before the next step, and whether each is awake. */
  arriving = new Map<number, boolean>();
  /** Bodies to build again before the next step, and the parts that each will have. */
  reshaped = new Map<number, Set<number>>();
  /** How many parts that is in all. */
  partsToBuild = 0;
  refiltered = new Set<number>();
  /** Jolt ids of bodies to free after the next step, which still reports the end of their contacts. */
  retired: number[] = [];
  /** Bodies put in the broad phase ahead of their first step, and how many such have left it again. */
  early = new Set<number>();
  nodesLost = 0;
  removedParts = new Set<number>();

  /** How many bodies ask, are mixed, and have several parts. These decide whether contacts need a listener. */
  asking = 0;
  mixed = 0;
  compound = 0;
  /** 'starting' lasts for one step, in which contacts that already exist are reported as new. */
  reporting: 'off' | 'starting' | 'on' = 'off';
  hasOverflowed = false;
  lastDt = 1;
  gravity: Readonly<Vec3> = { x: 0, y: 0, z: 0 };

  /** Puts a body under its id, or takes one away. */
  setBody(id: number, body: Body | undefined): void {
    this.#count(this.bodies[id], -1);
    this.#count(body, 1);
    this.bodies[id] = body as Body;
    if (body) this.slots[slotOf(body.joltId)] = body;
  }

  #count(body: Body | undefined, change: number): void {
    if (!body) return;
    if (body.asks) this.asking += change;
    if (body.mixed) this.mixed += change;
    if (body.parts.length > 1) this.compound += change;
  }

  copy(source: Tables): this {
    for (const [key, value] of Object.entries(source)) Reflect.set(this, key, copyOf(value));
    return this;
  }
}

function copyOf(value: unknown): unknown {
  if (value instanceof Map) return new Map([...value].map(([key, entry]) => [key, copyOf(entry)]));
  if (value instanceof Set) return new Set(value);
  return Array.isArray(value) ? value.slice() : value;
}

/** Empties an entry without `delete`, which would slow the array down. */
export function vacate(table: unknown[], index: number): void {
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
