// How each thing in a snapshot that is not plain data is written, and made again in another scene.

import { parse, stringify } from 'devalue';
import { Body } from '../../api/handles/body.js';
import { Collider } from '../../api/handles/collider.js';
import { Joint } from '../../api/handles/joint.js';
import { Quaternion } from '../../base/math/quaternion.js';
import { IDENTITY, Transform } from '../../base/math/transform.js';
import { Vector } from '../../base/math/vector.js';
import { StateContainer } from '../../base/state/copy-state.js';
import { HeapImage } from '../../base/state/heap-image.js';
import { IdPool } from '../../base/state/id-pool.js';
import { checkShape, isRecorded } from '../../collision/shapes/check.js';
import { cookShape } from '../../collision/shapes/cook.js';
import type { CookedShape } from '../../collision/shapes/cooked.js';
import { type MeshShape, scaledMeshOf, scaleMesh } from '../../collision/shapes/scaled-mesh.js';
import type { PhysicsShape } from '../../collision/shapes/types.js';
import { BodyRecord, ColliderRecord, JointRecord } from '../../model/records.js';
import type { Simulation } from '../../simulation/simulation.js';
import { Pair } from '../../systems/pairs/pair-table.js';
import { TYPED_ARRAYS } from '../files/data-format.js';
import { ChunkSolids } from '../tiles/chunk.js';

interface Codec {
  /** Gives data to write in place of the value, or else something falsy if the value is not of this kind. */
  write(value: object): unknown;
  read(data: unknown): unknown;
}

/** A list of at least this many numbers goes as bytes, which is quicker than text. */
const LONG_LIST = 64;

function codec<Data>(write: (value: object) => Data | false | undefined, read: (data: Data) => unknown): Codec {
  return { write, read } as Codec;
}

function instancesOf(Class: new () => object): Codec {
  return codec(
    (value) => value instanceof Class && { ...value },
    (fields) => Object.assign(new Class(), fields),
  );
}

/** Long arrays are added to `parts`, and the text refers to them. */
export function encode(value: unknown, parts: Uint8Array[], simulation: Simulation): string {
  const reducers = listCodecs(parts, simulation).map(([name, { write }]) => [
    name,
    (item: unknown) => typeof item === 'object' && item !== null && write(item),
  ]);
  return stringify(value, Object.fromEntries(reducers));
}

/** Records are made for `simulation`. */
export function decode(text: string, parts: Uint8Array[], simulation: Simulation): unknown {
  return parse(text, Object.fromEntries(listCodecs(parts, simulation).map(([name, { read }]) => [name, read])));
}

/** The first that takes a value writes it. */
function listCodecs(parts: Uint8Array[], simulation: Simulation): [string, Codec][] {
  return Object.entries({ ...arrayCodecs(parts), ...recordCodecs(simulation), ...shapeCodecs(), ...valueCodecs() });
}

function arrayCodecs(parts: Uint8Array[]): Record<string, Codec> {
  const put = ({ buffer, byteOffset, byteLength }: ArrayBufferView): number =>
    parts.push(new Uint8Array(buffer, byteOffset, byteLength)) - 1;
  const isLongList = (value: object): value is number[] =>
    Array.isArray(value) && value.length >= LONG_LIST && value.findIndex((item) => typeof item !== 'number') < 0;
  return {
    typed: codec(
      (value) => ArrayBuffer.isView(value) && ([(value as Int8Array)[Symbol.toStringTag], put(value)] as const),
      ([name, part]) => new TYPED_ARRAYS[name](parts[part].buffer as ArrayBuffer),
    ),
    numbers: codec(
      (value) => isLongList(value) && [put(Float64Array.from(value))],
      ([part]) => Array.from(new Float64Array(parts[part].buffer)),
    ),
  };
}

function valueCodecs(): Record<string, Codec> {
  return {
    identity: codec(
      (value) => value === IDENTITY && [],
      () => IDENTITY,
    ),
    transform: instancesOf(Transform),
    vector: instancesOf(Vector),
    quaternion: instancesOf(Quaternion),
    container: instancesOf(StateContainer),
    heap: instancesOf(HeapImage),
    pair: codec(
      (value) => value instanceof Pair && { ...value },
      (fields) => Object.assign(new Pair(fields.older, fields.newer, fields.kind), fields),
    ),
  };
}

function shapeCodecs(): Record<string, Codec> {
  const isCooked = (value: object): value is CookedShape => 'hollow' in value && 'checked' in value;
  return {
    // Cooking gives the same bits everywhere. The shape of a tile map's chunk has no source of its own, so it goes whole.
    cooked: codec(
      (value) =>
        isCooked(value) &&
        (!!value.tiles || value.types[0] !== 'tiles') &&
        ([value.checked, value.dimensions] as const),
      ([shape, dimensions]) => cookShape(shape, dimensions, 'shape'),
    ),
    chunkShape: codec(
      (value) => isCooked(value) && Object.entries({ ...value, source: undefined, checked: undefined }),
      Object.fromEntries,
    ),
    chunk: codec(
      (value) => value instanceof ChunkSolids && { id: value.id, key: value.key, shape: value.shape },
      (section) => section,
    ),
    scaledMesh: codec(
      (value) => {
        const scaled = scaledMeshOf(value as PhysicsShape);
        return scaled && { ...scaled };
      },
      ({ original, scale }) => scaleMesh(original as MeshShape, scale),
    ),
    shape: codec(
      (value) => isRecorded(value as PhysicsShape) && { ...value },
      (shape) => checkShape(shape, 'shape'),
    ),
  };
}

/** Each record starts as disposed. A restore then revives those that are in the tables. */
function recordCodecs(simulation: Simulation): Record<string, Codec> {
  const { model, colliderEdits } = simulation;
  const place = ({ id, slot, handle }: BodyRecord | ColliderRecord | JointRecord) => ({ id, slot, name: handle.name });
  const idsFor = ({ id, slot }: { id: number; slot: number }) => ({
    nextId: id,
    slots: Object.assign(new IdPool(), { end: slot }),
  });
  return {
    body: codec(
      (value) => value instanceof BodyRecord && { ...place(value), props: value.props, defaults: value.defaults },
      (data) => {
        const record = new BodyRecord(model, idsFor(data), data.props, data.defaults);
        return Object.assign(record, { disposed: true, handle: new Body(simulation, record, data) });
      },
    ),
    collider: codec(
      (value) => value instanceof ColliderRecord && { ...place(value), props: value.props, body: value.body },
      (data) => {
        const record = new ColliderRecord(data.body, idsFor(data), data.props);
        return Object.assign(record, { disposed: true, handle: new Collider(colliderEdits, record, data) });
      },
    ),
    joint: codec(
      (value) =>
        value instanceof JointRecord && {
          ...place(value),
          ...{ props: value.props, type: value.type, bodyA: value.bodyA, bodyB: value.bodyB },
        },
      (data) => {
        const record = new JointRecord(idsFor(data), data);
        return Object.assign(record, { disposed: true, handle: new Joint(simulation, record, data) });
      },
    ),
    handle: codec(
      (value) => Body.recordOf(value) ?? Collider.recordOf(value) ?? Joint.recordOf(value),
      ({ handle }) => handle,
    ),
  };
}
