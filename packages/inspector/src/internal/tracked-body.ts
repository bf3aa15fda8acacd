import type { PhysicsBody, PhysicsCollider, PhysicsShape } from '@anyphys/core';
import { type BodyOutline, POSE_LENGTH } from './frame.js';
import type { ShapeTable } from './shape-table.js';

/** A body, and what the viewer was last told of it. */
export class TrackedBody {
  readonly body: PhysicsBody;
  /** Whether it is in the recorder's list of bodies to look at. */
  isQueued = false;
  #outline: BodyOutline | undefined;
  #shapes: PhysicsShape[] = [];
  /** Its pose, then whether it slept. */
  readonly #state: number[] = new Array(POSE_LENGTH + 1).fill(Number.NaN);

  constructor(body: PhysicsBody) {
    this.body = body;
  }

  /** Its outline, if that differs from the last one given. */
  takeOutline(table: ShapeTable): BodyOutline | undefined {
    const { id, type, enabled } = this.body;
    const colliders = enabled ? this.body.colliders : [];
    if (this.#outline?.type === type && this.#hasSame(colliders)) return undefined;
    this.releaseShapes(table);
    this.#shapes = colliders.map(({ shape }) => shape);
    this.#outline = {
      id,
      type,
      colliders: colliders.map((each) => ({ shape: table.use(each.shape), pose: poseOf(each), sensor: each.sensor })),
    };
    this.#state[0] = Number.NaN;
    return this.#outline;
  }

  releaseShapes(table: ShapeTable): void {
    for (const shape of this.#shapes) table.release(shape);
  }

  /** Stores its pose, which starts at index `at`, and its sleep state. Returns whether either changed. */
  updateState(poses: Float32Array, at: number): boolean {
    let changed = false;
    for (let i = 0; i <= POSE_LENGTH; i++) {
      const value = i < POSE_LENGTH ? poses[at + i] : Number(this.body.sleeping);
      changed ||= this.#state[i] !== value;
      this.#state[i] = value;
    }
    return changed;
  }

  #hasSame(colliders: readonly PhysicsCollider[]): boolean {
    const known = this.#outline?.colliders ?? [];
    return (
      known.length === colliders.length &&
      colliders.every(
        (collider, index) =>
          collider.shape === this.#shapes[index] &&
          collider.sensor === known[index].sensor &&
          poseOf(collider).every((value, i) => value === known[index].pose[i]),
      )
    );
  }
}

function poseOf(collider: PhysicsCollider): number[] {
  const { position: p, rotation: q } = collider.getLocalPose();
  return [p.x, p.y, p.z, q.x, q.y, q.z, q.w];
}
