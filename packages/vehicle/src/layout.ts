import { Bounds } from '@anyphys/core/internal';
import { square, Vector } from '@anyphys/core/math';
import type { Settings, WheelSettings } from './read-desc.js';

/** A wheel keeps this share of an even load, even if the centre of mass is not over the wheels. */
const LEAST_SHARE = 0.1;

/** What follows from a wheel's place among the others. */
export interface Mount extends Omit<WheelSettings, 'position' | 'suspension'> {
  readonly position: Vector;
  /** Ahead of the line about which the vehicle turns, and to the right of its middle. */
  readonly ahead: number;
  readonly aside: number;
  readonly stiffness: number;
  readonly damping: number;
  readonly travel: number;
  /** How far it hangs below its place at rest when nothing holds it up. */
  readonly droop: number;
  /** Where its ray starts, and the ray's length. */
  readonly top: Vector;
  readonly reach: number;
  /** The index of the wheel across from it, or -1. */
  readonly partner: number;
}

export interface Layout {
  readonly forward: Vector;
  readonly up: Vector;
  readonly right: Vector;
  readonly mounts: readonly Mount[];
  /** A box around all the wheels' rays. */
  readonly middle: Vector;
  readonly halfSize: Vector;
  /** From that line to the furthest wheel that steers, or 0. */
  readonly wheelbase: number;
  /** The least grip of any wheel. */
  readonly grip: number;
}

/** The latest kinds of vehicle, oldest first. */
const layouts = new Map<string, Layout>();
const MOST_KINDS = 32;

/** Vehicles of one kind share a layout, which then stays in the processor's cache from one to the next. */
export function layoutOf({ wheels, mass, gravity, forward, up, center }: Settings): Layout {
  const kind = { wheels, mass, gravity, forward, up, center };
  // -0 would be written as 0.
  const key = JSON.stringify(kind, (_, value) => (Object.is(value, -0) ? '-0' : value));
  const layout = layouts.get(key) ?? layOut(kind);
  layouts.set(key, layout);
  if (layouts.size > MOST_KINDS) layouts.delete(layouts.keys().next().value as string);
  return layout;
}

function layOut(settings: Pick<Settings, 'wheels' | 'mass' | 'gravity' | 'forward' | 'up' | 'center'>): Layout {
  const { wheels, mass, gravity } = settings;
  const forward = new Vector().load(settings.forward, 0);
  const up = new Vector().load(settings.up, 0);
  const right = forward.clone().cross(up);
  const center = new Vector().load(settings.center, 0);
  const positions = wheels.map(({ position }) => new Vector().load(position, 0));
  const along = positions.map((position) => position.dot(forward));
  const across = positions.map((position) => position.dot(right));
  const fixed = along.filter((_, index) => !wheels[index].steers);
  const pivot = mean(fixed.length > 0 ? fixed : along);
  const middle = mean(across);
  const shares = sharesOf(along, across, center.dot(forward), center.dot(right));
  const mounts = wheels.map(({ radius, steers, driven, grip, suspension }, index): Mount => {
    const rate = 2 * Math.PI * suspension.frequency;
    const carried = mass * shares[index];
    const isAcross = (_: number, other: number): boolean =>
      other !== index &&
      Math.abs(along[other] - along[index]) < radius / 2 &&
      Math.abs(across[other] + across[index] - 2 * middle) < radius / 2;
    return {
      radius,
      steers,
      driven,
      grip,
      position: positions[index],
      ahead: along[index] - pivot,
      aside: across[index] - middle,
      stiffness: carried * square(rate),
      damping: 2 * suspension.dampingRatio * carried * rate,
      travel: suspension.travel,
      droop: gravity / square(rate),
      top: positions[index].clone().addScaled(up, suspension.travel),
      reach: suspension.travel + gravity / square(rate) + radius,
      partner: along.findIndex(isAcross),
    };
  });
  const wheelbase = Math.max(...mounts.map(({ steers, ahead }) => (steers ? Math.abs(ahead) : 0)));
  const rays = new Bounds();
  for (const { top, reach } of mounts) rays.include(top).include(top.clone().addScaled(up, -reach));
  // With room for rounding.
  const halfSize = rays.max.clone().sub(rays.min).scale(0.501);
  const box = { middle: rays.min.add(rays.max).scale(0.5), halfSize };
  return { forward, up, right, mounts, ...box, wheelbase, grip: Math.min(...wheels.map(({ grip }) => grip)) };
}

/** The most even shares of the weight that balance about the centre of mass. */
function sharesOf(along: readonly number[], across: readonly number[], x: number, z: number): number[] {
  const count = along.length;
  const [xs, zs] = [along, across].map((values) => values.map((value) => value - mean(values)));
  const product = (a: readonly number[], b: readonly number[]): number => count * mean(a.map((each, i) => each * b[i]));
  // Wheels in one line cannot balance across it, and this keeps that from dividing by zero.
  const slack = 1e-9 * (product(xs, xs) + product(zs, zs)) + 1e-30;
  const [xx, xz, zz] = [product(xs, xs) + slack, product(xs, zs), product(zs, zs) + slack];
  const [dx, dz] = [x - mean(along), z - mean(across)];
  const [a, b] = [zz * dx - xz * dz, xx * dz - xz * dx].map((value) => value / (xx * zz - xz * xz));
  const shares = xs.map((_, i) => Math.max(1 / count + a * xs[i] + b * zs[i], LEAST_SHARE / count));
  return shares.map((share) => share / (count * mean(shares)));
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
