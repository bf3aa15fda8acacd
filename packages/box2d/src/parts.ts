import type { PartDef, PartTable, StateRegistry } from '@anyphys/core/driver';
import type { Contacts } from './contacts.js';
import type { Filter } from './filter.js';
import type { BodyAddresses, Instance } from './instance.js';
import * as at from './layout.js';
import type { Shapes } from './shapes.js';

const REMOVED = -1;

/** A part is one or two fixtures, side by side in their body's list, with the part's id as their user data. */
export class Parts implements PartTable {
  readonly #instance: Instance;
  readonly #world: number;
  readonly #bodies: BodyAddresses;
  readonly #shapes: Shapes;
  readonly #filter: Filter;
  readonly #contacts: Contacts;
  /** By part id: where its newest fixture starts in the views. */
  readonly #state = { fixtures: [] as number[] };

  constructor(
    state: StateRegistry,
    instance: Instance,
    world: Box2D.b2World,
    bodies: BodyAddresses,
    shapes: Shapes,
    filter: Filter,
    contacts: Contacts,
  ) {
    state.register(this.#state);
    this.#instance = instance;
    this.#world = instance.indexOf(world);
    this.#bodies = bodies;
    this.#shapes = shapes;
    this.#filter = filter;
    this.#contacts = contacts;
  }

  add(part: PartDef): void {
    const body = this.#bodies.byId[part.body];
    const older = this.#follow(body + at.BODY_FIXTURES);
    this.#shapes.attach(body, part);
    const newest = this.#follow(body + at.BODY_FIXTURES);
    const { floats, ints } = this.#instance;
    this.#state.fixtures[part.id] = newest;
    this.#contacts.addPart(part);
    for (let fixture = newest; fixture !== older; fixture = this.#follow(fixture + at.FIXTURE_NEXT)) {
      ints[fixture + at.FIXTURE_USER_DATA] = part.id;
      floats[fixture + at.FIXTURE_MATERIAL] = part.material.friction;
      floats[fixture + at.FIXTURE_MATERIAL + 1] = part.material.restitution;
      floats[fixture + at.FIXTURE_MATERIAL + 2] = this.#contacts.bounceThreshold;
      this.#filter.assign(fixture, part.filter);
    }
  }

  refilter(part: PartDef): void {
    for (const fixture of this.#fixturesOf(part)) {
      this.#filter.assign(fixture, part.filter);
      this.#retest(fixture);
    }
  }

  /** Tests all of a body's pairs again before the next solve. */
  refilterBody(id: number): void {
    let fixture = this.#follow(this.#bodies.byId[id] + at.BODY_FIXTURES);
    for (; fixture; fixture = this.#follow(fixture + at.FIXTURE_NEXT)) this.#retest(fixture);
  }

  /** Box2D wakes the body and works out its mass again, which moves its centre. All of that is undone. */
  remove(part: PartDef): void {
    const { b2, ints } = this.#instance;
    const body = this.#bodies.byId[part.body];
    const motion = ints.slice(body, body + at.BODY_FORCE);
    const massAndSleep = ints.slice(body + at.BODY_MASS, body + at.BODY_SLEEP_TIME + 1);
    for (const fixture of this.#fixturesOf(part)) b2._emscripten_bind_b2Body_DestroyFixture_1(body << 2, fixture << 2);
    this.#instance.ints.set(motion, body);
    this.#instance.ints.set(massAndSleep, body + at.BODY_MASS);
    this.compactMoveBuffer();
  }

  /** Only a step empties the list of moved fixtures, and each removal searches it. A paused game would slow down. */
  compactMoveBuffer(): void {
    const { ints } = this.#instance;
    const proxies = this.#world + at.WORLD_PROXIES;
    if (ints[proxies + 3] < 2 * ints[proxies] + 64) return;
    const first = ints[proxies + 1] >> 2;
    const moved = new Set(ints.subarray(first, first + ints[proxies + 3]));
    moved.delete(REMOVED);
    ints.set([...moved], first);
    ints[proxies + 3] = moved.size;
  }

  #fixturesOf({ id }: PartDef): number[] {
    const first = this.#state.fixtures[id];
    const next = this.#follow(first + at.FIXTURE_NEXT);
    return next && this.#instance.ints[next + at.FIXTURE_USER_DATA] === id ? [first, next] : [first];
  }

  #retest(fixture: number): void {
    this.#instance.b2._emscripten_bind_b2Fixture_Refilter_0(fixture << 2);
    this.#instance.ints[this.#world + at.WORLD_NEW_CONTACTS] |= 1;
  }

  /** Where the object that a pointer field leads to starts in the views, or 0. */
  #follow(field: number): number {
    return this.#instance.ints[field] >> 2;
  }
}
