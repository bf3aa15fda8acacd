import type { PhysicsBody } from '@anyphys/core';
import { checkKeys, checkPositive, within } from '@anyphys/core/internal';
import { createVehicle, type VehicleDesc, type Vehicle as VehicleHandle } from '@anyphys/vehicle';
import { dequal } from 'dequal';
import { createElement, type ReactNode, type Ref, useContext, useState } from 'react';
import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { BODY_KEYS, Body, BodyContext } from '../bodies/body.js';
import type { Attachment, BodyNode } from '../bodies/body-node.js';
import { useAttachment } from '../bodies/use-attachment.js';
import { pick } from '../changes.js';
import { matrixInBody } from '../fitting/frames.js';
import { belongsToBody } from '../fitting/parts.js';
import type { BodyProps } from '../props.js';
import { useSceneEvent } from '../world/hooks.js';
import { Exposed, useExposed } from '../world/node.js';
import { InVehicle, WHEEL_KEYS, type WheelNode, wheels } from './wheel.js';

/** The props of a dynamic `<Body>`, which is the chassis, and a vehicle's description without its wheels. */
export interface VehicleProps extends Omit<BodyProps, 'type' | 'ref'>, Omit<VehicleDesc, 'wheels'> {
  /** It is a new vehicle, with the same chassis and controls, whenever the description, the wheels or the mass change. */
  ref?: Ref<VehicleHandle>;
}

const DESC_KEYS = ['power', 'maxForce', 'brakeForce', 'maxSteer', 'antiRoll', 'drag', 'forward', 'up'] as const;
const CHASSIS_KEYS = BODY_KEYS.filter((key) => key !== 'type' && key !== 'ref') as (keyof VehicleProps)[];
const KEYS = new Set([...DESC_KEYS, ...CHASSIS_KEYS, 'ref']);

const ONE = /* @__PURE__ */ new Vector3(1, 1, 1);
const pose = /* @__PURE__ */ { position: new Vector3(), rotation: new Quaternion() };
const toChassis = /* @__PURE__ */ new Matrix4();

interface Mounted {
  readonly wheel: WheelNode;
  /** From the chassis to the mount. */
  readonly toMount: Matrix4;
  /** The mount's turn and scale on the chassis. */
  readonly linear: Matrix4;
}

class Gear implements Attachment {
  readonly exposed = new Exposed<VehicleHandle>();
  readonly #root: Object3D;
  #props: VehicleProps = {};
  #vehicle: VehicleHandle | undefined;
  #madeFrom: unknown;
  #mounted: readonly Mounted[] = [];

  constructor(root: Object3D) {
    this.#root = root;
  }

  receive(props: VehicleProps): void {
    this.#props = props;
  }

  follow(chassis: PhysicsBody): void {
    const found = wheelsBelow(this.#root).map((wheel) => ({ wheel, matrix: matrixInBody(wheel.mount, this.#root) }));
    const desc: VehicleDesc = {
      ...pick(this.#props, DESC_KEYS),
      wheels: found.map(({ wheel: { props }, matrix }) => ({
        ...pick(props, WHEEL_KEYS),
        position: matrix.elements.slice(12, 15).map(rounded),
        radius: rounded(within('<Wheel>', () => checkPositive(props.radius, 'radius')) * matrix.getMaxScaleOnAxis()),
      })),
    };
    // Its springs and its engine are sized for the mass.
    const madeFrom = [desc, chassis.id, rounded(chassis.mass)];
    if (!dequal(madeFrom, this.#madeFrom)) {
      const old = this.#vehicle;
      this.#vehicle = found.length > 0 ? createVehicle(chassis, desc) : undefined;
      this.#madeFrom = madeFrom;
      if (old && !old.disposed) this.#vehicle?.drive(old.controls);
      old?.dispose();
    }
    this.#mounted = found.map(({ wheel, matrix }) => ({
      wheel,
      toMount: matrix.clone().invert(),
      linear: matrix.setPosition(0, 0, 0),
    }));
    this.exposed.set(this.#vehicle);
  }

  draw(): void {
    const vehicle = this.#vehicle;
    if (!vehicle || vehicle.disposed) return;
    const { chassis } = vehicle;
    toChassis.compose(chassis.getRenderPosition(pose.position), chassis.getRenderRotation(pose.rotation), ONE).invert();
    for (let i = 0; i < this.#mounted.length; i++) {
      const { wheel, toMount, linear } = this.#mounted[i];
      const { hub } = wheel;
      vehicle.wheels[i].getPose(pose);
      hub.matrix
        .compose(pose.position, pose.rotation, ONE)
        .premultiply(toChassis)
        .premultiply(toMount)
        .multiply(linear);
      hub.matrixWorldNeedsUpdate = true;
    }
  }
}

/** So that the rounding in a turned chassis's matrix does not count as a change. */
function rounded(value: number): number {
  return +value.toFixed(9) + 0;
}

function wheelsBelow({ children }: Object3D): WheelNode[] {
  return children.flatMap((child) => wheels.get(child) ?? (belongsToBody(child) ? wheelsBelow(child) : []));
}

function RunningGear({ props }: { props: VehicleProps }): null {
  const { object } = useContext(BodyContext) as BodyNode;
  const [gear] = useState(() => new Gear(object));
  useAttachment(gear, props);
  useExposed(gear.exposed, props.ref);
  useSceneEvent('interpolate', () => gear.draw());
  return null;
}

/** A chassis that is fitted to its meshes, on the `<Wheel>`s among its children. Steer it by its ref, with `drive`. */
export function Vehicle(props: VehicleProps): ReactNode {
  const { children, ...chassis } = pick(checkKeys(props, '<Vehicle>', KEYS), CHASSIS_KEYS);
  const inside = createElement(InVehicle, { value: true }, children);
  return createElement(Body, chassis as BodyProps, createElement(RunningGear, { props }), inside);
}
