/** A value passes if it is within either bound of the expected one. */
export interface Tolerance {
  readonly absolute?: number;
  /** A fraction of the expected value. */
  readonly relative?: number;
}

/** For default settings and metre-sized bodies. Every backend gets the same ones. */
export const tolerance = {
  /** What a trip through 32-bit floats may cost. */
  rounding: { absolute: 1e-4, relative: 1e-5 },
  /** Mass and inertia, and the velocity that an impulse gives. */
  mass: { absolute: 1e-6, relative: 1e-4 },
  /** Velocity under gravity, a force, damping or a motor. */
  velocity: { absolute: 1e-4, relative: 0.01 },
  /** Distance covered in a second or more of steady acceleration. */
  fall: { relative: 0.02 },
  /** Of a pendulum, or of a spring up to 2 Hz. */
  period: { relative: 0.02 },
  /** Height of a sphere's bounce. */
  bounce: { absolute: 0.005, relative: 0.02 },
  /** Of a spring or a position motor of 2 Hz, as a share of critical damping. */
  dampingRatio: { absolute: 0.005 },
  /** Sliding distance from 2 m/s up. */
  slide: { relative: 0.06 },
  /** Where a body comes to rest. */
  rest: { absolute: 0.025 },
  /** The top of twenty boxes after a minute. */
  stackHeight: { absolute: 0.2 },
  stackDrift: { absolute: 0.15 },
  /** Where a box rests on boxes of a hundredth its mass. */
  loadedHeight: { absolute: 0.05 },
  /** The length of twenty links as they swing a hundred times their mass. */
  chainStretch: { relative: 0.05 },
  /** The tip of six welded bars that are held at one end. */
  beamSag: { absolute: 0.1 },
  /** Speed over a flat mesh against speed over a solid floor, and vertical speed on the way. */
  edgeSpeed: { relative: 0.01 },
  edgeHop: { absolute: 0.2 },
  ray: { absolute: 0.003 },
  /** Also the distance between two shapes. */
  sweep: { absolute: 0.015 },
  hingeLimit: { absolute: 0.04 },
  sliderLimit: { absolute: 0.01 },
  /** The speed of a body at rest, in m/s or rad/s. */
  still: { absolute: 0.05 },
  /** Velocity after a collision or under friction. */
  collision: { absolute: 0.05, relative: 0.02 },
  /** A contact's impulse, against the change of momentum. */
  impulse: { relative: 0.1 },
  /** Where a contact is reported, and how far a carried body trails. */
  point: { absolute: 0.05 },
  /** A unit normal, or the angle of a body that should not have turned. */
  direction: { absolute: 0.02 },
  /** How far a joint's two anchors may separate under the bodies' own weight. */
  jointGap: { absolute: 0.025 },
  /** A joint's reaction, and what a capped motor or a spring does with its force. */
  jointForce: { absolute: 0.01, relative: 0.03 },
  /** Growth of the engine's memory after warm-up. */
  memory: { absolute: 65_536 },
} as const satisfies Record<string, Tolerance>;

/** Where a body moving at `speed` may be when its enter or exit comes: two steps' travel plus 6 cm. */
export function eventTolerance(speed: number): Tolerance {
  return { absolute: (2 * speed) / 60 + 0.06 };
}

/** The same tolerance for a scene with other units of length. */
export function inUnits(unitsPerMeter: number, { absolute = 0, relative }: Tolerance): Tolerance {
  return { absolute: absolute * unitsPerMeter, relative };
}
