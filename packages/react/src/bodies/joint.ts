import type { JointBase, JointDesc, JointTypeDesc, PhysicsBody, PhysicsJoint, Pose, Vec3Like } from '@anyphys/core';
import { expected, Joint as JointHandle, readVector } from '@anyphys/core/internal';
import { createElement, type ReactNode, type Ref, type RefObject, useContext, useEffect } from 'react';
import { type Object3D, Quaternion, Vector3 } from 'three';
import { assignChanged, changedKeys, keysOf } from '../changes.js';
import { worldMatrixOf } from '../fitting/frames.js';
import { Site } from '../fitting/site.js';
import { Node, useNode } from '../world/node.js';
import { BodyContext } from './body.js';
import type { BodyNode } from './body-node.js';

/** A body, or a ref to one. While that is null, the joint waits. */
export type JointBody = PhysicsBody | RefObject<PhysicsBody | null> | null;

/** A joint's description. `anchor`, `anchorB`, `axis` and `axle` are in the space of the object that it is in. */
export type JointProps = Omit<JointBase, 'bodyA' | 'bodyB'> &
  JointTypeDesc & {
    /** Leave out to hold B to the world. */
    bodyA?: JointBody;
    /** Defaults to the enclosing `<Body>`. */
    bodyB?: JointBody;
    /** A broken joint stays broken until its bodies, its type or its place change. */
    onBreak?: (joint: PhysicsJoint) => void;
    ref?: Ref<PhysicsJoint>;
  };

/** The fields of every type of joint. */
type Options = { [K in JointDesc extends infer D ? (D extends unknown ? keyof D : never) : never]?: unknown };

interface Given extends Pick<JointProps, 'bodyA' | 'bodyB' | 'onBreak'> {
  readonly options: Options;
  readonly enclosing: BodyNode | null;
}

interface Made {
  readonly bodyA: PhysicsBody | undefined;
  readonly bodyB: PhysicsBody;
  /** For a joint to the world, whose anchor goes where its component is put. */
  readonly site: Site | undefined;
  options: Options;
  /** Undefined if making it failed. */
  joint?: PhysicsJoint;
  /** The frames and the length that it started with, which a replacement keeps wherever the bodies are by then. */
  start?: Options;
  /** It was taken out because its component is hidden. */
  isAway?: boolean;
}

const PLACEMENT_KEYS = ['type', 'anchor', 'anchorB', 'axis', 'axle', 'frameA', 'frameB'] as const;
const SETTABLE = { collideConnected: false, userData: undefined };

class JointNode extends Node<Given, PhysicsJoint> {
  #made: Made | undefined;
  #stop: (() => void) | undefined;

  commit(): void {
    const { options, enclosing } = this.props;
    enclosing?.flush();
    const made = this.#made;
    if (made && changedKeys(made.options, options, PLACEMENT_KEYS).length > 0) this.dispose();
    else if (made) this.#update(made, options);
    this.watch();
  }

  watch(): void {
    const { bodyA: a, bodyB: b, enclosing, options } = this.props;
    const made = this.#made;
    // The ref of a hidden body is null, and the body keeps its joints.
    const bodyA = a === undefined ? undefined : (resolve(a) ?? made?.bodyA ?? null);
    const bodyB = (b === undefined ? enclosing?.body : resolve(b)) ?? made?.bodyB;
    if (bodyA === null || bodyA?.disposed || !bodyB || bodyB.disposed) this.dispose();
    else if (made && made.bodyA === bodyA && made.bodyB === bodyB) {
      this.#updatePresence(made);
      this.#followSite(made);
    } else if (!this.isHidden) {
      const isPinned = !bodyA && options.frameA === undefined && options.type !== 'target';
      const site = isPinned ? new Site(this.object) : undefined;
      this.#make({ bodyA, bodyB, site, options }, inWorld(options, this.object));
    }
    this.exposed.set(this.#made?.joint?.disposed ? null : this.#made?.joint);
  }

  dispose(): void {
    this.#made?.joint?.dispose();
    this.#stop?.();
    this.#made = this.#stop = undefined;
  }

  #make(made: Made, desc: Options): void {
    const { scene } = this.world;
    this.dispose();
    this.#made = made;
    const joint = scene.createJoint({ ...desc, bodyA: made.bodyA, bodyB: made.bodyB } as JointDesc);
    made.joint = joint;
    made.start ??= startOf(joint);
    if (this.props.onBreak) this.#listen(joint);
  }

  #listen(joint: PhysicsJoint): void {
    this.#stop ??= this.world.scene.on('jointBreak', (broken) => broken === joint && this.props.onBreak?.(joint));
  }

  #remake(made: Made): void {
    const { anchor: _anchor, anchorB: _anchorB, axis: _axis, axle: _axle, restLength, ...rest } = made.options;
    this.#make(made, { ...rest, ...made.start, ...(restLength === undefined ? {} : { restLength }) });
  }

  #followSite(made: Made): void {
    const move = made.joint?.disposed === false && made.site?.takeMove();
    if (!move || !made.start) return;
    const before = made.start.frameA as Pose;
    const frameA = { position: new Vector3().copy(before.position), rotation: new Quaternion().copy(before.rotation) };
    move(frameA.position, frameA.rotation);
    made.start = { ...made.start, frameA };
    this.#remake(made);
  }

  #updatePresence(made: Made): void {
    if (this.isHidden && made.joint?.disposed === false) {
      made.isAway = true;
      made.joint.dispose();
    } else if (!this.isHidden && made.isAway) {
      made.isAway = false;
      this.#remake(made);
    }
  }

  #update(made: Made, options: Options): void {
    const { joint, options: before } = made;
    made.options = options;
    if (!joint || joint.disposed) return;
    if (this.props.onBreak) this.#listen(joint);
    assignChanged(joint, before, options, SETTABLE);
    const changed = changedKeys(before, options, keysOf({ ...before, ...options })).filter((key) => !(key in SETTABLE));
    if (changed.some((key) => key !== 'motor' && key !== 'limits' && key !== 'twist')) this.#remake(made);
    else for (const key of changed) joint[key === 'motor' ? 'setMotor' : 'setLimits']((options[key] ?? null) as never);
  }
}

function resolve(body: JointBody): PhysicsBody | null {
  return body && 'current' in body ? body.current : body;
}

function startOf(joint: PhysicsJoint): Options {
  const props = JointHandle.recordOf(joint)?.props;
  const frames = { frameA: props?.frameA.toPlain(), frameB: props?.frameB.toPlain() };
  return joint.type === 'spring' ? { ...frames, restLength: props?.length } : frames;
}

/** The default axes turn with the object too, so that a component works however it is placed. */
function inWorld(options: Options, object: Object3D): Options {
  const { type, frameA, frameB } = options;
  if (frameA !== undefined || frameB !== undefined) return options;
  const matrix = worldMatrixOf(object);
  const axis = type === 'hinge' ? [0, 0, 1] : type === 'wheel' ? [0, 1, 0] : [1, 0, 0];
  const desc = { ...options };
  desc.axis ??= axis;
  if (type === 'wheel') desc.axle ??= [0, 0, 1];
  for (const key of ['anchor', 'anchorB', 'axis', 'axle'] as const) {
    if (desc[key] === undefined) continue;
    const vector = new Vector3().copy(readVector(desc[key] as Vec3Like, key, 3));
    desc[key] = key.startsWith('anchor') ? vector.applyMatrix4(matrix) : vector.transformDirection(matrix);
  }
  return desc;
}

/** Joins two bodies, or one to the world, for as long as all three are mounted. */
export function Joint(props: JointProps): ReactNode {
  const { bodyA, bodyB, onBreak, ref, ...options } = props;
  const enclosing = useContext(BodyContext);
  for (const [field, body] of Object.entries({ bodyA, bodyB })) {
    if (body !== undefined && typeof body !== 'object') expected(field, 'a body, or a ref to one', body);
  }
  if (bodyB === undefined && !enclosing) expected('bodyB', 'a body or a ref, unless <Joint> is inside a <Body>', bodyB);
  const node = useNode('<Joint>', JointNode, { bodyA, bodyB, onBreak, options, enclosing }, ref);
  // The refs of later siblings are set by now, and the parent's effect will find the joint.
  useEffect(() => {
    if (!node.world.scene.disposed) node.watch();
  });
  return createElement('primitive', { object: node.object });
}
