import type { PhysicsBody, PhysicsShape, Vec3, Vec3Like, VecOut } from '@anyphys/core';
import {
  checkBoolean,
  checkKeys,
  checkNonNegative,
  checkObject,
  checkReach,
  giveVector,
  invalid,
  readDirection,
} from '@anyphys/core/internal';
import { Quaternion, Transform, Vector } from '@anyphys/core/math';
import { checkConvex, readMotion, SETTINGS } from './checks.js';
import type { Crowd } from './crowd.js';
import { Touch } from './model/hit.js';
import { difference } from './model/vectors.js';
import type { Walker } from './model/walker.js';
import { resize } from './resize.js';
import type { Character, CharacterHit, MoveOptions } from './types.js';
import { alignAxis } from './up.js';

const MOVE_KEYS = new Set(['dropThrough', 'immediate']);

const vector = new Vector();
const moved = new Vector();
const pose = new Transform();

/** The handle that a game holds. It checks arguments, and passes the work on. */
export class CharacterHandle implements Character {
  readonly body: PhysicsBody;
  readonly #crowd: Crowd;
  readonly #walker: Walker;
  readonly #ground = new Touch();

  constructor(crowd: Crowd, walker: Walker) {
    this.body = walker.body.handle;
    this.#crowd = crowd;
    this.#walker = walker;
  }

  get #live(): Walker {
    const walker = this.#walker;
    const { context } = walker.body;
    context.live(walker.body, 'character');
    checkConvex(context.live(walker.collider, "character's collider").props.shape, "character's shape");
    if (walker.isDetached) invalid('character', 'was taken back by a restore: create it again');
    return walker;
  }

  #read(value: Vec3Like, field: string): Vector {
    return readMotion(value, field, this.#live.body.context.dimensions, vector);
  }

  get name(): string | undefined {
    return this.body.name;
  }

  get userData(): PhysicsBody['userData'] {
    return this.body.userData;
  }

  set userData(userData: PhysicsBody['userData']) {
    this.body.userData = userData;
  }

  get disposed(): boolean {
    return this.body.disposed;
  }

  get stepHeight(): number {
    this.#crowd.caster.begin(this.#live);
    return this.#crowd.caster.stepHeight;
  }

  set stepHeight(height: number) {
    this.#live.stepHeight = SETTINGS.stepHeight(height, 'stepHeight');
  }

  get snapDistance(): number {
    this.#crowd.caster.begin(this.#live);
    return this.#crowd.caster.snapDistance;
  }

  set snapDistance(distance: number) {
    this.#live.snapDistance = SETTINGS.snapDistance(distance, 'snapDistance');
  }

  get maxSlope(): number {
    return this.#live.maxSlope;
  }

  set maxSlope(angle: number) {
    this.#live.maxSlope = SETTINGS.maxSlope(angle, 'maxSlope');
    this.#walker.stillSteps = 0;
  }

  get mass(): number {
    return this.#live.mass;
  }

  set mass(mass: number) {
    this.#live.mass = SETTINGS.mass(mass, 'mass');
  }

  get pushable(): boolean {
    return this.#live.pushable;
  }

  set pushable(pushable: boolean) {
    this.#live.pushable = SETTINGS.pushable(pushable, 'pushable');
  }

  get squeezed(): boolean {
    return this.#live.isSqueezed;
  }

  get ground(): CharacterHit | null {
    const { planner, slider } = this.#crowd;
    const walker = this.#live;
    if (planner.isOnGround(walker)) return toHit(slider.describe(planner.ground.support, true, this.#ground));
    // A move may end on a body that is not there yet.
    const { touches, ownTouches, isPlanned } = walker;
    for (let i = ownTouches; isPlanned && i < touches.count; i++)
      if (touches.items[i].isGround && !touches.items[i].collider?.disposed) return toHit(touches.items[i]);
    return null;
  }

  get hits(): readonly CharacterHit[] {
    const { items, count } = this.#live.touches;
    const hits: CharacterHit[] = [];
    for (let i = 0; i < count; i++) {
      const hit = toHit(items[i]);
      if (hit) hits.push(hit);
    }
    return hits;
  }

  getUp<T extends VecOut = Vec3>(out?: T): T {
    const { figure, collider, localUp, body } = this.#live;
    return giveVector(figure.refresh(collider, localUp).up, body.context.dimensions, out);
  }

  setUp(value: Vec3Like): void {
    const { body, localUp } = this.#live;
    const up = readDirection(value, 'up', body.context.dimensions);
    const rotation = body.context.motion.getRotation(body.slot, new Quaternion());
    const axis = localUp.clone().rotate(rotation);
    const was = axis.clone();
    this.body.setRotation(rotation.setProduct(alignAxis(axis, up), rotation));
    if (!axis.equals(was)) localUp.scale(-1);
    this.#walker.stillSteps = 0;
  }

  walk(velocity: Vec3Like): void {
    this.#walker.pace.copy(this.#read(velocity, 'velocity'));
    this.#walker.walks = true;
  }

  jump(speed: number): boolean {
    const { planner } = this.#crowd;
    const walker = this.#live;
    checkNonNegative(speed, 'speed');
    if (planner.isWeightless(walker) || !planner.isOnGround(walker)) return false;
    walker.jumpSpeed = speed;
    walker.walks = true;
    return true;
  }

  launch(velocity: Vec3Like): void {
    const walker = this.#walker;
    walker.velocity.copy(this.#read(velocity, 'velocity'));
    walker.skid.set(0, 0, 0);
    walker.jumpSpeed = 0;
    walker.walks = walker.isInFlight = true;
    this.#crowd.planner.skidIfLevel(walker);
  }

  dropThrough(): boolean {
    const { planner } = this.#crowd;
    const walker = this.#live;
    if (!planner.isOnGround(walker)) return false;
    walker.isDropping = true;
    walker.isDropping = !planner.isOnGround(walker);
    return walker.isDropping;
  }

  move<T extends VecOut = Vec3>(displacement: Vec3Like, options?: MoveOptions, out?: T): T {
    this.#move(displacement, options, out);
    // This is small enough to be inlined, and then a result that the game does not keep is never made.
    return out ?? ({ x: moved.x + 0, y: moved.y + 0, z: moved.z + 0 } as T);
  }

  resize(size: { height: number } | { shape: PhysicsShape }): boolean {
    const isDone = resize(this.#crowd, this.#live, size);
    this.#crowd.simulation.stepper.flush();
    return isDone;
  }

  dispose(): void {
    this.body.dispose();
  }

  #move(displacement: Vec3Like, options: MoveOptions | undefined, out: VecOut | undefined): void {
    const crowd = this.#crowd;
    const walker = this.#walker;
    const { context, slot, props } = walker.body;
    this.#read(displacement, 'displacement');
    if (options !== undefined) checkKeys(options, 'options', MOVE_KEYS);
    const dropsThrough = options?.dropThrough !== undefined && checkBoolean(options.dropThrough, 'dropThrough');
    const isImmediate = options?.immediate !== undefined && checkBoolean(options.immediate, 'immediate');
    if (out !== undefined) checkObject(out, 'out');
    if (props.type !== 'kinematic') invalid('move', `needs a body of type 'kinematic', not '${props.type}'`);
    const { x, y, z } = context.motion.getPose(slot, pose).position.add(vector);
    if (Math.abs(x) + Math.abs(y) + Math.abs(z) > context.reach * context.unitsPerMeter)
      checkReach(context, pose.position, 'displacement');
    const end = isImmediate ? crowd.moveNow(walker, vector, dropsThrough) : crowd.move(walker, vector, dropsThrough);
    difference(end, walker.origin, moved);
    if (out !== undefined) giveVector(moved, context.dimensions, out);
  }
}

function toHit({ collider, point, normal, child, triangle }: Touch): CharacterHit | null {
  if (!collider || collider.disposed) return null;
  const { handle } = collider;
  return { body: handle.body, collider: handle, point: point.toPlain(), normal: normal.toPlain(), child, triangle };
}
