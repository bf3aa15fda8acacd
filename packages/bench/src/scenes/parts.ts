import { type PhysicsScene, Shapes } from '@anyphys/core';

/** A slab with its top at y = 0. */
export function addFloor(scene: PhysicsScene, width: number): void {
  scene.createBody({ name: 'floor', type: 'static', shape: Shapes.box(width, 2, width), position: [0, -1, 0] });
}

/** The centres of `count` things in a row about 0. */
export function row(count: number, spacing: number): number[] {
  return Array.from({ length: count }, (_, index) => (index - (count - 1) / 2) * spacing);
}

export function grid(columns: number, rows: number, spacing: number): [number, number][] {
  return row(rows, spacing).flatMap((v) => row(columns, spacing).map((u): [number, number] => [u, v]));
}

/** Numbers from -1 to 1, the same ones on every backend. */
export function seededNoise(): () => number {
  let state = 1;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return state / 2 ** 31;
  };
}
