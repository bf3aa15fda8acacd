import type { Vec3 } from '@anyphys/core';
import type { JointDef } from '@anyphys/core/driver';
import { FreeAxis } from './joint-geometry.js';
import * as at from './layout.js';
import type { Stages } from './stages.js';
import type { World } from './world.js';

// Copies, which V8 can fold into the loops as it cannot an import.
const JOINT_SIM_SIZE = at.JOINT_SIM_SIZE;
const JOINT_SPARE = at.JOINT_SPARE;
const JOINT_TYPE = at.JOINT_TYPE;
const IMPULSES_BY_TYPE = at.IMPULSES_BY_TYPE;

const axis = new FreeAxis();

/**
 * Box2D keeps only the last substep's impulses, by which time a jerk is over. So they are added up after each. The sums
 * go in spare words of each joint, and sleep and roll back with it.
 */
export class Reactions {
  readonly #world: World;
  /** Both last for one step. */
  #rate = 0;
  #kept = 0;

  constructor(world: World, stages: Stages) {
    this.#world = world;
    stages.afterSubstep = () => this.#addSubstep();
  }

  beforeStep(dt: number): void {
    this.#kept = 0;
    this.#rate = 1 / dt;
  }

  read(joint: number, type: JointDef['type'], force: Vec3, torque: Vec3): void {
    const { floats } = this.#world.instance;
    const first = joint + JOINT_SPARE;
    const a = floats[first];
    const b = floats[first + 1];
    const c = floats[first + 2];
    const driven = c + floats[first + 3] + floats[first + 4] - floats[first + 5];
    force.z = torque.x = torque.y = 0;
    if (type === 'fixed' || type === 'hinge') {
      force.x = a;
      force.y = b;
      torque.z = type === 'fixed' ? c : driven;
      return;
    }
    const { x, y } = axis.measure(this.#world, joint, type);
    const slides = type === 'slider' || type === 'wheel';
    const along = type === 'wheel' ? c + floats[first + 3] - floats[first + 4] : slides ? driven : a + b - c;
    const across = slides ? a : 0;
    force.x = along * x - across * y;
    force.y = along * y + across * x;
    torque.z = slides ? b : 0;
  }

  #addSubstep(): void {
    const { floats, ints } = this.#world.instance;
    const rate = this.#rate;
    const kept = this.#kept;
    this.#kept = 1;
    for (let color = 0; color < at.COLOR_COUNT; color++) {
      const array = this.#world.start + at.WORLD_COLORS + color * at.COLOR_SIZE + at.COLOR_JOINTS;
      for (let left = ints[array + 1], joint = ints[array] >> 2; left--; joint += JOINT_SIM_SIZE) {
        const { first, count } = IMPULSES_BY_TYPE[ints[joint + JOINT_TYPE]];
        if (count > 0) addThree(floats, joint + JOINT_SPARE, kept, joint + first, rate);
        if (count > 3) addThree(floats, joint + JOINT_SPARE + 3, kept, joint + first + 3, rate);
      }
    }
  }
}

function addThree(floats: Float32Array, sums: number, kept: number, impulses: number, rate: number): void {
  floats[sums] = kept * floats[sums] + rate * floats[impulses];
  floats[sums + 1] = kept * floats[sums + 1] + rate * floats[impulses + 1];
  floats[sums + 2] = kept * floats[sums + 2] + rate * floats[impulses + 2];
}
