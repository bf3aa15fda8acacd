// Reads a glTF joint's limits and drives into a range and a motor for each of its six axes.
import type { Field } from '../base/field.js';
import { XYZ } from '../base/transforms.js';
import type { Warn } from '../base/warnings.js';

export interface Range {
  min: number;
  max: number;
}

/** Springs and drives add up, to a force of `push - stiffness · position - damping · velocity`. */
export interface AxisLimits extends Range {
  stiffness: number;
  damping: number;
  push: number;
  maxForce: number;
}

interface Spring {
  readonly stiffness: number;
  readonly damping: number;
}

export interface JointLimits {
  readonly linear: readonly AxisLimits[];
  readonly angular: readonly AxisLimits[];
  /** Limits on how far apart the two ends are. With a spring, `min` and `max` are both its length. */
  readonly distances: (Range & { spring?: Spring })[];
  /** Limits on the angle between the two ends' `axis`. */
  readonly cones: { axis: number; angle: number }[];
}

/** The mass or moment that a drive moves along or about an axis of the joint. */
export type MassOf = (type: 'linear' | 'angular', axis: number, joint: JointLimits) => number;

export const isLocked = ({ min, max }: Range): boolean => min === max;
export const isFree = ({ min, max }: Range): boolean => min === -Infinity && max === Infinity;

export function readJointLimits(json: Field, massOf: MassOf, warn: Warn): JointLimits {
  const free = (): AxisLimits => ({ min: -Infinity, max: Infinity, stiffness: 0, damping: 0, push: 0, maxForce: 0 });
  const joint: JointLimits = { linear: XYZ.map(free), angular: XYZ.map(free), distances: [], cones: [] };
  const limits = json
    .get('limits')
    .items()
    .flatMap((limit) => readLimit(limit, warn));
  // The meaning of a limit on several axes depends on which others are locked, so those come last.
  const isRound = ({ axes, max }: Limit): boolean => axes.length > 1 && max > 0;
  for (const limit of limits) if (!isRound(limit)) limitEachAxis(joint, limit, warn);
  for (const limit of limits) if (isRound(limit)) limitTogether(joint, limit, warn);
  for (const drive of json.get('drives').items()) addDrive(joint, drive, massOf);
  return joint;
}

interface Limit extends Range {
  readonly type: 'linear' | 'angular';
  readonly axes: readonly number[];
  readonly spring: Spring | undefined;
}

function readLimit(json: Field, warn: Warn): Limit[] {
  if (!json.get('linearAxes').exists && !json.get('angularAxes').exists) json.fail('needs linearAxes or angularAxes');
  return (['linear', 'angular'] as const).flatMap((type) => {
    const axes = [...new Set(Array.from(json.get(`${type}Axes`).items(), (axis) => axis.choice(XYZ)))];
    let min = json.get('min').given?.number() ?? -Infinity;
    let max = json.get('max').given?.number() ?? Infinity;
    if (min > max) {
      warn('a limit of its joint is left out, as its min is above its max');
      return [];
    }
    // Across several axes, a limit is on a distance or an angle that has no sign.
    if (axes.length > 1) [min, max] = [Math.max(min, 0), Math.max(max, 0)];
    if (axes.length === 0 || (axes.length > 1 && min === 0 && max >= (type === 'linear' ? Infinity : Math.PI))) {
      return [];
    }
    const stiffness = json.get('stiffness').given?.nonNegative();
    const damping = json.get('damping').nonNegative(0);
    const isSpring = stiffness !== undefined && min === max;
    if (stiffness !== undefined) warn(`a soft limit of its joint becomes ${isSpring ? 'a spring' : 'a hard one'}`);
    return { type, axes, min, max, spring: isSpring ? { stiffness, damping } : undefined };
  });
}

function limitEachAxis(joint: JointLimits, { type, axes, min, max, spring }: Limit, warn: Warn): void {
  for (const axis of axes.map((index) => joint[type][index])) {
    if (spring) addForce(axis, spring, spring.stiffness * min, Infinity);
    else narrow(axis, { min, max }, warn);
  }
}

export function narrow(axis: Range, { min, max }: Range, warn: Warn): void {
  if (min > axis.max || max < axis.min) {
    warn('a limit of its joint is left out, as it contradicts another');
  } else {
    axis.min = Math.max(axis.min, min);
    axis.max = Math.min(axis.max, max);
  }
}

function limitTogether(joint: JointLimits, { type, axes, min, max, spring }: Limit, warn: Warn): void {
  const other = XYZ.find((axis) => !axes.includes(axis));
  const isFlat = other !== undefined && isLocked(joint.linear[other]) && joint.linear[other].min === 0;
  if (type === 'linear' && (other === undefined || isFlat)) {
    joint.distances.push({ min, max, spring });
    return;
  }
  if (min > 0 || spring) warn(`the min of a limit on ${axes.length} ${type} axes of its joint is left out`);
  if (max === Infinity) return;
  if (type === 'angular' && other !== undefined) {
    joint.cones.push({ axis: other, angle: Math.min(max, Math.PI) });
  } else {
    warn(`a limit on ${axes.length} ${type} axes of its joint is applied to each axis separately`);
    for (const axis of axes) narrow(joint[type][axis], { min: -max, max }, warn);
  }
}

function addDrive(joint: JointLimits, json: Field, massOf: MassOf): void {
  const type = json.get('type').choice(['linear', 'angular']);
  const axis = json.get('axis').choice(XYZ);
  const mode = json.get('mode').choice(['force', 'acceleration'], 'force');
  const mass = mode === 'force' ? 1 : massOf(type, axis, joint);
  const position = json.get('positionTarget');
  const velocity = json.get('velocityTarget');
  // A drive that is given only a speed has no position to pull to.
  const stiffness = !position.exists && velocity.exists ? 0 : mass * json.get('stiffness').nonNegative(0);
  const damping = mass * json.get('damping').nonNegative(0);
  const push = stiffness * position.number(0) + damping * velocity.number(0);
  const maxForce = json.get('maxForce').given?.nonNegative() ?? Infinity;
  addForce(joint[type][axis], { stiffness, damping }, push, maxForce);
}

function addForce(axis: AxisLimits, { stiffness, damping }: Spring, push: number, maxForce: number): void {
  if (stiffness + damping === 0 || maxForce === 0) return;
  axis.stiffness += stiffness;
  axis.damping += damping;
  axis.push += push;
  axis.maxForce += maxForce;
}
