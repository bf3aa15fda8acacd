// The scene at a past moment, in the form that the core's queries search.

import { Vector } from '@anyphys/core/driver';
import {
  type BodyRecord,
  Bounds,
  type ColliderRecord,
  type ColliderSearch,
  type QuerySource,
  type Visitor,
} from '@anyphys/core/internal';
import type { Recording } from './recording.js';
import type { Moment } from './track.js';

/** Keeps a cast that only grazes a body's sphere from being lost to rounding. */
const SLACK = 1.001;

const center = new Vector();
const bounds = new Bounds();

/** `open` gives the recording, or throws if that no longer reaches the moment. */
export function pastOf(present: QuerySource, open: () => Recording, moment: Moment): QuerySource {
  return {
    solids: new PastSearch(present.solids, open, moment, false),
    sensors: new PastSearch(present.sensors, open, moment, true),
    collidersOf: (body: BodyRecord) =>
      open()
        .trackOf(body)
        .seek(moment)
        .filter(({ disposed }) => !disposed),
  };
}

/** Takes what has not changed from the present's tree, and tests the rest one by one. */
class PastSearch implements ColliderSearch, Visitor<ColliderRecord> {
  readonly found: ColliderRecord[] = [];
  reach = 0;
  readonly #present: ColliderSearch;
  readonly #open: () => Recording;
  readonly #moment: Moment;
  readonly #sensors: boolean;
  #recording!: Recording;
  #visitor!: Visitor<ColliderRecord>;

  constructor(present: ColliderSearch, open: () => Recording, moment: Moment, sensors: boolean) {
    this.#present = present;
    this.#open = open;
    this.#moment = moment;
    this.#sensors = sensors;
  }

  query(box: Bounds): number {
    const recording = this.#open();
    const { found } = this;
    let count = 0;
    for (let i = this.#present.query(box) - 1; i >= 0; i--) {
      const collider = this.#present.found[i];
      if (!recording.trackOf(collider.body).isChanging) found[count++] = collider;
    }
    for (const track of recording.changing) {
      bounds.clear().include(track.positionAt(this.#moment, center));
      if (!bounds.grow(track.formAt(this.#moment).radius * SLACK).overlaps(box)) continue;
      for (const collider of track.seek(this.#moment)) if (this.#includes(collider)) found[count++] = collider;
    }
    return count;
  }

  cast(origin: Vector, direction: Vector, halfSize: Vector, visitor: Visitor<ColliderRecord>): void {
    this.#recording = this.#open();
    this.#visitor = visitor;
    this.reach = visitor.reach;
    this.#present.cast(origin, direction, halfSize, this);
    const { changing } = this.#recording;
    const margin = halfSize.length();
    for (let i = 0; i < changing.length && visitor.reach >= 0; i++) {
      const track = changing[i];
      const along = track.positionAt(this.#moment, center).sub(origin).dot(direction);
      const distance = center.addScaled(direction, -Math.min(Math.max(along, 0), visitor.reach)).length();
      if (distance > (track.formAt(this.#moment).radius + margin) * SLACK) continue;
      for (const collider of track.seek(this.#moment))
        if (visitor.reach >= 0 && this.#includes(collider)) visitor.visit(collider);
    }
  }

  /** Called by the present's tree. */
  visit(collider: ColliderRecord): void {
    if (this.#recording.trackOf(collider.body).isChanging) return;
    this.#visitor.visit(collider);
    this.reach = this.#visitor.reach;
  }

  #includes(collider: ColliderRecord): boolean {
    return collider.props.sensor === this.#sensors && collider.isPresent();
  }
}
