import type { PhysicsBody, PhysicsScene } from '@anyphys/core';
import { Body, type BodyRecord, Bounds, Scene } from '@anyphys/core/internal';
import { Vector } from '@anyphys/core/math';
import { ANGULAR_DAMPING, type Rig } from './build.js';

/** A limp one whose bones all keep under this many m/s for this many seconds is damped hard, as capsules would rock on. */
const CALM_SPEED = 0.5;
const CALM_TIME = 0.4;
const CALM_DAMPING = 40;
/**
 * One whose bones all stay within this many metres for this many seconds is put to sleep. Its limbs may never be still
 * enough for the scene to do that, since a capsule creeps as it rolls, and a joint trembles against its limit.
 */
const ROOM = 0.04;
const STAY_TIME = 2;
/** A creep goes on for long under that damping, so the room grows to this while the ragdoll is calm. */
const MOST_ROOM = 0.1;
/** In steps. Those in a heap must go to sleep together, or each would wake the next. */
const SLEEP_INTERVAL = 30;

const scratch = new Vector();
const mark = new Vector();
const bounds = new Bounds();

export type Settling = {
  isLimp: boolean;
  calmFor: number;
  /** For how long the bones' centres have been near their `marks`. */
  stayedFor: number;
  marks: Float64Array;
};

/** Brings a limp ragdoll to rest. Call it after each step, so that a blow has had its effect. */
export function settle(scene: PhysicsScene, { bodies, links }: Rig, state: Settling, dt: number): void {
  if (bodies[0].sleeping) {
    state.stayedFor = 0;
    return;
  }
  const { unitsPerMeter } = scene;
  const room = Math.min(ROOM * Math.max(state.calmFor / STAY_TIME, 1), MOST_ROOM) * unitsPerMeter;
  let isCalm = state.isLimp;
  // Without weight, a slow drift is meant to go on.
  let stays = state.isLimp && !scene.getGravity(scratch).isZero();
  for (let i = 0; i < bodies.length; i++) {
    const body = bodies[i];
    isCalm &&= body.getLinearVelocity(scratch).length() < CALM_SPEED * unitsPerMeter;
    stays &&=
      maySleep(body) &&
      body
        .localToWorld(links[i].center, scratch)
        .sub(mark.load(state.marks, 3 * i))
        .length() < room;
  }

  const wasDamped = state.calmFor > CALM_TIME;
  state.calmFor = isCalm ? state.calmFor + dt : 0;
  if (wasDamped !== state.calmFor > CALM_TIME) {
    for (const body of bodies) body.angularDamping = wasDamped ? ANGULAR_DAMPING : CALM_DAMPING;
  }

  state.stayedFor = stays ? state.stayedFor + dt : 0;
  if (!stays) {
    for (let i = 0; i < bodies.length; i++) bodies[i].localToWorld(links[i].center, scratch).store(state.marks, 3 * i);
  } else if (isCalm && state.stayedFor > STAY_TIME && scene.stepCount % SLEEP_INTERVAL === 0) {
    if (!mayBeCarried(scene, bodies)) for (const body of bodies) body.sleep();
  }
}

/** A rope or a platform may move it too slowly to wake it again. */
function mayBeCarried(scene: PhysicsScene, bodies: readonly PhysicsBody[]): boolean {
  const { broadPhase, kinematics } = Scene.simulationOf(scene);
  const { level } = broadPhase;
  let jointEnds = 0;
  for (let i = 0; i < bodies.length; i++) {
    const { joints, colliders } = Body.recordOf(bodies[i]) as BodyRecord;
    jointEnds += joints.length;
    for (const collider of colliders) {
      collider.worldBounds(bounds).grow(ROOM * scene.unitsPerMeter);
      for (let k = level.query(bounds); k--; ) if (kinematics.state.movers.has(level.found[k].body.slot)) return true;
    }
  }
  return jointEnds > 2 * (bodies.length - 1);
}

function maySleep(body: PhysicsBody): boolean {
  return body.canSleep && body.gravityScale !== 0;
}
