import type { Capabilities } from './capabilities.js';
import type { ShapeGeometry } from './defs.js';
import type { Engine } from './driver.js';

/** All that `defineBackend` needs to know about an engine. */
export interface BackendSpec {
  readonly name: string;
  readonly engineVersion: string;
  readonly capabilities: Capabilities;
  /** True for a 2D engine. Otherwise the core extrudes a 2D scene's shapes along Z. */
  readonly planar?: boolean;
  /** True if the driver takes heightfields as they are. Otherwise the core turns them into meshes. */
  readonly heightfields?: boolean;
  /** What to build in place of a geometry, for an engine that needs some as several parts. They share its frame. */
  split?(geometry: ShapeGeometry): readonly ShapeGeometry[];
  /**
   * How the engine damps: 'explicit' is v *= 1 - c·dt, and 'implicit' is v /= 1 + c·dt. The core picks the c that
   * makes either one exponential.
   */
  readonly damping: 'explicit' | 'implicit';
  /** Called once, and again only after a failure or a shutdown. Anything it throws becomes `load-failed`. */
  load(): Promise<Engine>;
}
