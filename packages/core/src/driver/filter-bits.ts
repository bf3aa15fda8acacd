import { Scene } from '../api/scene/scene.js';
import { checkInteger } from '../base/checks/values.js';
import { PhysicsError } from '../base/errors.js';
import { Bounds } from '../base/math/bounds.js';
import { Vector } from '../base/math/vector.js';
import { SlotSet } from '../base/state/slot-set.js';
import type { PartDef, PartFilter } from '../collision/driver/defs.js';
import type { DriverHost } from '../collision/driver/driver.js';
import { shouldContact } from '../model/pair-rule.js';
import type { ColliderRecord } from '../model/records.js';
import type { ColliderIndex } from '../services/broad-phase/collider-index.js';
import type { Host } from '../services/engine/host.js';
import type { EngineLink } from '../services/engine/link.js';
import type { StateRegistry } from './state.js';

/** Signed 32-bit integers. Two parts collide exactly when each one's category shares a bit with the other's mask. */
export type CollisionBits = Omit<PartFilter, 'ask'>;

/** A `PartFilter` uses the bits below this one. */
const FIRST_SPARE_BIT = 16;
/** In metres, for each side of a pair: how far beyond one step's travel the pair is settled. */
const LOOK_AHEAD = 0.05;

const bounds = new Bounds();
const otherBounds = new Bounds();
const linear = new Vector();
const angular = new Vector();

/**
 * Serves `ask` for an engine that has no filter callback, by using its filter bits above the sixteenth. That covers
 * one-way colliders, `setPairCollides`, and scenes with more different filters than 16 bits can hold.
 *
 * Only the pairs that are near each other matter. Before each step, the bits of every moving collider are tested
 * against its neighbours'. If a pair's bits disagree with the host, the collider takes one spare bit as its whole
 * category, and each neighbour's mask gains or loses that bit. The bit is chosen so that no other nearby pair changes.
 * Colliders far apart can share a bit, so a few bits serve any number of rules. All parts of a collider get the same.
 */
export class FilterBits {
  readonly #link: EngineLink;
  readonly #spareBits: number[] = [];
  readonly #spareMask: number;
  readonly #state = {
    /** Nothing is tested until some part says `ask`. */
    anyAsks: false,
    /** By collider slot: the bits that the engine has. */
    categories: [] as number[],
    masks: [] as number[],
    /** The bodies to test before the next step, even if they do not move. */
    dirty: new SlotSet(),
  };
  readonly #neighbors: ColliderRecord[] = [];
  #solids!: ColliderIndex;
  #dt = 0;
  #longestReach = 0;

  /** `bitCount` is how many bits the engine's category and mask each have, from 17 to 32. */
  constructor(state: StateRegistry, host: DriverHost, bitCount: number) {
    checkInteger(bitCount, 'bitCount', FIRST_SPARE_BIT + 1, 32);
    state.register(this.#state);
    this.#link = (host as Host).link;
    for (let bit = FIRST_SPARE_BIT; bit < bitCount; bit++) this.#spareBits.push(1 << bit);
    this.#spareMask = this.#spareBits.reduce((mask, bit) => mask | bit);
  }

  /** The bits to give a part that is being added or refiltered, in place of its `filter`. */
  reset({ id, body, filter }: PartDef): CollisionBits {
    const state = this.#state;
    const slot = this.#link.parts.state.owners[id];
    state.anyAsks ||= filter.ask;
    state.categories[slot] = filter.categoryBits;
    state.masks[slot] = filter.maskBits | this.#spareMask;
    this.moved(body);
    return { categoryBits: state.categories[slot], maskBits: state.masks[slot] };
  }

  /** Call when a body is teleported. */
  moved(body: number): void {
    if (this.#state.anyAsks) this.#state.dirty.add(body);
  }

  /** Call before each step. `setBits` must change a part's bits, and have the engine test its pairs again. */
  update(dt: number, setBits: (part: PartDef, bits: CollisionBits) => void): void {
    const { anyAsks, dirty } = this.#state;
    if (!anyAsks) return;
    const { bodies, motion } = this.#link.model;
    dirty.addAll(motion.state.awake);
    dirty.addAll(motion.state.stepped);
    this.#dt = dt;
    this.#longestReach = 0;
    for (let i = dirty.size - 1; i >= 0; i--) {
      const slot = dirty.slots[i];
      if (!this.#link.has(slot)) dirty.delete(slot);
      else
        for (const collider of bodies.at(slot).colliders) {
          this.#longestReach = Math.max(this.#longestReach, this.#reachOf(collider));
        }
    }
    if (dirty.size === 0) return;
    const { broadPhase, events } = Scene.simulationOf(bodies.at(dirty.slots[0]).handle.scene);
    let ranOut = false;
    this.#solids = broadPhase.solids;
    for (let i = 0; i < dirty.size; i++) {
      for (const collider of bodies.at(dirty.slots[i]).colliders) {
        if (this.#isInEngine(collider) && !this.#agrees(collider) && !this.#giveSpareBit(collider, setBits))
          ranOut = true;
      }
    }
    dirty.clear();
    if (!ranOut) return;
    const message = `${this.#link.spec.name} has too few filter bits for this many pair rules in one place: use layers`;
    events.defer(new PhysicsError('capacity', message));
  }

  /** Whether the bits are right for all of a collider's nearby pairs. */
  #agrees(collider: ColliderRecord): boolean {
    const { categories, masks } = this.#state;
    const count = this.#findNeighbors(collider, this.#neighbors);
    for (let i = 0; i < count; i++) {
      if (!this.#isRight(collider, categories[collider.slot], masks[collider.slot], this.#neighbors[i])) return false;
    }
    return true;
  }

  /** Returns false if every spare bit would break some other pair. */
  #giveSpareBit(collider: ColliderRecord, setBits: (part: PartDef, bits: CollisionBits) => void): boolean {
    const { categories, masks } = this.#state;
    const mask = this.#filterOf(collider).maskBits | this.#spareMask;
    const neighbors = this.#listNeighbors(collider);
    const options = this.#spareBits.map((bit) => ({
      bit,
      toFlip: neighbors.filter((other) => !this.#isRight(collider, bit, mask, other)),
    }));
    // Each change costs the engine some work, and perhaps its contacts.
    options.sort((a, b) => a.toFlip.length - b.toFlip.length);
    const chosen = options.find(({ bit, toFlip }) => toFlip.every((other) => this.#canFlip(other, bit, collider)));
    if (!chosen) return false;
    categories[collider.slot] = chosen.bit;
    masks[collider.slot] = mask;
    for (const { slot } of chosen.toFlip) masks[slot] ^= chosen.bit;
    for (const { slot } of [collider, ...chosen.toFlip]) {
      const bits = { categoryBits: categories[slot], maskBits: masks[slot] };
      for (const part of this.#link.parts.objects.linked[slot]?.parts ?? []) setBits(part, bits);
    }
    return true;
  }

  /** Whether a bit of the collider's mask can change with no harm to the neighbours that have it, `taker` aside. */
  #canFlip(collider: ColliderRecord, bit: number, taker: ColliderRecord): boolean {
    const { categories, masks } = this.#state;
    const { slot } = collider;
    return this.#listNeighbors(collider).every(
      (other) =>
        other === taker ||
        categories[other.slot] !== bit ||
        this.#isRight(collider, categories[slot], masks[slot] ^ bit, other),
    );
  }

  /** Whether the engine would treat a pair as its filters say, if `a` had these bits. */
  #isRight(a: ColliderRecord, category: number, mask: number, b: ColliderRecord): boolean {
    const { categories, masks } = this.#state;
    const filterA = this.#filterOf(a);
    const filterB = this.#filterOf(b);
    const wanted =
      (filterA.categoryBits & filterB.maskBits) !== 0 &&
      (filterB.categoryBits & filterA.maskBits) !== 0 &&
      (!(filterA.ask || filterB.ask) || shouldContact(this.#link.model, a, b));
    return wanted === ((category & masks[b.slot]) !== 0 && (categories[b.slot] & mask) !== 0);
  }

  /** In order of slot. The order of changes reaches the engine, so it must not depend on the shape of a tree. */
  #listNeighbors(collider: ColliderRecord): ColliderRecord[] {
    const found: ColliderRecord[] = [];
    this.#findNeighbors(collider, found);
    return found.sort((a, b) => a.slot - b.slot);
  }

  /** Finds the colliders that this one may meet in the step, and returns how many. */
  #findNeighbors(collider: ColliderRecord, out: ColliderRecord[]): number {
    const solids = this.#solids;
    const { body } = collider;
    collider.worldBounds(bounds).grow(this.#reachOf(collider));
    // The tree may have a kinematic body where it starts the step, and the model has it where it ends.
    const candidates = solids.query(otherBounds.copy(bounds).grow(2 * this.#longestReach));
    let count = 0;
    for (let i = 0; i < candidates; i++) {
      const other = solids.found[i];
      const hasDynamic = body.props.type === 'dynamic' || other.body.props.type === 'dynamic';
      if (other.body === body || !hasDynamic || !this.#isInEngine(other)) continue;
      if (bounds.overlaps(other.worldBounds(otherBounds).grow(this.#reachOf(other)))) out[count++] = other;
    }
    return count;
  }

  /** How far any point of a collider may get in the step, in game units. */
  #reachOf({ body, props }: ColliderRecord): number {
    const { motion, unitsPerMeter } = this.#link.model;
    motion.getVelocity(body.slot, linear, angular);
    const radius = props.pose.position.length() + props.shape.radius;
    // However fast it spins, a point gets no further than across its circle.
    return linear.length() * this.#dt + Math.min(angular.length() * this.#dt, 2) * radius + LOOK_AHEAD * unitsPerMeter;
  }

  #isInEngine({ slot }: ColliderRecord): boolean {
    return this.#link.parts.objects.linked[slot] !== undefined;
  }

  #filterOf({ slot }: ColliderRecord): PartFilter {
    return this.#link.parts.objects.linked[slot]?.filter as PartFilter;
  }
}
