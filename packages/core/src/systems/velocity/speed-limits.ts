import { Vector } from '../../base/math/vector.js';
import type { Model } from '../../model/model.js';
import type { System } from '../../model/system.js';
import type { NanRecovery } from '../../services/engine/nan-recovery.js';
import type { Warnings } from '../../services/events/warnings.js';
import type { Velocities } from './velocities.js';

const linear = new Vector();
const angular = new Vector();

/** Holds bodies to the backend's speed limits. Only those that a solve moved nearly that far are checked. */
export class SpeedLimits implements System {
  readonly #model: Model;
  readonly #suspects: number[];
  readonly #recovery: NanRecovery;
  readonly #warnings: Warnings;
  readonly #velocities: Velocities;

  constructor(model: Model, suspects: number[], recovery: NanRecovery, warnings: Warnings, velocities: Velocities) {
    this.#model = model;
    this.#suspects = suspects;
    this.#recovery = recovery;
    this.#warnings = warnings;
    this.#velocities = velocities;
  }

  afterSolve(): void {
    const { bodies, motion, backend, unitsPerMeter } = this.#model;
    const { maxLinearSpeed, maxAngularSpeed } = backend.capabilities;
    for (let slot = this.#suspects.pop(); slot !== undefined; slot = this.#suspects.pop()) {
      const body = bodies.at(slot);
      motion.getVelocity(slot, linear, angular);
      const share = Math.max(linear.length() / unitsPerMeter / maxLinearSpeed, angular.length() / maxAngularSpeed);
      if (!Number.isFinite(share)) {
        this.#recovery.reset([body]);
        continue;
      }
      if (share > 0.999) this.#warnings.clamped(body);
      if (share > 1.001) this.#velocities.clampVelocity(body);
    }
  }
}
