import { type PhysicsShape, Shapes } from '@anyphys/core';
import { checkKeys, checkNonNegative, checkPositive, invalid, readVector } from '@anyphys/core/internal';
import { Transform, Vector } from '@anyphys/core/math';
import { readShape } from './checks.js';
import type { Crowd } from './crowd.js';
import { Figure } from './model/figure.js';
import type { Walker } from './model/walker.js';

const KEYS = new Set(['height', 'shape']);
/** As a share of the skin: an overlap this shallow still fits. */
const FIT = 0.05;

const larger = new Figure();

export function resize(crowd: Crowd, walker: Walker, size: { height?: number; shape?: PhysicsShape }): boolean {
  const { body, collider } = walker;
  const { motion, dimensions } = body.context;
  const shape = readSize(walker, size);
  const cooked = readShape(shape, dimensions, 'shape');
  if (JSON.stringify(cooked.checked) === JSON.stringify(collider.props.shape.checked)) return true;
  crowd.caster.begin(walker);
  const { figure } = walker;
  const { position, rotation } = motion.getPose(body.slot, new Transform());
  const place = new Transform();
  place.rotation.copy(rotation);
  larger.reshape(figure, cooked, place.append(collider.props.pose));
  const shift = figure.up.clone().scale(larger.below - figure.below);
  const localShift = shift.clone().unrotate(rotation);
  if (!hasRoom(crowd, position, position.clone().add(shift))) return false;

  collider.handle.setShape(shape);
  const local = collider.props.pose.position;
  // A body whose origin is not the shape's centre, such as one at the feet, stays where it is.
  if (Math.abs(local.dot(walker.localUp)) > FIT * figure.skin) {
    collider.handle.setLocalPose({ position: local.clone().add(localShift) });
    return true;
  }
  // Its other colliders stay where they are in the world, so that a sensor at its feet is still there.
  for (const other of body.colliders) {
    if (other !== collider) other.handle.setLocalPose({ position: other.props.pose.position.clone().sub(localShift) });
  }
  const wasAtRest = walker.hasMoved && position.equals(walker.place);
  crowd.teleport(walker, position.add(shift));
  walker.hasMoved = wasAtRest;
  for (const planned of [walker.origin, walker.start, walker.end]) planned.add(shift);
  return true;
}

function readSize({ collider, body }: Walker, size: { height?: number; shape?: PhysicsShape }): PhysicsShape {
  const { height, shape } = checkKeys(size, 'size', KEYS);
  if ((height === undefined) === (shape === undefined)) invalid('size', 'must have either a height or a shape');
  if (shape !== undefined) return shape;
  const now = collider.props.shape.checked;
  if (now.type === 'capsule' || now.type === 'sphere')
    return checkNonNegative(height, 'height') > 0
      ? Shapes.capsule(now.radius, height as number)
      : Shapes.sphere(now.radius);
  if (now.type === 'cylinder') return Shapes.cylinder(now.radius, checkPositive(height, 'height'));
  if (now.type !== 'box') invalid('height', `cannot be set for a ${now.type}: give a shape instead`);
  const { x, z } = readVector(now.size, 'size', body.context.dimensions, new Vector());
  return Shapes.box(x, checkPositive(height, 'height'), z || 1);
}

/** Whether the larger figure, at `to`, is no deeper in anything than the present one is at `from`. */
function hasRoom({ caster }: Crowd, from: Vector, to: Vector): boolean {
  const { figure } = caster;
  caster.figure = larger;
  const { obstacles, count } = caster.measureAround(to);
  caster.figure = figure;
  return obstacles.slice(0, count).every((obstacle) => {
    const { isNear, isOneWay, distance } = obstacle;
    if (!isNear || isOneWay || distance > -FIT * figure.skin) return true;
    obstacle.forget();
    obstacle.measure(figure, from);
    return distance > obstacle.normal.dot(from) - obstacle.offset - FIT * figure.skin;
  });
}
