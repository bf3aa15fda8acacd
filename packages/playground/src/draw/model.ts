import type { BodyType } from '@anyphys/core';
import { type BodyOutline, type Frame, POSE_LENGTH } from '@anyphys/inspector/internal';
import { type Box3, Color, Group, Matrix4, Quaternion, Vector3 } from 'three';
import { Batch, type Slot } from './batch.js';
import { ContactMarks } from './contact-marks.js';
import { colorFor, type MaterialKind } from './materials.js';
import { type Piece, piecesOf, poseMatrix } from './pieces.js';
import { standUpright } from './upright.js';

interface DrawnBody {
  readonly id: number;
  readonly type: BodyType;
  asleep: boolean;
  /** `matrix` is in the body's frame. */
  readonly parts: { key: string; batch: Batch; slot: Slot; matrix: Matrix4 }[];
}

const UNIT_SCALE = new Vector3(1, 1, 1);
const position = new Vector3();
const rotation = new Quaternion();
const pose = new Matrix4();
const placed = new Matrix4();
const color = new Color();

/** The drawable copy of a scene, in metres, kept up to date by frames. They may come from this page or from a game elsewhere. */
export class Model {
  readonly object = new Group();
  dimensions: 2 | 3 = 3;
  /** Whether it has changed since the stage last drew it. */
  isStale = true;
  readonly #shapes = new Map<number, Piece[]>();
  readonly #bodies = new Map<number, DrawnBody>();
  readonly #batches = new Map<string, Batch>();
  readonly #contacts = new ContactMarks();
  readonly #engineColor = new Color();

  constructor() {
    this.object.add(this.#contacts.object);
  }

  get isEmpty(): boolean {
    return this.#batches.size === 0;
  }

  get contactCount(): number {
    return this.#contacts.count;
  }

  /** From metres with Y up, as it is drawn, to the scene's own units and axes. */
  get toScene(): Matrix4 {
    return this.object.matrix.clone().invert();
  }

  apply(frame: Frame): void {
    if (frame.isFirst) this.clear();
    this.dimensions = frame.dimensions;
    standUpright(this.object, frame);
    for (const [number, shape] of frame.shapes) this.#shapes.set(number, piecesOf(shape, frame));
    for (const id of frame.removed) this.#remove(id);
    for (const outline of frame.outlines) this.#add(outline);
    for (const number of frame.unusedShapes) this.#shapes.delete(number);
    for (let index = 0; index < frame.moved.length; index++) this.#move(frame, index);
    if (this.#contacts.apply(frame) || frame.moved.length + frame.removed.length > 0) this.isStale = true;
  }

  setColor(engineColor: string): void {
    this.#engineColor.set(engineColor);
    for (const body of this.#bodies.values()) this.#paint(body);
    this.isStale = true;
  }

  /** A box around each part of the bodies that are static, or of those that are not. */
  boundsOf(wanted: 'static' | 'moving'): Box3[] {
    return [...this.#bodies.values()]
      .filter(({ type }) => (type === 'static') === (wanted === 'static'))
      .flatMap(({ parts }) => parts.map(({ batch, slot }) => batch.bounds(slot).applyMatrix4(this.object.matrix)));
  }

  /** Frees what it holds on the GPU. */
  clear(): void {
    for (const batch of this.#batches.values()) batch.dispose();
    for (const store of [this.#shapes, this.#bodies, this.#batches, this.#contacts]) store.clear();
    this.isStale = true;
  }

  #add({ id, type, colliders }: BodyOutline): void {
    this.#remove(id);
    const parts = colliders.flatMap(({ shape, pose, sensor }) => {
      const kind: MaterialKind = sensor ? 'sensor' : type === 'static' ? 'scenery' : 'body';
      const local = poseMatrix(pose, this.dimensions === 2);
      return (this.#shapes.get(shape) ?? []).map((piece) => {
        const key = `${kind} ${piece.key}`;
        const batch = this.#batches.get(key) ?? this.#addBatch(key, piece, kind);
        return { key, batch, slot: batch.add(), matrix: local.clone().multiply(piece.matrix) };
      });
    });
    const body = { id, type, asleep: false, parts };
    this.#bodies.set(id, body);
    this.#paint(body);
  }

  #addBatch(key: string, piece: Piece, kind: MaterialKind): Batch {
    const batch = new Batch(piece.makeGeometry(), kind, this.dimensions);
    this.#batches.set(key, batch);
    this.object.add(batch.object);
    return batch;
  }

  #remove(id: number): void {
    for (const { key, batch, slot } of this.#bodies.get(id)?.parts ?? []) {
      batch.remove(slot);
      if (!batch.isEmpty) continue;
      batch.dispose();
      this.#batches.delete(key);
    }
    this.#bodies.delete(id);
  }

  #move({ moved, poses, asleep }: Frame, index: number): void {
    const body = this.#bodies.get(moved[index]);
    if (!body) return;
    const at = POSE_LENGTH * index;
    pose.compose(position.fromArray(poses, at), rotation.fromArray(poses, at + 3), UNIT_SCALE);
    for (const { batch, slot, matrix } of body.parts) batch.place(slot, placed.multiplyMatrices(pose, matrix));
    if (body.asleep === (asleep[index] === 1)) return;
    body.asleep = !body.asleep;
    this.#paint(body);
  }

  #paint(body: DrawnBody): void {
    for (const { batch, slot } of body.parts) batch.paint(slot, colorFor(body, batch.kind, this.#engineColor, color));
  }
}
