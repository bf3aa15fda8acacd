import type { Vec3 } from '@anyphys/core';
import {
  type JointDef,
  type JointTable,
  Quaternion,
  SlotSet,
  type StateRegistry,
  Transform,
  WORLD,
} from '@anyphys/core/driver';
import { cos, sin } from '@anyphys/core/math';
import * as at from './layout.js';
import { Reactions } from './reactions.js';
import { jointRate, writeSoftness } from './softness.js';
import { centerOf, hasSpring, springField, tuneSpring } from './springs.js';
import type { Stages } from './stages.js';
import { type BodyIndices, HUGE, type World } from './world.js';

const KINDS = { fixed: 'Weld', hinge: 'Revolute', slider: 'Prismatic', wheel: 'Wheel' } as const;

const frame = new Transform();
const turn = new Quaternion();

/** Limits and motors are written in place, since Box2D's setters wake bodies, drop impulses or are not in the build. */
export class Joints implements JointTable {
  readonly #world: World;
  readonly #bodies: BodyIndices;
  readonly #ground: number;
  readonly #def: number;
  readonly #reactions: Reactions;
  readonly #state = {
    /** Both by id. */
    indices: [] as number[],
    defs: [] as (JointDef | undefined)[],
    /** The ids of the springs and of the joints that have a position motor. */
    springs: new SlotSet(),
    /** What the joints' impulses and softness are for. */
    substep: 1,
    effort: 1,
  };

  constructor(state: StateRegistry, world: World, stages: Stages, bodies: BodyIndices, ground: number) {
    state.register(this.#state);
    this.#world = world;
    this.#bodies = bodies;
    this.#ground = ground;
    this.#def = world.instance.reserve(40);
    this.#reactions = new Reactions(world, stages);
  }

  add(def: JointDef): void {
    const world = this.#world;
    const kind = KINDS[def.type as keyof typeof KINDS] ?? 'Distance';
    const native = this.#def;
    world.b2[`b2Default${kind}JointDef`](native << 2);
    world.idOf(def.bodyA === WORLD ? this.#ground : this.#bodies.byId[def.bodyA], 4 * (native + at.JOINT_DEF_BODIES));
    world.idOf(this.#bodies.byId[def.bodyB], 4 * (native + at.JOINT_DEF_BODIES + 2));
    world.writeTransform(native + at.JOINT_DEF_FRAMES, def.frameA);
    world.writeTransform(native + at.JOINT_DEF_FRAMES + 4, def.frameB);
    world.instance.ints[native + at.JOINT_DEF_COLLIDES] = Number(def.collideConnected);
    world.b2[`b2Create${kind}Joint`](world.spareId, world.id, native << 2);
    this.#state.indices[def.id] = world.created();
    this.#soften(world.jointSim(world.created()));
    this.update(def);
  }

  update(def: JointDef): void {
    const world = this.#world;
    const { floats, bytes } = world.instance;
    const state = this.#state;
    const joint = world.jointSim(this.indexOf(def.id));
    state.defs[def.id] = def;
    if (hasSpring(def)) state.springs.add(def.id);
    else state.springs.delete(def.id);
    if (def.type === 'wheel') {
      this.#updateWheel(joint, def);
    } else if ('axis' in def) {
      this.#updateAxis(joint, def);
    } else if (def.type === 'spring') {
      floats[joint + at.DISTANCE_LENGTH] = def.restLength;
      bytes[4 * joint + at.DISTANCE_SPRING_BYTE] = 1;
    } else if (def.type === 'distance') {
      // A rope is a spring with limits and no stiffness. Between equal limits it is a rod.
      const impulses = joint + at.DISTANCE_IMPULSES;
      floats[joint + at.DISTANCE_LENGTH] = floats[joint + at.DISTANCE_LIMITS] = def.min;
      floats[joint + at.DISTANCE_LIMITS + 1] = Math.min(def.max, HUGE);
      bytes[4 * joint + at.DISTANCE_SPRING_BYTE] = bytes[4 * joint + at.DISTANCE_SPRING_BYTE + 1] = 1;
      if (Math.fround(def.min) < Math.fround(def.max)) floats[impulses] = 0;
      else floats[impulses + 1] = floats[impulses + 2] = 0;
    }
  }

  remove({ id }: JointDef): void {
    const world = this.#world;
    // Box2D would not notice that the two bodies overlap until one of them had moved some way.
    world.b2.b2Joint_SetCollideConnected(world.idOf(this.indexOf(id)), 1);
    world.b2.b2DestroyJoint(world.idOf(this.indexOf(id)), 0);
    this.#state.defs[id] = undefined;
    this.#state.springs.delete(id);
  }

  getReaction({ id, type }: JointDef, force: Vec3, torque: Vec3): void {
    this.#reactions.read(this.#world.jointSim(this.indexOf(id)), type, force, torque);
  }

  /** Box2D's own index of a joint. */
  indexOf(id: number): number {
    return this.#state.indices[id];
  }

  beforeStep(dt: number, substep: number, effort: number): void {
    const world = this.#world;
    const { floats, ints } = world.instance;
    const state = this.#state;
    const { defs, springs } = state;
    const ratio = substep / state.substep;
    const hasChanged = ratio !== 1 || effort !== state.effort;
    state.substep = substep;
    state.effort = effort;
    this.#reactions.beforeStep(dt);
    for (let id = hasChanged ? defs.length : 0; id--; ) {
      if (!defs[id]) continue;
      const joint = world.jointSim(this.indexOf(id));
      const { first, count } = at.IMPULSES_BY_TYPE[ints[joint + at.JOINT_TYPE]];
      this.#soften(joint);
      // Box2D starts from the last impulses whatever the length of its substep.
      for (let k = 0; k < count; k++) floats[joint + first + k] *= ratio;
    }
    for (let k = 0; k < springs.size; k++) {
      const index = this.indexOf(springs.slots[k]);
      // A sleeper may be woken in the step, so its spring must be ready for this length of substep.
      const isAwake = ints[world.joint(index) + at.JOINT_SET] === at.AWAKE_SET;
      const joint = world.jointSim(index);
      const def = defs[springs.slots[k]] as JointDef;
      const isNew = !floats[joint + springField(def)];
      if (isAwake || isNew || ratio !== 1) tuneSpring(world, joint, def, substep);
    }
  }

  #soften(joint: number): void {
    const { substep, effort } = this.#state;
    writeSoftness(this.#world.instance.floats, joint + at.JOINT_SOFTNESS, jointRate(effort), substep);
  }

  #updateWheel(joint: number, { axis: { min, max }, motor }: JointDef & { type: 'wheel' }): void {
    const { floats, bytes } = this.#world.instance;
    const impulses = joint + at.WHEEL_IMPULSES;
    const isLimited = min > -Infinity || max < Infinity;
    bytes.set([1, Number(motor !== null), Number(isLimited)], 4 * joint + at.WHEEL_SPRING_BYTE);
    floats.set([Math.max(min, -HUGE), Math.min(max, HUGE)], joint + at.WHEEL_LIMITS);
    floats[joint + at.WHEEL_SPRING] = 0;
    if (!isLimited) floats[impulses + 3] = floats[impulses + 4] = 0;
    if (motor) floats.set([Math.min(motor.maxForce, HUGE), motor.target], joint + at.WHEEL_MOTOR);
    else floats[impulses + 1] = 0;
  }

  #updateAxis(joint: number, def: JointDef & { type: 'hinge' | 'slider' }): void {
    const { floats, bytes } = this.#world.instance;
    const { min, max, motor } = def.axis;
    const switches = at.AXIS_SWITCH_BYTES[def.type];
    const impulses = joint + at.AXIS_IMPULSES;
    const center = def.type === 'hinge' ? centerOf(def.axis) : 0;
    const isLimited = min > -Infinity || max < Infinity;
    frame.copy(def.frameA).rotation.setProduct(def.frameA.rotation, turn.set(0, 0, sin(center / 2), cos(center / 2)));
    this.#world.writeTransform(joint + at.JOINT_FRAMES, frame);
    floats[joint + at.AXIS_LIMITS] = Math.max(min - center, -HUGE);
    floats[joint + at.AXIS_LIMITS + 1] = Math.min(max - center, HUGE);
    bytes[4 * joint + switches.limits] = Number(isLimited);
    bytes[4 * joint + switches.motor] = Number(motor !== null);
    bytes[4 * joint + switches.spring] = 0;
    floats[joint + at.AXIS_SPRING] = 0;
    // Box2D goes on applying the last impulse of whatever is switched off.
    if (motor?.mode !== 'position') floats[impulses + 2] = 0;
    if (!motor) floats[impulses + 3] = 0;
    if (!isLimited) floats[impulses + 4] = floats[impulses + 5] = 0;
    if (!motor) return;
    floats[joint + at.AXIS_MOTOR] = Math.min(motor.maxForce, HUGE);
    if (motor.mode === 'velocity') floats[joint + at.AXIS_MOTOR + 1] = motor.target;
    else floats[joint + at.AXIS_TARGET] = motor.target - center;
  }
}
