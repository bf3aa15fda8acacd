// Havok keeps some numbers as the top 16 bits of a float.

const float = new Float32Array(1);
const bits = new Uint32Array(float.buffer);

export function toHalf(value: number): number {
  float[0] = value;
  return (bits[0] + 0x8000) >>> 16;
}

export function fromHalf(half: number): number {
  bits[0] = half << 16;
  return float[0];
}
