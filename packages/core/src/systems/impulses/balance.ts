import { Vector } from '../../base/math/vector.js';
import { NONE } from '../../model/props.js';
import type { BodyRecord } from '../../model/records.js';
import type { CurrentEngine } from '../../services/engine/current-engine.js';
import type { Pair, PairTable } from '../pairs/pair-table.js';

/** Cosines: a contact this near to a pair's normal shares its load, and one this near to square only rubs. */
const ALIGNED = 0.95;
const SQUARE = 0.2;
/** How many bodies a pair may carry before the engine is asked instead. One that cannot be asked allows more. */
const FEW = 6;
const MANY = 100;

const push = new Vector();

/** Works out a pair's impulse from the momentum of the bodies on one of its sides. */
export class Balance {
  readonly #engine: CurrentEngine;
  readonly #table: PairTable;
  readonly #getPush: (body: BodyRecord, out: Vector) => Vector;
  /** The bodies on the side, and the pairs that push them the same way. The lists only grow. */
  readonly #bodies: BodyRecord[] = [];
  #bodyCount = 0;
  readonly #peers: Pair[] = [];
  #peerCount = 0;
  /** The pair that the engine is being asked about. */
  #asked!: Pair;

  constructor(engine: CurrentEngine, table: PairTable, getPush: (body: BodyRecord, out: Vector) => Vector) {
    this.#engine = engine;
    this.#table = table;
    this.#getPush = getPush;
  }

  /** Along `normal`, in the last solve. Beside an impact, the friction of other contacts is too small to count. */
  solve(pair: Pair, normal: Vector, isImpact: boolean): number {
    for (let sign = 1; sign > -2; sign -= 2) {
      if (!this.#gather(pair, normal, sign, isImpact)) continue;
      let total = 0;
      let reported = 0;
      for (let i = 0; i < this.#bodyCount; i++) total += sign * this.#getPush(this.#bodies[i], push).dot(normal);
      if (total <= 0 || this.#peerCount === 0) return Math.max(0, total);
      for (let i = 0; i < this.#peerCount; i++) reported += this.#ask(this.#peers[i]);
      const own = this.#ask(pair);
      return own + reported > 0 ? (total * own) / (own + reported) : total / (this.#peerCount + 1);
    }
    return this.#ask(pair);
  }

  /** Lists the side that `sign` × `normal` points into. Returns false if something else holds it against the pair. */
  #gather(pair: Pair, normal: Vector, sign: number, isImpact: boolean): boolean {
    const canAsk = !!this.#engine.link.driver.getImpulse;
    const far = (sign > 0 ? pair.older : pair.newer).body;
    this.#bodyCount = this.#peerCount = 0;
    if (!this.#include((sign > 0 ? pair.newer : pair.older).body, far)) return false;
    for (let i = 0; i < this.#bodyCount; i++) {
      const body = this.#bodies[i];
      if (this.#bodyCount > (canAsk ? FEW : MANY)) return false;
      for (const { bodyA, bodyB } of body.joints) if (!this.#include(bodyB === body ? bodyA : bodyB, far)) return false;
      for (const collider of body.colliders) {
        for (const other of this.#table.of(collider)?.values() ?? NONE) {
          const next = (other.older === collider ? other.newer : other.older).body;
          if (other === pair || !other.touching || this.#has(next)) continue;
          const cosine = (other.newer === collider ? sign : -sign) * other.getFirstNormal().dot(normal);
          // With no engine to ask, the level's pairs at least add up to all that they carry together.
          const isPeer = canAsk || far.props.type === 'dynamic' || next.props.type !== 'dynamic';
          if (cosine > ALIGNED && isPeer) this.#peers[this.#peerCount++] = other;
          else if (!((Math.abs(cosine) < SQUARE && (isImpact || !canAsk)) || this.#include(next, far))) return false;
        }
      }
    }
    // A peer that turned out to be within the side cancels itself.
    let kept = 0;
    for (let i = 0; i < this.#peerCount; i++) {
      const peer = this.#peers[i];
      if (!this.#has(peer.older.body) || !this.#has(peer.newer.body)) this.#peers[kept++] = peer;
    }
    this.#peerCount = kept;
    return true;
  }

  #has(body: BodyRecord): boolean {
    for (let i = 0; i < this.#bodyCount; i++) if (this.#bodies[i] === body) return true;
    return false;
  }

  #include(body: BodyRecord | undefined, far: BodyRecord): boolean {
    if (body?.props.type !== 'dynamic' || body === far) return false;
    if (!this.#has(body)) this.#bodies[this.#bodyCount++] = body;
    return true;
  }

  /** What the engine says, or 0. */
  #ask(pair: Pair): number {
    const { link } = this.#engine;
    const isLive = ({ slot, props }: BodyRecord): boolean => props.type === 'dynamic' && link.has(slot);
    const body = isLive(pair.newer.body) ? pair.newer.body : pair.older.body;
    this.#asked = pair;
    return isLive(body) ? (link.driver.getImpulse?.(body.slot, this.#isAsked) ?? 0) * link.model.unitsPerMeter : 0;
  }

  readonly #isAsked = (partA: number, partB: number): boolean => {
    const { owners } = this.#engine.link.parts.state;
    const { older, newer } = this.#asked;
    const a = owners[partA];
    return a === older.slot ? owners[partB] === newer.slot : a === newer.slot && owners[partB] === older.slot;
  };
}
