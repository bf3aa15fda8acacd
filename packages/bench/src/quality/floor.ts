import type { PhysicsBody, PhysicsScene } from '@anyphys/core';
import { Vector } from '@anyphys/core/math';
import type { SceneHints } from '../scenes/types.js';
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

  constructor(scene: PhysicsScene, hints: SceneHints) {
    this.#scene = scene;
    this.#hints = hints;
    this.#down = downOf(scene);
    const ground = scene.bodies.flatMap((body) => body.colliders).filter(isGround);
    this.#bottom = ground.reduce((lowest, each) => Math.max(lowest, reach(each.getAabb(), this.#down)), -Infinity);
    for (const body of scene.bodies) if (this.#isBelow(body)) this.#below.add(body);
  }

  afterFrame(): void {
    if (this.#hints.isLost) return;
    for (const body of this.#scene.movedBodies) {
      if (body.disposed || body.type !== 'dynamic' || this.#below.has(body) || !this.#isBelow(body)) continue;
      this.#below.add(body);
      const above = { origin: body.getPosition(), direction: this.#down.clone().scale(-1), predicate: isGround };
      const isSolid = body.canCollide && body.colliders.some(({ sensor }) => !sensor);
      if (isSolid && this.#scene.queries.castRayAny(above)) this.#wentThrough.push(body);
    }
  }

  lost(): Set<PhysicsBody> {
    const hanging = hangingBodies(this.#scene);
    const fallen = this.#wentThrough.filter((body) => body.disposed || (this.#isBelow(body) && !hanging.has(body)));
    const escaped = this.#scene.bodies.filter((body) => {
      const position = body.getPosition(this.#position);
      return !Number.isFinite(position.length()) || this.#hints.isLost?.(position);
    });
    return new Set([...fallen, ...escaped]);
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
