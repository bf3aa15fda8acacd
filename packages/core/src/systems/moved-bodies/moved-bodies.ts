import { withRoom } from '../../base/state/copy-state.js';
import { SlotSet } from '../../base/state/slot-set.js';
import type { Model } from '../../model/model.js';
import { TELEPORT } from '../../model/observers.js';
import { NONE } from '../../model/props.js';
import type { PhysicsBody } from '../../model/public/handles.js';
import type { BodyRecord } from '../../model/records.js';
import type { System } from '../../model/system.js';

/** Which bodies a renderer needs to look at after a frame. */
export class MovedBodies implements System {
  readonly isCache = true;
  readonly #model: Model;
  readonly #inFrame = new SlotSet();
  /** What the step before the frame moved. It joins `#inFrame` only when needed, as many games never read the list. */
  readonly #settling = { slots: new Int32Array(0), size: 0 };
  /** Teleported since the frame began. These are listed in the next frame too. */
  readonly #teleported = new SlotSet();
  #list: readonly PhysicsBody[] = NONE;
  #isListCurrent = true;
  #isLastStep = true;

  constructor(model: Model) {
    this.#model = model;
  }

  /** The same array as last time if the same bodies moved, so a steady frame makes no garbage. */
  get list(): readonly PhysicsBody[] {
    if (this.#isListCurrent) return this.#list;
    const { bodies, motion } = this.#model;
    this.#settle();
    this.#inFrame.addAll(motion.state.stepped);
    const { slots, size } = this.#inFrame;
    const { handles } = bodies.objects;
    let same = size === this.#list.length;
    for (let i = 0; same && i < size; i++) same = Object.is(this.#list[i], handles[slots[i]]);
    if (!same) this.#list = Array.from(slots.subarray(0, size), (slot) => handles[slot] as PhysicsBody);
    this.#isListCurrent = true;
    return this.#list;
  }

  /** What the last step moved is still being interpolated, or now settles at its final pose. */
  beginFrame(): void {
    const { slots, size } = this.#model.motion.state.stepped;
    const settling = this.#settling;
    settling.slots = withRoom(settling.slots, size);
    settling.slots.set(slots.subarray(0, size));
    settling.size = size;
    this.#inFrame.clear();
    this.#inFrame.addAll(this.#teleported);
    this.#teleported.clear();
    this.#isListCurrent = false;
  }

  beginStep(_dt: number, stepsLeft: number): void {
    this.#isLastStep = stepsLeft === 1;
  }

  /** The last step's bodies wait for `list`, which many games never read. */
  afterSolve(): void {
    if (!this.#isLastStep) this.#inFrame.addAll(this.#model.motion.state.stepped);
    this.#isListCurrent = false;
  }

  afterRestore(): void {
    this.#isListCurrent = false;
  }

  didChange({ slot }: BodyRecord, change: number): void {
    if (!(change & TELEPORT)) return;
    this.#inFrame.add(slot);
    this.#teleported.add(slot);
    this.#isListCurrent = false;
  }

  removed({ slot }: BodyRecord): void {
    this.#settle();
    this.#inFrame.delete(slot);
    this.#teleported.delete(slot);
    this.#isListCurrent = false;
  }

  #settle(): void {
    this.#inFrame.addAll(this.#settling);
    this.#settling.size = 0;
  }
}
