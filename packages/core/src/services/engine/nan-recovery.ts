import { Transform } from '../../base/math/transform.js';
import { ZERO } from '../../base/math/vector.js';
import type { Model } from '../../model/model.js';
import type { BodyRecord } from '../../model/records.js';
import type { Warnings } from '../events/warnings.js';
import type { CurrentEngine } from './current-engine.js';

/** In metres: ten times as far as a game may put a body. */
const MAX_DISTANCE = 1e8;

const pose = new Transform();

/** Recovers bodies that a solve left at NaN or far outside the world, as joints that contradict each other can. */
export class NanRecovery {
  readonly #model: Model;
  readonly #engine: CurrentEngine;
  readonly #warnings: Warnings;

  constructor(model: Model, engine: CurrentEngine, warnings: Warnings) {
    this.#model = model;
    this.#engine = engine;
    this.#warnings = warnings;
  }

  /** Must come before anything else reads the solve's poses. */
  checkPoses(slots: readonly number[]): void {
    if (slots.length === 0) return;
    const { bodies, motion, unitsPerMeter } = this.#model;
    const lost = slots.filter((slot) => !isValid(motion.getPose(slot, pose), MAX_DISTANCE * unitsPerMeter));
    if (lost.length > 0) this.reset(lost.map((slot) => bodies.at(slot)));
  }

  /**
   * Puts bodies back at rest where they were before the step. They are removed and added again, which clears any NaN
   * from the engine's caches.
   */
  reset(lost: readonly BodyRecord[]): void {
    const { bodies, motion } = this.#model;
    const { link } = this.#engine;
    // A solver may also write its NaN to the ground that they touched.
    const ground = bodies.all().filter(({ slot, props }) => {
      if (props.type === 'dynamic' || !link.has(slot)) return false;
      link.driver.bodies.getPose(slot, pose);
      return !isValid(pose, MAX_DISTANCE);
    });
    for (const body of ground) link.remove(body);
    for (const body of lost) {
      link.remove(body);
      motion.advance(body.slot, motion.getLastPose(body.slot, pose));
      motion.setVelocity(body.slot, ZERO, ZERO);
      this.#warnings.unstable(body);
    }
    for (const body of [...ground, ...lost]) link.sync(body);
  }
}

function isValid({ position, rotation }: Transform, maxDistance: number): boolean {
  return position.length() < maxDistance && Number.isFinite(rotation.dot(rotation));
}
