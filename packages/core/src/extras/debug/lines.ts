import { expected } from '../../base/checks/values.js';
import { IDENTITY, Transform } from '../../base/math/transform.js';
import type { Vec3 } from '../../base/math/types.js';
import { Vector } from '../../base/math/vector.js';
import { cookShape } from '../../collision/shapes/cook.js';
import type { PhysicsBody, PhysicsJoint, PhysicsScene } from '../../model/public/handles.js';
import { outlineOf } from './outline.js';

/** Lines of one colour, in the frame of `pose`. */
interface Batch {
  ends: ArrayLike<number>;
  pose: Transform;
  color: readonly number[];
}

/** Red, green, blue and alpha, from 0 to 1. */
const COLORS = {
  static: [0.5, 0.75, 0.5, 1],
  kinematic: [0.3, 0.55, 1, 1],
  dynamic: [1, 0.55, 0.2, 1],
  asleep: [0.55, 0.55, 0.55, 1],
  sensor: [1, 0.9, 0.2, 1],
  joint: [0.9, 0.35, 0.9, 1],
};

/**
 * A wireframe of every enabled body at its render pose, and of the joints between them. Each line is two vertices, and
 * each vertex has x, y, z in `positions` and r, g, b, a in `colors`. Static bodies are green, kinematic ones blue,
 * awake ones orange, sleepers grey, sensors yellow and joints magenta.
 */
export function debugLines(scene: PhysicsScene): { positions: Float32Array; colors: Float32Array } {
  if (!Array.isArray(scene?.bodies)) expected('scene', 'a scene from createScene', scene);
  const batches = [...scene.bodies.flatMap(drawBody), ...scene.joints.flatMap(drawJoint)];
  const vertices = batches.reduce((sum, { ends }) => sum + ends.length / 3, 0);
  const positions = new Float32Array(3 * vertices);
  const colors = new Float32Array(4 * vertices);
  const point = new Vector();
  let vertex = 0;
  for (const { ends, pose, color } of batches) {
    for (let at = 0; at < ends.length; at += 3, vertex++) {
      pose.toWorld(point.load(ends, at)).store(positions, 3 * vertex);
      for (let channel = 0; channel < 4; channel++) colors[4 * vertex + channel] = color[channel];
    }
  }
  return { positions, colors };
}

function renderPose(body: PhysicsBody): Transform {
  const pose = new Transform();
  body.getRenderPosition(pose.position);
  body.getRenderRotation(pose.rotation);
  return pose;
}

function drawBody(body: PhysicsBody): Batch[] {
  if (!body.enabled) return [];
  return body.colliders.map((collider) => ({
    ends: outlineOf(cookShape(collider.shape, body.scene.dimensions, 'shape')),
    pose: renderPose(body).append(collider.getLocalPose()),
    color: COLORS[collider.sensor ? 'sensor' : body.sleeping ? 'asleep' : body.type],
  }));
}

/** From each body to its anchor, and from anchor to anchor. */
function drawJoint(joint: PhysicsJoint): Batch[] {
  const { bodyA, bodyB } = joint;
  if (bodyA?.enabled === false || !bodyB.enabled) return [];
  const { a, b } = joint.getAnchors();
  const path = [...arm(bodyA, a), ...arm(bodyB, b).reverse()];
  const ends = path.slice(1).flatMap((to, index) => [path[index], to].flatMap(({ x, y, z }) => [x, y, z]));
  return [{ ends, pose: IDENTITY, color: COLORS.joint }];
}

/** A body's position and its anchor, both where they are drawn. */
function arm(body: PhysicsBody | undefined, anchor: Vec3): Vec3[] {
  if (!body) return [anchor];
  const pose = renderPose(body);
  return [pose.position, pose.toWorld(body.worldToLocal(anchor, new Vector()))];
}
