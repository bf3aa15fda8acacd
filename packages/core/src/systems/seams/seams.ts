import { Bounds } from '../../base/math/bounds.js';
import { Transform } from '../../base/math/transform.js';
import { Vector } from '../../base/math/vector.js';
import { insetsOf } from '../../collision/geometry/index.js';
import type { Model } from '../../model/model.js';
import { shouldContact } from '../../model/pair-rule.js';
import type { ColliderRecord } from '../../model/records.js';
import type { System } from '../../model/system.js';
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
  readonly #level: ColliderIndex;
  readonly #ghosts = new Ghosts();
  readonly #near: ColliderRecord[] = [];
  readonly #skipped: number[] = [];

  constructor(model: Model, engine: CurrentEngine, level: ColliderIndex) {
    this.#model = model;
    this.#engine = engine;
    this.#level = level;
  }

  beforeSolve(dt: number): void {
    const { bodies, motion } = this.#model;
    const { link } = this.#engine;
    const { slots, size } = motion.state.awake;
    if (link.spec.sweeps || size === 0 || (this.#isOnePiece() && link.parts.state.skipping.size === 0)) return;
    for (let i = 0; i < size; i++) {
      const { colliders } = bodies.at(slots[i]);
      for (let k = 0; k < colliders.length; k++) {
        this.#skipped.length = 0;
        if (colliders[k].isSolid()) this.#findGhosts(colliders[k], dt);
        link.parts.skip(colliders[k], this.#skipped);
      }
    }
  }

  #isOnePiece(): boolean {
    const level = this.#level;
    return level.tree.size < 2 && (level.query(EVERYWHERE) === 0 || level.found[0].props.shape.pieces.length === 1);
  }

  #findGhosts(collider: ColliderRecord, dt: number): void {
    const { motion, unitsPerMeter } = this.#model;
    const level = this.#level;
    const near = this.#near;
    const { position } = collider.worldPose(pose);
    bounds
      .clear()
      .include(position)
      .grow(collider.props.shape.radius + CONTACT_GAP * unitsPerMeter);
    if (level.query(bounds) === 0) return;
    motion.getVelocity(collider.body.slot, travel, spin);
    const count = level.query(bounds.grow(travel.scale(dt).length()));
    let pieces = 0;
    near.length = 0;
    for (let i = 0; i < count; i++) {
      const other = level.found[i];
      if (!shouldContact(this.#model, collider, other)) continue;
      pieces += other.props.shape.pieces.length;
      // By age, since the tree finds them in no fixed order.
      let at = near.length;
      for (; at > 0 && near[at - 1].id > other.id; at--) near[at] = near[at - 1];
      near[at] = other;
    }
    if (pieces < 2) return;
    const shape = enginePieces(this.#engine.link.parts.shapes.prepare(collider.props.shape), unitsPerMeter);
    const insets = insetsOf(shape, OVERLAP * unitsPerMeter);
    for (let i = 0; i < insets.length; i++) this.#ghosts.find(insets[i], i, pose, travel, near, dt, this.#skipped);
  }
}
