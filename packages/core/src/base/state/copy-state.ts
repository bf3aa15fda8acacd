/** Marks a small container whose fields a snapshot copies, rather than keeping a reference to it. */
export class StateContainer {}

type Fields = Record<string, unknown>;

/**
 * Makes `to` equal `from`, reusing its arrays, and returns roughly the bytes copied. It serves both to save a
 * subsystem's `state` and to restore it. Arrays and `StateContainer`s are copied; anything else in a state is immutable.
 */
export function copyState(to: object, from: object): number {
  const target = to as Fields;
  let bytes = 0;
  for (const key in from) {
    const value = (from as Fields)[key];
    if (Array.isArray(value)) {
      target[key] ??= [];
      const copy = target[key] as unknown[];
      for (let i = 0; i < value.length; i++) copy[i] = value[i];
      copy.length = value.length;
      bytes += 8 * value.length;
    } else if (ArrayBuffer.isView(value)) {
      const numbers = value as Float64Array;
      const copy = target[key] as Float64Array | undefined;
      if (copy?.length === numbers.length) copy.set(numbers);
      else target[key] = numbers.slice();
      bytes += numbers.byteLength;
    } else if (value instanceof StateContainer) {
      target[key] ??= new StateContainer();
      bytes += copyState(target[key] as object, value);
    } else {
      target[key] = value;
    }
  }
  return bytes;
}

/** Fills any gap before `index`, which would turn the array into a slow dictionary. */
export function putAt<T>(array: (T | undefined)[], index: number, item: T | undefined): void {
  while (array.length < index) array.push(undefined);
  array[index] = item;
}

/** `array` if it has room for `length` numbers, or else a larger copy. */
export function withRoom<T extends Float64Array | Float32Array | Int32Array | Uint8Array>(array: T, length: number): T {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => T)(Math.ceil(length * 1.5) + 32);
  larger.set(array);
  return larger;
}
