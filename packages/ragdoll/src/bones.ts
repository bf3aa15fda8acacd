import type { JointLimits } from '@anyphys/core';
import {
  checkAngle,
  checkArray,
  checkKeys,
  checkNonNegative,
  checkPositive,
  checkString,
  invalid,
  optional,
  readDirection,
  readLimits,
  readVector,
  within,
} from '@anyphys/core/internal';
import { Vector } from '@anyphys/core/math';
import type { BoneDesc } from './types.js';

const MAX_BONES = 256;
/** A solver cannot hold a joint between much more unequal masses. */
const LEAST_SHARE = 1 / 8;

const KEYS = new Set(['name', 'parent', 'from', 'to', 'radius', 'swing', 'twist', 'hinge']);
const HINGE_KEYS = new Set(['axis', 'min', 'max']);

export interface Bone {
  readonly name: string;
  /** An index, or -1. */
  readonly parent: number;
  readonly from: Vector;
  readonly to: Vector;
  readonly radius: number;
  /** A hinge's, or else the bone's own direction. */
  readonly axis: Vector;
  readonly joint: { type: 'hinge'; limits: JointLimits } | { type: 'ball'; swing: number; twist: JointLimits };
}

export function readBones(descs: readonly BoneDesc[], dimensions: 2 | 3): Bone[] {
  const { length } = checkArray(descs, 'bones');
  if (length < 1 || length > MAX_BONES) invalid('bones', `has ${length} bones: give from 1 to ${MAX_BONES}`);
  const bones: Bone[] = [];
  for (let i = 0; i < length; i++) {
    checkKeys(descs[i], `bones[${i}]`, KEYS);
    bones.push(within(`bones[${i}]`, () => readBone(descs[i], bones, dimensions)));
  }
  return bones;
}

function readBone(desc: BoneDesc, earlier: readonly Bone[], dimensions: 2 | 3): Bone {
  const name = checkString(desc.name, 'name');
  if (earlier.some((bone) => bone.name === name)) invalid('name', `'${name}' is taken: give each bone its own`);
  const parent = earlier.findIndex((bone) => bone.name === desc.parent);
  if (parent < 0 && (earlier.length > 0 || desc.parent !== undefined)) {
    invalid('parent', 'must name an earlier bone: list the root first, with no parent');
  }
  const from = readVector(desc.from, 'from', dimensions);
  const to = readVector(desc.to, 'to', dimensions);
  if (from.equals(to)) invalid('to', 'is the same as from: give the bone a length');
  const bone = { name, parent, from, to, radius: checkPositive(desc.radius, 'radius') };
  if (desc.hinge !== undefined) {
    if (desc.swing !== undefined || desc.twist !== undefined) invalid('hinge', 'replaces swing and twist: use one way');
    const { axis: given = [0, 0, 1], min, max } = checkKeys(desc.hinge, 'hinge', HINGE_KEYS);
    readLimits({ min, max }, 'hinge', 'angle');
    const axis = readDirection(given, 'hinge.axis', 3);
    if (dimensions === 3) return { ...bone, axis, joint: { type: 'hinge', limits: { min, max } } };
    const limits = axis.z < 0 ? { min: -max, max: -min } : { min, max };
    return { ...bone, axis: new Vector(0, 0, 1), joint: { type: 'hinge', limits } };
  }
  const swing = checkAngle(optional(desc.swing, 'swing', checkNonNegative, 0.8), 'swing');
  if (dimensions === 2) return { ...bone, axis: new Vector(0, 0, 1), joint: { type: 'hinge', limits: around(swing) } };
  const { twist: given = 0.4 } = desc;
  const twist = readLimits(
    typeof given === 'object' ? given : around(checkNonNegative(given, 'twist')),
    'twist',
    'angle',
  );
  return { ...bone, axis: to.clone().sub(from).normalize(), joint: { type: 'ball', swing, twist } };
}

function around(angle: number): JointLimits {
  return { min: -angle, max: angle };
}

export function shareMass(bones: readonly Bone[], mass: number): number[] {
  const volumes = bones.map(
    ({ from, to, radius }) => radius * radius * (to.clone().sub(from).length() + (4 * radius) / 3),
  );
  const least = LEAST_SHARE * Math.max(...volumes);
  const shares = volumes.map((volume) => Math.max(volume, least));
  const total = shares.reduce((sum, share) => sum + share);
  return shares.map((share) => (mass * share) / total);
}

/** What a bone's joint has to turn: the moment about it of the bones on whichever side has less. */
export function momentAt(bones: readonly Bone[], masses: readonly number[], index: number): number {
  const isBeyond: boolean[] = [];
  const moments = [0, 0];
  for (const [i, { parent, from, to, radius }] of bones.entries()) {
    isBeyond[i] = i === index || (parent >= 0 && isBeyond[parent]);
    const span = to.clone().sub(from);
    const arm = from.clone().addScaled(span, 0.5).sub(bones[index].from);
    moments[+isBeyond[i]] += masses[i] * (arm.dot(arm) + span.dot(span) / 12 + (radius * radius) / 2);
  }
  return Math.min(...moments);
}

/** Whether two capsules meet in the rest pose. */
export function overlap(a: Bone, b: Bone): boolean {
  const [onA, onB] = [new Vector(), b.from.clone()];
  for (let round = 0; round < 8; round++) nearest(b, nearest(a, onB, onA), onB);
  return onA.sub(onB).length() < a.radius + b.radius;
}

function nearest({ from, to }: Bone, point: Vector, out: Vector): Vector {
  const span = to.clone().sub(from);
  const along = out.copy(point).sub(from).dot(span) / span.dot(span);
  return out.copy(from).addScaled(span, Math.max(0, Math.min(along, 1)));
}
