import type { PhysicsBody } from '@anyphys/core';
import {
  checkArray,
  checkBoolean,
  checkKeys,
  checkNonNegative,
  checkPositive,
  checkRange,
  expected,
  invalid,
  optional,
  readDirection,
  readVector,
  requireFeature,
  within,
} from '@anyphys/core/internal';
import { square, Vector } from '@anyphys/core/math';
import type { VehicleDesc, WheelDesc } from './types.js';

const MAX_WHEELS = 64;

/** A description with its defaults filled in. A scene file holds it, so its keys are part of that format. */
export interface Settings {
  readonly chassis: PhysicsBody;
  readonly wheels: readonly WheelSettings[];
  /** The chassis's mass and centre of mass, and the gravity, that the springs are sized for. */
  readonly mass: number;
  readonly center: readonly number[];
  readonly gravity: number;
  readonly power: number;
  readonly maxForce: number;
  readonly brakeForce: number;
  readonly maxSteer: number;
  readonly antiRoll: number;
  readonly drag: number;
  readonly forward: readonly number[];
  readonly up: readonly number[];
}

export interface WheelSettings {
  readonly position: readonly number[];
  readonly radius: number;
  readonly steers: boolean;
  readonly driven: boolean;
  readonly grip: number;
  readonly suspension: { readonly frequency: number; readonly dampingRatio: number; readonly travel: number };
}

const OWN = ['wheels', 'power', 'maxForce', 'brakeForce', 'maxSteer', 'antiRoll', 'drag', 'forward', 'up'];
const KEYS = new Set(OWN);
const SAVED_KEYS = new Set([...OWN, 'chassis', 'mass', 'center', 'gravity']);
const WHEEL_KEYS = new Set(['position', 'radius', 'steers', 'driven', 'suspension', 'grip']);
const SUSPENSION_KEYS = new Set(['frequency', 'dampingRatio', 'travel']);

export function readDesc(chassis: PhysicsBody, desc: VehicleDesc): Settings {
  const { scene } = checkChassis(chassis);
  if (chassis.type !== 'dynamic') invalid('chassis', `is ${chassis.type}: make it dynamic`);
  requireFeature(scene.backend, 'rotation', 'chassis');
  const { mass, centerOfMass } = chassis.getMassProperties();
  const gravity = scene.getGravity(new Vector()).length() * Math.abs(chassis.gravityScale);
  const given = { mass, center: list(new Vector().copy(centerOfMass)), gravity: gravity || 9.81 * scene.unitsPerMeter };
  return readSettings({ ...checkKeys(desc, 'vehicle', KEYS), chassis, ...given });
}

/** Also checks what a file holds, which may have been edited. */
export function readSettings(desc: VehicleDesc & Pick<Settings, 'chassis' | 'mass' | 'center' | 'gravity'>): Settings {
  const { chassis } = checkKeys(desc, 'vehicle', SAVED_KEYS);
  const { scene } = checkChassis(chassis);
  const { dimensions, unitsPerMeter } = scene;
  const mass = checkPositive(desc.mass, 'mass');
  const gravity = checkPositive(desc.gravity, 'gravity');
  const isYDown = dimensions === 2 && scene.getGravity().y > 0;
  const up = readDirection(desc.up ?? [0, isYDown ? -1 : 1], 'up', dimensions);
  const forward = readDirection(desc.forward ?? [1, 0], 'forward', dimensions);
  if (Math.abs(forward.dot(up)) > 1e-3) invalid('forward', 'is not at right angles to up: give both');
  return {
    chassis,
    wheels: readWheels(desc.wheels, forward, dimensions, gravity),
    mass,
    center: list(readVector(desc.center, 'center', dimensions)),
    gravity,
    power: optional(desc.power, 'power', checkNonNegative, 75 * mass * square(unitsPerMeter)),
    maxForce: optional(desc.maxForce, 'maxForce', checkNonNegative, 0.6 * mass * gravity),
    brakeForce: optional(desc.brakeForce, 'brakeForce', checkNonNegative, 1.5 * mass * gravity),
    maxSteer: desc.maxSteer === undefined ? 0.6 : checkRange(desc.maxSteer, 'maxSteer', 0, 1.4),
    antiRoll: optional(desc.antiRoll, 'antiRoll', checkNonNegative, 0.5),
    drag: optional(desc.drag, 'drag', checkNonNegative, (3.5e-4 * mass) / unitsPerMeter),
    forward: list(forward),
    up: list(up),
  };
}

function checkChassis(chassis: PhysicsBody): PhysicsBody {
  return typeof chassis?.getMassProperties === 'function' ? chassis : expected('chassis', 'a body', chassis);
}

function readWheels(descs: readonly WheelDesc[], forward: Vector, dimensions: 2 | 3, gravity: number): WheelSettings[] {
  const count = checkArray(descs, 'wheels').length;
  if (count === 0 || count > MAX_WHEELS) expected('wheels', `a list of 1 to ${MAX_WHEELS}`, descs);
  const positions = Array.from(descs, (desc, index) =>
    readVector(checkKeys(desc, `wheels[${index}]`, WHEEL_KEYS).position, `wheels[${index}].position`, dimensions),
  );
  const along = positions.map((position) => position.dot(forward));
  const front = Math.max(...along) - (Math.max(...along) - Math.min(...along)) / 4;
  // Saying false of some wheels leaves the default to the others.
  const [anySteers, anyDriven] = [descs.some(({ steers }) => steers), descs.some(({ driven }) => driven)];
  return descs.map((desc, index) =>
    within(`wheels[${index}]`, () => {
      const radius = checkPositive(desc.radius, 'radius');
      const { frequency, dampingRatio, travel } = checkKeys(desc.suspension ?? {}, 'suspension', SUSPENSION_KEYS);
      const usual = Math.sqrt(gravity / (0.3 * radius)) / (2 * Math.PI);
      return {
        position: list(positions[index]),
        radius,
        steers: optional(desc.steers, 'steers', checkBoolean, !anySteers && along[index] > front),
        driven: optional(desc.driven, 'driven', checkBoolean, !anyDriven),
        grip: optional(desc.grip, 'grip', checkNonNegative, 1.1),
        suspension: {
          frequency: optional(frequency, 'suspension.frequency', checkPositive, usual),
          dampingRatio: optional(dampingRatio, 'suspension.dampingRatio', checkNonNegative, 0.5),
          travel: optional(travel, 'suspension.travel', checkPositive, 0.6 * radius),
        },
      };
    }),
  );
}

function list({ x, y, z }: Vector): number[] {
  return [x, y, z];
}
