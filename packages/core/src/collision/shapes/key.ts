import { Hash } from '../../base/hash.js';
import type { CookedShape } from './cooked.js';

const keys = new WeakMap<CookedShape, number>();
const hash = new Hash();

/**
 * A number that equal shapes share. Whatever decides the simulation compares these and not the objects, since a peer
 * that joins late holds other objects.
 */
export function keyOf(shape: CookedShape): number {
  let key = shape.tiles?.key ?? keys.get(shape);
  if (key === undefined) {
    // A compound may use one large form many times.
    const forms = new Map<object, number>();
    hash.clear().addData(shape.mass);
    for (const { form, pose, child } of shape.pieces) {
      hash.addData([child, pose, forms.get(form) ?? form]);
      if ('vertices' in form && !forms.has(form)) forms.set(form, forms.size);
    }
    key = hash.long;
    keys.set(shape, key);
  }
  return key;
}
