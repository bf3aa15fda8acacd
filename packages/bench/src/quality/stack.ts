import type { PhysicsBody, PhysicsScene } from '@anyphys/core';
import { Vector } from '@anyphys/core/math';
import type { SceneHints } from '../scenes/types.js';
import { downOf, reach } from './vertical.js';

/** Lengths are in metres, and are the worst among the bodies that still stand. */
export interface StackQuality {
  bodies: number;
  /** How many left their place altogether. */
  fallen: number;
  /** Negative if the stack rose. */
  sank: number;
  drifted: number;
}

interface Member {
  readonly body: PhysicsBody;
  readonly start: Vector;
  /** Half its extent along gravity. */
  readonly halfHeight: number;
}

/** Follows the bodies that begin at rest on other dynamic bodies, or all of them if the scene says it is a stack. */
export class StackMonitor {
  readonly #scene: PhysicsScene;
  readonly #hints: SceneHints;
  readonly #down: Vector;
  readonly #members: Member[];

  constructor(scene: PhysicsScene, hints: SceneHints) {
    this.#scene = scene;
    this.#hints = hints;
    this.#down = downOf(scene);
    const up = this.#down.clone().scale(-1);
    this.#members = (up.isZero() ? [] : scene.bodies)
      .filter((body) => body.type === 'dynamic' && body.colliders.length > 0)
      .map((body): Member => {
        const bounds = body.getAabb({ sensors: false });
        const halfHeight = (reach(bounds, this.#down) + reach(bounds, up)) / 2;
        return { body, start: body.getPosition(new Vector()), halfHeight };
      })
      .filter((member) => hints.idealPosition || this.#isStacked(member));
  }

  /** Null if the scene has no stack. */
  finish(seconds: number): { quality: StackQuality; fallen: PhysicsBody[] } | null {
    const members = this.#members.filter(({ body }) => !body.disposed);
    if (members.length === 0) return null;
    const down = this.#down;
    const base = members.reduce((lowest, { start }) => Math.max(lowest, start.dot(down)), -Infinity);
    const fallen: PhysicsBody[] = [];
    let [sank, drifted] = [0, 0];
    for (const { body, start, halfHeight } of members) {
      const offset = body.getPosition(new Vector()).sub(this.#hints.idealPosition?.(start, seconds) ?? start);
      const drop = offset.dot(down);
      const sideways = offset.addScaled(down, -drop).length();
      // Every layer may give a little, so a body high up can sink a long way and still be in its place.
      const stands = sideways <= halfHeight && Math.abs(drop) <= halfHeight + 0.1 * (base - start.dot(down));
      if (stands) {
        if (Math.abs(drop) > Math.abs(sank)) sank = drop;
        drifted = Math.max(drifted, sideways);
      } else fallen.push(body);
    }
    const scale = this.#scene.unitsPerMeter;
    return {
      quality: { bodies: members.length, fallen: fallen.length, sank: sank / scale, drifted: drifted / scale },
      fallen,
    };
  }

  #isStacked({ body, start, halfHeight }: Member): boolean {
    if (!(halfHeight > 0) || !body.getLinearVelocity(new Vector()).isZero()) return false;
    const below = { origin: start, direction: this.#down, maxDistance: 1.2 * halfHeight, exclude: body };
    // A ray can slip through the joint between two bricks, so try again from a little to the side.
    const aside = start.clone().addScaled(new Vector(1, 1, 1), 0.05 * halfHeight);
    const { queries } = this.#scene;
    const support = (queries.castRay(below) ?? queries.castRay({ ...below, origin: aside }))?.body;
    // A drum or a basket does not stand on what it holds.
    const bottomOf = (each: PhysicsBody): number => reach(each.getAabb({ sensors: false }), this.#down);
    return support?.type === 'dynamic' && bottomOf(support) > bottomOf(body);
  }
}
