import type { PhysicsLayerManager } from '../../model/layer-manager.js';
import type { FilterDesc, LayerSet } from '../../model/public/layers.js';

const BITS = Array.from({ length: 32 }, (_, bit) => bit);

function changeMasks<T extends FilterDesc>(desc: T, change: (bits: number[], mask: number) => LayerSet): T {
  const changed = { ...desc };
  for (const key of ['layer', 'collidesWith'] as const) {
    const mask = desc[key];
    if (typeof mask !== 'number' || (mask !== (mask | 0) && mask !== mask >>> 0)) continue;
    const bits = BITS.filter((bit) => (mask >>> bit) & 1);
    changed[key] = change(bits, mask >>> 0);
  }
  return changed;
}

/** Writes a mask as names when all its bits have them. */
export function nameMasks<T extends FilterDesc>(desc: T, names: readonly string[]): T {
  return changeMasks(desc, (bits, mask) => {
    if (bits.some((bit) => bit >= names.length)) return mask;
    return bits.length === 1 ? names[bits[0]] : bits.map((bit) => names[bit]);
  });
}

/**
 * Gives a scene a file's layers. Returns what translates the file's masks, since the scene may number the layers
 * differently. Bits with no name stay put unless a layer takes their place, and no two bits ever merge.
 */
export function mergeLayers(
  scene: PhysicsLayerManager,
  file: PhysicsLayerManager,
): <T extends FilterDesc>(desc: T) => T {
  const named = file.names.map((name) => 31 - Math.clz32(scene.add(name)));
  for (const [a, b] of file.toJSON().ignore ?? []) scene.setCollides(a, b, false);
  const vacated = BITS.filter((bit) => bit < named.length && !named.includes(bit));
  const moved = BITS.map((bit) => named[bit] ?? (named.includes(bit) ? (vacated.shift() as number) : bit));
  return (desc) => changeMasks(desc, (bits) => bits.reduce((mask, bit) => mask + ((1 << moved[bit]) >>> 0), 0));
}
