import type { PhysicsBody, PhysicsScene } from '@anyphys/core';
import { Vector } from '@anyphys/core/math';
import type { SceneHints } from '../scenes/types.js';
import { bodyCulprit, type Culprit } from './culprits.js';
import { downOf, isGround, reach } from './vertical.js';

/** Finds the bodies that go through the floor, as opposed to over its edge. */
export class FloorMonitor {
  readonly #scene: PhysicsScene;
  readonly #hints: SceneHints;
  readonly #down: Vector;
  readonly #position = new Vector();
  /** How far down the lowest ground reaches. */
  readonly #bottom: number;
  readonly #below = new Set<PhysicsBody>();
  readonly #wentThrough: PhysicsBody[] = [];
  /** Where each body was after the frame before. */
  readonly #last = new Map<PhysicsBody, Vector>();
  /** Where each last entered the ground or left its bounds. It may take many more steps to fall clear. */
  readonly #crossings = new Map<PhysicsBody, Culprit>();
  #newest = -1;

  constructor(scene: PhysicsScene, hints: SceneHints) {
    this.#scene = scene;
    this.#hints = hints;
    this.#down = downOf(scene);
    const ground = scene.bodies.flatMap((body) => body.colliders).filter(isGround);
    this.#bottom = ground.reduce((lowest, each) => Math.max(lowest, reach(each.getAabb(), this.#down)), -Infinity);
    for (const body of scene.bodies) if (this.#isBelow(body)) this.#below.add(body);
  }

  /** A body that the game has just made may be through the floor by the end of its first step. */
  beforeStep(): void {
    const { bodies } = this.#scene;
    for (let index = bodies.length - 1; index >= 0 && bodies[index].id > this.#newest; index--) {
      this.#last.set(bodies[index], bodies[index].getPosition(new Vector()));
    }
    this.#newest = bodies.at(-1)?.id ?? -1;
  }

  afterFrame(step: number): void {
    for (const body of this.#scene.movedBodies) {
      if (body.disposed || body.type !== 'dynamic') continue;
      this.#follow(body, step);
      if (this.#hints.isLost || this.#below.has(body) || !this.#isBelow(body)) continue;
      this.#below.add(body);
      const above = { origin: body.getPosition(), direction: this.#down.clone().scale(-1), predicate: isGround };
      const isSolid = body.canCollide && body.colliders.some(({ sensor }) => !sensor);
      if (!isSolid || !this.#scene.queries.castRayAny(above)) continue;
      this.#wentThrough.push(body);
      if (!this.#crossings.has(body)) this.#crossings.set(body, bodyCulprit(body, step, above.origin));
    }
  }

  lost(): Map<PhysicsBody, Culprit> {
    const hanging = hangingBodies(this.#scene);
    const fallen = this.#wentThrough.filter((body) => body.disposed || (this.#isBelow(body) && !hanging.has(body)));
    const escaped = this.#scene.bodies.filter((body) => this.#isOutside(body.getPosition(this.#position)));
    return new Map(
      [...fallen, ...escaped].map((body) => [
        body,
        this.#crossings.get(body) ?? bodyCulprit(body, 1, body.getPosition()),
      ]),
    );
  }

  #follow(body: PhysicsBody, step: number): void {
    const position = body.getPosition(this.#position);
    const origin = this.#last.get(body) ?? position.clone();
    this.#last.set(body, origin);
    if (this.#isOutside(position)) {
      if (!this.#isOutside(origin)) this.#crossings.set(body, bodyCulprit(body, step, origin));
    } else if (!this.#hints.isLost && !this.#isOutside(origin)) {
      const direction = position.clone().sub(origin);
      const maxDistance = direction.length();
      const hit =
        maxDistance > 1e-9 && this.#scene.queries.castRay({ origin, direction, maxDistance, predicate: isGround });
      if (hit && hit.distance > 0) this.#crossings.set(body, bodyCulprit(body, step, hit.point));
    }
    origin.copy(position);
  }

  #isOutside(position: Vector): boolean {
    return !Number.isFinite(position.length()) || (this.#hints.isLost?.(position) ?? false);
  }

  #isBelow(body: PhysicsBody): boolean {
    return body.getPosition(this.#position).dot(this.#down) > this.#bottom;
  }
}

/** Bodies that a chain of joints ties to the world or the ground. They may swing under a floor. */
function hangingBodies({ joints }: PhysicsScene): Set<PhysicsBody | undefined> {
  const neighbours = new Map<PhysicsBody | undefined, (PhysicsBody | undefined)[]>();
  for (const { bodyA, bodyB } of joints) {
    for (const [from, to] of [
      [bodyA, bodyB],
      [bodyB, bodyA],
    ]) {
      if (!neighbours.get(from)?.push(to)) neighbours.set(from, [to]);
    }
  }
  const held = new Set([...neighbours.keys()].filter((body) => body?.type !== 'dynamic'));
  for (const body of held) for (const next of neighbours.get(body) ?? []) held.add(next);
  return held;
}
