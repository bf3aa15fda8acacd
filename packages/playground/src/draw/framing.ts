import { Box3, Vector3 } from 'three';
import type { Model } from './model.js';

/** In metres: the least room that is left around the moving bodies for scenery. */
const SURROUNDINGS = 3;
/** In metres below all the scenery. */
const FALLEN = 50;

/** What to look at: the moving bodies, the ground under them and the scenery close by. With none, all the scenery. */
export function subjectOf(model: Model): Box3 {
  const scenery = model.boundsOf('static');
  const moving = withoutFallen(model.boundsOf('moving'), union(scenery));
  if (moving.length === 0) return union(scenery);
  const subject = union(moving);
  const size = subject.getSize(new Vector3()).length();
  const reach = subject.clone().expandByScalar(Math.max(0, SURROUNDINGS - size / 8));
  const beneath = subject.clone().expandByPoint(subject.min.clone().setY(-Infinity));
  const ground = union(scenery.filter((box) => box.intersectsBox(beneath))).max.y;
  if (Number.isFinite(ground)) reach.min.y = Math.min(reach.min.y, ground);
  // Scenery that is no larger than the action is part of it. Of a wide floor, only what is in reach counts.
  const isProp = (box: Box3): boolean => box.getSize(new Vector3()).length() < Math.max(size, 8 * SURROUNDINGS);
  const near = scenery.filter((box) => box.intersectsBox(reach));
  return union([subject, ...near.map((box) => (isProp(box) ? box : box.intersect(reach)))]);
}

/** One body that has fallen off the world would shrink the rest to a dot. */
function withoutFallen(moving: Box3[], scenery: Box3): Box3[] {
  const left = moving.filter(({ max }) => max.y > scenery.min.y - FALLEN);
  return left.length > moving.length / 2 ? left : moving;
}

function union(boxes: readonly Box3[]): Box3 {
  return boxes.reduce((all, box) => all.union(box), new Box3());
}
