// What can change about a body. A notice carries one or more of these bits.
import { addHooks, type HookLists } from '../base/hook-lists.js';
import type { BodyRecord, ColliderRecord, JointRecord } from './records.js';

/** Its pose jumps, rather than being simulated. */
export const POSE = 1;
/** With `POSE`: the game or a restore moved it, so the move is not interpolated. */
export const TELEPORT = 2;
/** Colliders are added, changed, disposed, or switched on or off. */
export const SHAPE = 4;
/** With `SHAPE`: it joins or leaves the simulation, which its joints feel too. */
export const PRESENCE = 8;
export const TYPE = 16;
/** The layers, mask or group of colliders. */
export const FILTER = 32;
/** Another rule for what colliders collide with: between layers, between two bodies, a joint's, or a one-way one. */
export const PAIR_RULE = 64;
/** It fell asleep or woke. */
export const SLEEP = 128;
/** Its contact listeners, or `reportContacts`. */
export const CONTACT_REPORTING = 256;
/** The engine dropped the parts of colliders, and their contacts with them. */
export const ENGINE_PARTS = 512;
/** Colliders appear or vanish as the scene leaves or joins the null backend. Nothing should wake. */
export const VISIBILITY = 1024;
/** The surface velocity of colliders. */
export const SURFACE = 2048;
/** A tile beside it was set. */
export const TILE_NEARBY = 4096;
/** One of its tiles is set. Only `willChange` carries this. */
export const TILE = 8192;
/** The changes after which pairs of colliders may have begun or ended. */
export const AFFECTS_PAIRS = POSE | SHAPE | FILTER | PAIR_RULE | VISIBILITY;
export const AFFECTS_QUERIES = POSE | SHAPE | FILTER | VISIBILITY | TILE;

/** Hears of changes to bodies. `colliders` are those affected, which may be just one, or already disposed. */
export interface Observer {
  /**
   * True if it keeps only what can be derived from the model, and so has no state to roll back. Such an observer
   * also gets the notices for what a restore changes.
   */
  readonly isCache?: boolean;
  added?(body: BodyRecord): void;
  willChange?(body: BodyRecord, change: number, colliders: readonly ColliderRecord[]): void;
  didChange?(body: BodyRecord, change: number, colliders: readonly ColliderRecord[]): void;
  /** Follows the `SHAPE` notice for its disposed colliders. */
  removed?(body: BodyRecord): void;
  jointAdded?(joint: JointRecord): void;
  jointRemoved?(joint: JointRecord): void;
}

/** Sends each notice to its observers in a fixed order. The order in which bodies wake affects the solver. */
export class ObserverList {
  readonly #hooks: HookLists<Observer, Exclude<keyof Observer, 'isCache'>> = {
    added: [],
    willChange: [],
    didChange: [],
    removed: [],
    jointAdded: [],
    jointRemoved: [],
  };

  add(observer: Observer): void {
    addHooks(this.#hooks, observer);
  }

  added(body: BodyRecord): void {
    for (const notify of this.#hooks.added) notify(body);
  }

  willChange(body: BodyRecord, change: number, colliders = body.colliders): void {
    for (const notify of this.#hooks.willChange) notify(body, change, colliders);
  }

  didChange(body: BodyRecord, change: number, colliders = body.colliders): void {
    for (const notify of this.#hooks.didChange) notify(body, change, colliders);
  }

  removed(body: BodyRecord): void {
    for (const notify of this.#hooks.removed) notify(body);
  }

  jointAdded(joint: JointRecord): void {
    for (const notify of this.#hooks.jointAdded) notify(joint);
  }

  jointRemoved(joint: JointRecord): void {
    for (const notify of this.#hooks.jointRemoved) notify(joint);
  }
}
