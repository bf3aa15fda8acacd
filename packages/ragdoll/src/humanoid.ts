import type { RotationLike, Vec3Like } from '@anyphys/core';
import { checkKeys, checkPositive, optional, readPose } from '@anyphys/core/internal';
import { Vector } from '@anyphys/core/math';
import type { BoneDesc, RagdollDesc } from './types.js';

/** The size and the place of a `humanoid`. */
export interface HumanoidOptions {
  /** In game units. Default 1.8. */
  height?: number;
  /** Of the ground between its feet. */
  position?: Vec3Like;
  /** About `position`. Where Y is down, give π. */
  rotation?: RotationLike;
  /** In kg. Default 70. */
  mass?: number;
}

type Bone = BoneDesc & Record<'from' | 'to', number[]>;

const KEYS = new Set(['height', 'position', 'rotation', 'mass']);
const HEIGHT = 1.8;

const TRUNK: Bone[] = [
  { name: 'pelvis', from: [0, 0.97, 0], to: [0, 1.05, 0], radius: 0.13 },
  { name: 'chest', parent: 'pelvis', from: [0, 1.15, 0], to: [0, 1.37, 0], radius: 0.14, swing: 0.6, twist: 0.6 },
  { name: 'head', parent: 'chest', from: [0, 1.6, 0], to: [0, 1.7, 0], radius: 0.1, swing: 0.7, twist: 1 },
];

function limbs(side: string, sign: number): Bone[] {
  const [arm, leg] = [0.21 * sign, 0.1 * sign];
  const bone = (name: string, parent: string, [top, bottom, z, radius]: number[], limits: Partial<BoneDesc>) => ({
    ...limits,
    name: side + name,
    parent,
    from: [0, top, z],
    to: [0, bottom, z],
    radius,
  });
  return [
    bone('UpperArm', 'chest', [1.44, 1.16, arm, 0.05], { swing: 2.4, twist: 1.2 }),
    bone('LowerArm', `${side}UpperArm`, [1.16, 0.8, arm * 1.1, 0.04], { hinge: { min: 0, max: 2.4 } }),
    bone('UpperLeg', 'pelvis', [0.9, 0.5, leg, 0.075], { swing: 1.4, twist: 0.5 }),
    bone('LowerLeg', `${side}UpperLeg`, [0.5, 0.06, leg, 0.06], { hinge: { min: -2.4, max: 0 } }),
  ];
}

/**
 * A person who stands with arms down, facing +X, and so is seen from the side in 2D. The bones are `pelvis`, `chest`,
 * `head`, and for `left` and `right` each `UpperArm`, `LowerArm`, `UpperLeg` and `LowerLeg`, as in `leftUpperArm`.
 */
export function humanoid(options: HumanoidOptions = {}): RagdollDesc {
  const { height, position, rotation, mass } = checkKeys(options, 'options', KEYS);
  const scale = optional(height, 'height', checkPositive, HEIGHT) / HEIGHT;
  const pose = readPose(position, rotation, 'position', 3);
  const place = (point: number[]) => pose.toWorld(new Vector().load(point, 0).scale(scale)).toPlain();
  const axis = new Vector(0, 0, 1).rotate(pose.rotation).toPlain();
  const bones = [...TRUNK, ...limbs('left', -1), ...limbs('right', 1)].map((bone) => ({
    ...bone,
    from: place(bone.from),
    to: place(bone.to),
    radius: bone.radius * scale,
    ...(bone.hinge && { hinge: { ...bone.hinge, axis } }),
  }));
  return { bones, mass };
}
