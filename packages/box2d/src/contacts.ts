import type { DriverHost, DriverSettings, PartDef, StateRegistry } from '@anyphys/core/driver';
import type { AwakeSearch } from './awake.js';
import type { Instance } from './instance.js';
import * as at from './layout.js';

/** A point, then a normal. Both lie in the plane. */
const manifold = new Float64Array(6);

/**
 * Reports contacts, combines materials by the rules that Box2D lacks, and notes the bodies that the end of a contact wakes. With none of
 * those to do, nothing listens.
 */
export class Contacts {
  readonly #instance: Instance;
  readonly #world: Box2D.b2World;
  readonly #awake: AwakeSearch;
  readonly #host: DriverHost;
  /** Whether the scene's combine rules are not the ones built into Box2D. */
  readonly #combinesAll: boolean;
  readonly #listener: number;
  /** Holds a normal, then two points. */
  readonly #worldManifold: number;
  readonly #state = {
    /** Reports start after a step, which tells the pairs that really touch. */
    reports: 'off' as 'off' | 'starting' | 'on',
    /** By part id: whether it has a combine rule of its own. */
    asks: [] as boolean[],
    anyAsks: false,
  };

  constructor(
    registry: StateRegistry,
    instance: Instance,
    world: Box2D.b2World,
    awake: AwakeSearch,
    settings: DriverSettings,
    host: DriverHost,
  ) {
    const state = registry.register(this.#state);
    this.#instance = instance;
    this.#world = world;
    this.#awake = awake;
    this.#host = host;
    this.#combinesAll = settings.frictionCombine !== 'geometric' || settings.restitutionCombine !== 'max';
    this.#worldManifold = instance.indexOf(new instance.b2.b2WorldManifold());

    const listener = new instance.b2.JSContactListener();
    listener.BeginContact = (address: number): void => {
      this.#combine(address >> 2);
      if (state.reports === 'on') this.#begin(address >> 2);
    };
    listener.EndContact = (address: number): void => {
      awake.markMaybeAwake(this.#bodyOf(address >> 2, 0));
      awake.markMaybeAwake(this.#bodyOf(address >> 2, 1));
      if (state.reports === 'on') host.endContact(this.#partOf(address >> 2, 0), this.#partOf(address >> 2, 1));
    };
    this.#listener = instance.indexOf(listener);
    this.#muteSolveCalls();
    this.#listen();
  }

  addPart({ id, material }: PartDef): void {
    this.#state.asks[id] = material.ask;
    if (!material.ask) return;
    this.#state.anyAsks = true;
    this.#listen();
  }

  report(on: boolean): void {
    const state = this.#state;
    if (on === (state.reports === 'off')) state.reports = on ? 'starting' : 'off';
    this.#listen();
  }

  afterStep(): void {
    const starts = this.#state.reports === 'starting';
    if (starts) this.#state.reports = 'on';
    this.#listen();
    if (!starts) return;
    const { ints } = this.#instance;
    let contact = this.#instance.indexOf(this.#world.GetContactList());
    for (; contact; contact = ints[contact + at.CONTACT_NEXT] >> 2) {
      if (ints[contact + at.CONTACT_FLAGS] & at.TOUCHING) this.#begin(contact);
    }
  }

  #listen(): void {
    const isNeeded = this.#combinesAll || this.#state.anyAsks || this.#state.reports === 'on' || this.#awake.isSparse;
    this.#world.SetContactListener(isNeeded ? this.#listener << 2 : 0);
  }

  /**
   * The listener would call into JavaScript before and after each contact is solved, which slows a step by a third.
   * This gives it a table of methods in which those two are the empty ones of the world's first listener.
   */
  #muteSolveCalls(): void {
    const methods = this.#instance.b2._malloc(at.LISTENER_METHODS * 4) >> 2;
    const { ints } = this.#instance;
    const silent = ints[this.#instance.indexOf(this.#world) + at.WORLD_LISTENER] >> 2;
    for (let k = 0; k < at.LISTENER_METHODS; k++) {
      const owner = k < at.LISTENER_PRE_SOLVE ? this.#listener : silent;
      ints[methods + k] = ints[(ints[owner] >> 2) + k];
    }
    ints[this.#listener] = methods << 2;
  }

  #begin(contact: number): void {
    const { b2, floats, ints } = this.#instance;
    const normal = this.#worldManifold;
    b2._emscripten_bind_b2Contact_GetWorldManifold_1(contact << 2, normal << 2);
    const first = normal + 2;
    const last = normal + 2 * ints[contact + at.CONTACT_POINT_COUNT];
    manifold[0] = (floats[first] + floats[last]) / 2;
    manifold[1] = (floats[first + 1] + floats[last + 1]) / 2;
    manifold[3] = floats[normal];
    manifold[4] = floats[normal + 1];
    this.#host.beginContact(this.#partOf(contact, 0), this.#partOf(contact, 1), manifold);
  }

  #combine(contact: number): void {
    const { floats } = this.#instance;
    const { asks } = this.#state;
    const a = this.#partOf(contact, 0);
    const b = this.#partOf(contact, 1);
    if (!(this.#combinesAll || asks[a] || asks[b])) return;
    const { friction, restitution } = this.#host.combineMaterials(a, b);
    floats[contact + at.CONTACT_MATERIAL] = friction;
    floats[contact + at.CONTACT_MATERIAL + 1] = restitution;
  }

  #bodyOf(contact: number, side: 0 | 1): number {
    const { ints } = this.#instance;
    const fixture = ints[contact + at.CONTACT_FIXTURES + side] >> 2;
    return ints[(ints[fixture + at.FIXTURE_BODY] >> 2) + at.BODY_USER_DATA];
  }

  #partOf(contact: number, side: 0 | 1): number {
    const { ints } = this.#instance;
    return ints[(ints[contact + at.CONTACT_FIXTURES + side] >> 2) + at.FIXTURE_USER_DATA];
  }
}
