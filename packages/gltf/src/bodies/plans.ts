// Which nodes become bodies, and which colliders each gets.
import type { BodyJson, ColliderJson, Pose } from '@anyphys/core';
import type { Field } from '../base/field.js';
import { ORIGIN, relativeTo, rotationJson, vectorJson } from '../base/transforms.js';
import type { Warnings } from '../base/warnings.js';
import type { NodeTree, SceneNode } from '../nodes/tree.js';
import type { PlacedShape, ShapeLibrary } from '../shapes/library.js';
import { readMotion } from './motion.js';

export interface ColliderPlan {
  readonly node: SceneNode;
  readonly isDynamic: boolean;
  readonly json: ColliderJson;
  /** Indices into the file's materials and filters. */
  readonly material?: Field;
  readonly filter?: Field;
}

export interface BodyPlan {
  readonly node: SceneNode;
  readonly json: BodyJson;
  colliders: ColliderPlan[];
}

export function hasPhysics({ physics }: SceneNode): boolean {
  return ['motion', 'collider', 'trigger', 'joint'].some((key) => physics.get(key).exists);
}

export class BodyPlans {
  readonly #plans = new Map<SceneNode, BodyPlan>();
  /** For each node, the nearest one at or above it whose body gets the colliders of its descendants. */
  readonly #owners = new Map<SceneNode | undefined, SceneNode | undefined>();
  /** For each node, the nearest one at or above it that has a collider. */
  readonly #solids = new Map<SceneNode | undefined, SceneNode | undefined>();
  readonly #tree: NodeTree;
  readonly #library: ShapeLibrary;
  readonly #warnings: Warnings;

  constructor(tree: NodeTree, library: ShapeLibrary, warnings: Warnings) {
    this.#tree = tree;
    this.#library = library;
    this.#warnings = warnings;
  }

  /** In the order of their nodes. */
  list(): BodyPlan[] {
    return [...this.#plans.values()].sort((a, b) => a.node.index - b.node.index);
  }

  /** The body at a node, which is made if there is none yet. */
  at(node: SceneNode, { position, rotation }: Pose = node.placement): BodyPlan {
    let plan = this.#plans.get(node);
    if (!plan) {
      const json: BodyJson = {
        name: node.name,
        position: vectorJson(position),
        rotation: rotationJson(rotation),
        ...(node.physics.get('motion').exists ? readMotion(node, this.#warnings.about(node)) : { type: 'static' }),
      };
      plan = { node, json, colliders: [] };
      this.#plans.set(node, plan);
    }
    return plan;
  }

  /** The body that a node is part of, if any. */
  containing(node: SceneNode): BodyPlan | undefined {
    const owner = this.#owners.get(node) ?? this.#solids.get(node);
    return owner && this.#plans.get(owner);
  }

  /** For a file with no physics: a static body for each node that draws a mesh. */
  addDrawnMeshes(): void {
    for (const node of this.#tree.scene) {
      if (!node.json.get('mesh').exists) continue;
      for (const shape of this.#library.ofDrawnMesh(node)) {
        const pose = node.isSkinned ? ORIGIN : node.placement;
        this.at(node, pose).colliders.push({ node, isDynamic: false, json: colliderJson(shape, pose) });
      }
    }
  }

  addPhysics(): void {
    for (const node of this.#tree.scene) {
      const { physics, parent } = node;
      const moves = physics.get('motion').exists;
      // Blender marks the parent of a static compound with an empty extension.
      const isGroup = physics.exists && !hasPhysics(node);
      this.#owners.set(node, moves ? node : (this.#owners.get(parent) ?? (isGroup ? node : undefined)));
      this.#solids.set(node, physics.get('collider').exists ? node : this.#solids.get(parent));
      if (moves) this.at(node);
    }
    const taken = new Set<SceneNode>();
    for (const node of this.#tree.scene) {
      if (node.physics.get('collider').exists) this.#addCollider(node);
      if (node.physics.get('trigger').exists && !taken.has(node)) this.#addTrigger(node, taken);
    }
  }

  #addCollider(node: SceneNode): void {
    const collider = node.physics.get('collider');
    const owner = this.#owners.get(node) ?? node;
    const isDynamic = this.#plans.get(owner)?.json.type === 'dynamic';
    for (const shape of this.#library.ofGeometry(node, collider, isDynamic ? 'dynamic' : 'scenery')) {
      this.at(owner).colliders.push({
        node,
        isDynamic,
        json: { name: node.name, ...colliderJson(shape, owner.placement) },
        material: collider.get('physicsMaterial').given,
        filter: collider.get('collisionFilter').given,
      });
    }
  }

  /** The parts of a compound trigger become one sensor, so that a body enters and leaves it once. */
  #addTrigger(node: SceneNode, taken: Set<SceneNode>): void {
    const sensors = new Map<string, { owner: SceneNode; filter?: Field; parts: ColliderJson[] }>();
    for (const member of this.#membersOf(node, taken)) {
      const trigger = member.physics.get('trigger');
      const shapes = this.#library.ofGeometry(member, trigger, 'trigger');
      if (shapes.length === 0) continue;
      const owner = this.#owners.get(member) ?? node;
      const filter = trigger.get('collisionFilter').given ?? node.physics.get('trigger').get('collisionFilter').given;
      const key = `${owner.index} ${filter?.integer()}`;
      const sensor = sensors.get(key) ?? { owner, filter, parts: [] };
      for (const shape of shapes) sensor.parts.push(colliderJson(shape, owner.placement));
      sensors.set(key, sensor);
    }
    if (sensors.size > 1) this.#warnings.about(node)('its trigger is split, as the parts differ in body or filter');
    for (const { owner, filter, parts } of sensors.values()) {
      const whole: ColliderJson = parts.length === 1 ? parts[0] : { shape: { type: 'compound', children: parts } };
      const json = { name: node.name, ...whole, sensor: true };
      this.at(owner).colliders.push({ node, isDynamic: false, json, filter });
    }
  }

  /** The triggers with a shape that make up the trigger at `top`. */
  #membersOf(top: SceneNode, taken: Set<SceneNode>): SceneNode[] {
    const members = [top];
    const partsOf = ({ physics }: SceneNode): Field[] => physics.get('trigger').get('nodes').items();
    for (const node of members) {
      for (const reference of partsOf(node)) {
        const part = this.#tree.find(reference);
        if (!node.isAncestorOf(part) || !part.physics.get('trigger').exists) {
          reference.fail(`is ${part.label}, which must be a descendant with a trigger of its own`);
        }
        if (!taken.has(part)) members.push(part);
        taken.add(part);
      }
    }
    return members.filter((node) => partsOf(node).length === 0 || node.physics.get('trigger').get('geometry').exists);
  }
}

function colliderJson({ name, pose }: PlacedShape, body: Pose): ColliderJson {
  const { position, rotation } = relativeTo(body, pose);
  return { shape: name, offset: vectorJson(position), rotation: rotationJson(rotation) };
}
