import {
  type DriverHost,
  disablesCollision,
  JointCounts,
  type JointDef,
  type PartDef,
  type StateRegistry,
} from '@anyphys/core/driver';
import type { Binding, Pointer } from './binding.js';
import { radiusOf } from './cylinders.js';
import { GROUND, type PairBudget } from './pairs.js';

const COLLIDE = 0;
/** Unlike a killed pair, a suppressed one is tested again when either shape's filter data is set. */
const SUPPRESS = 2;

export const TOUCH_FOUND = 1 << 2;
export const TOUCH_LOST = 1 << 4;
const SOLVE = 1 << 0;
const MODIFY_CONTACTS = 1 << 1;
const CONTACT_POINTS = 1 << 9;
const DETECT_DISCRETE = 1 << 10;
const DETECT_CCD = 1 << 11;

const SILENT_PAIR = SOLVE | DETECT_DISCRETE | DETECT_CCD;
const REPORTED_PAIR = SILENT_PAIR | TOUCH_FOUND | TOUCH_LOST | CONTACT_POINTS;

/** Of a shape's attributes, the type of its actor and the flag for a kinematic one. */
const BODY_KIND = 0b11111;
const DYNAMIC = 1;

// The third word of a shape's filter data holds its body's id above these flags.
const ASK_FILTER = 1;
const MODIFY = 2;

/**
 * Decides which pairs collide, and which of them report contacts. PhysX runs the filter shader once for a pair whose
 * bounds come to overlap, and keeps the answer until either shape's filter data is set again.
 */
export class Filter {
  readonly shader: Pointer;
  /** Whether the pairs found in this step report contacts. */
  reportsContacts = false;
  /** The joints that stop their bodies from colliding. */
  readonly #state = { joints: new JointCounts() };

  constructor(state: StateRegistry, binding: Binding, host: DriverHost, budget: PairBudget) {
    const { joints } = state.register(this.#state);
    const { px } = binding;
    const shader = px.PassThroughFilterShaderImpl_PassThroughFilterShaderImpl_0();
    const setPairFlags = px.PassThroughFilterShader_set_outputPairFlags_1;
    this.shader = binding.implement(shader, (at) => {
      const { u32 } = binding;
      // Each side is a word of attributes, then the four that `setFilter` wrote.
      const a = at + 1;
      const b = at + 6;
      if (!(u32[a] & u32[b + 1] && u32[b] & u32[a + 1])) return SUPPRESS;
      const bodyA = u32[a + 2] >> 2;
      const bodyB = u32[b + 2] >> 2;
      const flags = u32[a + 2] | u32[b + 2];
      const ask = flags & ASK_FILTER || (joints.has(bodyA) && joints.has(bodyB));
      if (ask && !host.shouldCollide(u32[a + 3], u32[b + 3])) return SUPPRESS;
      const movesA = (u32[a - 1] & BODY_KIND) === DYNAMIC;
      const movesB = (u32[b - 1] & BODY_KIND) === DYNAMIC;
      if (!budget.tryAdd(movesA ? bodyA : GROUND, movesB ? bodyB : GROUND)) return SUPPRESS;
      setPairFlags(
        shader,
        (this.reportsContacts ? REPORTED_PAIR : SILENT_PAIR) | (flags & MODIFY ? MODIFY_CONTACTS : 0),
      );
      return COLLIDE;
    });
  }

  /** Call with 1 for a new joint, and with -1 for a removed one. */
  countJoint(joint: JointDef, change: 1 | -1): void {
    if (disablesCollision(joint)) this.#state.joints.add(joint, change);
  }
}

export function setFilter(
  binding: Binding,
  shape: Pointer,
  { id, body, filter, material, shape: { geometry } }: PartDef,
): void {
  const bodyAndFlags = (body << 2) | (filter.ask ? ASK_FILTER : 0) | (material.ask || radiusOf(geometry) ? MODIFY : 0);
  binding.px.PxShape_setSimulationFilterData_1(
    shape,
    binding.words(filter.categoryBits, filter.maskBits, bodyAndFlags, id),
  );
}
