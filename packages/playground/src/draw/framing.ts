import { Box3, Vector3 } from 'three';
import type { Model } from './model.js';

/** In metres: the least room that is left around the moving bodies for scenery. */
const SURROUNDINGS = 3;

/** What to look at: the moving bodies, the ground under them and the scenery close by. With none, all the scenery. */
export function subjectOf(model: Model): Box3 {
  const [moving, scenery] = [model.boundsOf('moving'), model.boundsOf('static')];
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

function union(boxes: readonly Box3[]): Box3 {
  return boxes.reduce((all, box) => all.union(box), new Box3());
}
