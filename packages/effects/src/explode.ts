import { type LayerSet, type PhysicsBody, type PhysicsScene, Shapes, type Vec3, type Vec3Like } from '@anyphys/core';
import {
  checkBoolean,
  checkKeys,
  checkNumber,
  checkPositive,
  optional,
  readVector,
  Scene,
} from '@anyphys/core/internal';
import { Vector } from '@anyphys/core/math';

/** Where a blast is, and how strong. */
export interface BlastDesc {
  /** Its centre, in world space. */
  position: Vec3Like;
  /** A body whose nearest point is this far away gets nothing. */
  radius: number;
  /** What a body at the very centre gets, in kg·unit/s. It falls off in a straight line. A negative one pulls. */
  impulse: number;
  /** Whether static and kinematic bodies shelter what is behind them. Default false. */
  occlusion?: boolean;
  /** It reaches only colliders on these layers. Default all. */
  layers?: LayerSet;
  /** These are neither pushed nor any shelter, such as the grenade. */
  exclude?: PhysicsBody | readonly PhysicsBody[];
}

/** What a blast did to one body. */
export interface BlastHit {
  /** Dynamic or kinematic. */
  readonly body: PhysicsBody;
  /** From 1 at the centre to 0 at the radius, times how much of the body is not sheltered. Use it for damage. */
  readonly strength: number;
  /** The body's nearest point. */
  readonly point: Vec3;
  /** Only a dynamic body was given it. */
  readonly impulse: Vec3;
}

const KEYS = new Set(['position', 'radius', 'impulse', 'occlusion', 'layers', 'exclude']);
/** In metres: a blast this deep in the ground that it lies on is not sheltered by it. */
const SKIN = 0.05;

/** Pushes the dynamic bodies near a point away from it. Returns those and the kinematic ones that it reached, oldest first. */
export function explode(scene: PhysicsScene, desc: BlastDesc): BlastHit[] {
  const { dimensions } = Scene.simulationOf(scene).model;
  const { layers, exclude } = checkKeys(desc, 'blast', KEYS);
  const center = readVector(desc.position, 'position', dimensions);
  const radius = checkPositive(desc.radius, 'radius');
  const impulse = checkNumber(desc.impulse, 'impulse');
  const occlusion = optional(desc.occlusion, 'occlusion', checkBoolean, false);
  const reached = scene.queries.overlapShape({ shape: Shapes.sphere(radius), position: center, layers, exclude });
  const bodies = [...new Set(reached.map(({ body }) => body))].filter(({ type }) => type !== 'static');
  const hits = bodies
    .sort((a, b) => a.id - b.id)
    .map((body): BlastHit => {
      const point = scene.queries.closestPoint(body, center) as Vec3;
      const middle = body.localToWorld(body.getMassProperties().centerOfMass, new Vector());
      const falloff = 1 - center.clone().sub(point).length() / radius;
      const strength = falloff * (occlusion ? exposureOf(body, middle, center, exclude) : 1);
      // Along the line to its middle, so that a blast at a crate's foot lifts it too.
      const direction = middle.sub(center);
      if (direction.isZero()) direction.sub(scene.getGravity());
      return {
        body,
        strength,
        point,
        impulse: direction
          .normalize()
          .scale(strength * impulse)
          .toPlain(),
      };
    })
    .filter(({ strength }) => strength > 0);
  const turns = scene.backend.capabilities.features.includes('rotation');
  for (const { body, point, impulse } of hits) body.applyImpulse(impulse, turns ? point : undefined);
  return hits;
}

/** The share of some points spread through the body that have a clear line to the blast. */
function exposureOf(body: PhysicsBody, middle: Vector, center: Vector, exclude: BlastDesc['exclude']): number {
  const { queries, dimensions, unitsPerMeter } = body.scene;
  const { min, max } = body.getAabb({ sensors: false });
  const corners = Array.from({ length: 1 << dimensions }, (_, bits) =>
    new Vector(bits & 1 ? max.x : min.x, bits & 2 ? max.y : min.y, bits & 4 ? max.z : min.z).add(middle).scale(0.5),
  );
  const predicate = (other: { body: PhysicsBody }): boolean => other.body !== body && other.body.type !== 'dynamic';
  const clear = [middle, ...corners].filter((sample) => {
    // From the body, since the blast itself may be just inside a wall or the floor.
    const origin = queries.closestPoint(body, sample) as Vec3;
    const direction = center.clone().sub(origin);
    if (direction.isZero()) return true;
    const hits = queries.castRayAll({ origin, direction, maxDistance: direction.length(), exclude, predicate });
    return hits.every(({ point, normal }) => center.clone().sub(point).dot(normal) > -SKIN * unitsPerMeter);
  });
  return clear.length / (corners.length + 1);
}
