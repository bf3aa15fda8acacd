import { StateRegistry } from '../base/state/state-registry.js';
import { SceneContext, type Settings } from './context.js';
import type { LayerTable } from './layer-manager.js';
import { ObserverList, SLEEP } from './observers.js';
import type { PhysicsAPI } from './public/handles.js';
import { RecordTable, type TableRecord } from './record-table.js';
import type { BodyRecord, ColliderRecord, JointRecord } from './records.js';

/** The data of one scene. It holds no system: those hear of its changes through `observers`. */
export class Model extends SceneContext {
  readonly states = new StateRegistry();
  readonly bodies = this.states.register('bodies', new RecordTable<BodyRecord>());
  readonly colliders = this.states.register('colliders', new RecordTable<ColliderRecord>());
  readonly joints = this.states.register('joints', new RecordTable<JointRecord>());
  readonly observers = new ObserverList();
  /** Further tests that two solids must pass to push each other. Systems add their own. */
  readonly contactFilters: ((a: ColliderRecord, b: ColliderRecord) => boolean)[] = [];
  /** Says which further colliders those tests may refuse, so that the engine must ask. */
  asksAbout: ((collider: ColliderRecord) => boolean) | undefined;
  /** 'idle' between frames, 'solve' while a solve's input is gathered, and 'step' for the rest of a step. */
  stage: 'idle' | 'step' | 'solve' = 'idle';
  /** How many solves of this step have not begun. */
  solvesLeft = 0;
  /** Into how many solves this step cuts each substep. A system may raise it in `beginStep`. */
  splits = 1;

  constructor(settings: Settings, layers: LayerTable, backend: PhysicsAPI) {
    super(settings, layers, backend);
    this.states.register('scene', this);
    this.states.register('layers', layers);
    this.states.register('motion', this.motion);
  }

  /** Records the change without telling the engine. */
  setAsleep(slot: number, asleep: boolean): void {
    this.motion.setAsleep(slot, asleep);
    this.observers.didChange(this.bodies.at(slot), SLEEP);
  }

  /** Gives a record new props and has `sync` tell the engine. If that is refused, the old props are synced instead. */
  commit<T extends TableRecord<unknown, unknown>>(
    table: RecordTable<T>,
    item: T,
    props: T['props'],
    sync: () => void,
  ): void {
    const before = item.props;
    const apply = (chosen: T['props']) => () => {
      table.set(item, chosen);
      sync();
    };
    this.attempt(apply(props), apply(before));
  }
}
