import { Transform } from '../base/math/transform.js';
import { Vector, ZERO } from '../base/math/vector.js';
import type { BodyRecord } from '../bodies/record.js';
import { keepVelocityLegal } from '../bodies/velocity.js';
import type { World } from '../scene/world.js';

/** In metres: ten times as far as a game may put a body. */
const LOST = 1e8;

const pose = new Transform();
const linear = new Vector();
const angular = new Vector();

/** Deals with bodies that a solve sent too fast, or to no place at all, as joints that contradict each other can. */
export class Runaways {
  /** The slots that moved about as far as the engine allows, or by NaN. */
  readonly suspects: number[] = [];
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
  }

  /** Must come before anything else reads the solve's poses. */
  checkPoses(): void {
    if (this.suspects.length === 0) return;
    const { bodies, motion, unitsPerMeter } = this.#world;
    const lost = this.suspects.filter((slot) => !isWithin(motion.getPose(slot, pose), LOST * unitsPerMeter));
    if (lost.length > 0) this.#putBack(lost.map((slot) => bodies.at(slot)));
  }

  /** Pulls velocities, so it must come after anything that needs the ones from before the solve. */
  checkSpeeds(): void {
    const world = this.#world;
    const { maxLinearSpeed, maxAngularSpeed } = world.backend.capabilities;
    for (let slot = this.suspects.pop(); slot !== undefined; slot = this.suspects.pop()) {
      const body = world.bodies.at(slot);
      world.motion.getVelocity(slot, linear, angular);
      const share = Math.max(
        linear.length() / world.unitsPerMeter / maxLinearSpeed,
        angular.length() / maxAngularSpeed,
      );
      if (!Number.isFinite(share)) {
        this.#putBack([body]);
        continue;
      }
      if (share > 0.999) world.warnings.speedClamped(body);
      if (share > 1.001) keepVelocityLegal(body);
    }
  }

  /** Leaves them at rest where the step found them. They are made anew, so the engine keeps no NaN in a cache. */
  #putBack(lost: readonly BodyRecord[]): void {
    const { bodies, link, motion, warnings } = this.#world;
    // A solver may also write its NaN to the ground that they touched.
    const ground = bodies.all().filter(({ slot, props }) => {
      if (props.type === 'dynamic' || !link.state.bodies[slot]) return false;
      link.driver.bodies.getPose(slot, pose);
      return !isWithin(pose, LOST);
    });
    for (const body of ground) link.removeBody(body);
    for (const body of lost) {
      link.removeBody(body);
      motion.advance(body.slot, motion.getPreviousPose(body.slot, pose));
      motion.setVelocity(body.slot, ZERO, ZERO);
      warnings.putBack(body);
    }
    for (const body of [...ground, ...lost]) link.syncBody(body);
  }
}

function isWithin({ position, rotation }: Transform, distance: number): boolean {
  return position.length() < distance && Number.isFinite(rotation.dot(rotation));
}
