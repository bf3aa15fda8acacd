import type { WasmSource } from '@anyphys/core/driver';

/** What `createJolt` takes. */
export interface JoltOptions {
  /** By default 'simd', or 'plain' where that does not load. With `wasm`, the build that the file holds. */
  build?: 'simd' | 'plain';
  /**
   * Where to find `jolt-physics.multithread.wasm.wasm` for 'simd', or `jolt-physics.wasm.wasm` for 'plain'.
   * A compiled module keeps the 128 MB heap it was built with, which holds about 20,000 bodies and 50,000 contacts.
   */
  wasm?: WasmSource;
  /**
   * How many workers help with each scene's step, from 0 (the default) to 16. They need the SIMD build, and in a
   * browser a cross-origin-isolated page. Such a backend has no `exactRollback`.
   */
  threads?: number;
}
