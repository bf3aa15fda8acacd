import { withRoom } from '../../base/state/copy-state.js';
import type { ContactOutput } from '../../collision/driver/driver.js';

// Offsets in a record, which starts with its two parts.
/** How many points a begin has. -1 marks an end. */
export const POINT_COUNT = 2;
export const POINT_SUM = 3;
export const NORMAL = 6;
export const RECORD_SIZE = 9;

/** One step's begins and ends, in the order in which the driver listed them. */
export class ContactBuffer implements ContactOutput {
  reporting: ContactOutput['reporting'] = 'off';
  values = new Float64Array(0);
  /** Where the last record starts. Negative if there are none. */
  last = -RECORD_SIZE;

  /** Empties it for a step. `wasWanted` is about the same driver's step before. */
  reset(wanted: boolean, wasWanted: boolean): void {
    this.reporting = wanted ? (wasWanted ? 'on' : 'starting') : 'off';
    this.last = -RECORD_SIZE;
  }

  begin(partA: number, partB: number): void {
    this.last += RECORD_SIZE;
    const at = this.last;
    const values = withRoom(this.values, at + RECORD_SIZE).fill(0, at, at + RECORD_SIZE);
    values[at] = partA;
    values[at + 1] = partB;
    this.values = values;
  }

  addPoint(x: number, y: number, z: number): void {
    const { values, last } = this;
    values[last + POINT_SUM] += x;
    values[last + POINT_SUM + 1] += y;
    values[last + POINT_SUM + 2] += z;
    values[last + POINT_COUNT]++;
  }

  setNormal(x: number, y: number, z: number): void {
    const { values, last } = this;
    values[last + NORMAL] = x;
    values[last + NORMAL + 1] = y;
    values[last + NORMAL + 2] = z;
  }

  end(partA: number, partB: number): void {
    this.begin(partA, partB);
    this.values[this.last + POINT_COUNT] = -1;
  }
}
