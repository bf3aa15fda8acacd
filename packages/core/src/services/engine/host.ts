import type { DriverHost } from '../../collision/driver/driver.js';
import { combine, pickRule } from '../../model/materials.js';
import { shouldContact } from '../../model/pair-rule.js';
import { COLLIDER_DEFAULTS } from '../../model/props.js';
import type { CurrentEngine } from './current-engine.js';
import type { EngineLink } from './link.js';

const combined = { friction: 0, restitution: 0 };

/** Turns a driver's part ids into colliders. */
export function createHost(link: EngineLink, engine: CurrentEngine): DriverHost {
  const { model, parts } = link;
  return {
    shouldCollide(partA, partB) {
      const a = parts.colliderOf(partA);
      const b = parts.colliderOf(partB);
      return a !== undefined && b !== undefined && shouldContact(model, a, b);
    },
    combineMaterials(partA, partB) {
      const a = parts.colliderOf(partA)?.props ?? COLLIDER_DEFAULTS;
      const b = parts.colliderOf(partB)?.props ?? COLLIDER_DEFAULTS;
      const frictionRule = pickRule(a.frictionCombine, b.frictionCombine, model.settings.frictionCombine);
      const restitutionRule = pickRule(a.restitutionCombine, b.restitutionCombine, model.settings.restitutionCombine);
      combined.friction = combine(frictionRule, a.friction, b.friction);
      combined.restitution = combine(restitutionRule, a.restitution, b.restitution);
      return combined;
    },
    beginContact(partA, partB, manifold) {
      const a = parts.colliderOf(partA);
      const b = parts.colliderOf(partB);
      if (a && b && engine.link === link) engine.contacts.begin(a, b, manifold);
    },
    endContact(partA, partB) {
      const a = parts.colliderOf(partA);
      const b = parts.colliderOf(partB);
      if (a && b && engine.link === link) engine.contacts.end(a, b);
    },
  };
}
