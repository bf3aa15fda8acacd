import { Vector } from '@anyphys/core/math';
import type { Figure } from '../model/figure.js';
import { flatten, unit } from '../model/vectors.js';
import { Obstacle } from './obstacle.js';
import type { Surroundings } from './surroundings.js';

/** A one-way part blocks where its surface faces within 60° of its solid side. */
const SOLID_COSINE = 0.5;
/** In radians. */
const TILT = 1e-4;

const along = new Vector();
const tilted = new Vector();
const near = new Vector();
const far = new Vector();

/** Decides which one-way parts a character passes through. Each call goes by where they were last measured. */
export class Ledges {
  /** Whether it passes all of them, or those that it starts on. */
  dropsAll = false;
  dropsNear = false;
  readonly #surroundings: Surroundings;
  readonly #point: Figure;
  readonly #spare = new Obstacle();

  constructor(surroundings: Surroundings, point: Figure) {
    this.#surroundings = surroundings;
    this.#point = point;
  }

  /** For the start of a cast. */
  markPassing(figure: Figure): void {
    const { obstacles, count } = this.#surroundings;
    for (let i = 0; i < count; i++) {
      const obstacle = obstacles[i];
      if (!obstacle.isOneWay) continue;
      const { isNear, distance, sink } = obstacle;
      const isInside = distance < -sink || (distance < figure.skin && !isOnSolidSide(obstacle));
      obstacle.isPassing = this.dropsAll || (isNear && (this.dropsNear || isInside));
    }
    for (let i = 0; i < count; i++) {
      const obstacle = obstacles[i];
      if (obstacle.isOneWay && obstacle.isNear && !obstacle.isPassing)
        obstacle.isPassing = this.passes(obstacle, figure);
      if (obstacle.isPassing) obstacle.isNear = false;
    }
  }

  /** For a part that a cast has met. */
  passes(obstacle: Obstacle, figure: Figure): boolean {
    return (
      this.dropsAll ||
      !isOnSolidSide(obstacle) ||
      (this.#adjoinsPassing(obstacle, figure) && isOnEdge(obstacle, figure))
    );
  }

  /** Whether one is at its feet, with the figure not yet far enough in to go on through by itself. */
  areAtFeet({ skin }: Figure): boolean {
    const { obstacles, count } = this.#surroundings;
    for (let i = 0; i < count; i++) {
      const { isOneWay, distance, sink } = obstacles[i];
      if (isOneWay && distance >= -sink && distance <= 2 * skin && isOnSolidSide(obstacles[i])) return true;
    }
    return false;
  }

  /** Halfway through one piece of a ledge, it must not catch on the corner of the next. */
  #adjoinsPassing({ point }: Obstacle, { skin }: Figure): boolean {
    const { obstacles, count } = this.#surroundings;
    const spare = this.#spare;
    const { normal } = spare;
    for (let i = 0; i < count; i++) {
      const other = obstacles[i];
      if (!other.isPassing) continue;
      spare.load(other.collider, other.part, this.#surroundings.poseOf(other.collider));
      spare.measure(this.#point, point);
      if (normal.x * point.x + normal.y * point.y + normal.z * point.z - spare.offset < skin) return true;
    }
    return false;
  }
}

function isOnSolidSide({ normal, side }: Obstacle): boolean {
  return normal.x * side.x + normal.y * side.y + normal.z * side.z > SOLID_COSINE;
}

function isOnEdge(obstacle: Obstacle, figure: Figure): boolean {
  const { normal, side, convex } = obstacle;
  const { x, y, z } = flatten(along.copy(side), normal);
  if (x * x + y * y + z * z > TILT * TILT && isNarrow(obstacle, figure)) return true;
  const { axisX, axisY } = convex;
  flatten(
    along.copy(Math.abs(axisX.x * normal.x + axisX.y * normal.y + axisX.z * normal.z) < 0.9 ? axisX : axisY),
    normal,
  );
  if (isNarrow(obstacle, figure)) return true;
  along.cross(normal);
  return !convex.planar && isNarrow(obstacle, figure);
}

/** On a face, tipping the normal a little either way along `along` finds its two ends. On an edge it finds one point. */
function isNarrow({ normal, convex }: Obstacle, { skin }: Figure): boolean {
  unit(along);
  convex.support(tilted.copy(normal).addScaled(along, TILT), 1, far);
  convex.support(tilted.copy(normal).addScaled(along, -TILT), 1, near);
  return (far.x - near.x) * along.x + (far.y - near.y) * along.y + (far.z - near.z) * along.z < skin;
}
