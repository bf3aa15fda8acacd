// `EntityPhysics` would do this job, but it must look for the game's changes in every object, several times a step. Here
// only props move a body's object, so a frame reads each moving body once, and costs a fraction as much.
import type { PhysicsBody, PhysicsScene } from '@anyphys/core';
import { Body, Scene } from '@anyphys/core/internal';
import { Transform } from '@anyphys/core/math';
import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { Frame } from '../fitting/frames.js';
import { boundaries } from '../fitting/parts.js';

const IDENTITY = /* @__PURE__ */ new Matrix4();
/** In squared units, and for the rotation in squared radians. Closer than this, a body is at its target. */
const ARRIVED = 1e-12;

const position = /* @__PURE__ */ new Vector3();
const rotation = /* @__PURE__ */ new Quaternion();
const drawn = /* @__PURE__ */ new Transform();
const twist = /* @__PURE__ */ new Quaternion();
/** In an array, so that adding to it makes no garbage. */
const sum = new Float64Array(1);

/** Draws an object at its body's interpolated pose, and takes the body along when the object's parents move. */
export class PoseLink {
  readonly #object: Object3D;
  readonly #is2d: boolean;
  /** The parent's space when it was last read, and a sum of the transforms that made it. */
  readonly #parent = new Frame();
  readonly #toParent = new Matrix4();
  #parentSum = 0;
  #isInWorld = true;
  #isFlattened = false;
  /** What a 2D body lacks of its object's pose in the world. */
  #depth = 0;
  readonly #tilt = new Quaternion();
  /** Where the body was last sent. */
  readonly target = { position: new Vector3(), rotation: new Quaternion() };
  /** The step count when a body that is not dynamic was sent there. Until the game moves it, the object leads. */
  #ledSince: number | undefined;

  constructor(object: Object3D, dimensions: 2 | 3) {
    this.#object = object;
    this.#is2d = dimensions === 2;
    this.#readParent();
    this.#aim();
  }

  get hasParentMoved(): boolean {
    sumAncestors(this.#object);
    return !Object.is(sum[0], this.#parentSum);
  }

  /** Call `beforeMove`, then change the object's transform or not, and then call `move`. */
  beforeMove(body: PhysicsBody): void {
    if (!this.#isLeading(body)) this.#write(body.getPosition(position), body.getRotation(rotation));
  }

  /** Sends the body to its object. A kinematic one goes there over the next update, and pushes what it meets. */
  move(body: PhysicsBody, moves: boolean, turns: boolean): void {
    const carried = this.hasParentMoved;
    if (carried) this.#readParent();
    this.#aim();
    const { target } = this;
    if (body.type === 'kinematic' && body.enabled) body.moveTo(target.position, target.rotation);
    else {
      if (moves || carried) body.setPosition(target.position);
      if (turns || carried) body.setRotation(target.rotation);
    }
    this.#ledSince = body.type === 'dynamic' ? undefined : body.scene.stepCount;
  }

  follow(body: PhysicsBody): void {
    this.beforeMove(body);
    this.move(body, false, false);
  }

  /** `pose` is the body's interpolated one. */
  draw(body: PhysicsBody, pose: Transform): void {
    if (this.#isLeading(body)) return;
    const { x, y, z, w } = pose.rotation;
    this.#write(position.copy(pose.position), rotation.set(x, y, z, w));
  }

  /** After a body above it has been drawn. A dynamic body stays where it is in the world, and others are carried. */
  drawNested(body: PhysicsBody): void {
    if (!this.hasParentMoved) return;
    if (body.type === 'dynamic' && body.enabled) {
      this.#readParent();
      this.#write(body.getRenderPosition(position), body.getRenderRotation(rotation));
    } else this.follow(body);
  }

  #isLeading(body: PhysicsBody): boolean {
    if (this.#ledSince === undefined) return false;
    const { target } = this;
    if (body.type === 'kinematic' && body.scene.stepCount === this.#ledSince) return true;
    const gap = body.getPosition(position).distanceToSquared(target.position);
    if (gap + 1 - Math.abs(body.getRotation(rotation).dot(target.rotation)) < ARRIVED) return true;
    this.#ledSince = undefined;
    return false;
  }

  #readParent(): void {
    const { matrix } = this.#parent.read(this.#object.parent);
    sumAncestors(this.#object);
    this.#parentSum = sum[0];
    this.#isInWorld = matrix.equals(IDENTITY);
    this.#isFlattened = matrix.determinant() === 0;
    this.#toParent.copy(matrix).invert();
  }

  #aim(): void {
    const { position, rotation } = this.target;
    position.copy(this.#object.position).applyMatrix4(this.#parent.matrix);
    this.#parent.rotationToWorld(rotation.copy(this.#object.quaternion).normalize());
    if (!this.#is2d) return;
    this.#depth = position.z;
    position.z = 0;
    twist.set(0, 0, rotation.z, rotation.w).normalize();
    this.#tilt.copy(twist).invert().multiply(rotation);
    rotation.copy(twist);
  }

  /** Takes a body's pose, and uses it up. */
  #write(position: Vector3, rotation: Quaternion): void {
    if (this.#is2d) {
      position.z = this.#depth;
      rotation.multiply(this.#tilt);
    }
    if (!this.#isInWorld) {
      if (this.#isFlattened) return;
      position.applyMatrix4(this.#toParent);
      this.#parent.rotationToLocal(rotation);
    }
    this.#object.position.copy(position);
    this.#object.quaternion.copy(rotation);
  }
}

/** The weights are arbitrary, so that no likely move leaves the sum as it was. */
function sumAncestors(object: Object3D): void {
  sum[0] = 0;
  for (let above = object.parent; above; above = above.parent) {
    const { position: p, quaternion: q, scale: s } = above;
    sum[0] = 1.0713 * sum[0] + p.x + 1.1347 * p.y + 1.2931 * p.z + 2.0339 * s.x + 2.2171 * s.y + 2.3977 * s.z;
    sum[0] += 1.4143 * q.x + 1.5731 * q.y + 1.7359 * q.z + 1.8713 * q.w;
    if (!above.matrixAutoUpdate) for (let i = 0; i < 16; i++) sum[0] = 1.0713 * sum[0] + above.matrix.elements[i];
  }
}

/** The bodies of a scene that have objects. */
export class Poses {
  readonly #links = new Map<PhysicsBody, PoseLink>();
  /** The last list of moved bodies, which the next mostly repeats, with each one's slot and link. */
  #moved: readonly PhysicsBody[] = [];
  readonly #slots: number[] = [];
  readonly #movedLinks: (PoseLink | undefined)[] = [];
  /** Those inside other bodies, by how many. */
  readonly #nested: Map<PhysicsBody, PoseLink>[] = [];
  #isListening = false;

  add(body: PhysicsBody, link: PoseLink, object: Object3D): void {
    const { scene } = body;
    if (!this.#isListening) scene.on('interpolate', () => this.#draw(scene));
    this.#isListening = true;
    this.#links.set(body, link);
    this.#moved = [];
    let depth = 0;
    for (let above = object.parent; above; above = above.parent) if (boundaries.has(above)) depth++;
    while (this.#nested.length < depth) this.#nested.push(new Map());
    this.#nested[depth - 1]?.set(body, link);
  }

  remove(body: PhysicsBody): void {
    this.#links.delete(body);
    this.#moved = [];
    for (const links of this.#nested) links.delete(body);
  }

  #draw(scene: PhysicsScene): void {
    const { movedBodies } = scene;
    const { motion, bodies } = Scene.simulationOf(scene).model;
    const slots = this.#slots;
    const links = this.#movedLinks;
    for (let i = 0; i < movedBodies.length; i++) {
      const body = movedBodies[i];
      // Unlike `===`, this does not fetch the body from memory.
      if (!Object.is(body, this.#moved[i])) {
        slots[i] = Body.slotAmong(body, bodies.objects.handles);
        links[i] = this.#links.get(body);
      }
      links[i]?.draw(body, motion.getRenderPose(slots[i], drawn));
    }
    links.length = movedBodies.length;
    this.#moved = movedBodies;
    for (let depth = 0; depth < this.#nested.length; depth++) this.#nested[depth].forEach(drawNested);
  }
}

function drawNested(link: PoseLink, body: PhysicsBody): void {
  if (!body.disposed) link.drawNested(body);
}
