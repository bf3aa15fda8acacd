import type { Model } from '../../model/model.js';
import type { ColliderRecord } from '../../model/records.js';
import type { EngineLink } from './link.js';

/** The scene's link to its engine. Systems hold this rather than the link, which `switchBackend` replaces. */
export class CurrentEngine {
  link!: EngineLink;
  contacts!: {
    readonly state: { on: boolean };
    begin(a: ColliderRecord, b: ColliderRecord, manifold: ArrayLike<number> | undefined): void;
    end(a: ColliderRecord, b: ColliderRecord): void;
  };
  readonly #model: Model;

  constructor(model: Model) {
    this.#model = model;
  }

  use(link: EngineLink): void {
    const { motion, states } = this.#model;
    this.link = link;
    motion.fetchVelocity = (slot, out, at) => link.pullVelocity(slot, out, at);
    // An engine without exact rollback is emptied and filled again by a restore, which rebuilds these too.
    for (const [name, owner] of Object.entries(link.mirrors))
      states.register(`engine ${name}`, link.rollback ? owner : {});
  }
}
