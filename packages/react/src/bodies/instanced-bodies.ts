import type { PhysicsBody } from '@anyphys/core';
import { checkArray, checkKeys, invalid, within } from '@anyphys/core/internal';
import { InstancedBodies as Drawing } from '@anyphys/three';
import { applyProps } from '@react-three/fiber';
import { createElement, type ReactNode } from 'react';
import { type BufferGeometry, Color, type InstancedMesh } from 'three';
import { changedKeys, keysOf, pick } from '../changes.js';
import { worldMatrixOf } from '../fitting/frames.js';
import { boundaries } from '../fitting/parts.js';
import { hasTriangles } from '../fitting/shapes.js';
import { Site } from '../fitting/site.js';
import type { BodyOptions, InstancedBodiesProps, InstanceProps } from '../props.js';
import { Node, TRANSFORM_KEYS, useNode } from '../world/node.js';
import type { World } from '../world/world.js';
import { Instance, type Template } from './instance.js';
import { checkFit, OPTION_KEYS, POINTER_KEYS } from './options.js';

const MESH_KEYS = ['geometry', 'material', 'castShadow', 'receiveShadow', 'visible', ...POINTER_KEYS] as const;
const KEYS = new Set([...OPTION_KEYS, ...MESH_KEYS, 'instances', 'children', 'ref']);
const INSTANCE_KEYS = new Set([...OPTION_KEYS, ...TRANSFORM_KEYS, 'key', 'color']);
const LEAST_CAPACITY = 64;

const paint = /* @__PURE__ */ { color: new Color() };

class InstancesNode extends Node<InstancedBodiesProps, readonly PhysicsBody[]> {
  #instances = new Map<string | number, Instance>();
  #drawing: Drawing | undefined;
  #geometry: BufferGeometry | undefined;
  #site: Site | undefined;
  #bodies: readonly PhysicsBody[] = [];
  /** The bodies that are disabled because the component is hidden. */
  #away: PhysicsBody[] | undefined;

  constructor(world: World, props: InstancedBodiesProps) {
    super(world, props);
    boundaries.add(this.object);
  }

  get #mesh(): InstancedMesh {
    return this.object.children[0] as InstancedMesh;
  }

  commit(): void {
    const mesh = this.#mesh;
    const { geometry } = mesh;
    const isNewTemplate = this.#followSite() || geometry !== this.#geometry;
    this.#updatePresence();
    this.#geometry = geometry;
    // They wait for a geometry that is still loading, or they would fall through the floor.
    const isReady = hasTriangles(geometry) || this.props.shape !== undefined || this.#instances.size > 0;
    if (isReady) this.#update({ geometry, matrix: worldMatrixOf(mesh) }, isNewTemplate);
    this.#draw(mesh);
    const bodies = Array.from(this.#instances.values(), ({ body }) => body);
    const isSame = bodies.length === this.#bodies.length && bodies.every((body, i) => body === this.#bodies[i]);
    if (!isSame) this.#bodies = bodies;
    this.exposed.set(this.#bodies);
  }

  watch(): void {
    this.#updatePresence();
    if (this.isHidden) return;
    // A parent's new scale is a new size for every instance.
    if (this.#followSite()) this.#geometry = undefined;
    if (this.#mesh.geometry !== this.#geometry) this.commit();
  }

  dispose(): void {
    for (const { body } of this.#instances.values()) body.dispose();
    this.#instances.clear();
    this.#drawing?.dispose();
  }

  /** Takes the bodies along if a parent has been moved, and returns whether one has. */
  #followSite(): boolean {
    this.#site ??= new Site(this.object);
    const move = this.#site.takeMove();
    if (move) for (const instance of this.#instances.values()) instance.carry(move);
    return move !== undefined;
  }

  #update(template: Template, isNewTemplate: boolean): void {
    const shared = pick(this.props as BodyOptions, OPTION_KEYS as (keyof BodyOptions)[]);
    const wanted = new Map<string | number, InstanceProps>();
    for (const [index, own] of this.props.instances.entries()) {
      const { key = index, fit } = checkKeys(own, `instances[${index}]`, INSTANCE_KEYS);
      within(`instances[${index}]`, () => checkFit(fit));
      if (wanted.has(key)) invalid(`instances[${index}].key`, `is ${key}, as an earlier one is: give each its own`);
      wanted.set(key, { ...shared, ...pick(own, keysOf(own)) });
    }
    const instances = this.#instances;
    for (const [key, { body }] of instances) {
      if (wanted.has(key)) continue;
      body.dispose();
      instances.delete(key);
    }
    for (const [index, [key, props]] of [...wanted].entries()) {
      within(`instances[${index}]`, () => {
        const known = instances.get(key);
        if (!known) instances.set(key, new Instance(this.world.scene, props, template));
        else if (isNewTemplate || differ(known.props, props)) known.update(props, template);
      });
    }
    this.#instances = new Map(Array.from(wanted.keys(), (key) => [key, instances.get(key) as Instance]));
  }

  /** From the start, so that each instance has its index in the list. */
  #draw(mesh: InstancedMesh): void {
    this.#drawing?.dispose();
    this.#drawing = new Drawing(this.world.scene, mesh);
    const hasColors = !!mesh.instanceColor || this.props.instances.some(({ color }) => color !== undefined);
    const instances = [...this.#instances.values()];
    for (const { body, scale } of instances) this.#drawing.add(body, scale);
    if (!hasColors) return;
    for (const [index, { props }] of instances.entries()) {
      mesh.setColorAt(index, applyProps(paint, { color: props.color ?? 'white' }).color);
    }
    if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
  }

  #updatePresence(): void {
    if (this.isHidden === (this.#away !== undefined)) return;
    const bodies = this.#away ?? this.#bodies.filter((body) => !body.disposed && body.enabled);
    for (const body of bodies) if (!body.disposed) body.enabled = !this.isHidden;
    this.#away = this.isHidden ? bodies : undefined;
  }
}

function differ(a: InstanceProps, b: InstanceProps): boolean {
  return changedKeys(a, b, keysOf({ ...a, ...b })).length > 0;
}

/** A body for each item of a list that may grow and shrink, all drawn as one instanced mesh. */
export function InstancedBodies(props: InstancedBodiesProps): ReactNode {
  checkFit(checkKeys(props, '<InstancedBodies>', KEYS).fit);
  const { length } = checkArray(props.instances, 'instances');
  const node = useNode('<InstancedBodies>', InstancesNode, props, props.ref);
  let capacity = LEAST_CAPACITY;
  while (capacity < length) capacity *= 2;
  const mesh = { args: [undefined, undefined, capacity], ...pick(props, MESH_KEYS) };
  return createElement('primitive', { object: node.object }, createElement('instancedMesh', mesh, props.children));
}
