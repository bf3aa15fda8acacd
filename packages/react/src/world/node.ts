import { readVector } from '@anyphys/core/internal';
import { applyProps } from '@react-three/fiber';
import { type Ref, useEffect, useInsertionEffect, useLayoutEffect, useState } from 'react';
import { Group, type Object3D } from 'three';
import { changedKeys, pick } from '../changes.js';
import type { TransformProps } from '../props.js';
import { useWorld, type Watcher, type World } from './world.js';

export const TRANSFORM_KEYS = ['position', 'rotation', 'quaternion', 'scale'] as const;

/** Sets a ref to a handle that can come later than its component, or be replaced. */
export class Exposed<Handle> {
  #handle: Handle | null = null;
  #ref: Ref<Handle> | undefined;
  #release: (() => void) | undefined;

  set(handle: Handle | null | undefined): void {
    if ((handle ?? null) === this.#handle) return;
    this.#handle = handle ?? null;
    this.attach(this.#ref);
  }

  attach(ref: Ref<Handle> | undefined): void {
    this.#release?.();
    this.#release = undefined;
    this.#ref = ref;
    if (!ref || this.#handle === null) return;
    const assign = typeof ref === 'function' ? ref : (current: Handle | null) => Object.assign(ref, { current });
    const cleanUp = assign(this.#handle);
    this.#release = typeof cleanUp === 'function' ? cleanUp : () => assign(null);
  }
}

/**
 * Places an object by the props that have changed. Left to React Three Fiber, a body would go back to its first
 * position whenever its list was reordered.
 */
export function place(object: Object3D, before: TransformProps, after: TransformProps): void {
  const keys = changedKeys(before, after, TRANSFORM_KEYS);
  applyProps(object, pick(after, keys));
  // Here the error can still name the prop. Later it would be a matrix of NaNs.
  for (const key of keys) readVector(object[key], key, 3);
}

/** What stands behind a component that makes something in the scene. Its constructor has no effect on the scene. */
export abstract class Node<Props, Handle> implements Watcher {
  readonly world: World;
  readonly object: Object3D = new Group();
  readonly exposed = new Exposed<Handle>();
  props: Props;
  /** By Suspense or Activity. */
  isHidden = false;
  /** Whether it has been through its first passive effect. */
  hasStarted = false;

  constructor(world: World, props: Props) {
    this.world = world;
    this.props = props;
  }

  /** Takes a render's props, before any layout effect. */
  receive(props: Props): void {
    this.props = props;
  }

  /** Brings the scene in line with the props. The whole tree of objects is in place by now. */
  abstract commit(): void;
  abstract watch(): void;
  /** Removes what it made. A later `commit` makes it again. It must not set a ref, which React forbids at this point. */
  abstract dispose(): void;
}

export function useNode<Props, Handle, N extends Node<Props, Handle>>(
  user: string,
  Kind: new (world: World, props: Props) => N & Node<Props, Handle>,
  props: Props,
  ref: Ref<Handle> | undefined,
): N {
  const world = useWorld(user);
  const [node] = useState(() => new Kind(world, props));

  useInsertionEffect(() => node.receive(props));
  // Unlike the other kinds, this is cleaned up only by a real unmount.
  useInsertionEffect(
    () => () => {
      world.watchers.delete(node);
      node.dispose();
    },
    [world, node],
  );
  useLayoutEffect(() => {
    node.isHidden = false;
    world.watchers.add(node);
    return () => {
      node.isHidden = true;
    };
  }, [world, node]);
  useLayoutEffect(() => {
    if (world.scene.disposed) return;
    node.commit();
    world.invalidate();
  });
  useExposed(node.exposed, ref);
  // StrictMode runs a new component's effects twice. It starts afresh, so that an impulse from one is not doubled.
  useEffect(() => {
    if (node.hasStarted) return;
    node.hasStarted = true;
    const { stepCount } = world.scene;
    return () => {
      if (world.scene.stepCount === stepCount) node.dispose();
    };
  }, [world, node]);
  return node;
}

export function useExposed<Handle>(exposed: Exposed<Handle>, ref: Ref<Handle> | undefined): void {
  useLayoutEffect(() => {
    exposed.attach(ref);
    return () => exposed.attach(undefined);
  }, [exposed, ref]);
}
