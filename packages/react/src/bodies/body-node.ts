import type { PhysicsBody } from '@anyphys/core';
import { Object3D } from 'three';
import { changedKeys } from '../changes.js';
import { boundaries, findParts, type Owner, type Part } from '../fitting/parts.js';
import { declared } from '../fitting/site.js';
import { Survey } from '../fitting/survey.js';
import type { BodyProps } from '../props.js';
import { Node, place, TRANSFORM_KEYS } from '../world/node.js';
import { PoseLink } from '../world/poses.js';
import type { World } from '../world/world.js';
import { Colliders } from './colliders.js';
import { Listeners } from './listeners.js';
import { describeBody, updateBody } from './options.js';

const objects = new WeakMap<PhysicsBody, Object3D>();

/** The group that a `<Body>` renders, even once that is gone. It is at the interpolated pose: move the body, not the group. */
export function objectOf(body: PhysicsBody): Object3D | undefined {
  return objects.get(body);
}

/** Something that is built on a body, and is told each time that the body has been brought up to date. */
export interface Attachment {
  follow(body: PhysicsBody, colliders: Colliders): void;
}

interface Made {
  readonly body: PhysicsBody;
  /** The body's, so that a frame in which nothing changed need not fetch the body from memory. */
  readonly id: number;
  readonly link: PoseLink;
  readonly colliders: Colliders;
  readonly listeners: Listeners;
  props: BodyProps;
}

/** Up to this many bodies have their meshes looked over in every frame. More take turns, at most `LONGEST_TURN` frames apart. */
const SURVEYS_PER_FRAME = 128;
const LONGEST_TURN = 8;

export class BodyNode extends Node<BodyProps, PhysicsBody> implements Owner {
  readonly attachments = new Set<Attachment>();
  /** Its props, or those of something below it, have changed since the last commit. */
  isStale = true;
  readonly #survey = new Survey(this.object);
  readonly #declared = new Object3D();
  #made: Made | undefined;
  /** A dynamic body is held while its meshes load, or it would fall through the floor. */
  #isWaiting = false;
  #fitsMeshes = false;
  /** Follows `isHidden` only when a frame comes. While all of `<Physics>` is hidden none does, and nothing is disturbed. */
  #isAway = false;
  /** Whether it is disabled for one of those two reasons alone. */
  #isHeld = false;

  constructor(world: World, props: BodyProps) {
    super(world, props);
    boundaries.add(this.object);
    declared.set(this.object, this.#declared);
    place(this.object, {}, props);
    place(this.#declared, {}, props);
  }

  get body(): PhysicsBody | undefined {
    return this.#made?.body;
  }

  override receive(props: BodyProps): void {
    if (!this.#made) place(this.object, this.props, props);
    place(this.#declared, this.props, props);
    this.object.name = props.name ?? '';
    this.props = props;
    this.isStale = true;
  }

  /** For the components inside it, whose effects run before its own. */
  flush(): void {
    if (this.isStale && !this.world.scene.disposed) this.commit();
  }

  commit(): void {
    const { props } = this;
    this.isStale = false;
    // The game may have disposed it by its ref.
    if (this.body?.disposed) return;
    if (this.#made) this.#update(this.#made);
    else this.#made = this.#make();
    const { body, colliders, listeners } = this.#made;
    listeners.update(props);
    this.#isWaiting = this.#fitsMeshes && !!props.children && body.type === 'dynamic' && body.colliders.length === 0;
    this.#isAway &&= this.isHidden;
    this.#hold(body, this.#isAway || this.#isWaiting);
    for (const attachment of this.attachments) attachment.follow(body, colliders);
    this.exposed.set(body);
  }

  watch(): void {
    if (!this.#made) return;
    const { body, link, id } = this.#made;
    const { watchers, frameCount, invalidate } = this.world;
    const turn = Math.min(Math.ceil(watchers.size / SURVEYS_PER_FRAME), LONGEST_TURN);
    const isDue = this.#isWaiting || (frameCount + id) % turn === 0;
    const isCarried = link.hasParentMoved;
    if (!(isDue || isCarried || this.isStale || this.#isAway !== this.isHidden) || body.disposed) return;
    if (this.#isAway !== this.isHidden) {
      this.#isAway = this.isHidden;
      this.#hold(body, this.#isAway || this.#isWaiting);
    }
    if (this.#isAway) return;
    if (isCarried) link.follow(body);
    if (!this.isStale && !(isDue && this.#survey.hasChanged())) return;
    this.commit();
    invalidate();
  }

  dispose(): void {
    if (this.#made) this.world.poses.remove(this.#made.body);
    this.#made?.body.dispose();
    this.#made = undefined;
    this.#isHeld = false;
    this.isStale = true;
  }

  #findParts(): Part[] {
    const { parts, fits } = findParts(this.object, this, this.props.type, this.world.scene.dimensions);
    this.#fitsMeshes = fits;
    return parts;
  }

  #make(): Made {
    const { object, props } = this;
    const { scene, poses } = this.world;
    const link = new PoseLink(object, scene.dimensions);
    const colliders = new Colliders(this, scene.dimensions);
    const desc = { ...describeBody(props), ...link.target };
    this.#survey.accept();
    const body = colliders.create(this.#findParts(), (colliders) => scene.createBody({ ...desc, colliders }));
    objects.set(body, object);
    poses.add(body, link, object);
    return { body, id: body.id, link, colliders, listeners: new Listeners(body), props };
  }

  #update(made: Made): void {
    const { object, props } = this;
    const { body, link, colliders, props: before } = made;
    const changed = changedKeys(before, props, TRANSFORM_KEYS).filter((key) => props[key] !== undefined);
    const moves = changed.includes('position');
    const turns = changed.includes('rotation') || changed.includes('quaternion');
    const isMoved = moves || turns || link.hasParentMoved;
    made.props = props;
    if (isMoved) link.beforeMove(body);
    place(object, before, props);
    this.#survey.accept();
    this.#hold(body, false);
    updateBody(body, before, props, () => colliders.update(body, this.#findParts()));
    if (isMoved) link.move(body, moves, turns);
  }

  #hold(body: PhysicsBody, holds: boolean): void {
    if (holds === this.#isHeld || (holds && !body.enabled)) return;
    body.enabled = !holds;
    this.#isHeld = holds;
  }
}
