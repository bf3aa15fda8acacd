import { ZERO } from '@anyphys/core/math';
import { type Field, quote } from '../base/field.js';
import {
  compose,
  decompose,
  IDENTITY,
  isMirror,
  type Matrix,
  multiply,
  ONES,
  type Placement,
} from '../base/transforms.js';

export const RIGID_BODIES = 'KHR_physics_rigid_bodies';

export class SceneNode {
  readonly index: number;
  readonly json: Field;
  readonly name: string | undefined;
  /** The node's rigid-body extension. */
  readonly physics: Field;
  readonly local: Matrix;
  readonly children: SceneNode[] = [];
  parent: SceneNode | undefined;
  world: Matrix;
  /** For each axis, the sign of the product of its own scale and its ancestors'. */
  signs: readonly number[];
  inScene = false;
  /** Its index in depth-first order, and that of its last descendant, which make `isAncestorOf` quick. */
  first = -1;
  last = -1;
  #placement: Placement | undefined;

  constructor(json: Field, index: number) {
    this.index = index;
    this.json = json;
    this.name = json.get('name').given?.string();
    this.physics = json.extension(RIGID_BODIES);
    if (json.get('matrix').exists) {
      this.local = json.get('matrix').numbers(16);
      if (this.local.some((value, at) => at % 4 === 3 && Math.abs(value - IDENTITY[at]) > 1e-5)) {
        json.get('matrix').fail('must have a bottom row of 0, 0, 0, 1: write it column by column');
      }
      this.signs = [isMirror(this.local) ? -1 : 1, 1, 1];
    } else {
      const factors = json.get('scale').numbers(3, ONES);
      this.local = compose(json.get('translation').numbers(3, ZERO), json.get('rotation').quaternion(), factors);
      this.signs = factors.map((factor) => (factor < 0 ? -1 : 1));
    }
    this.world = this.local;
  }

  /** How messages refer to it. */
  get label(): string {
    return this.name ? `node ${this.index} ${quote(this.name)}` : `node ${this.index}`;
  }

  get isSkinned(): boolean {
    return this.json.get('skin').exists;
  }

  /** In world space. */
  get placement(): Placement {
    this.#placement ??= this.placeWith(IDENTITY);
    return this.#placement;
  }

  /** In world space, for something whose transform in this node's space is `offset`. */
  placeWith(offset: Matrix): Placement {
    const matrix = multiply(this.world, offset);
    if (!matrix.every((value) => Math.abs(value) < 1e15)) this.json.fail('is scaled or moved by over 1e15');
    return decompose(matrix, this.signs);
  }

  isAncestorOf(other: SceneNode): boolean {
    return other.first > this.first && other.first <= this.last;
  }
}

/**
 * A file's nodes, checked to be trees and placed in the world. Nothing here recurses, so any depth will do.
 * glTF-Transform's nodes would not serve: they drop a matrix's shear, and the extensions that it does not know.
 */
export class NodeTree {
  /** By index. */
  readonly all: readonly SceneNode[];
  /** Those of the scene that the file opens with, each after its parent. */
  readonly scene: readonly SceneNode[];
  readonly #list: Field;

  constructor(root: Field) {
    this.#list = root.get('nodes');
    this.all = this.#list.items().map((json, index) => new SceneNode(json, index));
    for (const node of this.all) this.#adoptChildren(node);
    const ordered = this.#order();
    const scenes = root.get('scenes');
    const scene = root.get('scene').given?.lookUp(scenes) ?? scenes.item(0);
    for (const reference of scene.get('nodes').items()) this.find(reference).inScene = true;
    for (const node of ordered) {
      const { parent } = node;
      node.inScene ||= parent ? parent.inScene : !scene.exists;
      if (!parent) continue;
      node.world = multiply(parent.world, node.local);
      node.signs = node.signs.map((sign, axis) => sign * parent.signs[axis]);
    }
    this.scene = ordered.filter((node) => node.inScene);
  }

  find(reference: Field): SceneNode {
    return this.all[reference.indexIn(this.#list)];
  }

  #adoptChildren(node: SceneNode): void {
    for (const reference of node.json.get('children').items()) {
      const child = this.find(reference);
      if (child.parent === node) continue;
      if (child.parent) {
        reference.fail(
          `is ${child.label}, already a child of ${child.parent.label}: nodes may have one parent, and form no cycle`,
        );
      }
      child.parent = node;
      node.children.push(child);
    }
  }

  #order(): SceneNode[] {
    const ordered: SceneNode[] = [];
    const pending = this.all.filter((node) => !node.parent).reverse();
    for (let node = pending.pop(); node; node = pending.pop()) {
      node.first = ordered.push(node) - 1;
      for (const child of node.children.toReversed()) pending.push(child);
    }
    for (const node of ordered.toReversed()) node.last = node.children.at(-1)?.last ?? node.first;
    // A node that no root leads to is in a cycle, or is a descendant of one.
    const climbed = new Set<SceneNode>();
    for (let node = this.all.find(({ first }) => first < 0); node; node = node.parent) {
      if (climbed.has(node)) this.#list.fail(`form a cycle: ${node.label} is its own ancestor`);
      climbed.add(node);
    }
    return ordered;
  }
}
