import type { CombineRule } from '../collision/driver/defs.js';

/** The friction or restitution of a pair, for an engine that lacks the scene's rule. */
export function combine(rule: CombineRule | 'geometric', a: number, b: number): number {
  if (rule === 'geometric') return Math.sqrt(a * b);
  if (rule === 'average') return (a + b) / 2;
  if (rule === 'multiply') return a * b;
  return Math[rule](a, b);
}
