import type { Material } from '../../collision/driver/defs.js';
import type { DriverHost } from '../../collision/driver/driver.js';
import { combine, pickRule } from '../../model/materials.js';
import { shouldContact } from '../../model/pair-rule.js';
import { COLLIDER_DEFAULTS } from '../../model/props.js';
import type { EngineLink } from './link.js';

const combined = { friction: 0, restitution: 0 };

/** Answers a driver's questions about pairs of parts from the colliders that they belong to. */
export class Host implements DriverHost {
  declare readonly link: EngineLink;

  constructor(link: EngineLink) {
    this.link = link;
  }

  shouldCollide(partA: number, partB: number): boolean {
    const { model, parts } = this.link;
    const a = parts.colliderOf(partA);
    const b = parts.colliderOf(partB);
    return (
      a !== undefined &&
      b !== undefined &&
      shouldContact(model, a, b) &&
      !parts.skips(partA, partB) &&
      !parts.skips(partB, partA)
    );
  }

  combineMaterials(partA: number, partB: number): Material {
    const { model, parts } = this.link;
    const { frictionCombine, restitutionCombine } = model.settings;
    const a = parts.colliderOf(partA)?.props ?? COLLIDER_DEFAULTS;
    const b = parts.colliderOf(partB)?.props ?? COLLIDER_DEFAULTS;
    const frictionRule = pickRule(a.frictionCombine, b.frictionCombine, frictionCombine);
    const restitutionRule = pickRule(a.restitutionCombine, b.restitutionCombine, restitutionCombine);
    combined.friction = combine(frictionRule, a.friction, b.friction);
    combined.restitution = combine(restitutionRule, a.restitution, b.restitution);
    return combined;
  }
}
