import {
  type ContactOutput,
  type DriverHost,
  type DriverSettings,
  hasDefaultCombineRules,
  type PartDef,
  type StateRegistry,
} from '@anyphys/core/driver';
import type { AwakeSearch } from './awake.js';
import type { Instance } from './instance.js';
import * as at from './layout.js';

/**
 * Box2D's contact listener. It lists contacts, combines materials by the rules that Box2D lacks, and notes the bodies
 * that the end of a contact wakes. It is attached only while one of those is needed.
 */
export class Contacts {
  readonly #instance: Instance;
  readonly #world: Box2D.b2World;
  readonly #awake: AwakeSearch;
  readonly #host: DriverHost;
  /** Whether the scene's combine rules are not the ones built into Box2D. */
  readonly #combinesAll: boolean;
  readonly #listener: number;
  /** Where the world keeps its listener's address. */
  readonly #listenerField: number;
  /** Holds a normal, then two points. */
  readonly #worldManifold: number;
  readonly #state = {
    /** By part id: whether it has a combine rule of its own. */
    asks: [] as boolean[],
    anyAsks: false,
    bounceThreshold: 1,
  };
  /** Set during a step that lists begins and ends. */
  #output: ContactOutput | undefined;

  constructor(
    state: StateRegistry,
    instance: Instance,
    world: Box2D.b2World,
    awake: AwakeSearch,
    settings: DriverSettings,
    host: DriverHost,
  ) {
    state.register(this.#state);
    this.#instance = instance;
    this.#world = world;
    this.#awake = awake;
    this.#host = host;
    this.#combinesAll = !hasDefaultCombineRules(settings);
    this.#worldManifold = instance.indexOf(new instance.b2.b2WorldManifold());

    const listener = new instance.b2.JSContactListener();
    listener.BeginContact = (address: number): void => {
      this.#combine(address >> 2);
      if (this.#output) this.#begin(this.#output, address >> 2);
    };
    listener.EndContact = (address: number): void => {
      awake.markMaybeAwake(this.#bodyOf(address >> 2, 0));
      awake.markMaybeAwake(this.#bodyOf(address >> 2, 1));
      this.#output?.end(this.#partOf(address >> 2, 0), this.#partOf(address >> 2, 1));
    };
    this.#listener = instance.indexOf(listener);
    this.#listenerField = instance.indexOf(world) + at.WORLD_LISTENER;
    this.#disableSolveCallbacks();
  }

  addPart({ id, material }: PartDef): void {
    this.#state.asks[id] = material.ask;
    this.#state.anyAsks ||= material.ask;
  }

  get bounceThreshold(): number {
    return this.#state.bounceThreshold;
  }

  /** Each fixture has its own, and each contact a copy. */
  setBounceThreshold(speed: number, bodies: readonly number[]): void {
    if (speed === this.#state.bounceThreshold) return;
    const { ints, floats } = this.#instance;
    const setAll = (first: number, next: number, material: number): void => {
      for (let item = first; item; item = ints[item + next] >> 2) floats[item + material + 2] = speed;
    };
    this.#state.bounceThreshold = speed;
    for (const body of bodies)
      if (body) setAll(ints[body + at.BODY_FIXTURES] >> 2, at.FIXTURE_NEXT, at.FIXTURE_MATERIAL);
    setAll(this.#instance.indexOf(this.#world.GetContactList()), at.CONTACT_NEXT, at.CONTACT_MATERIAL);
  }

  beforeStep(output: ContactOutput): void {
    this.#output = output.reporting === 'on' ? output : undefined;
    this.#listen();
  }

  afterStep(output: ContactOutput): void {
    this.#output = undefined;
    this.#listen();
    if (output.reporting !== 'starting') return;
    const { ints } = this.#instance;
    let contact = this.#instance.indexOf(this.#world.GetContactList());
    for (; contact; contact = ints[contact + at.CONTACT_NEXT] >> 2) {
      if (ints[contact + at.CONTACT_FLAGS] & at.TOUCHING) this.#begin(output, contact);
    }
  }

  getImpulse(body: number, counts: (partA: number, partB: number) => boolean): number {
    const { ints, floats } = this.#instance;
    let impulse = 0;
    for (let edge = ints[body + at.BODY_CONTACTS] >> 2; edge; edge = ints[edge + at.EDGE_NEXT] >> 2) {
      const contact = ints[edge + at.EDGE_CONTACT] >> 2;
      const points = ints[contact + at.CONTACT_POINT_COUNT];
      if (points === 0 || !counts(this.#partOf(contact, 0), this.#partOf(contact, 1))) continue;
      for (let k = 0; k < points; k++) impulse += floats[contact + at.CONTACT_IMPULSE + k * at.POINT_SIZE];
    }
    return impulse;
  }

  #listen(): void {
    const isNeeded = this.#combinesAll || this.#state.anyAsks || this.#output || this.#awake.isSparse;
    this.#instance.ints[this.#listenerField] = isNeeded ? this.#listener << 2 : 0;
  }

  /**
   * The listener would call into JavaScript before and after each contact is solved, which slows a step by a third.
   * This gives it a table of methods in which those two are the empty ones of the world's first listener.
   */
  #disableSolveCallbacks(): void {
    const methods = this.#instance.b2._malloc(at.LISTENER_METHODS * 4) >> 2;
    const { ints } = this.#instance;
    const silent = ints[this.#listenerField] >> 2;
    for (let k = 0; k < at.LISTENER_METHODS; k++) {
      const owner = k < at.LISTENER_PRE_SOLVE ? this.#listener : silent;
      ints[methods + k] = ints[(ints[owner] >> 2) + k];
    }
    ints[this.#listener] = methods << 2;
  }

  #begin(output: ContactOutput, contact: number): void {
    const { b2, floats, ints } = this.#instance;
    const normal = this.#worldManifold;
    b2._emscripten_bind_b2Contact_GetWorldManifold_1(contact << 2, normal << 2);
    output.begin(this.#partOf(contact, 0), this.#partOf(contact, 1));
    output.setNormal(floats[normal], floats[normal + 1], 0);
    for (let k = 1; k <= ints[contact + at.CONTACT_POINT_COUNT]; k++) {
      output.addPoint(floats[normal + 2 * k], floats[normal + 2 * k + 1], 0);
    }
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
