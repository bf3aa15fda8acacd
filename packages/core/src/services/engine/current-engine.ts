import type { Model } from '../../model/model.js';
import type { ColliderRecord } from '../../model/records.js';
import type { ContactBuffer } from './contact-buffer.js';
import type { EngineLink } from './link.js';

/** The scene's link to its engine. Systems hold this rather than the link, which `switchBackend` replaces. */
export class CurrentEngine {
  link!: EngineLink;
  /** The system that reads each step's contacts. It must do so before the model takes the step's poses. */
  contacts!: {
    readonly state: { on: boolean };
    read(buffer: ContactBuffer): void;
    forget(a: ColliderRecord, b: ColliderRecord | undefined): void;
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
