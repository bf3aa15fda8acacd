import type { PhysicsBody, PhysicsJoint } from '@anyphys/core';
import type { EntityBodyDesc } from './types.js';

export type Flag = 'inactive' | 'contained' | 'anchored';

type Rules = Pick<EntityBodyDesc, 'collisionWake' | 'collideOnAnchor'>;

const NO_VELOCITY = [0, 0, 0];

/** A property of a body that flags can force to one value. It remembers what the game had put there. */
class Override<K extends 'type' | 'enabled' | 'canCollide'> {
  readonly #key: K;
  readonly #forced: PhysicsBody[K];
  #own: PhysicsBody[K];
  #applied: PhysicsBody[K];
  #wasEverForced = false;

  constructor(body: PhysicsBody, key: K, forced: PhysicsBody[K]) {
    this.#key = key;
    this.#forced = forced;
    this.#own = body[key];
    this.#applied = body[key];
  }

  apply(body: PhysicsBody, force: boolean, restored: boolean): void {
    const found = body[this.#key];
    const isOurs = found === this.#applied || (restored && this.#wasEverForced && found === this.#forced);
    if (!isOurs) this.#own = found;
    body[this.#key] = force ? this.#forced : this.#own;
    this.#applied = body[this.#key];
    this.#wasEverForced ||= force;
  }
}

/** Works out a body's type, `enabled` and `canCollide` from all the flags at once, so their order cannot matter. */
export class BodyFlags {
  /** Not colliding because it sleeps. */
  isDormant = false;
  readonly collisionWake: boolean;
  readonly #collideOnAnchor: boolean | undefined;
  readonly #body: PhysicsBody;
  readonly #type: Override<'type'>;
  readonly #enabled: Override<'enabled'>;
  readonly #canCollide: Override<'canCollide'>;
  #wasContained = false;
  #passesThrough: readonly PhysicsBody[] = [];

  constructor(body: PhysicsBody, { collisionWake = false, collideOnAnchor }: Rules) {
    this.collisionWake = collisionWake;
    this.#collideOnAnchor = collideOnAnchor;
    this.#body = body;
    this.#type = new Override(body, 'type', 'static');
    this.#enabled = new Override(body, 'enabled', false);
    this.#canCollide = new Override(body, 'canCollide', false);
  }

  /** `restored` says that what the body has now may come from the flags of an earlier time. */
  apply({ inactive, contained, anchored }: Record<Flag, boolean>, restored: boolean): void {
    const body = this.#body;
    this.#type.apply(body, anchored, restored);
    // Also on the way out, since a disabled body accumulates impulses.
    if (contained || (this.#wasContained && !restored && !body.enabled)) {
      body.setLinearVelocity(NO_VELOCITY);
      body.setAngularVelocity(NO_VELOCITY);
    }
    this.#wasContained = contained;
    this.#enabled.apply(body, inactive || contained, restored);
    this.isDormant = this.collisionWake && body.sleeping && !isJoined(body);
    this.#canCollide.apply(body, contained || this.isDormant || this.#collideOnAnchor === !anchored, restored);
  }

  /** Lets the body pass through these, in place of the last ones given. */
  passThrough(others: readonly PhysicsBody[]): void {
    const body = this.#body;
    for (const other of this.#passesThrough) {
      if (!other.disposed && !others.includes(other)) body.scene.setPairCollides(body, other, true);
    }
    for (const other of others) body.scene.setPairCollides(body, other, false);
    this.#passesThrough = others;
  }
}

/** The scene hands out a new list whenever its joints change. */
const joinedBodies = new WeakMap<readonly PhysicsJoint[], Set<PhysicsBody | undefined>>();

function isJoined(body: PhysicsBody): boolean {
  const { joints } = body.scene;
  const joined = joinedBodies.get(joints) ?? new Set(joints.flatMap(({ bodyA, bodyB }) => [bodyA, bodyB]));
  joinedBodies.set(joints, joined);
  return joined.has(body);
}
