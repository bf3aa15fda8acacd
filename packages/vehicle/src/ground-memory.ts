import { Scene, type Simulation, type System } from '@anyphys/core/internal';
import { GROUND_SIZE, type Ground } from './ground.js';

const memories = new WeakMap<Simulation, GroundMemory>();

type Lister = (scene: Simulation['scene']) => readonly { readonly grounds: readonly Ground[] }[];

/**
 * Keeps what a scene's wheels stand on in its snapshots. It names colliders by id, so it cannot be in a vehicle's own
 * state, which also goes into checksums and scene files.
 */
export class GroundMemory implements System {
  /** Filled only for a snapshot, in the order of the vehicles. */
  readonly state = { values: [] as number[] };
  readonly #simulation: Simulation;
  readonly #list: Lister;
  /** Where the next vehicle's values start, during a restore. */
  #at = Infinity;

  /** `list` gives the vehicles, oldest first. */
  static of(scene: Simulation['scene'], list: Lister): GroundMemory {
    const simulation = Scene.simulationOf(scene);
    return memories.get(simulation) ?? new GroundMemory(simulation, list);
  }

  private constructor(simulation: Simulation, list: Lister) {
    this.#simulation = simulation;
    this.#list = list;
    memories.set(simulation, this);
    simulation.addSystems({ wheels: this });
  }

  beforeSave(): void {
    const { values } = this.state;
    let at = 0;
    for (const { grounds } of this.#list(this.#simulation.scene)) {
      for (let i = 0; i < grounds.length; i++, at += GROUND_SIZE) grounds[i].store(values, at);
    }
    values.length = at;
    this.#at = Infinity;
  }

  afterRestore(wasSaved: boolean): void {
    this.#at = wasSaved ? 0 : Infinity;
  }

  /** Each vehicle calls it in turn. False if the vehicle comes from a file, and not from a snapshot. */
  recall(grounds: readonly Ground[]): boolean {
    const { values } = this.state;
    if (this.#at >= values.length) return false;
    for (let i = 0; i < grounds.length; i++, this.#at += GROUND_SIZE)
      grounds[i].load(values, this.#at, this.#simulation.model);
    return true;
  }
}
