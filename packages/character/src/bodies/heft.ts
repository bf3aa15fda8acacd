import { areWithin, type BodyRecord, Bounds, type Simulation, shouldCollide } from '@anyphys/core/internal';
import { Vector } from '@anyphys/core/math';

/** The most bodies that are counted behind one. */
const MAX_BODIES = 32;
/** In metres: bodies this near push each other. */
const GAP = 0.05;

const bounds = new Bounds();
const linear = new Vector();
const angular = new Vector();

/** How much mass a dynamic body has behind it: a wheel has its car, and so has a crate that the car is pushing. */
export class Heft {
  mass = 0.5;
  /** How many bodies have it. */
  count = 0;
  readonly #simulation: Simulation;
  readonly #bodies: BodyRecord[] = [];
  #heaviest!: BodyRecord;

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
  }

  /** `way` is the unit direction of its push. */
  measure(first: BodyRecord, way: Vector): this {
    const bodies = this.#bodies;
    this.count = 0;
    this.#heaviest = first;
    this.#add(first);
    for (let i = 0; i < this.count; i++) {
      const { joints } = bodies[i];
      for (let k = 0; k < joints.length; k++) {
        const { type, bodyA, bodyB } = joints[k];
        // A rope or a spring does not push.
        if (type !== 'distance' && type !== 'spring') this.#add(bodyA === bodies[i] ? bodyB : bodyA);
      }
    }
    this.#addFollowers(first, way);
    return this;
  }

  /** Gives all of them the same change of velocity. */
  accelerate(gain: Vector): void {
    for (let i = 0; i < this.count; i++) {
      const body = this.#bodies[i];
      this.#simulation.velocities.applyImpulse(body, linear.copy(gain).scale(body.mass.mass), angular.set(0, 0, 0));
    }
  }

  #add(body: BodyRecord | undefined): void {
    if (body?.props.type !== 'dynamic' || !body.props.enabled || this.count === MAX_BODIES) return;
    for (let i = 0; i < this.count; i++) if (this.#bodies[i] === body) return;
    this.mass = (this.count > 0 ? this.mass : 0) + body.mass.mass;
    this.#bodies[this.count++] = body;
    if (body.mass.mass > this.#heaviest.mass.mass) this.#heaviest = body;
  }

  /** Adds the heaviest body that touches it and keeps up with it. */
  #addFollowers(first: BodyRecord, way: Vector): void {
    const { model, broadPhase } = this.#simulation;
    const { solids } = broadPhase;
    const gap = GAP * model.unitsPerMeter;
    model.motion.getVelocity(first.slot, linear, angular);
    const speed = linear.dot(way);
    let follower: BodyRecord | undefined;
    for (const collider of first.colliders) {
      for (let k = collider.isSolid() ? solids.query(collider.worldBounds(bounds).grow(gap)) : 0; k--; ) {
        const other = solids.found[k];
        const { body } = other;
        if (body.props.type !== 'dynamic' || !isHeavier(body, follower ?? this.#heaviest)) continue;
        model.motion.getVelocity(body.slot, linear, angular);
        if (linear.dot(way) > speed / 2 && shouldCollide(collider, other) && areWithin(collider, other, gap))
          follower = body;
      }
    }
    this.#add(follower);
  }
}

/** A tie goes to the older, so that the answer does not depend on the shape of a tree. */
function isHeavier(a: BodyRecord, b: BodyRecord): boolean {
  return a.mass.mass > b.mass.mass || (a.mass.mass === b.mass.mass && a.id < b.id);
}
