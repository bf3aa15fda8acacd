import { type PartDef, WORLD } from '@anyphys/core/driver';
import type { JointRecord } from './constraints.js';

/** All that a scene remembers outside the engine's memory. */
export class Tables {
  /** By id: where each body starts in the views, or 0. */
  readonly bodies: number[] = [];
  /** By part id: where its newest fixture starts in the views. */
  readonly fixtures: number[] = [];
  readonly joints: (JointRecord | undefined)[] = [];
  /** Whether few enough bodies are awake to keep `stirred`. */
  sparse = false;
  /** Ids of the bodies that were awake after the last step, or may have been woken since. Some may be gone. */
  readonly stirred: number[] = [];
  /** The part that the spare polygon was last filled in for. */
  polygonOf: PartDef | undefined;
  /** Reports start after a step, which tells the pairs that really touch. */
  reports: 'off' | 'starting' | 'on' = 'off';
  /** Set when a jointed body was teleported, which may leave a joint's angle out by whole turns. */
  turned = false;
  /** The length of the last step. */
  dt = 1;

  stir(id: number): void {
    if (this.sparse && id !== WORLD) this.sparse = this.stirred.push(id) < 2 * this.bodies.length;
  }

  copy(source: Tables): void {
    copyList(source.stirred, this.stirred);
    this.sparse = source.sparse;
    this.polygonOf = source.polygonOf;
    copyList(source.bodies, this.bodies);
    copyList(source.fixtures, this.fixtures);
    copyList(source.joints, this.joints);
    this.reports = source.reports;
    this.turned = source.turned;
    this.dt = source.dt;
  }
}

function copyList<T>(source: readonly T[], target: T[]): void {
  target.length = source.length;
  for (let k = 0; k < source.length; k++) target[k] = source[k];
}
