import type {
  BodyDesc,
  BodyEvents,
  ColliderDesc,
  FilterDesc,
  MaterialDesc,
  PhysicsBody,
  PhysicsCollider,
  PhysicsShape,
} from '@anyphys/core';
import type { Color, Euler, EventHandlers, Quaternion, ThreeElements, Vector3 } from '@react-three/fiber';
import type { ReactNode, Ref } from 'react';

/**
 * What each mesh becomes. 'auto' is the box, sphere, capsule or cylinder that it stands for. Failing that it is its
 * triangles on a static body, and its hull on any other. 'mesh' is for static and kinematic bodies.
 */
export type Fit = 'auto' | 'box' | 'hull' | 'mesh' | 'none';

/** Relative to the parent, as on any object. Each is applied at first, and then only when its value changes. */
export interface TransformProps {
  /** In the parent's units. */
  position?: Vector3;
  /** Euler angles. */
  rotation?: Euler;
  /** In place of `rotation`. */
  quaternion?: Quaternion;
  /** Resizes colliders too. */
  scale?: Vector3;
}

/** A listener for each of a body's events, such as `onHit` and `onTriggerEnter`. The body is side A. */
export type BodyEventProps = {
  [K in keyof BodyEvents as `on${Capitalize<K>}`]?: (event: BodyEvents[K]) => void;
};

/** A body's description and listeners. `name` and `sleeping` are read once, and a velocity each time that it changes. */
export interface BodyOptions extends Omit<BodyDesc, 'position' | 'rotation' | 'colliders'>, BodyEventProps {
  /** Default 'auto', or 'none' if it has a `shape`, or a solid `<Collider>` that has. */
  fit?: Fit;
}

/** Pointer events, such as `onClick`, are heard from all its meshes. */
export interface BodyProps extends BodyOptions, TransformProps, EventHandlers {
  /** Only hides it. It still collides. */
  visible?: boolean;
  /** They move with the body, and each mesh among them becomes a collider as `fit` says. */
  children?: ReactNode;
  /** Set before your effects run, and null once the body has unmounted. */
  ref?: Ref<PhysicsBody>;
}

/** A material, filter or `sensor` that is left out is the body's. Its listeners hear only of this collider. */
export interface ColliderProps
  extends MaterialDesc,
    FilterDesc,
    Pick<ColliderDesc, 'sensor' | 'oneWay' | 'name' | 'userData'>,
    TransformProps,
    Omit<BodyEventProps, 'onSleep' | 'onWake'> {
  /** A collider that needs no mesh. */
  shape?: PhysicsShape;
  /** For the meshes inside it. Default 'auto', or 'none' if it has a `shape`. */
  fit?: Fit;
  /** Each mesh among them becomes a collider with these props, as `fit` says. */
  children?: ReactNode;
  /** Its shape's collider, or else that of its first mesh. */
  ref?: Ref<PhysicsCollider>;
}

/** One of many bodies. What it leaves out comes from its `<InstancedBodies>`. */
export interface InstanceProps extends BodyOptions, TransformProps {
  /** Tells which body it is when the list changes. Defaults to its index. */
  key?: string | number;
  /** Multiplies the material's colour. */
  color?: Color;
}

/** A pointer event's `instanceId` is an index into `instances`. */
export interface InstancedBodiesProps
  extends BodyOptions,
    EventHandlers,
    Pick<ThreeElements['mesh'], 'geometry' | 'material' | 'castShadow' | 'receiveShadow' | 'visible'> {
  /** One for each body. The list may grow, shrink and be reordered. */
  instances: readonly InstanceProps[];
  /** A geometry and a material, as for a mesh. */
  children?: ReactNode;
  /** The bodies, in the order of `instances`. */
  ref?: Ref<readonly PhysicsBody[]>;
}
