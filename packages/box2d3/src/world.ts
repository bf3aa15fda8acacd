import type { Pose } from '@anyphys/core';
import type { HeapRange } from '@anyphys/core/driver';
import type { CFunction, Instance } from './instance.js';
import * as at from './layout.js';
import { PUSH_SPEED } from './softness.js';

/** In m/s. */
export const MAX_SPEED = 500;

/** Stands in for an infinite length or force. */
export const HUGE = 1e18;

/** By body id: Box2D's own index of each body. */
export interface BodyIndices {
  readonly byId: number[];
}

/** No other word of static data has this value. */
const MARK = 0x616e7970;

const CALLS = [
  'b2DefaultWorldDef',
  'b2CreateWorld',
  'b2World_Step',
  'b2DefaultBodyDef',
  'b2CreateBody',
  'b2DestroyBody',
  'b2Body_SetTransform',
  'b2Body_SetAwake',
  'b2DefaultShapeDef',
  'b2DefaultChainDef',
  'b2CreateCircleShape',
  'b2CreateCapsuleShape',
  'b2CreatePolygonShape',
  'b2CreateChain',
  'b2DestroyShape',
  'b2DestroyChain',
  'b2Shape_SetFilter',
  'b2DefaultWeldJointDef',
  'b2DefaultRevoluteJointDef',
  'b2DefaultPrismaticJointDef',
  'b2DefaultDistanceJointDef',
  'b2DefaultWheelJointDef',
  'b2CreateWheelJoint',
  'b2CreateWeldJoint',
  'b2CreateRevoluteJoint',
  'b2CreatePrismaticJoint',
  'b2CreateDistanceJoint',
  'b2Joint_SetCollideConnected',
  'b2DestroyJoint',
] as const;

/**
 * Box2D's world, and the way from each of its indices to a struct in the instance's views. Its arrays move as they
 * grow, so such a place is good only until the next call into the engine.
 */
export class World {
  readonly instance: Instance;
  readonly b2: Record<(typeof CALLS)[number], CFunction>;
  /** The address of its id. */
  readonly id: number;
  /** Where its struct starts in the views. */
  readonly start: number;
  /** The address of room for an id that is passed or returned. */
  readonly spareId: number;

  constructor(instance: Instance) {
    const b2 = instance.api(CALLS);
    const def = instance.reserve(32);
    this.instance = instance;
    this.b2 = b2;
    this.id = instance.reserve(1) << 2;
    this.spareId = instance.reserve(2) << 2;
    b2.b2DefaultWorldDef(def << 2);
    instance.ints[def + at.WORLD_DEF_USER_DATA] = MARK;
    b2.b2CreateWorld(this.id, def << 2);
    this.start = instance.ints.indexOf(MARK) - at.WORLD_USER_DATA;
    instance.free(def << 2);
    instance.floats[this.start + at.WORLD_MAX_SPEED] = MAX_SPEED;
    instance.floats[this.start + at.WORLD_PUSH_SPEED] = PUSH_SPEED;
  }

  /** All of the memory in use, less the unused worlds, the stack and the scratch memory. */
  liveRanges(): HeapRange[] {
    const { stack, gauge } = this.instance;
    const scratch = 4 * this.array(at.WORLD_ARENA);
    return [
      [0, 4 * (this.start + at.WORLD_SIZE)],
      [4 * (this.start + at.WORLD_COUNT * at.WORLD_SIZE), stack[0]],
      [stack[1], scratch],
      [scratch + this.count(at.WORLD_ARENA), gauge.top()],
    ];
  }

  /** Where one of the world's arrays starts. */
  array(field: number): number {
    return this.instance.ints[this.start + field] >> 2;
  }

  count(field: number): number {
    return this.instance.ints[this.start + field + 1];
  }

  set(index: number): number {
    return this.array(at.WORLD_SETS) + index * at.SET_SIZE;
  }

  body(index: number): number {
    return this.array(at.WORLD_BODIES) + index * at.BODY_SIZE;
  }

  shape(index: number): number {
    return this.array(at.WORLD_SHAPES) + index * at.SHAPE_SIZE;
  }

  contact(index: number): number {
    return this.array(at.WORLD_CONTACTS) + index * at.CONTACT_SIZE;
  }

  joint(index: number): number {
    return this.array(at.WORLD_JOINTS) + index * at.JOINT_SIZE;
  }

  bodySim(index: number): number {
    const { ints } = this.instance;
    const place = this.body(index) + at.BODY_SET;
    return (ints[this.set(ints[place]) + at.SET_BODIES] >> 2) + ints[place + 1] * at.SIM_SIZE;
  }

  /** Where a body's velocity is, or 0 if it is static or asleep. */
  velocity(index: number): number {
    const { ints } = this.instance;
    const place = this.body(index) + at.BODY_SET;
    if (ints[place] !== at.AWAKE_SET) return 0;
    return (ints[this.set(at.AWAKE_SET) + at.SET_STATES] >> 2) + ints[place + 1] * at.STATE_SIZE;
  }

  contactSim(index: number): number {
    return this.#sim(this.contact(index) + at.CONTACT_SET, at.SET_CONTACTS, at.COLOR_CONTACTS, at.CONTACT_SIM_SIZE);
  }

  jointSim(index: number): number {
    return this.#sim(this.joint(index) + at.JOINT_SET, at.SET_JOINTS, at.COLOR_JOINTS, at.JOINT_SIM_SIZE);
  }

  /** Writes the id of a body, shape, chain or joint, and returns its address. Box2D checks no generation. */
  idOf(index: number, address = this.spareId): number {
    const { ints } = this.instance;
    ints[address >> 2] = index + 1;
    ints[(address >> 2) + 1] = 0;
    return address;
  }

  /** The index of what a call has just made. */
  created(): number {
    return this.instance.ints[this.spareId >> 2] - 1;
  }

  writeTransform(field: number, { position, rotation: { z, w } }: Readonly<Pose>): void {
    const { floats } = this.instance;
    const square = z * z + w * w;
    floats[field] = position.x;
    floats[field + 1] = position.y;
    floats[field + 2] = (w * w - z * z) / square;
    floats[field + 3] = (2 * z * w) / square;
  }

  #sim(place: number, inSet: number, inColor: number, size: number): number {
    const { ints } = this.instance;
    const color = ints[place + 1];
    const array =
      ints[place] === at.AWAKE_SET && color !== at.NONE
        ? this.start + at.WORLD_COLORS + color * at.COLOR_SIZE + inColor
        : this.set(ints[place]) + inSet;
    return (ints[array] >> 2) + ints[place + 2] * size;
  }
}
