// In glTF each material says how it combines with others, but a scene has one rule for friction and one for
// restitution. Where a file mixes rules, values are adjusted so that bodies still meet the ground as it asks.
import type { CombineRule, PhysicsSettings } from '@anyphys/core';
import type { Field } from '../base/field.js';
import type { Warnings } from '../base/warnings.js';
import type { ColliderPlan } from './plans.js';

type Property = 'friction' | 'restitution';

interface Rule {
  readonly name: string;
  readonly setting: CombineRule;
  combine(a: number, b: number): number;
  /** The value that comes nearest to `result` when it is combined with `other`. */
  solve(result: number, other: number): number;
}

/** Where two materials disagree, the earlier rule wins. */
const RULES: readonly Rule[] = [
  { name: 'average', setting: 'average', combine: (a, b) => (a + b) / 2, solve: (result, other) => 2 * result - other },
  { name: 'minimum', setting: 'min', combine: Math.min, solve: (result) => result },
  { name: 'maximum', setting: 'max', combine: Math.max, solve: (result) => result },
  { name: 'multiply', setting: 'multiply', combine: (a, b) => a * b, solve: (result, other) => result / (other || 1) },
];
const [AVERAGE] = RULES;
const MOST = { friction: 1e6, restitution: 1 };
/** What a scene gives a collider that has no material. */
const USUAL = { friction: 0.5, restitution: 0 };
/** How many of the commonest static surfaces the choice of rule looks at. */
const GROUNDS = 16;

/** The colliders that agree in one property. */
interface Surface {
  readonly value: number;
  readonly rule: Rule | undefined;
  readonly isDynamic: boolean;
  readonly colliders: ColliderPlan[];
}

/** Sets each collider's friction and restitution, and gives the settings that go with them. */
export function applyMaterials(list: Field, colliders: readonly ColliderPlan[], warnings: Warnings): PhysicsSettings {
  if (!colliders.some(({ material }) => material)) return {};
  const solids = colliders.filter(({ json }) => !json.sensor);
  const settle = (property: Property): CombineRule => {
    const surfaces = readSurfaces(list, solids, property, warnings);
    const { rule, values } = reconcile(surfaces, MOST[property]);
    for (const [index, surface] of surfaces.entries()) {
      const value = values[index];
      const differs = surface.rule !== undefined && surface.rule !== rule;
      const opening = `the scene combines ${property} by "${rule.name}"`;
      const contrast = differs ? `, not by its "${surface.rule?.name}"` : '';
      const change = value === surface.value ? '' : `, so its ${surface.value} becomes ${value} to suit the ground`;
      for (const { node, json } of surface.colliders) {
        if (value !== USUAL[property]) json[property] = value;
        if (contrast || change) warnings.about(node)(opening + contrast + change);
      }
    }
    return rule.setting;
  };
  return { frictionCombine: settle('friction'), restitutionCombine: settle('restitution') };
}

/** The commonest come first. */
function readSurfaces(list: Field, solids: readonly ColliderPlan[], property: Property, warnings: Warnings): Surface[] {
  const surfaces = new Map<string, Surface>();
  for (const collider of solids) {
    const { node, isDynamic } = collider;
    const warn = warnings.about(node);
    const material = collider.material?.lookUp(list);
    let value = USUAL[property];
    if (material && property === 'friction') {
      value = material.get('dynamicFriction').nonNegative(0.6);
      const atRest = material.get('staticFriction').nonNegative(0.6);
      if (atRest !== value) warn(`its dynamic friction of ${value} also stands for its static friction of ${atRest}`);
    } else if (material) {
      value = material.get('restitution').nonNegative(0);
    }
    if (value > MOST[property]) warn(`its ${property} of ${value} is cut to ${MOST[property]}`);
    value = Math.min(value, MOST[property]);
    const stated = material?.get(`${property}Combine`).given;
    // Blender's exporter has written these in capitals.
    const rule = stated && RULES.find(({ name }) => name === stated.string().toLowerCase());
    if (!rule) stated?.choice(RULES.map(({ name }) => name));
    const key = `${value} ${rule?.name} ${isDynamic}`;
    const surface = surfaces.get(key) ?? { value, rule, isDynamic, colliders: [] };
    surface.colliders.push(collider);
    surfaces.set(key, surface);
  }
  return [...surfaces.values()].sort((a, b) => b.colliders.length - a.colliders.length);
}

/** The one rule, and the value for each surface, that come nearest to what the file asks. */
function reconcile(surfaces: readonly Surface[], most: number): { rule: Rule; values: number[] } {
  const stated = new Set(surfaces.flatMap(({ rule }) => rule ?? []));
  const given = surfaces.map(({ value }) => value);
  if (stated.size <= 1) return { rule: [...stated][0] ?? AVERAGE, values: given };
  const fixed = surfaces.filter(({ isDynamic }) => !isDynamic).slice(0, GROUNDS);
  if (fixed.length === 0) return { rule: [...stated][0], values: given };

  const wanted = (a: Surface, b: Surface): number =>
    (RULES.find((rule) => rule === a.rule || rule === b.rule) ?? AVERAGE).combine(a.value, b.value);
  const attempts = [...stated.add(AVERAGE)].map((rule) => {
    let error = 0;
    const values = surfaces.map((surface) => {
      if (!surface.isDynamic) return surface.value;
      const miss = (value: number, ground: Surface): number =>
        Math.abs(rule.combine(value, ground.value) - wanted(surface, ground));
      const [ground] = fixed;
      const solved = Math.min(Math.max(rule.solve(wanted(surface, ground), ground.value), 0), most);
      const value = miss(solved, ground) < miss(surface.value, ground) - 1e-9 ? +solved.toPrecision(6) : surface.value;
      for (const each of fixed) error += miss(value, each) ** 2 * surface.colliders.length * each.colliders.length;
      return value;
    });
    return { rule, values, error };
  });
  return attempts.reduce((best, attempt) => (attempt.error < best.error - 1e-9 ? attempt : best));
}
