import { Bounds } from '../../base/math/bounds.js';
import { Transform } from '../../base/math/transform.js';
import { Vector } from '../../base/math/vector.js';
import { insetsOf } from '../../collision/geometry/index.js';
import type { Model } from '../../model/model.js';
import { shouldContact } from '../../model/pair-rule.js';
import type { ColliderRecord } from '../../model/records.js';
import type { System } from '../../model/system.js';
import type { BroadPhase } from '../../services/broad-phase/broad-phase.js';
import type { ColliderIndex } from '../../services/broad-phase/collider-index.js';
import type { CurrentEngine } from '../../services/engine/current-engine.js';
import { enginePieces } from './engine-pieces.js';
import { CONTACT_GAP, Ghosts } from './ghosts.js';

/** In metres: a body is over a tile once it overlaps this far, which is more than an engine rounds its edges by. */
const OVERLAP = 0.055;

const EVERYWHERE = new Bounds();
EVERYWHERE.min.scale(-1);
EVERYWHERE.max.scale(-1);

const pose = new Transform();
const bounds = new Bounds();
const travel = new Vector();
const spin = new Vector();

/**
 * Makes flush surfaces act as one.
 *
 * An engine takes each pair of parts by itself, so a body that slides on one tile meets the edge of the next. Ahead of
 * each solve, the core has the engine skip the pairs that would give only such a ghost contact.
 */
export class Seams implements System {
  readonly #model: Model;
  readonly #engine: CurrentEngine;
  readonly #broadPhase: BroadPhase;
  readonly #level: ColliderIndex;
  readonly #ghosts = new Ghosts();

  constructor(model: Model, engine: CurrentEngine, broadPhase: BroadPhase) {
    this.#model = model;
    this.#engine = engine;
    this.#broadPhase = broadPhase;
    this.#level = broadPhase.level;
  }

  beforeSolve(dt: number): void {
    const { bodies, motion } = this.#model;
    const { parts, spec } = this.#engine.link;
    const { slots, size } = motion.state.awake;
    const { skipping } = parts.state;
    const level = this.#level;
    if (spec.sweeps || size === 0) return;
    if (skipping.size === 0 && level.tree.size < 2 && !this.#hasSeams(level.query(EVERYWHERE))) return;
    const ghosts = this.#ghosts;
    ghosts.dt = dt;
    for (let i = 0; i < size; i++) {
      const count = this.#findNear(slots[i]);
      if (count === 0 && skipping.size === 0) continue;
      const { colliders } = bodies.at(slots[i]);
      for (let k = 0; k < colliders.length; k++) {
        ghosts.skippedCount = 0;
        if (count > 0) this.#findGhosts(colliders[k], count);
        parts.skip(colliders[k], ghosts.skipped, ghosts.skippedCount);
      }
    }
  }

  /** Searches the level around a body's way through the solve. Returns how many colliders it found, if they have seams. */
  #findNear(slot: number): number {
    const { motion, unitsPerMeter } = this.#model;
    const level = this.#level;
    // With nothing to hold it off, it has no ghosts.
    if (level.query(this.#broadPhase.around(slot, bounds).grow(CONTACT_GAP * unitsPerMeter)) === 0) return 0;
    motion.getVelocity(slot, travel, spin);
    const count = level.query(bounds.grow(travel.scale(this.#ghosts.dt).length()));
    return this.#hasSeams(count) ? count : 0;
  }

  /** Whether what the last search found is more than one piece. */
  #hasSeams(count: number): boolean {
    const shape = count === 1 ? this.#level.found[0].props.shape : undefined;
    return shape ? shape.pieces.length > 1 || !!shape.tiles : count > 1;
  }

  #findGhosts(collider: ColliderRecord, count: number): void {
    const { unitsPerMeter } = this.#model;
    const ghosts = this.#ghosts;
    const { near } = ghosts;
    ghosts.nearCount = 0;
    for (let i = 0; i < count; i++) {
      const other = this.#level.found[i];
      if (!shouldContact(this.#model, collider, other)) continue;
      // By age, since the tree finds them in no fixed order.
      let at = ghosts.nearCount++;
      for (; at > 0 && near[at - 1].id > other.id; at--) near[at] = near[at - 1];
      near[at] = other;
    }
    if (ghosts.nearCount === 0) return;
    const shape = enginePieces(this.#engine.link.parts.shapes.prepare(collider.props.shape), unitsPerMeter);
    const insets = insetsOf(shape, OVERLAP * unitsPerMeter);
    collider.worldPose(pose);
    for (let i = 0; i < insets.length; i++) ghosts.find(collider, insets[i], i, pose, travel);
  }
}
