import type { DriverHost } from '../../collision/driver/driver.js';
import { shouldContact } from '../../model/pair-rule.js';
import type { CurrentEngine } from './current-engine.js';
import type { EngineLink } from './link.js';

/** Turns a driver's part ids into colliders. */
export function createHost(link: EngineLink, engine: CurrentEngine): DriverHost {
  const { model, parts } = link;
  return {
    shouldCollide(partA, partB) {
      const a = parts.colliderOf(partA);
      const b = parts.colliderOf(partB);
      return a !== undefined && b !== undefined && shouldContact(model, a, b);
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
