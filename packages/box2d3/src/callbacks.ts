// Box2D calls back through its table of functions, which can hold only WebAssembly. This small module stands between.

/** Takes the value and the material id of each shape, and returns the pair's value. */
export type Mixer = (valueA: number, idA: number, valueB: number, idB: number) => number;

export interface Callbacks {
  /** Takes the addresses of two shape ids. */
  filter(idA: number, idB: number): boolean;
  friction: Mixer;
  restitution: Mixer;
}

export const CALLBACKS = ['filter', 'friction', 'restitution'] as const;

const [I32, I64, F32] = [0x7f, 0x7e, 0x7d];
const [END, CALL, GET, NARROW] = [0x0b, 0x10, 0x20, 0xa7];

const sized = (bytes: number[]): number[] => [bytes.length, ...bytes];
const section = (id: number, items: number[][]): number[] => [id, ...sized([items.length, ...items.flat()])];
const text = (name: string): number[] => sized([...name].map((letter) => letter.charCodeAt(0)));
const signature = (parameters: number[], result: number): number[] => [0x60, ...sized(parameters), 1, result];

/** It exports each import again. Material ids are narrowed on the way, as each would otherwise be a new BigInt. */
export function compileBridge(): Promise<WebAssembly.Module> {
  const mixer = (callee: number): number[] =>
    sized([0, GET, 0, GET, 1, NARROW, GET, 2, GET, 3, NARROW, CALL, callee, END]);
  const types = [
    signature([I32, I32, I32], I32),
    signature([F32, I32, F32, I32], F32),
    signature([F32, I64, F32, I64], F32),
  ];
  const imports = CALLBACKS.map((name, k) => [...text('host'), ...text(name), 0, k && 1]);
  const exports = CALLBACKS.map((name, k) => [...text(name), 0, k && k + 2]);
  return WebAssembly.compile(
    Uint8Array.from([
      ...[0, 97, 115, 109, 1, 0, 0, 0],
      ...section(1, types),
      ...section(2, imports),
      ...section(3, [[2], [2]]),
      ...section(7, exports),
      ...section(10, [mixer(1), mixer(2)]),
    ]),
  );
}
