import type { BodyRecord } from '@anyphys/core/internal';
import type { Walker } from './walker.js';

/** A scene's characters, and the little that they share. */
export class Roster {
  /** Oldest body first. */
  readonly all: Walker[] = [];
  /** The length of the current step, or else the scene's timestep. */
  dt = 0.5;
  /** No character's planned move is longer. */
  stride = 0.5;
  readonly #byBody = new Map<BodyRecord, Walker>();

  of(body: BodyRecord): Walker | undefined {
    return body.props.type === 'kinematic' ? this.#byBody.get(body) : undefined;
  }

  add(walker: Walker): void {
    const { all } = this;
    this.#byBody.set(walker.body, walker);
    all.splice(all.findLastIndex(({ body }) => body.id < walker.body.id) + 1, 0, walker);
  }

  remove(walker: Walker): void {
    if (this.#byBody.get(walker.body) === walker) this.#byBody.delete(walker.body);
    this.all.splice(this.all.lastIndexOf(walker), 1);
  }

  /** Call when a move is planned. */
  allowFor({ origin, end }: Walker): void {
    this.stride = Math.max(
      this.stride,
      Math.abs(end.x - origin.x),
      Math.abs(end.y - origin.y),
      Math.abs(end.z - origin.z),
    );
  }
}
