import type { RotationLike, Vec3Like } from '@anyphys/core';
import { Quaternion, Vector } from '@anyphys/core/math';

export function toVector(value: Vec3Like = [0, 0, 0], out = new Vector()): Vector {
  return 'x' in value ? out.set(value.x, value.y, value.z ?? 0) : out.set(value[0], value[1], value[2] ?? 0);
}

export function toQuaternion(value: RotationLike = 0): Quaternion {
  const out = new Quaternion();
  if (typeof value === 'number') return out.setAngle(value);
  return ('w' in value ? out.copy(value) : out.load(value, 0)).normalize();
}
