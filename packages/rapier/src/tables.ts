import type { BodyDef, JointDef, PartDef } from '@anyphys/core/driver';

const handle = new Float64Array(1);
const halves = new Uint32Array(handle.buffer);

/** The low half of a handle's bits. The high half counts removals, so a slot's next user has another handle. */
export function slotOf(value: number): number {
  handle[0] = value;
  return halves[0];
}

/** Pairs the core's ids with Rapier's handles. A removed id keeps its entry until it is used again. */
class Handles {
  byId: number[] = [];
  idBySlot: number[] = [];

  set(id: number, value: number): void {
    const slot = slotOf(value);
    // A wide gap would turn an array into a slow dictionary.
    while (this.byId.length < id) this.byId.push(Number.NaN);
    while (this.idBySlot.length < slot) this.idBySlot.push(-1);
    this.byId[id] = value;
    this.idBySlot[slot] = id;
  }

  copy(from: Handles): void {
    this.byId = from.byId.slice();
    this.idBySlot = from.idBySlot.slice();
  }
}

/** Solver passes that a joint adds to the body with this id. */
export interface Boost {
  readonly body: number;
  readonly passes: number;
}

interface Joint {
  readonly handle: number;
  /** Which axes are locked, limited, driven and coupled. Rapier can switch none of these off again. */
  readonly form: number;
  readonly boost: Boost | undefined;
}

/** A second joint that gives a distance its minimum: a limit along an axis that is kept pointing from A to B. */
export interface Strut {
  readonly handle: number;
  readonly joint: JointDef;
}

/** A part that has no collider yet. `body` is a handle, which tells if the body has gone meanwhile. */
export interface WaitingPart {
  readonly part: PartDef;
  readonly body: number;
}

/** All of a scene's state that is not in the instance's memory. */
export class Tables {
  readonly bodies = new Handles();
  readonly parts = new Handles();
  /** By body id. */
  defs: BodyDef[] = [];
  /** The ids of dynamic bodies with `ccd`. */
  bullets = new Set<number>();
  /** By part id. */
  waiting = new Map<number, WaitingPart>();
  onDynamicBody: boolean[] = [];
  /** The handles of what the coming step removes. */
  leavingBodies = new Set<number>();
  leavingColliders: number[] = [];
  /** The bodies without colliders that were removed since the last step. */
  unstepped = 0;
  /** Addresses, by id. */
  shapes: number[] = [];
  joints: Joint[] = [];
  waitingJoints = new Map<number, JointDef>();
  struts = new Map<number, Strut>();
  /** The ids of bodies with a force for the coming step. */
  pushed: number[] = [];
  /** 'starting' lasts for one step, which reports every pair that touches instead of those that changed. */
  reporting: 'off' | 'starting' | 'on' = 'off';

  copy(from: Tables): this {
    this.bodies.copy(from.bodies);
    this.parts.copy(from.parts);
    this.defs = from.defs.slice();
    this.bullets = new Set(from.bullets);
    this.waiting = new Map(from.waiting);
    this.onDynamicBody = from.onDynamicBody.slice();
    this.leavingBodies = new Set(from.leavingBodies);
    this.leavingColliders = from.leavingColliders.slice();
    this.unstepped = from.unstepped;
    this.shapes = from.shapes.slice();
    this.joints = from.joints.slice();
    this.waitingJoints = new Map(from.waitingJoints);
    this.struts = new Map(from.struts);
    this.pushed = from.pushed.slice();
    this.reporting = from.reporting;
    return this;
  }
}
