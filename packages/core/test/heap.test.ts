import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { describe, expect, it, vi } from 'vitest';
import {
  HeapGauge,
  HeapImage,
  heapRollback,
  IdPool,
  JointCounts,
  StateRegistry,
  walkChunks,
} from '../src/driver/index.js';

const require = createRequire(import.meta.url);

/** Starts an Emscripten build and returns its memory and allocator. */
async function start(factory, file, prefix) {
  const compiled = new WebAssembly.Module(readFileSync(require.resolve(file)));
  let memory: WebAssembly.Memory;
  const module = await factory({
    instantiateWasm(imports, done) {
      const instance = new WebAssembly.Instance(compiled, imports);
      memory = Object.values(instance.exports).find((value) => value instanceof WebAssembly.Memory);
      done(instance, compiled);
      return instance.exports;
    },
  });
  return { memory, malloc: (bytes) => module[`${prefix}malloc`](bytes), free: (at) => module[`${prefix}free`](at) };
}

const engines = {
  async jolt() {
    const { default: factory } = await import('jolt-physics/wasm');
    return start(factory, 'jolt-physics/jolt-physics.wasm.wasm', '_webidl_');
  },
  async physx() {
    const { default: factory } = await import('physx-js-webidl');
    // This build refuses to start unless it believes that it is in a browser.
    const inBrowser = (options) => {
      vi.stubGlobal('window', {}).stubGlobal('process', undefined);
      try {
        return factory(options);
      } finally {
        vi.unstubAllGlobals();
      }
    };
    return start(inBrowser, 'physx-js-webidl/physx-js-webidl.wasm', '_webidl_');
  },
  async box2d() {
    const withoutHandlers = (options) => {
      const on = vi.spyOn(process, 'on').mockReturnThis();
      const ready = require('box2d-wasm/dist/umd/Box2D.js')(options);
      on.mockRestore();
      return ready;
    };
    return start(withoutHandlers, 'box2d-wasm/dist/umd/Box2D.wasm', '_');
  },
};

describe.each(Object.keys(engines))('the heap of %s', (name) => {
  async function measured() {
    const heap = await engines[name]();
    return { ...heap, gauge: new HeapGauge(heap.memory, heap.malloc, heap.free) };
  }

  it('ends just past the highest allocation, also once the memory has grown', async () => {
    const { gauge, malloc } = await measured();
    for (const size of [300_000, 5_000_000, 70_000_000]) {
      const end = malloc(size) + size;
      expect(gauge.top()).toBeGreaterThanOrEqual(end);
      expect(gauge.top() - end).toBeLessThan(200_000);
    }
  });

  it('counts the bytes in use, around holes', async () => {
    const { gauge, malloc, free } = await measured();
    const baseline = gauge.bytesInUse();
    const blocks = Array.from({ length: 200 }, () => malloc(10_000));
    expect((gauge.bytesInUse() - baseline) / 2_000_000).toBeCloseTo(1, 2);
    for (const block of blocks.filter((_, index) => index % 2)) free(block);
    expect((gauge.bytesInUse() - baseline) / 1_000_000).toBeCloseTo(1, 2);
    for (const block of blocks.filter((_, index) => index % 2 === 0)) free(block);
    expect(gauge.bytesInUse()).toBe(baseline);
  });

  it('lists a freed block as free, between its neighbours', async () => {
    const { gauge, malloc, free, memory } = await measured();
    const blocks = [1, 2, 3].map(() => malloc(100_000));
    free(blocks[1]);
    const isFreeAt = new Map();
    walkChunks(memory, gauge.start, gauge.top(), (address, _, isFree) => isFreeAt.set(address, isFree));
    expect(blocks.map((block) => isFreeAt.get(block))).toEqual([false, true, false]);
  });

  it('returns to a saved image, allocator included', async () => {
    const { gauge, malloc, memory } = await measured();
    const block = malloc(1000);
    new Uint8Array(memory.buffer, block, 1000).fill(7);
    const before = [gauge.top(), gauge.bytesInUse()];
    const image = new HeapImage().save(memory, [[0, gauge.top()]]);
    const sizes = [24, 70_000_000, 5000];
    const addresses = sizes.map(malloc);
    new Uint8Array(memory.buffer, block, 1000).fill(9);

    image.restore(memory);
    expect([gauge.top(), gauge.bytesInUse()]).toEqual(before);
    expect(new Set(new Uint8Array(memory.buffer, block, 1000))).toEqual(new Set([7]));
    expect(sizes.map(malloc)).toEqual(addresses);
  });
});

describe('HeapImage', () => {
  it('restores only its ranges, and keeps its buffer for a save that fits', () => {
    const memory = new WebAssembly.Memory({ initial: 1 });
    const bytes = new Uint8Array(memory.buffer, 0, 8).fill(1);
    const image = new HeapImage().save(memory, [[0, 100]]);
    const { byteLength } = image;
    bytes.fill(2);
    image.save(memory, [
      [1, 3],
      [5, 6],
    ]);
    bytes.fill(3);
    image.restore(memory);
    expect([...bytes]).toEqual([3, 2, 2, 3, 3, 2, 3, 3]);
    expect(image.byteLength).toBe(byteLength);
  });
});

describe('StateRegistry', () => {
  const joint = { bodyA: 1, bodyB: 70 };

  it('brings back every kind of field in order, as often as asked', () => {
    const registry = new StateRegistry();
    const make = () => ({
      count: 1,
      list: [1, 2],
      numbers: Float64Array.of(3),
      set: new Set([5, 4]),
      sets: new Map([[6, new Set([7])]]),
      ids: new IdPool(),
      joints: new JointCounts(),
    });
    const state = registry.register(make());
    const saved = registry.save();
    for (let round = 0; round < 2; round++) {
      state.count++;
      state.list.push(9);
      state.numbers[0] = 9;
      state.set.delete(5);
      state.set.add(5);
      state.sets.get(6).add(9);
      state.ids.release(state.ids.take());
      state.joints.add(joint, 1);
      expect([0, 1, 70, 500].map((body) => state.joints.has(body))).toEqual([false, true, true, false]);
      registry.restore(saved);
      expect(state).toEqual(make());
      expect([...state.set]).toEqual([5, 4]);
    }
  });

  it('lets an engine pack its objects before a save and unpack them after a restore', () => {
    const registry = new StateRegistry();
    const body = { x: 1 };
    const state = registry.register(
      { x: 0 },
      { beforeSave: () => (state.x = body.x), afterRestore: () => (body.x = state.x) },
    );
    const first = registry.save();
    body.x = 2;
    const second = registry.save(first);
    body.x = 3;
    registry.restore(second);
    expect(body.x).toBe(2);
  });

  it('rolls back together with a heap, and counts the bytes of both', () => {
    const memory = new WebAssembly.Memory({ initial: 1 });
    const bytes = new Uint8Array(memory.buffer).fill(1);
    const registry = new StateRegistry();
    const state = registry.register({ numbers: new Float64Array(1000) });
    const seen = [];
    const note = () => seen.push(bytes[0]);
    const rollback = heapRollback(registry, {
      memory,
      liveRanges: () => [[0, 5000]],
      beforeRestore: note,
      afterRestore: note,
    });
    const saved = rollback.save();
    bytes.fill(2);
    state.numbers[0] = 2;
    rollback.restore(saved);
    expect([bytes[4999], bytes[5000], state.numbers[0]]).toEqual([1, 2, 0]);
    expect(seen).toEqual([2, 1]);
    expect(saved.byteLength).toBeGreaterThanOrEqual(13_000);
  });
});
