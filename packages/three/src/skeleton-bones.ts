// Fits a ragdoll's capsules to the vertices that each bone of a skinned mesh carries, in the bind pose.
import type { BoneDesc } from '@anyphys/ragdoll';
import { type Bone, Box3, type Matrix4, type SkinnedMesh, Vector3 } from 'three';

/** A bone whose vertices reach no further than this share of the model's size, as a finger's, goes with its parent. */
const LEAST_REACH = 0.075;
/** The share of a bone's vertices that are nearer its axis than its radius. */
const FILL = 0.6;
const BEND = { min: 0, max: 2.4 };

const KNEE = /knee|calf|shin|lower.?leg|(left|right).?leg$/i;
const ELBOW = /elbow|fore.?arm|lower.?arm/i;
const HIP = /thigh|up(per)?.?leg/i;
const SHOULDER = /up(per)?.?arm|(left|right).?arm$/i;
const LEFT = /left|(^|[^a-z])l($|[^a-z])|(thigh|leg)L$/i;

export interface FittedBone {
  readonly bone: Bone;
  /** Its world matrix in the ragdoll's rest pose. */
  readonly rest: Matrix4;
  readonly desc: BoneDesc & Record<'from' | 'to', Vector3>;
}

/** The rest pose is the bind pose, put where the skeleton's top bone now is. Parents come first. */
export function fitBones(mesh: SkinnedMesh): FittedBone[] {
  const { bones, boneInverses } = mesh.skeleton;
  const order = [...bones].sort((a, b) => depthOf(a) - depthOf(b));
  const toWorld = order[0].matrixWorld.clone().multiply(boneInverses[bones.indexOf(order[0])]);
  const restOf = (bone: Bone) => boneInverses[bones.indexOf(bone)].clone().invert().premultiply(toWorld);
  const carried = verticesByBone(mesh, toWorld.clone().multiply(mesh.bindMatrix));
  const size = new Box3().setFromPoints([...carried.values()].flat()).getSize(new Vector3());
  const least = LEAST_REACH * Math.max(size.x, size.y, size.z);

  const fitted: FittedBone[] = [];
  for (const bone of [...order].reverse()) {
    const points = carried.get(bone) ?? [];
    const rest = restOf(bone);
    const from = new Vector3().setFromMatrixPosition(rest);
    const above = ancestorsOf(bone).find((other) => carried.has(other as Bone)) as Bone | undefined;
    const capsule = fitCapsule(from, points);
    if (capsule && (capsule.reach > least || !above)) {
      fitted.unshift({ bone, rest, desc: { name: '', from, to: capsule.to, radius: capsule.radius } });
    } else if (above) carried.set(above, (carried.get(above) ?? []).concat(points));
  }
  for (const [i, { bone, desc }] of fitted.entries()) {
    desc.name = bone.name && !fitted.some((other) => other.desc.name === bone.name) ? bone.name : `${bone.name}#${i}`;
    const parent = ancestorsOf(bone).flatMap((above) => fitted.filter((other) => other.bone === above))[0];
    if (i > 0) desc.parent = (parent ?? fitted[0]).desc.name;
  }
  nameJoints(fitted.map(({ desc }) => desc));
  return fitted;
}

/** Gives the limbs that have the usual names a person's limits. */
function nameJoints(descs: FittedBone['desc'][]): void {
  const hips = descs.filter(({ name }) => HIP.test(name));
  const [left, right] = [true, false].map((side) => hips.find(({ name }) => LEFT.test(name) === side));
  const forward = left && right && left.from.clone().sub(right.from).cross(left.from.clone().sub(left.to));
  for (const desc of descs) {
    const { name, from, to } = desc;
    const way = KNEE.test(name) ? -1 : +ELBOW.test(name);
    const axis = forward && to.clone().sub(from).cross(forward).multiplyScalar(way);
    if (axis?.lengthSq()) desc.hinge = { ...BEND, axis: axis.normalize() };
    else if (HIP.test(name)) desc.swing = 1.4;
    else if (SHOULDER.test(name)) Object.assign(desc, { swing: 1.8, twist: 1.2 });
  }
}

/** In world space, each with the bone that weighs most on it. */
function verticesByBone({ geometry, skeleton }: SkinnedMesh, toWorld: Matrix4): Map<Bone, Vector3[]> {
  const { position, skinIndex, skinWeight } = geometry.attributes;
  const carried = new Map<Bone, Vector3[]>();
  for (let vertex = 0; vertex < position.count; vertex++) {
    let most = 0;
    for (let k = 1; k < 4; k++) {
      if (skinWeight.getComponent(vertex, k) > skinWeight.getComponent(vertex, most)) most = k;
    }
    const bone = skeleton.bones[skinIndex.getComponent(vertex, most)];
    if (!carried.has(bone)) carried.set(bone, []);
    carried.get(bone)?.push(new Vector3().fromBufferAttribute(position, vertex).applyMatrix4(toWorld));
  }
  return carried;
}

function fitCapsule(from: Vector3, points: Vector3[]): { to: Vector3; radius: number; reach: number } | undefined {
  const arms = points.map((point) => point.clone().sub(from));
  const way = new Box3().setFromPoints(arms).getCenter(new Vector3()).normalize();
  if (way.lengthSq() === 0) way.set(0, 1, 0);
  const length = arms.reduce((most, arm) => Math.max(most, arm.dot(way)), 0);
  const widths = arms.map((arm) => arm.clone().cross(way).length()).sort((a, b) => a - b);
  const radius = widths[Math.floor(FILL * widths.length)];
  if (!radius) return undefined;
  const to = from.clone().addScaledVector(way, Math.max(length - radius, radius / 4));
  return { to, radius, reach: Math.max(length, radius) };
}

function ancestorsOf({ parent }: { parent: Bone['parent'] }): NonNullable<Bone['parent']>[] {
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

function depthOf(bone: Bone): number {
  return ancestorsOf(bone).length;
}
