import { type PartDef, Transform } from '@anyphys/core/driver';
import { isMesh } from './geometry.js';
import type { Instance, Pointer } from './instance.js';
import { CONTAINER_CONTENT, SHAPE_KEY_BITS, SHAPE_OF_ID } from './layout.js';

/** What a shape holds: one part, or children, of which the top `bits` of a contact's key name one. */
export type Content = PartDef | { readonly bits: number; readonly children: readonly Content[] };

export interface Assembly {
  readonly shape: Pointer;
  readonly content: Content;
}

/** Adding a child takes time in proportion to those that are there, so more than this go in nested containers. */
const MOST_CHILDREN = 64;
const IDENTITY = new Transform();

/** Puts parts in a new container, for the caller to release. `shapes` is by part id. */
export function buildContainer(instance: Instance, parts: readonly PartDef[], shapes: readonly Pointer[]): Assembly {
  const leafOf = (part: PartDef): Assembly => ({ shape: shapes[part.id], content: part });
  let level = parts.filter((part) => !isMesh(part)).map(leafOf);
  while (level.length > MOST_CHILDREN) {
    const all = level;
    level = [];
    for (let i = 0; i < all.length; i += MOST_CHILDREN) level.push(pack(instance, all.slice(i, i + MOST_CHILDREN)));
  }
  // A mesh needs most of a key's 32 bits for its triangles, so it is never nested.
  return pack(instance, level.concat(parts.filter(isMesh).map(leafOf)));
}

export function partAt(content: Content | undefined, key: number): PartDef | undefined {
  while (content && 'bits' in content) {
    const { bits, children } = content;
    content = children[bits && key >>> (32 - bits)];
    key <<= bits;
  }
  return content;
}

/** Takes over the containers among `members`. */
function pack(instance: Instance, members: readonly Assembly[]): Assembly {
  const { hk } = instance;
  const shape = instance.created(hk.HP_Shape_CreateContainer(instance.result));
  for (const { shape: child, content } of members) {
    hk.HP_Shape_AddChild(BigInt(shape), BigInt(child), instance.pose('bits' in content ? IDENTITY : content.pose));
    if ('bits' in content) hk.HP_Shape_Release(BigInt(child));
  }
  const field = instance.word(shape + SHAPE_OF_ID) + CONTAINER_CONTENT;
  // An only child is merely moved, and takes no bits.
  const bits = members.length > 1 ? instance.u8[field + instance.word(field) + SHAPE_KEY_BITS] : 0;
  return { shape, content: { bits, children: members.map(({ content }) => content) } };
}
