import { type PhysicsBody, type PhysicsJoint, type PhysicsScene, Shapes, type Vec3 } from '@anyphys/core';
import { checkKeys, checkPositive, checkString, optional } from '@anyphys/core/internal';
import { Quaternion } from '@anyphys/core/math';
import { type Bone, momentAt, overlap, readBones, shareMass } from './bones.js';
import type { RagdollDesc } from './types.js';

/** What a ragdoll keeps of its description. It is saved in scene files. */
export interface Rig {
  name?: string;
  bodies: PhysicsBody[];
  joints: PhysicsJoint[];
  /** By bone. `offset` is from the parent's origin, at rest. */
  links: { parent: number; offset: Vec3; center: Vec3; axis: Vec3; moment: number }[];
}

const KEYS = new Set(['bones', 'mass', 'friction', 'name', 'layer', 'collidesWith', 'group']);
/** Stands for the flesh that stops a limb rolling and flapping. */
export const ANGULAR_DAMPING = 2;
const Y_TO_X = new Quaternion().setAngle(-Math.PI / 2);

/** Makes the bodies and joints, or none of them. */
export function buildRig(scene: PhysicsScene, desc: RagdollDesc): Rig {
  const { bones: descs, mass, name, friction = 0.7, ...filter } = checkKeys(desc, 'ragdoll', KEYS);
  const bones = readBones(descs, scene.dimensions);
  const masses = shareMass(bones, optional(mass, 'mass', checkPositive, 70));
  const rig: Rig = { name: optional(name, 'name', checkString, undefined), bodies: [], joints: [], links: [] };
  const { bodies, joints, links } = rig;
  try {
    for (const [i, bone] of bones.entries()) {
      const { parent, from, axis } = bone;
      const collider = capsuleOf(bone);
      const body = { ...filter, friction, angularDamping: ANGULAR_DAMPING, colliders: [collider] };
      bodies.push(scene.createBody({ ...body, name: bone.name, position: from, mass: masses[i] }));
      const offset = from.clone().sub(bones[Math.max(parent, 0)].from).toPlain();
      links.push({ parent, offset, center: collider.offset, axis: axis.toPlain(), moment: momentAt(bones, masses, i) });
      if (parent < 0) continue;
      const joint = { ...bone.joint, name: bone.name, bodyA: bodies[parent], bodyB: bodies[i], axis };
      joints.push(scene.createJoint(joint));
      for (let other = 0; other < i; other++) {
        // In 2D a left limb has no way round a right one.
        const passes = other !== parent && (scene.dimensions === 2 || overlap(bone, bones[other]));
        if (passes) scene.setPairCollides(bodies[other], bodies[i], false);
      }
    }
  } catch (error) {
    for (const body of bodies) body.dispose();
    throw error;
  }
  return rig;
}

function capsuleOf({ from, to, radius }: Bone) {
  const span = to.clone().sub(from);
  const rotation = new Quaternion().setXAxis(span.clone().normalize());
  return {
    shape: Shapes.capsule(radius, span.length()),
    offset: span.scale(0.5).toPlain(),
    rotation: rotation.setProduct(rotation, Y_TO_X),
  };
}
