// How a file writes the parts of `userData` that JSON lacks: `{ "$anyphys": kind, "value": … }`.

export const TAG = '$anyphys';

export const TYPED_ARRAYS = {
  ...{ Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array },
  ...{ Float32Array, Float64Array, BigInt64Array, BigUint64Array },
};

/** The numbers that JSON cannot write. */
export const SPECIAL_NUMBERS: ReadonlyMap<unknown, number> = new Map([
  ['NaN', NaN],
  ['Infinity', Infinity],
  ['-Infinity', -Infinity],
  ['-0', -0],
]);
