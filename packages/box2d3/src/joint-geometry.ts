import { atan2 } from '@anyphys/core/math';
import * as at from './layout.js';
import type { World } from './world.js';

/** One end of a joint, in world axes. */
class End {
  /** The anchor, and the way to it from the centre of mass. */
  x = 0;
  y = 0;
  armX = 0;
  armY = 0;
  /** Of the frame. */
  cosine = 0;
  sine = 0;
  inverseMass = 0;
  inverseInertia = 0;
  velocityX = 0;
  velocityY = 0;
  spin = 0;

  load(world: World, joint: number, side: number): void {
    const { floats, ints } = world.instance;
    const body = ints[joint + at.JOINT_BODIES + side];
    const frame = joint + at.JOINT_FRAMES + 4 * side;
    const sim = world.bodySim(body);
    const velocity = world.velocity(body);
    const cosine = floats[sim + 2];
    const sine = floats[sim + 3];
    this.x = floats[sim] + cosine * floats[frame] - sine * floats[frame + 1];
    this.y = floats[sim + 1] + sine * floats[frame] + cosine * floats[frame + 1];
    this.armX = this.x - floats[sim + at.SIM_CENTER];
    this.armY = this.y - floats[sim + at.SIM_CENTER + 1];
    this.cosine = cosine * floats[frame + 2] - sine * floats[frame + 3];
    this.sine = sine * floats[frame + 2] + cosine * floats[frame + 3];
    this.inverseMass = floats[sim + at.SIM_INVERSE_MASS];
    this.inverseInertia = floats[sim + at.SIM_INVERSE_MASS + 1];
    this.velocityX = velocity && floats[velocity];
    this.velocityY = velocity && floats[velocity + 1];
    this.spin = velocity && floats[velocity + 2];
  }
}

const a = new End();
const b = new End();

/** A joint's free axis as Box2D sees it: a hinge's angle, a slider's or wheel's travel, or else the distance between the anchors. */
export class FreeAxis {
  value = 0;
  speed = 0;
  inverseMass = 0;
  /** The direction, unless it is a hinge's. */
  x = 0;
  y = 0;

  measure(world: World, joint: number, type: string): this {
    a.load(world, joint, 0);
    b.load(world, joint, 1);
    if (type === 'hinge') {
      this.value = atan2(a.cosine * b.sine - a.sine * b.cosine, a.cosine * b.cosine + a.sine * b.sine);
      this.speed = b.spin - a.spin;
      this.inverseMass = a.inverseInertia + b.inverseInertia;
      return this;
    }
    const dx = b.x - a.x;
    const dy = b.y - a.y;
    const length = Math.sqrt(dx * dx + dy * dy) || 1;
    const slides = type === 'slider' || type === 'wheel';
    const x = slides ? a.cosine : dx / length;
    const y = slides ? a.sine : dy / length;
    const leverA = (a.armX + dx) * y - (a.armY + dy) * x;
    const leverB = b.armX * y - b.armY * x;
    this.x = x;
    this.y = y;
    this.value = dx * x + dy * y;
    this.speed = (b.velocityX - a.velocityX) * x + (b.velocityY - a.velocityY) * y + leverB * b.spin - leverA * a.spin;
    this.inverseMass =
      a.inverseMass + b.inverseMass + a.inverseInertia * leverA * leverA + b.inverseInertia * leverB * leverB;
    return this;
  }
}
