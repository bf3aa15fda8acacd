import { checkKeys, invalid } from '@anyphys/core/internal';
import type { WheelDesc } from '@anyphys/vehicle';
import type { Vector3 } from '@react-three/fiber';
import { createContext, createElement, type ReactNode, useContext, useInsertionEffect, useState } from 'react';
import { Group, type Object3D } from 'three';
import { useBodyUpdate } from '../bodies/use-attachment.js';
import { boundaries } from '../fitting/parts.js';
import { place } from '../world/node.js';

/** Its children are drawn as they stand at rest, and from there they steer, roll and bounce. They have no collider. */
export interface WheelProps extends Omit<WheelDesc, 'position'> {
  /** Of its centre while the vehicle stands on level ground. */
  position?: Vector3;
  /** The wheel's model, centred on the origin. */
  children?: ReactNode;
}

export const WHEEL_KEYS = ['steers', 'driven', 'suspension', 'grip'] as const;
const KEYS = new Set([...WHEEL_KEYS, 'radius', 'position', 'children']);

export class WheelNode {
  /** Stays at the wheel's place at rest. */
  readonly mount: Object3D = new Group();
  /** Moves within the mount. */
  readonly hub: Object3D = new Group();
  props: WheelProps = { radius: 0 };

  constructor() {
    this.hub.matrixAutoUpdate = false;
    boundaries.add(this.mount);
    wheels.set(this.mount, this);
  }
}

/** By their mounts. */
export const wheels = new WeakMap<Object3D, WheelNode>();
export const InVehicle = /* @__PURE__ */ createContext(false);

/** A wheel of the enclosing `<Vehicle>`. The vehicle's `wheels` are in the order of these. */
export function Wheel(props: WheelProps): ReactNode {
  checkKeys(props, '<Wheel>', KEYS);
  if (!useContext(InVehicle)) invalid('<Wheel>', 'is outside <Vehicle>: move it into one');
  const [node] = useState(() => new WheelNode());
  useInsertionEffect(() => {
    place(node.mount, node.props, props);
    node.props = props;
  });
  useBodyUpdate();
  const hub = createElement('primitive', { object: node.hub }, props.children);
  return createElement('primitive', { object: node.mount }, hub);
}
