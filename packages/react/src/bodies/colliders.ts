import type { ColliderDesc, PhysicsBody, PhysicsCollider, PhysicsShape } from '@anyphys/core';
import { dequal } from 'dequal';
import { assignChanged, changedKeys, keysOf, pick } from '../changes.js';
import { isNear } from '../fitting/frames.js';
import type { Owner, Part } from '../fitting/parts.js';
import { placeShape, shapeOf } from '../fitting/shapes.js';

type Options = Omit<ColliderDesc, 'shape' | 'offset' | 'rotation'>;

const MATERIAL: Options = {
  friction: 0.5,
  restitution: 0,
  frictionCombine: undefined,
  restitutionCombine: undefined,
  density: 1,
  surfaceVelocity: [0, 0, 0],
  sensor: false,
};
const FILTER: Options = { layer: 'default', collidesWith: 0xffff_ffff, group: 0 };

/** A collider takes these from its body, unless it has its own. */
export const SHARED_KEYS = [...keysOf(MATERIAL), ...keysOf(FILTER)];
export const OWN_KEYS = ['oneWay', 'name', 'userData'] as const;

interface Entry {
  readonly part: Part;
  /** Before it is scaled. */
  readonly shape: PhysicsShape;
  readonly options: Options;
  collider?: PhysicsCollider;
}

/** Outlives a collider, so that its exits reach their listener. */
export const ownerOf = new WeakMap<PhysicsCollider, Owner>();

/** Keeps a body's colliders as its parts say, and leaves alone those that are the same. The game may add others. */
export class Colliders {
  readonly #body: Owner;
  readonly #dimensions: 2 | 3;
  readonly #entries = new Map<string, Entry>();
  readonly #firsts = new Map<Owner, PhysicsCollider>();

  constructor(body: Owner, dimensions: 2 | 3) {
    this.#body = body;
    this.#dimensions = dimensions;
  }

  /** Has `make` create the body with all its colliders, so that it has its mass from the start. */
  create(parts: readonly Part[], make: (colliders: ColliderDesc[]) => PhysicsBody): PhysicsBody {
    const entries = parts.map((part) => this.#entryOf(part));
    const body = make(entries.map((entry) => this.#describe(entry)));
    for (const [index, collider] of body.colliders.entries()) this.#keep(entries[index], collider);
    return body;
  }

  update(body: PhysicsBody, parts: readonly Part[]): void {
    this.#firsts.clear();
    const wanted = new Set(parts.map(({ key }) => key));
    for (const [key, { collider }] of this.#entries) {
      if (wanted.has(key)) continue;
      collider?.dispose();
      this.#entries.delete(key);
    }
    for (const part of parts) {
      const [before, after] = [this.#entries.get(part.key), this.#entryOf(part)];
      if (before?.collider && changedKeys(before.options, after.options, ['oneWay', 'name']).length === 0) {
        if (!before.collider.disposed) this.#change(before.collider, before, after);
        this.#keep(after, before.collider);
      } else {
        this.#keep(after, body.addCollider(this.#describe(after)));
        before?.collider?.dispose();
      }
    }
  }

  firstOf(owner: Owner): PhysicsCollider | undefined {
    return this.#firsts.get(owner);
  }

  #entryOf(part: Part): Entry {
    const own = part.owner === this.#body ? {} : pick(part.owner.props as Options, [...SHARED_KEYS, ...OWN_KEYS]);
    return {
      part,
      shape: shapeOf(part.source),
      options: { ...pick(this.#body.props as Options, SHARED_KEYS), ...own },
    };
  }

  #describe({ part, options }: Entry): ColliderDesc {
    return { ...options, ...placeShape(part.source, part.matrix, this.#dimensions) };
  }

  #keep(entry: Entry, collider: PhysicsCollider): void {
    const { key, owner } = entry.part;
    entry.collider = collider;
    ownerOf.set(collider, owner);
    this.#entries.set(key, entry);
    if (!this.#firsts.has(owner)) this.#firsts.set(owner, collider);
  }

  #change(collider: PhysicsCollider, before: Entry, after: Entry): void {
    const { part, options } = after;
    if (!isNear(before.part.matrix, part.matrix) || !dequal(before.shape, after.shape)) {
      const { shape, offset, rotation } = placeShape(part.source, part.matrix, this.#dimensions);
      if (!dequal(shape, collider.shape)) collider.setShape(shape);
      collider.setLocalPose({ position: offset, rotation });
    }
    assignChanged(collider, before.options, options, { ...MATERIAL, userData: undefined });
    const filter = changedKeys(before.options, options, keysOf(FILTER));
    if (filter.length > 0) collider.setFilter(pick({ ...FILTER, ...options }, filter));
  }
}
