import type { Vector } from '../../base/math/vector.js';
import type { CookedShape } from '../../collision/shapes/cooked.js';
import { keyOf } from '../../collision/shapes/key.js';
import type { Filter } from '../../model/filter.js';
import { FILTER, SHAPE, SURFACE } from '../../model/observers.js';
import type { ColliderProps } from '../../model/props.js';
import type { BodyRecord, ColliderRecord } from '../../model/records.js';
import { createCollider, type EditTools, syncMass } from './edits.js';
import type { ColliderSpec } from './specs.js';

export class ColliderEdits {
  readonly #tools: EditTools;

  constructor(tools: EditTools) {
    this.#tools = tools;
  }

  add(body: BodyRecord, spec: ColliderSpec): ColliderRecord {
    const { model, engine } = this.#tools;
    const collider = createCollider(this.#tools, body, spec);
    try {
      engine.link.syncCollider(collider);
    } catch (error) {
      model.colliders.remove(collider);
      throw error;
    }
    body.colliders = [...body.colliders, collider];
    this.#finish(collider, !spec.props.sensor);
    return collider;
  }

  setProperties(collider: ColliderRecord, props: ColliderProps): void {
    const { model, engine } = this.#tools;
    const { body, props: before } = collider;
    const onlyMass = props.density !== before.density;
    if (!onlyMass) model.observers.willChange(body, SHAPE, [collider]);
    model.commit(model.colliders, collider, props, () => onlyMass || engine.link.syncCollider(collider));
    this.#finish(collider, !(before.sensor && props.sensor));
  }

  /** An equal shape disturbs nothing. */
  setShape(collider: ColliderRecord, shape: CookedShape): void {
    const { props } = collider;
    if (keyOf(shape) !== keyOf(props.shape)) this.setProperties(collider, { ...props, shape });
    else if (shape !== props.shape) this.#tools.model.colliders.set(collider, { ...props, shape });
  }

  setFilter(collider: ColliderRecord, filter: Filter): void {
    const { model, engine } = this.#tools;
    model.observers.willChange(collider.body, FILTER, [collider]);
    model.commit(model.colliders, collider, { ...collider.props, filter }, () => engine.link.refilter(collider));
    model.observers.didChange(collider.body, FILTER, [collider]);
  }

  /** The collider's own parts stay as they are, and so do its contacts. */
  setSurfaceVelocity(collider: ColliderRecord, surfaceVelocity: Vector): void {
    const { colliders, observers } = this.#tools.model;
    colliders.set(collider, { ...collider.props, surfaceVelocity });
    observers.didChange(collider.body, SURFACE, [collider]);
  }

  dispose(collider: ColliderRecord): void {
    const { model, engine } = this.#tools;
    const { body } = collider;
    model.observers.willChange(body, SHAPE, [collider]);
    body.colliders = body.colliders.filter((other) => other !== collider);
    model.colliders.remove(collider);
    engine.link.syncCollider(collider);
    this.#finish(collider, !collider.props.sensor);
  }

  /** The observers are notified even if the engine then refuses the new mass, since the collider has changed. */
  #finish(collider: ColliderRecord, affectsMass: boolean): void {
    try {
      if (affectsMass) syncMass(this.#tools, collider.body);
    } finally {
      this.#tools.model.observers.didChange(collider.body, SHAPE, [collider]);
    }
  }
}
