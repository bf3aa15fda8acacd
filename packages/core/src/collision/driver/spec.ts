import type { Capabilities } from './capabilities.js';
import type { GeometryType, ShapeGeometry } from './defs.js';
import type { Engine } from './driver.js';

/** All that `defineBackend` needs to know about an engine. */
export interface BackendSpec {
  /** What configurations and reports call it, such as 'jolt'. */
  readonly name: string;
  /** The version of the package that holds the engine. */
  readonly engineVersion: string;
  /** The core refuses all else, so the driver never hears of it. */
  readonly capabilities: Capabilities;
  /**
   * The geometries that the driver builds. The core makes the others out of these: a heightfield from a mesh, a
   * two-sided mesh from two, a cylinder from a hull, and a 2D capsule from a box and two discs. If the backend has
   * three dimensions, a 2D scene's shapes are extruded along Z, so that a polygon arrives as a hull and a chain as a
   * two-sided mesh.
   */
  readonly geometries: readonly GeometryType[];
  /** Several geometries to build in place of one, to work around a flaw of the engine. They share its frame. */
  split?(geometry: ShapeGeometry): readonly ShapeGeometry[];
  /**
   * True if the engine sweeps every body exactly, so that none passes through a wall or catches on a seam. Otherwise
   * the core sees to both.
   */
  readonly sweeps?: boolean;
  /**
   * How the engine damps: 'explicit' is v *= 1 - c·dt, and 'implicit' is v /= 1 + c·dt. The core picks the c that
   * makes either one exponential.
   */
  readonly damping: 'explicit' | 'implicit';
  /** Called once, and again only after a failure or a shutdown. Anything it throws becomes `load-failed`. */
  load(): Promise<Engine>;
}
