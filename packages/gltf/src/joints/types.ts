// Picks the simplest joint types that have a glTF joint's degrees of freedom. Engines solve a hinge or a slider
// better than they do six axes.
import type { Axis, JointJson, Motor, Pose, Quat } from '@anyphys/core';
import { add, fromAxisAngle, multiplyRotations, rotate, X, Y, Z } from '@anyphys/core/math';
import { NO_ROTATION, rotationJson, vectorJson, XYZ } from '../base/transforms.js';
import type { Warn } from '../base/warnings.js';
import { type AxisLimits, isFree, isLocked, type JointLimits, narrow, type Range } from './limits.js';

type WithoutBodies<J> = J extends unknown ? Omit<J, 'bodyA' | 'bodyB'> : never;
export type JointType = WithoutBodies<JointJson>;

const TURN = 2 * Math.PI;
const AXIS_NAMES: readonly Axis[] = ['x', 'y', 'z', 'rx', 'ry', 'rz'];
/** Each turns a frame so that its X is the old X, Y or Z, and the other two follow in order. */
const TO_X: readonly Quat[] = [NO_ROTATION, { x: 0.5, y: 0.5, z: 0.5, w: 0.5 }, { x: -0.5, y: -0.5, z: -0.5, w: 0.5 }];

export function jointsFor(joint: JointLimits, frameA: Pose, frameB: Pose, warn: Warn): JointType[] {
  const { linear, angular, distances, cones } = joint;
  const joints = distances.map(({ min, max, spring }): JointType => {
    const frames = framesOf(frameA, frameB, 0);
    if (spring) return { type: 'spring', ...frames, restLength: min, ...spring };
    return { type: 'distance', ...frames, limits: limitsOf({ min, max }) };
  });
  const isLoose = cones.length === 0 && [...linear, ...angular].every((axis) => isFree(axis) && !isDriven(axis));
  if (isLoose && joints.length > 0) return joints;

  // A scene locks an axis at 0 and measures angles within ±π, so the frames move to make that so.
  const slide = linear.map((axis) => shift(axis, isLocked(axis) ? axis.min : 0));
  const movedA = { ...frameA, position: add(frameA.position, rotate(frameA.rotation, slide)) };
  const turns = angular.map((axis, index) => fromAxisAngle([X, Y, Z][index], -shift(axis, centreAngles(axis))));
  const movedB = { ...frameB, rotation: turns.reduce(multiplyRotations, frameB.rotation) };
  const [main, kind] = chooseType(joint, warn);
  return [...joints, { ...kind, ...framesOf(movedA, movedB, main) }];
}

/** The joint, and the axis that is to be its X. */
function chooseType({ linear, angular, cones }: JointLimits, warn: Warn): [number, JointType] {
  const open = (axes: readonly AxisLimits[]): number[] => XYZ.filter((index) => !isLocked(axes[index]));
  const others = (index: number): AxisLimits[] => [angular[(index + 1) % 3], angular[(index + 2) % 3]];
  const [slides, turns] = [open(linear), open(angular)];

  if (slides.length === 0 && cones.length <= 1 && !angular.some(isDriven)) {
    const twist = (cones[0] ? [cones[0].axis] : XYZ).find((index) => others(index).every(isFree));
    if (twist !== undefined) return [twist, { type: 'ball', swing: cones[0]?.angle, twist: limitsOf(angular[twist]) }];
  }
  for (const { axis, angle } of cones) {
    if (!others(axis).some(isLocked)) warn('the cone of its joint is applied to each axis separately');
    for (const other of others(axis)) narrow(other, { min: -angle, max: angle }, warn);
  }
  if (slides.length + turns.length === 0) return [0, { type: 'fixed' }];
  if (slides.length + turns.length === 1) {
    return slides.length === 1
      ? [slides[0], { type: 'slider', ...axisOf(linear[slides[0]], false, warn) }]
      : [turns[0], { type: 'hinge', ...axisOf(angular[turns[0]], true, warn) }];
  }

  // Engines let only the twist about X go all the way round, so the axis with the widest range goes there.
  const room = ({ min, max, push }: AxisLimits): number => Math.min(max - min, TURN) + (push && max > min ? 0.1 : 0);
  const main = XYZ.reduce((best, index) => (room(angular[index]) > room(angular[best]) ? index : best));
  const reordered = [linear, angular].flatMap((axes) => XYZ.map((index) => axes[(index + main) % 3]));
  const entries = reordered.flatMap((axis, at) =>
    isLocked(axis) ? [] : [[AXIS_NAMES[at], axisOf(axis, at > 2, warn)]],
  );
  return [main, { type: 'sixDof', axes: Object.fromEntries(entries) }];
}

function isDriven(axis: AxisLimits): boolean {
  return axis.maxForce > 0 && !isLocked(axis);
}

/** Measures an axis from `origin` instead of from 0, and returns that origin. */
function shift(axis: AxisLimits, origin: number): number {
  axis.min -= origin;
  axis.max -= origin;
  axis.push -= axis.stiffness * origin;
  return origin;
}

/** Makes a range of a full turn unlimited. For any other, returns the origin that puts it within ±π. */
function centreAngles(axis: Range): number {
  if (axis.min === -Infinity) axis.min = axis.max > -Math.PI ? -Math.PI : axis.max - Math.PI;
  if (axis.max === Infinity) axis.max = axis.min < Math.PI ? Math.PI : axis.min + Math.PI;
  if (axis.max - axis.min > TURN - 1e-4) {
    Object.assign(axis, { min: -Infinity, max: Infinity });
    return 0;
  }
  return isLocked(axis) || axis.min < -Math.PI || axis.max > Math.PI ? (axis.min + axis.max) / 2 : 0;
}

function limitsOf(range: Range): { min: number | null; max: number | null } | undefined {
  const end = (value: number): number | null => (Number.isFinite(value) ? value : null);
  return isFree(range) ? undefined : { min: end(range.min), max: end(range.max) };
}

function axisOf(axis: AxisLimits, isAngle: boolean, warn: Warn) {
  return { limits: limitsOf(axis), motor: isDriven(axis) ? motorOf(axis, isAngle, warn) : undefined };
}

function motorOf(axis: AxisLimits, isAngle: boolean, warn: Warn): Motor {
  const { stiffness, damping, push } = axis;
  const maxForce = axis.maxForce < Infinity ? axis.maxForce : undefined;
  if (stiffness === 0 && push !== 0) {
    warn('a drive of its joint holds its speed firmly, up to its maxForce, whatever its damping');
    return { velocity: push / damping, maxForce };
  }
  let position = stiffness > 0 ? push / stiffness : 0;
  if (isAngle && Math.abs(position) > Math.PI + 1e-4) {
    warn('a drive of its joint aims beyond half a turn, so its target is brought within that');
    position = isFree(axis) ? position - TURN * Math.round(position / TURN) : Math.sign(position) * Math.PI;
  }
  return { position, stiffness, damping, maxForce };
}

function framesOf(frameA: Pose, frameB: Pose, main: number) {
  const write = ({ position, rotation }: Pose) => ({
    position: vectorJson(position),
    rotation: rotationJson(multiplyRotations(rotation, TO_X[main])),
  });
  return { frameA: write(frameA), frameB: write(frameB) };
}
