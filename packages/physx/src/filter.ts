import type { DriverHost, PartDef } from '@anyphys/core/driver';
import type { Binding, Pointer } from './binding.js';
import type { Context, Tables } from './context.js';
import { GROUND, type PairBudget } from './pairs.js';

const COLLIDE = 0;
/** Unlike a killed pair, a suppressed one is tested again when either shape's filter data is set. */
const SUPPRESS = 2;

export const TOUCH_FOUND = 1 << 2;
export const TOUCH_LOST = 1 << 4;
const SOLVE = 1 << 0;
const CONTACT_POINTS = 1 << 9;
const DETECT_DISCRETE = 1 << 10;
const DETECT_CCD = 1 << 11;

const SILENT_PAIR = SOLVE | DETECT_DISCRETE | DETECT_CCD;
const REPORTED_PAIR = SILENT_PAIR | TOUCH_FOUND | TOUCH_LOST | CONTACT_POINTS;

/** Of a shape's attributes, the type of its actor and the flag for a kinematic one. */
const BODY_KIND = 0b11111;
const DYNAMIC = 1;

/** PhysX runs it once for a pair whose bounds come to overlap, and keeps the answer. */
export function createFilterShader(binding: Binding, tables: Tables, host: DriverHost, budget: PairBudget): Pointer {
  const { px } = binding;
  const shader = px.PassThroughFilterShaderImpl_PassThroughFilterShaderImpl_0();
  const setPairFlags = px.PassThroughFilterShader_set_outputPairFlags_1;
  return binding.implement(shader, (at) => {
    const { u32 } = binding;
    // Each side is a word of attributes, then the four that `setFilter` wrote.
    const a = at + 1;
    const b = at + 6;
    if (!(u32[a] & u32[b + 1] && u32[b] & u32[a + 1])) return SUPPRESS;
    const bodyA = u32[a + 2] >> 1;
    const bodyB = u32[b + 2] >> 1;
    const ask = (u32[a + 2] | u32[b + 2]) & 1 || (tables.partings.has(bodyA) && tables.partings.has(bodyB));
    if (ask && !host.shouldCollide(u32[a + 3], u32[b + 3])) return SUPPRESS;
    const movesA = (u32[a - 1] & BODY_KIND) === DYNAMIC;
    const movesB = (u32[b - 1] & BODY_KIND) === DYNAMIC;
    if (!budget.admit(movesA ? bodyA : GROUND, movesB ? bodyB : GROUND)) return SUPPRESS;
    setPairFlags(shader, tables.reportsContacts ? REPORTED_PAIR : SILENT_PAIR);
    return COLLIDE;
  });
}

export function setFilter({ binding, px }: Context, shape: Pointer, { id, body, filter }: PartDef): void {
  const bodyAndAsk = (body << 1) | Number(filter.ask);
  px.PxShape_setSimulationFilterData_1(shape, binding.words(filter.member, filter.accepts, bodyAndAsk, id));
}
