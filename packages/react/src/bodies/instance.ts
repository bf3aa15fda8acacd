import type { PhysicsBody, PhysicsScene } from '@anyphys/core';
import { type BufferGeometry, Matrix4, Object3D, Quaternion, Vector3 } from 'three';
import { changedKeys } from '../changes.js';
import { localMatrixOf } from '../fitting/frames.js';
import type { Owner, Part } from '../fitting/parts.js';
import { hasTriangles, methodOf } from '../fitting/shapes.js';
import type { Move } from '../fitting/site.js';
import type { InstanceProps } from '../props.js';
import { place } from '../world/node.js';
import { Colliders } from './colliders.js';
import { Listeners } from './listeners.js';
import { describeBody, updateBody } from './options.js';

/** What the instances of one mesh share. */
export interface Template {
  readonly geometry: BufferGeometry;
  /** From the mesh to the world. */
  readonly matrix: Matrix4;
}

const holder = /* @__PURE__ */ new Object3D();
const ORIGIN: InstanceProps = { position: 0, rotation: [0, 0, 0], scale: 1 };

/** One body of an `<InstancedBodies>`. It has no object of its own. */
export class Instance implements Owner {
  readonly body: PhysicsBody;
  /** In the world. */
  readonly scale = new Vector3();
  props: InstanceProps;
  readonly #colliders: Colliders;
  readonly #listeners: Listeners;

  constructor(scene: PhysicsScene, props: InstanceProps, template: Template) {
    this.props = props;
    this.#colliders = new Colliders(this, scene.dimensions);
    const desc = { ...describeBody(props), ...this.#place(template) };
    const parts = this.#parts(template, scene);
    this.body = this.#colliders.create(parts, (colliders) => scene.createBody({ ...desc, colliders }));
    this.#listeners = new Listeners(this.body);
    this.#listeners.update(props);
  }

  update(props: InstanceProps, template: Template): void {
    const { body, props: before } = this;
    if (body.disposed) return;
    this.props = props;
    const { position, rotation } = this.#place(template);
    updateBody(body, before, props, () => this.#colliders.update(body, this.#parts(template, body.scene)));
    this.#listeners.update(props);
    const moved = changedKeys(before, props, ['position']).length > 0;
    const turned = changedKeys(before, props, ['rotation', 'quaternion']).length > 0;
    if (body.type === 'kinematic' && (moved || turned)) {
      body.moveTo(moved ? position : body.getPosition(), turned ? rotation : undefined);
    } else {
      if (moved) body.setPosition(position);
      if (turned) body.setRotation(rotation);
    }
  }

  carry(move: Move): void {
    const { body } = this;
    if (body.disposed) return;
    const [position, rotation] = [body.getPosition(new Vector3()), body.getRotation(new Quaternion())];
    move(position, rotation);
    if (body.type === 'kinematic') body.moveTo(position, rotation);
    else {
      body.setPosition(position);
      body.setRotation(rotation);
    }
  }

  #place({ matrix }: Template): { position: Vector3; rotation: Quaternion } {
    const [position, rotation] = [new Vector3(), new Quaternion()];
    place(holder, {}, ORIGIN);
    place(holder, {}, this.props);
    localMatrixOf(holder).premultiply(matrix).decompose(position, rotation, this.scale);
    return { position, rotation };
  }

  #parts({ geometry }: Template, { dimensions }: PhysicsScene): Part[] {
    const { shape, type, sensor, fit = shape === undefined ? 'auto' : 'none' } = this.props;
    const matrix = new Matrix4().scale(this.scale);
    const parts: Part[] = shape === undefined ? [] : [{ key: 'shape', owner: this, source: { shape }, matrix }];
    if (fit !== 'none' && hasTriangles(geometry)) {
      const source = { geometry, method: methodOf(fit, type, dimensions === 3 && !sensor) };
      parts.push({ key: 'geometry', owner: this, source, matrix });
    }
    return parts;
  }
}
