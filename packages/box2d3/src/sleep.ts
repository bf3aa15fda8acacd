import { SlotSet, type StateRegistry } from '@anyphys/core/driver';
import * as at from './layout.js';
import type { World } from './world.js';

/**
 * Box2D can only put a whole island to sleep, which would freeze whatever is moving in it. So a body sleeps at the next
 * step if all that it touches or is jointed to may sleep too, and otherwise stays awake.
 */
export class Sleep {
  readonly #world: World;
  /** Both hold Box2D's indices. */
  readonly #state = { requests: new SlotSet() };
  readonly #found = new SlotSet();

  constructor(state: StateRegistry, world: World) {
    state.register(this.#state);
    this.#world = world;
  }

  wake(index: number): void {
    const world = this.#world;
    this.forget(index);
    if (!world.velocity(index)) world.b2.b2Body_SetAwake(world.idOf(index), 1);
    world.instance.floats[world.body(index) + at.BODY_SLEEP_TIME] = 0;
  }

  request(index: number): void {
    const world = this.#world;
    const { floats } = world.instance;
    const velocity = world.velocity(index);
    if (!velocity) return;
    floats.fill(0, velocity, velocity + 3);
    floats[world.body(index) + at.BODY_SLEEP_TIME] = at.TIME_TO_SLEEP;
    this.#state.requests.add(index);
  }

  forget(index: number): void {
    this.#state.requests.delete(index);
  }

  grantRequests(): void {
    const world = this.#world;
    const { requests } = this.#state;
    if (requests.size === 0) return;
    for (let k = 0; k < requests.size; k++) {
      const index = requests.slots[k];
      if (!this.#found.has(index) && this.#isIslandAtRest(index)) world.b2.b2Body_SetAwake(world.idOf(index), 0);
    }
    requests.clear();
    this.#found.clear();
  }

  /** Box2D's own record of the island may also hold bodies that have left it. */
  #isIslandAtRest(first: number): boolean {
    const world = this.#world;
    const { ints } = world.instance;
    const found = this.#found;
    let isAtRest = true;
    found.add(first);
    for (let k = found.size - 1; k < found.size; k++) {
      const body = world.body(found.slots[k]);
      isAtRest &&= this.#isAtRest(found.slots[k]);
      for (let key = ints[body + at.BODY_CONTACTS]; key !== at.NONE; ) {
        const contact = world.contact(key >> 1);
        key = this.#cross(contact + at.CONTACT_EDGES, key & 1, (ints[contact + at.CONTACT_FLAGS] & at.TOUCHING) !== 0);
      }
      for (let key = ints[body + at.BODY_JOINTS]; key !== at.NONE; ) {
        key = this.#cross(world.joint(key >> 1) + at.JOINT_EDGES, key & 1, true);
      }
    }
    return isAtRest;
  }

  /** Notes the body on the other side of a link, and returns the key of the next one. */
  #cross(edges: number, side: number, isLinked: boolean): number {
    const { ints } = this.#world.instance;
    const other = ints[edges + (1 - side) * at.EDGE_SIZE];
    if (isLinked && this.#world.velocity(other)) this.#found.add(other);
    return ints[edges + side * at.EDGE_SIZE + at.EDGE_NEXT];
  }

  #isAtRest(index: number): boolean {
    const world = this.#world;
    const { floats, ints } = world.instance;
    const body = world.body(index);
    if (ints[body + at.BODY_TYPE] === at.BODY_TYPES.dynamic)
      return floats[body + at.BODY_SLEEP_TIME] >= at.TIME_TO_SLEEP;
    const velocity = world.velocity(index);
    return !(floats[velocity] || floats[velocity + 1] || floats[velocity + 2]);
  }
}
