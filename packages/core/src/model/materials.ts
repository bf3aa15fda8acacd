import type { CombineRule } from '../collision/driver/defs.js';

export type FrictionRule = CombineRule | 'geometric';

/** In order of precedence, which is glTF's. */
export const COMBINE_RULES: readonly CombineRule[] = ['average', 'min', 'max', 'multiply'];
export const FRICTION_RULES: readonly FrictionRule[] = [...COMBINE_RULES, 'geometric'];

/** The rule for two colliders, either of which may have one of its own. */
export function pickRule(a: FrictionRule | undefined, b: FrictionRule | undefined, scene: FrictionRule): FrictionRule {
  return a && b && FRICTION_RULES.indexOf(b) < FRICTION_RULES.indexOf(a) ? b : (a ?? b ?? scene);
}

export function combine(rule: FrictionRule, a: number, b: number): number {
  if (rule === 'geometric') return Math.sqrt(a * b);
  if (rule === 'average') return (a + b) / 2;
  if (rule === 'multiply') return a * b;
  return Math[rule](a, b);
}

interface Bouncy {
  readonly props: { readonly restitution: number; readonly restitutionCombine: CombineRule | undefined };
  readonly body: { readonly context: { readonly settings: { readonly restitutionCombine: CombineRule } } };
}

/** Of two colliders. */
export function restitutionOf({ props: a, body }: Bouncy, { props: b }: Bouncy): number {
  const rule = pickRule(a.restitutionCombine, b.restitutionCombine, body.context.settings.restitutionCombine);
  return combine(rule, a.restitution, b.restitution);
}
