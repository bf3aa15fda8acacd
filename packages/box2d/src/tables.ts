import type { JointRecord } from './constraints.js';

/** All that a scene remembers outside the engine's memory. */
export class Tables {
  /** By id: where each body starts in the views, or 0. */
  readonly bodies: number[] = [];
  /** By part id: where its newest fixture starts in the views. */
  readonly fixtures: number[] = [];
  readonly joints: (JointRecord | undefined)[] = [];
  /** Reports start after a step, which tells the pairs that really touch. */
  reports: 'off' | 'starting' | 'on' = 'off';
  /** Set when a jointed body was teleported, which may leave a joint's angle out by whole turns. */
  turned = false;
  /** The length of the last step. */
  dt = 1;

  copy(source: Tables): void {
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
