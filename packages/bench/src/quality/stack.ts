import type { PhysicsBody, PhysicsScene } from '@anyphys/core';
import { Vector } from '@anyphys/core/math';
import type { SceneHints } from '../scenes/types.js';
import { bodyCulprit, type Culprit } from './culprits.js';
import { downOf, reach } from './vertical.js';

/** Lengths are in metres, and are the worst among the bodies that still stand. */
export interface StackQuality {
  /** How many are in the stack. */
  bodies: number;
  /** How many left their place altogether. */
  fallen: number;
  /** Negative if the stack rose. */
  sank: number;
  /** Across gravity. */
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
  /** How far down the lowest member starts. */
  readonly #base: number;
  /** When and where each body that is out of its place left it. */
  readonly #fallen = new Map<PhysicsBody, Culprit>();
  readonly #offset = new Vector();
  #quality: StackQuality | null = null;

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
    this.#base = this.#members.reduce((lowest, { start }) => Math.max(lowest, start.dot(this.#down)), -Infinity);
  }

  afterFrame(step: number): void {
    const [down, fallen] = [this.#down, this.#fallen];
    const seconds = step * this.#scene.timestep;
    let [bodies, sank, drifted] = [0, 0, 0];
    for (const { body, start, halfHeight } of this.#members) {
      if (body.disposed) {
        fallen.delete(body);
        continue;
      }
      bodies++;
      const place = this.#hints.idealPosition?.(start, seconds) ?? start;
      const offset = body.getPosition(this.#offset).sub(place);
      const drop = offset.dot(down);
      const sideways = offset.addScaled(down, -drop).length();
      // Every layer may give a little, so a body high up can sink a long way and still be in its place.
      const stands = sideways <= halfHeight && Math.abs(drop) <= halfHeight + 0.1 * (this.#base - start.dot(down));
      if (stands) {
        if (Math.abs(drop) > Math.abs(sank)) sank = drop;
        drifted = Math.max(drifted, sideways);
        fallen.delete(body);
      } else if (!fallen.has(body)) fallen.set(body, bodyCulprit(body, step, place));
    }
    const scale = this.#scene.unitsPerMeter;
    this.#quality = bodies > 0 ? { bodies, fallen: fallen.size, sank: sank / scale, drifted: drifted / scale } : null;
  }

  /** `quality` is null if the scene has no stack. */
  finish(): { quality: StackQuality | null; fallen: ReadonlyMap<PhysicsBody, Culprit> } {
    return { quality: this.#quality, fallen: this.#fallen };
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
