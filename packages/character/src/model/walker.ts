import type { BodyRecord, ColliderRecord } from '@anyphys/core/internal';
import { Vector } from '@anyphys/core/math';
import { Figure } from './figure.js';
import { MAX_HITS, TouchList } from './hit.js';

/** In kg. */
export const DEFAULT_MASS = 80;

/** All that is known of one character. Whatever outlasts a call is listed in `state.ts`, and so rolls back. */
export class Walker {
  readonly body: BodyRecord;
  readonly collider: ColliderRecord;
  readonly figure = new Figure();
  isDetached = false;

  /** In the body's frame. */
  readonly localUp = new Vector(0, 1, 0);
  /** These two are -1 while they follow the scene's units. */
  stepHeight = -1;
  snapDistance = -1;
  maxSlope = Math.PI / 4;
  mass = DEFAULT_MASS;
  pushable = true;

  /** Whether `walk`, `jump` or `launch` has put it in charge of its own speed. */
  walks = false;
  /** The velocity that `walk` asks for. */
  readonly pace = new Vector();
  /** Beside its pace: that of its ground, or else what it left the ground with plus its fall. */
  readonly velocity = new Vector();
  /** What a blow has added to that, along the ground. It dies away. */
  readonly skid = new Vector();
  /** The speed of a jump that awaits the next step, or 0. */
  jumpSpeed = 0;
  /** Whether it is in the air by its own speed, and so does not stand on ground that it is rising from. */
  isInFlight = false;
  isGrounded = true;
  /** Whether it is on its way through the one-way ledges at its feet. */
  isDropping = false;
  isSqueezed = false;
  /** 1 if a body pushed it in the last step, one more for each character in between, and otherwise 0. */
  pushRank = 0;
  /** Where it last put itself. If its body is elsewhere, the game has placed it. */
  readonly place = new Vector();
  hasMoved = false;
  /** For how many steps nothing has moved it or been near it. Below 0, the step under way does not count. */
  stillSteps = -1;
  /** The dynamic body that it last stood on, until it stands on something else. */
  lastGround: BodyRecord | undefined;
  /** The body that bears its weight, and the force on it. */
  bearer: BodyRecord | undefined;
  load = 0;

  /** Whether a move awaits the next step. The fields down to `ownTouches` describe it. */
  isPlanned = false;
  /** Where its body was, where it got to by leaving overlaps, and where its own motion then ends. */
  readonly origin = new Vector();
  readonly start = new Vector();
  readonly end = new Vector();
  /** The velocity that it tried to have, beside its platform's. */
  readonly intent = new Vector();
  /** What carries it, if anything: the point that is carried, the point that it stands on, and a conveyor's velocity. */
  platform: BodyRecord | undefined;
  readonly foot = new Vector();
  readonly footing = new Vector();
  readonly belt = new Vector();
  /** Whether it jumps off its platform, which then takes it no lower. */
  isLeaving = false;
  /** Whether its own motion left out the bodies that move, to meet each in that body's frame. */
  isAloft = false;
  wasOnGround = false;
  /** How many of `touches` its own motion met. */
  ownTouches = 0;

  readonly touches = new TouchList();
  /** Whether `touches` are newer than the last step. */
  hasNewTouches = false;
  /** Whether it has made this step's move at once. */
  isHasty = false;
  /** The normals of what it met in the step before, since pressing on is no new impact. */
  readonly pressed = Array.from({ length: MAX_HITS }, () => new Vector());
  pressedCount = 0;
  /** The dynamic bodies that the engine must not stop at it: its ground, and one that it keeps ahead of. */
  ridden: BodyRecord | undefined;
  chaser: BodyRecord | undefined;

  // These last only within a step.
  isLed = false;
  isResting = false;
  /** How far its platform is expected to move, and that plus a conveyor's travel. */
  readonly lift = new Vector();
  readonly carry = new Vector();
  /** How fast the point under it was sinking before the solve. */
  bearerSpeed = 0.5;

  constructor(collider: ColliderRecord) {
    this.body = collider.body;
    this.collider = collider;
  }

  /** A body that is too light and loose to move it sideways. */
  outweighs({ props, joints, mass }: BodyRecord): boolean {
    return props.type === 'dynamic' && joints.length === 0 && mass.mass < (this.mass || DEFAULT_MASS);
  }

  /** Whether a push may drive another character into it. */
  get canYield(): boolean {
    return this.pushable && !this.isSqueezed;
  }

  /** False while the game has switched it off, or made a ragdoll of it. */
  get isActive(): boolean {
    const { props } = this.body;
    return !this.collider.disposed && props.enabled && props.type === 'kinematic';
  }
}
