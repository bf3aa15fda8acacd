import { Vector } from '../../base/math/vector.js';
import { withRoom } from '../../base/state/copy-state.js';
import type { Model } from '../../model/model.js';
import { ENGINE_PARTS, SLEEP, TELEPORT } from '../../model/observers.js';
import type { BodyRecord, JointRecord } from '../../model/records.js';
import type { System } from '../../model/system.js';
import type { CurrentEngine } from '../../services/engine/current-engine.js';
import { type Groups, offset, SURVEY_INTERVAL } from '../../services/groups/groups.js';
import type { Member } from '../../services/groups/member.js';

/** How many times its own mass a body can carry: this much anyway, and this much more for each unit of effort. */
const EASY_LOAD = 8;
const LOAD = 5.5;
/** A column of n bodies buckles once n⁴·g·dt²·height/width² passes about this much for each unit. */
const BUCKLING = 19;
/** Well before that it sways. Leaning by this share of its width doubles its need. */
const LEAN = 0.08;
/** A beam of n welds sags once n² times its ratio of masses passes this much for each unit. */
const BENDING = 12;
const MAX_EFFORT = 32;
/** The most effort times bodies in a group. A great heap sinks a little rather than taking many times as long. */
const BUDGET = 1900;
/** A disturbance brings the next survey forward, but each solve pays for no more than this many bodies. */
const SURVEYED_PER_SOLVE = 64;

const gravity = new Vector();

/**
 * Decides where the solver must work harder: under heavy loads, in tall columns, and along chains and beams. It surveys
 * the awake bodies a few times a second, and sooner when one appears, wakes or is moved.
 */
export class Effort implements System {
  readonly state = {
    /** By slot: what each body was last given. 0 stands for 1. */
    efforts: new Uint8Array(0),
    /** Seconds until the next survey. */
    wait: 0,
    /** The least mass that any dynamic body has had. */
    lightest: Infinity,
  };
  readonly #model: Model;
  readonly #engine: CurrentEngine;
  readonly #groups: Groups;
  readonly #afterSurvey: () => void;
  readonly #assembly: Member[] = [];

  constructor(model: Model, engine: CurrentEngine, groups: Groups, afterSurvey: () => void) {
    this.#model = model;
    this.#engine = engine;
    this.#groups = groups;
    this.#afterSurvey = afterSurvey;
  }

  added(body: BodyRecord): void {
    const { state } = this;
    if (body.props.type !== 'dynamic') return;
    const { mass } = body.mass;
    const { motion, settings } = this.#model;
    const isUrgent = mass > 2 * LOAD * state.lightest || 2 * LOAD * mass < state.lightest || body.joints.length > 0;
    const soon = (settings.timestep * motion.state.awake.size) / SURVEYED_PER_SOLVE;
    state.wait = Math.min(state.wait, isUrgent ? 0 : soon);
    state.lightest = Math.min(state.lightest, mass);
  }

  didChange(body: BodyRecord, change: number): void {
    if (change & (SLEEP | TELEPORT | ENGINE_PARTS) && this.#model.motion.state.awake.has(body.slot)) this.added(body);
  }

  jointAdded(): void {
    this.state.wait = 0;
  }

  beforeSolve(dt: number): void {
    const { state } = this;
    state.wait -= dt;
    if (state.wait > -dt / 2) return;
    state.wait = SURVEY_INTERVAL - dt;
    this.#groups.survey(2 * LOAD * state.lightest);
    this.#afterSurvey();
    const { velocityIterations, positionIterations } = this.#model.settings;
    if (!velocityIterations && !positionIterations) this.#assign(dt);
  }

  #assign(dt: number): void {
    const { state } = this;
    const { members } = this.#groups;
    const { link } = this.#engine;
    const { effort: lever } = link.driver;
    const fall = this.#model.getGravity(gravity).length() * dt * dt;
    for (let i = 0; i < members.length; i++) {
      const member = members[i];
      const { body, root, mass, column, width } = member;
      const slenderness = column > 2 ? (column * column) / width : 0;
      const lean = 1 + Math.min(offset(member, member.top) / width / LEAN, 2);
      const buckling = (slenderness * slenderness * fall * member.height * lean) / BUCKLING || 0;
      root.effort = Math.max(root.effort, (member.load / mass - EASY_LOAD) / LOAD, buckling);
      state.lightest = Math.min(state.lightest, mass);
      if (body.joints.length > 0 && !member.jointEffort) this.#weighAssembly(member, dt);
    }
    let most = 1;
    state.efforts = withRoom(state.efforts, this.#model.bodies.state.slots.end);
    for (let i = 0; i < members.length; i++) {
      const { body, root, jointEffort } = members[i];
      const { slot, joints } = body;
      const before = state.efforts[slot];
      const affordable = Math.max(BUDGET / root.size, root.effort < 4 ? 1 : 2);
      // It fades, so that a load which bounces or sinks in is not dropped.
      const wanted = Math.max(Math.min(root.effort, affordable), jointEffort, before * 0.7, 1);
      const effort = Math.floor(Math.min(wanted, MAX_EFFORT));
      most = Math.max(most, effort);
      state.efforts[slot] = effort;
      if ((effort < 2 && before < 2) || !link.has(slot)) continue;
      lever?.setBody?.(slot, effort);
      for (let k = 0; k < joints.length; k++) {
        const joint = link.joints.objects.bySlot[joints[k].slot];
        if (joint) lever?.setJoint?.(joint, effort, slot);
      }
    }
    lever?.setScene?.(most);
  }

  /** Sets `jointEffort` in all the members that rigid joints connect to `first`. */
  #weighAssembly(first: Member, dt: number): void {
    const assembly = this.#assembly;
    let count = 0;
    let total = 0;
    let carried = 0;
    let least = Infinity;
    let welds = 0;
    // Joints carry far less while nothing holds the assembly up, as in a ragdoll, and more when it is strung taut.
    let share = 0.25;
    assembly[count++] = first;
    first.jointEffort = 1;
    for (let i = 0; i < count; i++) {
      const { body, mass, load } = assembly[i];
      total += mass;
      carried = Math.max(carried, load);
      least = Math.min(least, mass);
      for (let k = 0; k < body.joints.length; k++) {
        const joint = body.joints[k];
        if (isSoft(joint)) continue;
        if (joint.type === 'fixed' && joint.bodyB === body) welds++;
        const other = this.#groups.across(joint, body);
        if (!other) share = share < 1 ? 1 : 2;
        else if (!other.jointEffort) {
          other.jointEffort = 1;
          assembly[count++] = other;
        }
      }
    }
    const wanted =
      (Math.max(total, carried) / least) *
      share *
      Math.max(1 / LOAD, (welds * welds * Math.min(share, 1 / share)) / BENDING) *
      60 *
      dt;
    for (let i = 0; i < count; i++) assembly[i].jointEffort = Math.min(wanted, BUDGET / count);
  }
}

function isSoft({ type }: JointRecord): boolean {
  return type === 'spring' || type === 'target';
}
