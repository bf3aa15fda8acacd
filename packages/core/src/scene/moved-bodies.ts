import { SlotSet } from '../base/state/slot-set.js';
import { NONE } from '../bodies/record.js';
import type { PhysicsBody } from '../bodies/types.js';
import type { World } from './world.js';

/** Which bodies a renderer needs to look at after a frame. */
export class MovedBodies {
  readonly #world: World;
  readonly #inFrame = new SlotSet();
  /** Teleported since the frame began, and so owed to the next frame too. */
  readonly #jumped = new SlotSet();
  #list: readonly PhysicsBody[] = NONE;
  #isListCurrent = true;

  constructor(world: World) {
    this.#world = world;
  }

  /** The same array as last time if the same bodies moved, so a steady frame makes no garbage. */
  get list(): readonly PhysicsBody[] {
    if (this.#isListCurrent) return this.#list;
    const { bodies } = this.#world;
    const { slots, size } = this.#inFrame;
    let same = size === this.#list.length;
    for (let i = 0; same && i < size; i++) same = this.#list[i] === bodies.at(slots[i]).handle;
    if (!same) this.#list = Array.from(slots.subarray(0, size), (slot) => bodies.at(slot).handle);
    this.#isListCurrent = true;
    return this.#list;
  }

  /** What the last step moved is still being interpolated, or now settles at its final pose. */
  beginFrame(): void {
    this.#inFrame.clear();
    this.noteStep();
    this.#inFrame.addAll(this.#jumped);
    this.#jumped.clear();
  }

  noteStep(): void {
    this.#inFrame.addAll(this.#world.motion.state.stepped);
    this.#isListCurrent = false;
  }

  noteJump(slot: number): void {
    this.#inFrame.add(slot);
    this.#jumped.add(slot);
    this.#isListCurrent = false;
  }

  forget(slot: number): void {
    this.#inFrame.delete(slot);
    this.#jumped.delete(slot);
    this.#isListCurrent = false;
  }
}
