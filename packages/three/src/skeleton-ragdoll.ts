import type { PhysicsScene, Pose } from '@anyphys/core';
import { Transform } from '@anyphys/core/math';
import { type BoneDesc, createRagdoll, type Ragdoll, type RagdollDesc } from '@anyphys/ragdoll';
import { type Bone, Matrix4, Quaternion, type SkinnedMesh, Vector3 } from 'three';
import { checkScene, expected } from './checks.js';
import { fitBones } from './skeleton-bones.js';

/** What `ragdollFromSkeleton` takes beside the mesh. */
export interface SkeletonOptions extends Omit<RagdollDesc, 'bones'> {
  /** By bone name: replaces the radius or the limits that a bone would be given. */
  bones?: Record<string, Partial<Pick<BoneDesc, 'radius' | 'swing' | 'twist' | 'hinge'>>>;
}

/** A ragdoll and the skeleton that it was fitted to. */
export interface SkeletonRagdoll {
  /** Its bodies and joints. Dispose this to remove them. */
  readonly ragdoll: Ragdoll;
  /** Puts the bodies where the bones are. With the `seconds` since the last call, they take the bones' velocities. */
  match(seconds?: number): void;
  /** Pulls the bodies towards the bones, from 0 for limp to 1. Call it after the animation has posed them. */
  follow(strength: number): void;
  /** Puts the bones where the bodies are drawn. */
  updateBones(): void;
}

const ONE = new Vector3(1, 1, 1);

const matrix = new Matrix4();
const inverse = new Matrix4();
const position = new Vector3();
const rotation = new Quaternion();
const scale = new Vector3();

/** Fits a ragdoll to a skinned mesh, in the pose that it has now. Small bones, such as fingers, get no body. */
export function ragdollFromSkeleton(
  scene: PhysicsScene,
  mesh: SkinnedMesh,
  options: SkeletonOptions = {},
): SkeletonRagdoll {
  checkScene(scene);
  if (!mesh?.skeleton?.bones.length || !mesh.geometry.attributes.skinWeight) {
    expected('mesh', 'a SkinnedMesh with a skeleton and skin weights', mesh);
  }
  for (const bone of mesh.skeleton.bones) bone.updateWorldMatrix(true, false);
  const fitted = fitBones(mesh);
  const names = fitted.map(({ desc }) => desc.name);
  const { bones: changes = {}, ...rest } = options;
  for (const name in changes) if (!names.includes(name)) expected('a key of bones', `one of ${names.join(', ')}`, name);
  const descs = fitted.map(({ desc }) => {
    const change = changes[desc.name] ?? {};
    const replaced = change.hinge ? { swing: undefined, twist: undefined } : {};
    return {
      ...desc,
      ...replaced,
      ...((change.swing ?? change.twist) !== undefined && { hinge: undefined }),
      ...change,
    };
  });
  const ragdoll = createRagdoll(scene, { ...rest, bones: descs });
  /** Each bone's world matrix in its body's frame, and back. */
  const inBody = fitted.map(({ rest }) => rest.clone().setPosition(0, 0, 0));
  const inBone = inBody.map((each) => each.clone().invert());

  // A mixer does not write a value again if it has not changed, so the animated one must be put back.
  const locals = fitted.map(() => ({ animated: new Transform(), written: new Transform() }));

  const readPose = (): Record<string, Pose> =>
    Object.fromEntries(
      fitted.map(({ bone }, i) => {
        const pose = { position: new Vector3(), rotation: new Quaternion() };
        if (hasWritten) restore(bone, locals[i]);
        bone.updateWorldMatrix(true, false);
        matrix.multiplyMatrices(bone.matrixWorld, inBone[i]).decompose(pose.position, pose.rotation, scale);
        return [names[i], pose];
      }),
    );
  let hasWritten = false;
  let last = readPose();
  ragdoll.setPose(last);

  return {
    ragdoll,
    match(seconds) {
      const pose = readPose();
      ragdoll.setPose(pose, seconds ? last : undefined, seconds);
      last = pose;
    },
    follow: (strength) => ragdoll.follow(readPose(), strength),
    updateBones() {
      for (let i = 0; i < fitted.length; i++) {
        const { bone } = fitted[i];
        const body = ragdoll.bodies[i];
        const { animated, written } = locals[i];
        if (hasWritten) restore(bone, locals[i]);
        animated.position.copy(bone.position);
        animated.rotation.copy(bone.quaternion);
        matrix.compose(body.getRenderPosition(position), body.getRenderRotation(rotation), ONE).multiply(inBody[i]);
        bone.parent?.updateWorldMatrix(true, false);
        if (bone.parent) matrix.premultiply(inverse.copy(bone.parent.matrixWorld).invert());
        // An animation seldom sets the positions of the other bones, so they would keep any stretch of a joint.
        matrix.decompose(i === 0 ? bone.position : position, bone.quaternion, scale);
        written.position.copy(bone.position);
        written.rotation.copy(bone.quaternion);
      }
      hasWritten = true;
    },
  };
}

function restore(
  { position, quaternion }: Bone,
  { animated, written }: Record<'animated' | 'written', Transform>,
): void {
  const { x, y, z, w } = animated.rotation;
  if (written.position.equals(position)) position.copy(animated.position);
  if (written.rotation.equals(quaternion)) quaternion.set(x, y, z, w);
}
