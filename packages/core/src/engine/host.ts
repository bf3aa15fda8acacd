import type { DriverHost } from '../collision/driver/driver.js';
import { mayTouch } from '../layers/pair-rule.js';
import type { EngineLink } from './link.js';

/** Turns a driver's part ids into colliders. */
export function createHost(link: EngineLink): DriverHost {
  const { world } = link;
  const { owners } = link.parts.state;
  return {
    shouldCollide(partA, partB) {
      const a = owners[partA];
      const b = owners[partB];
      return a !== undefined && b !== undefined && mayTouch(a, b);
    },
    beginContact(partA, partB, manifold) {
      const a = owners[partA];
      const b = owners[partB];
      if (a && b && world.link === link) world.contacts.begin(a, b, manifold);
    },
    endContact(partA, partB) {
      const a = owners[partA];
      const b = owners[partB];
      if (a && b && world.link === link) world.contacts.end(a, b);
    },
  };
}
