import type { CombineRule, PhysicsSettings } from '@anyphys/core';
import type { Field } from '../base/field.js';
import type { Warn, Warnings } from '../base/warnings.js';
import type { ColliderPlan } from './plans.js';

const RULES = new Map<string, CombineRule>([
  ['average', 'average'],
  ['minimum', 'min'],
  ['maximum', 'max'],
  ['multiply', 'multiply'],
]);
const LARGEST = { friction: 1e6, restitution: 1 };
/** What a scene gives a collider that has no material. */
const SCENE_DEFAULTS = { friction: 0.5, restitution: 0 };
const GLTF_FRICTION = 0.6;

/** Sets each collider's friction, restitution and combine rules, and returns the scene's rules. */
export function applyMaterials(list: Field, colliders: readonly ColliderPlan[], warnings: Warnings): PhysicsSettings {
  if (!colliders.some(({ material }) => material)) return {};
  const solids = colliders.filter(({ json }) => !json.sensor);
  for (const { node, json, material: reference } of solids) {
    if (!reference) continue;
    const material = reference.lookUp(list);
    const warn = warnings.about(node);
    const values = { friction: readFriction(material, warn), restitution: material.get('restitution').nonNegative(0) };
    for (const property of ['friction', 'restitution'] as const) {
      const value = Math.min(values[property], LARGEST[property]);
      if (value < values[property]) warn(`its ${property} of ${values[property]} is cut to ${value}`);
      if (value !== SCENE_DEFAULTS[property]) json[property] = value;
      json[`${property}Combine`] = readRule(material.get(`${property}Combine`));
    }
  }
  return {
    frictionCombine: sceneRule(solids.map(({ json }) => json.frictionCombine as CombineRule | undefined)),
    restitutionCombine: sceneRule(solids.map(({ json }) => json.restitutionCombine as CombineRule | undefined)),
  };
}

function readFriction(material: Field, warn: Warn): number {
  const sliding = material.get('dynamicFriction').nonNegative(GLTF_FRICTION);
  const atRest = material.get('staticFriction').nonNegative(GLTF_FRICTION);
  if (atRest !== sliding) warn(`its dynamic friction of ${sliding} also stands for its static friction of ${atRest}`);
  return sliding;
}

function readRule(field: Field): CombineRule | undefined {
  if (!field.exists) return undefined;
  // Blender's exporter has written these in capitals.
  return RULES.get(field.string().toLowerCase()) ?? RULES.get(field.choice([...RULES.keys()]));
}

/** Two materials with no rule are averaged. If all have the same rule, the scene takes it too, which is faster. */
function sceneRule(rules: readonly (CombineRule | undefined)[]): CombineRule {
  return (rules.every((rule) => rule === rules[0]) && rules[0]) || 'average';
}
