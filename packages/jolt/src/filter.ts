import {
  type DriverHost,
  disablesCollision,
  JointCounts,
  type JointDef,
  type PartDef,
  type StateRegistry,
} from '@anyphys/core/driver';
import type Jolt from 'jolt-physics';
import { BODY_GROUP, BODY_ID } from './layout.js';
import { type Body, type Records, slotOf } from './records.js';
import type { System } from './system.js';

/** A layer that accepts nothing. It keeps a category bit, which the choice of broad-phase tree needs. */
const NO_COLLISIONS = 1;

/** Jolt has one layer for a whole body, so it lets through whatever any of the parts would. */
export function layerOf(parts: readonly PartDef[]): number {
  let layer = 0;
  for (const { filter } of parts) if (filter.categoryBits) layer |= filter.categoryBits | (filter.maskBits << 16);
  return layer || NO_COLLISIONS;
}

/** Whether some part says `ask`, or the parts' bits differ so that one layer cannot stand for them all. */
function needsHost(parts: readonly PartDef[]): boolean {
  return parts.some(
    ({ filter }) =>
      filter.ask ||
      filter.categoryBits !== parts[0].filter.categoryBits ||
      filter.maskBits !== parts[0].filter.maskBits,
  );
}

/**
 * Decides which pairs collide. A body's layer holds its category and mask bits, which Jolt tests by itself. Where that
 * is not enough, the body joins a collision group whose callback asks the host. A pair of single parts is decided
 * there, before Jolt tests their shapes. A compound's pairs are decided in `Listener`, which knows the child.
 */
export class Filter {
  readonly #system: System;
  readonly #records: Records;
  readonly #callbackGroup: Jolt.CollisionGroup;
  readonly #plainGroup: Jolt.CollisionGroup;
  readonly #state = {
    /** The joints that stop their bodies from colliding. */
    joints: new JointCounts(),
    /** The bodies whose filter has changed since the last step. */
    dirty: new Set<number>(),
  };

  constructor(state: StateRegistry, system: System, records: Records, host: DriverHost) {
    state.register(this.#state);
    const { instance } = system;
    const { jolt } = instance;
    const partsAt = (group: number): readonly number[] =>
      records.slots[slotOf(instance.words[(group >> 2) - BODY_GROUP + BODY_ID])].parts;
    const callback = instance.implement(new jolt.GroupFilterJS(), {
      CanCollide(groupA, groupB) {
        const a = partsAt(groupA);
        const b = partsAt(groupB);
        return a.length !== 1 || b.length !== 1 || host.shouldCollide(a[0], b[0]);
      },
    });
    this.#system = system;
    this.#records = records;
    this.#callbackGroup = new jolt.CollisionGroup(callback, 0, 0);
    this.#plainGroup = new jolt.CollisionGroup();
  }

  /** What the host must be asked about the pairs of a body with these parts. */
  needsOf(body: number, parts: readonly PartDef[]): Pick<Body, 'needsCallback' | 'asksByPart'> {
    const asksByPart = needsHost(parts);
    return { needsCallback: asksByPart || this.#state.joints.has(body), asksByPart };
  }

  /** Call with 1 for a new joint, and with -1 for a removed one. */
  countJoint(joint: JointDef, change: 1 | -1): void {
    if (!disablesCollision(joint)) return;
    this.#state.joints.add(joint, change);
    this.#state.dirty.add(joint.bodyA).add(joint.bodyB);
  }

  markDirty(body: number): void {
    this.#state.dirty.add(body);
  }

  forget(body: number): void {
    this.#state.dirty.delete(body);
  }

  setGroup({ joltId, needsCallback }: Body): void {
    this.#system.bodies.SetCollisionGroup(
      this.#system.instance.bodyId(joltId),
      needsCallback ? this.#callbackGroup : this.#plainGroup,
    );
  }

  /** Applies every change of filter since the last step. */
  flush(): void {
    const { dirty } = this.#state;
    if (dirty.size === 0) return;
    const records = this.#records;
    const { bodies, instance } = this.#system;
    for (const id of dirty) {
      const parts = records.bodies[id].parts.map((part) => records.parts[part]);
      const body = { ...records.bodies[id], ...this.needsOf(id, parts) };
      const joltId = instance.bodyId(body.joltId);
      records.setBody(id, body);
      this.#system.chooseTree(body.def.type === 'static');
      bodies.SetObjectLayer(joltId, layerOf(parts));
      this.setGroup(body);
      bodies.InvalidateContactCache(joltId);
    }
    dirty.clear();
  }
}
