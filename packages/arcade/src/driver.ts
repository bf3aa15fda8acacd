import type { Vec3 } from '@anyphys/core';
import {
  type Driver,
  type DriverHost,
  type DriverSettings,
  type Rollback,
  type StepOutput,
  Transform,
  Vector,
} from '@anyphys/core/driver';
import { Bodies } from './bodies.js';
import type { Body, Box } from './body.js';
import { Collisions } from './collisions.js';
import { accelerate, advance } from './motion.js';
import { createRollback } from './rollback.js';

/** In m/s. */
export const MAX_SPEED = 500;

const pose = new Transform();

/** One scene. It reports no contacts, so the core finds them from where the boxes are. */
export class ArcadeDriver implements Driver {
  readonly bodies = new Bodies();
  readonly parts = this.bodies.parts;
  readonly #gravity = new Vector();
  readonly rollback: Rollback = createRollback(this.bodies, this.#gravity);
  readonly usesDoubles = true;
  readonly #collisions: Collisions;
  readonly #passes: number;
  /** The bodies that are not static, in order of id, and their boxes. */
  #movers: Body[] = [];
  #movingBoxes: Box[] = [];

  constructor(settings: DriverSettings, host: DriverHost) {
    this.#collisions = new Collisions(host);
    this.#passes = settings.velocityIterations ?? 4;
  }

  setGravity(gravity: Readonly<Vec3>): void {
    this.#gravity.copy(gravity);
  }

  step(dt: number, output: StepOutput): void {
    this.#refresh();
    for (const body of this.#movers) this.#move(body, dt);
    this.#collisions.resolve(this.#movers, this.#movingBoxes, this.#gravity, this.#passes);
    output.count = 0;
    // Nothing spins.
    output.velocities?.fill(0, 0, this.#movers.length * 6);
    for (const { def, position, velocity } of this.#movers) {
      if (def.type !== 'dynamic') continue;
      pose.position.copy(position);
      pose.store(output.poses, output.count * 7);
      if (output.velocities) velocity.store(output.velocities, output.count * 6);
      output.ids[output.count++] = def.id;
    }
  }

  /** It has no memory apart from JavaScript's. */
  memoryUsed(): number {
    return 0;
  }

  native(kind: 'scene' | 'body' | 'joint', id: number): unknown {
    return kind === 'scene' ? this : this.bodies.all[id];
  }

  dispose(): void {
    this.bodies.all.length = 0;
  }

  #move(body: Body, dt: number): void {
    const { def, velocity, force } = body;
    if (def.type === 'dynamic') {
      velocity.addScaled(force, dt / def.mass);
      force.set(0, 0, 0);
      accelerate(velocity, this.#gravity, def.gravityScale, def.linearDamping, dt);
      const speed = velocity.length();
      if (speed > MAX_SPEED) velocity.scale(MAX_SPEED / speed);
    }
    body.start.copy(body.position);
    advance(body, dt);
  }

  /** The lists wait for a step, so that adding a level's bodies one by one builds them once. */
  #refresh(): void {
    const { all, stale } = this.bodies;
    if (stale.static) this.#collisions.setStatics(all.filter((body): body is Body => body?.def.type === 'static'));
    if (stale.moving) {
      this.#movers = all.filter((body): body is Body => body !== undefined && body.def.type !== 'static');
      this.#movingBoxes = this.#movers.flatMap((body) => body.boxes);
    }
    stale.static = stale.moving = false;
  }
}
