import {
  type ContactOutput,
  type DriverHost,
  ImpulseTable,
  type PartDef,
  type StateRegistry,
  withRoom,
} from '@anyphys/core/driver';
import { type Actors, NOBODY } from './actors.js';
import { Bounces } from './bounces.js';
import { CarriedFriction } from './friction.js';
import { toHalf } from './halves.js';
import type { Instance, Pointer } from './instance.js';
import * as at from './layout.js';
import type { Parts } from './parts.js';
import { flatten, isBehind } from './triangles.js';
import type { World } from './world.js';

/**
 * In metres. Havok brakes a body that will only just arrive, such as a car behind a character that gives way to it. So
 * with a kinematic body it gets no contact from further off, as other engines do not.
 */
const KINEMATIC_GAP = 0.03;
/** In metres. Havok starts no contact without an impulse, and a jammed body can creep this far into another with none. */
const OVERLAP = 0.02;

/**
 * Changes contacts before the solver gets them, in the steps that need it: for a part's own combine rule, for triangles,
 * for the limit of friction, and to have those that already touch reported. It also notes their impulses.
 */
export class Manifolds {
  declare readonly bounces: Bounces;
  declare readonly impulses: ImpulseTable;
  readonly #instance: Instance;
  readonly #world: World;
  readonly #actors: Actors;
  readonly #parts: Parts;
  readonly #host: DriverHost;
  declare readonly friction: CarriedFriction;
  readonly #turnOn: (on: boolean) => void;
  readonly #is2d: boolean;
  #flattens = false;
  #output!: ContactOutput;
  #isStarting = false;
  /** During a step that lists contacts: for each manifold, its entry in `impulses` and the word where its own will be. */
  #solved = new Int32Array(0);
  #solvedEnd = 0;

  constructor(
    state: StateRegistry,
    instance: Instance,
    world: World,
    actors: Actors,
    parts: Parts,
    host: DriverHost,
    is2d: boolean,
  ) {
    this.#instance = instance;
    this.#world = world;
    this.#actors = actors;
    this.#parts = parts;
    this.impulses = new ImpulseTable(state);
    this.#host = host;
    this.#is2d = is2d;
    this.bounces = new Bounces(state, instance, world);
    this.friction = new CarriedFriction(state, instance, world, () => this.#turnOn(true));
    const modifier = world.shared(at.SHARED_CONTACT_MODIFIER);
    const entry = instance.entryOf(modifier, at.MANIFOLD_PROCESSED);
    // Havok's own method combines the materials again, though they cannot have changed since the manifold was made.
    this.#turnOn = instance.hook(
      entry,
      6,
      false,
      () => (_self, _thread, _data, a, b, manifold) => {
        this.#modify(a, b, manifold);
      },
      instance.method(modifier, at.DOES_NOTHING),
    );
  }

  /** `piece` counts the pieces of a step, from 0. */
  beforeStep(dt: number, output: ContactOutput, piece: number): void {
    const { reporting } = output;
    this.#output = output;
    this.#isStarting = reporting === 'starting' && piece === 0;
    this.bounces.state.dt = dt;
    this.#flattens = this.#is2d && this.#parts.state.capsules > 1;
    this.#turnOn(reporting !== 'off' || this.#flattens || this.#parts.state.watched > 0 || this.friction.isPending);
  }

  afterStep(): void {
    const { impulses } = this.impulses;
    const { f32 } = this.#instance;
    const solved = this.#solved;
    this.friction.afterStep();
    // `world.impulseOf`, written out.
    for (let i = 0; i < this.#solvedEnd; i += 2) {
      const from = solved[i + 1];
      impulses[solved[i]] = f32[from] + f32[from + 1] + f32[from + 2] + f32[from + 3];
    }
    this.#solvedEnd = 0;
  }

  #modify(sideA: Pointer, sideB: Pointer, manifold: Pointer): void {
    const instance = this.#instance;
    const { withRules, watched } = this.#parts.state;
    const cache = instance.word(manifold + at.MANIFOLD_CACHE);
    if (!cache) return;
    if (this.#isStarting) instance.u8[cache + at.CACHE_TOUCHING] &= ~1;
    // Two capsules' normal leaves the plane by about 1e-20. With two locked axes, their friction then overflows to NaN.
    const normalZ = ((manifold + at.MANIFOLD_NORMAL) >> 2) + 2;
    if (this.#flattens && Math.abs(instance.f32[normalZ]) < 1e-9) instance.f32[normalZ] = 0;
    if (withRules > 0) this.#applyRules(sideA, sideB, manifold, cache);
    if (instance.word(manifold) === 0 || instance.u8[manifold + at.MANIFOLD_TYPE] === at.DISABLED) return;
    const a = this.#indexOf(sideA);
    const b = this.#indexOf(sideB);
    if (
      watched > 0 &&
      (this.#world.isKinematic(a) || this.#world.isKinematic(b)) &&
      this.#world.gapOf(manifold) > KINEMATIC_GAP
    ) {
      instance.u8[manifold + at.MANIFOLD_TYPE] = at.DISABLED;
      return;
    }
    if (withRules > 0 || this.friction.isPending) this.friction.visit(a, b, manifold, cache);
    if (watched > 0) this.bounces.addGrip(sideA, sideB, manifold, cache);
    if (this.#output.reporting === 'off') return;
    const partA = this.#parts.find(a, instance.word(sideA + at.SIDE_KEY));
    const partB = this.#parts.find(b, instance.word(sideB + at.SIDE_KEY));
    if (partA === NOBODY || partB === NOBODY) return;
    if (!(instance.u8[cache + at.CACHE_TOUCHING] & 1) && this.#world.gapOf(manifold) < -OVERLAP) {
      // Havok may never finish it, so its end is left to the core's geometry.
      this.#output.begin(partA, partB);
      this.#output.end(partA, partB);
    }
    const { owners } = this.#actors.state;
    if (this.#solvedEnd + 2 > this.#solved.length) this.#solved = withRoom(this.#solved, this.#solvedEnd + 2);
    this.#solved[this.#solvedEnd++] = this.impulses.add(owners[a], owners[b], partA, partB, 0);
    this.#solved[this.#solvedEnd++] = (cache + at.CACHE_IMPULSES) >> 2;
  }

  #applyRules(sideA: Pointer, sideB: Pointer, manifold: Pointer, cache: Pointer): void {
    const instance = this.#instance;
    const { u8, u16, u32 } = instance;
    const a = this.#partOf(sideA);
    const b = this.#partOf(sideB);
    if (!a || !b) return;
    const { type } = b.shape.geometry;
    if (type === 'heightfield') flatten(instance, sideB, sideA, manifold);
    if (type === 'mesh' && isBehind(instance, sideB, manifold)) u8[manifold + at.MANIFOLD_TYPE] = at.DISABLED;
    if (!a.material.ask && !b.material.ask) return;
    const { friction, restitution } = this.#host.combineMaterials(a.id, b.id);
    const modifiers = (cache + at.CACHE_MODIFIERS) >> 2;
    u16[(cache + at.CACHE_FRICTION) >> 1] = toHalf(friction);
    u16[(cache + at.CACHE_RESTITUTION) >> 1] = toHalf(restitution);
    u32[modifiers] = restitution > 0 ? u32[modifiers] | at.BOUNCES : u32[modifiers] & ~at.BOUNCES;
  }

  #indexOf(side: Pointer): number {
    return this.#world.indexAt(this.#instance.word(side));
  }

  #partOf(side: Pointer): PartDef | undefined {
    return this.#parts.state.defs[this.#parts.find(this.#indexOf(side), this.#instance.word(side + at.SIDE_KEY))];
  }
}
