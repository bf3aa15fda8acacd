import type { PhysicsBody, PhysicsScene } from '../../model/public/handles.js';

/** What an add-on remembers between steps. Its keys are fixed when it is created. */
export type AddOnState = Record<string, number | boolean | number[] | Float64Array | PhysicsBody | undefined>;

/** One use of an add-on in one scene, such as one vehicle. `dt` is in seconds. */
export interface AddOnInstance {
  /** Rolls back with the scene, counts towards its checksum, and is saved with it. */
  readonly state?: AddOnState;
  /** Once a step, after the `physics` listeners. A force applied here acts for the whole step. */
  beforeStep?(dt: number): void;
  /** Once a substep, after the `beforeSolve` listeners. A force applied here acts for that substep. */
  beforeSolve?(dt: number): void;
  /** Once a substep, before the `afterSolve` listeners. */
  afterSolve?(dt: number): void;
  /** Once a step, before its contact events. */
  afterStep?(dt: number): void;
  /** `state` was just written from a snapshot or a file. */
  afterRestore?(): void;
  /** It joined the scene, or a restore brought it back. The place to add listeners. */
  attached?(): void;
  /** It left the scene, perhaps by a restore. Not called when the whole scene is disposed. */
  detached?(): void;
}

/** What `defineAddOn` takes. */
export interface AddOnDefinition<Options, Instance extends AddOnInstance> {
  /** Names it in scene files, so it must be unique and never change. Example: 'my-game/magnet'. */
  readonly type: string;
  /** Loading a file calls this again with the saved options, so it must change nothing in the scene. */
  create(scene: PhysicsScene, options: Options): Instance;
}

/** A kind of add-on, as `defineAddOn` returns it. */
export interface AddOn<Options, Instance extends AddOnInstance> {
  /** Its name in scene files. */
  readonly type: string;
  /** `options` are copied, and must be plain data, shapes and handles. Disposing any of those handles detaches it. */
  attach(scene: PhysicsScene, options: Options): Instance;
  /** Does nothing to an instance that is not attached. */
  detach(instance: Instance): void;
  /** The scene's instances of this type, oldest first. */
  list(scene: PhysicsScene): Instance[];
}
