import { PAIR_RULE } from '../../model/observers.js';
import type { BodyRecord } from '../../model/records.js';
import { type EditTools, refilterBody } from './edits.js';

/** Changes the rules for which bodies and layers collide. */
export class PairEdits {
  readonly #tools: EditTools;

  constructor(tools: EditTools) {
    this.#tools = tools;
  }

  setPairCollides(a: BodyRecord, b: BodyRecord, collides: boolean): void {
    const { model, engine, sleep } = this.#tools;
    if (a.props.ignored.includes(b.slot) !== collides) return;
    const setIgnored = (body: BodyRecord, other: BodyRecord, isIgnored: boolean) => {
      const ignored = body.props.ignored.filter((slot) => slot !== other.slot);
      model.bodies.set(body, { ...body.props, ignored: isIgnored ? [...ignored, other.slot] : ignored });
    };
    const dynamic = [a, b].filter(({ props }) => props.type === 'dynamic');
    const apply = (isIgnored: boolean) => () => {
      setIgnored(a, b, isIgnored);
      setIgnored(b, a, isIgnored);
      // Two bodies that are not dynamic can still be a sensor pair.
      for (const body of dynamic.length > 0 ? dynamic : [a]) refilterBody(this.#tools, body);
    };
    model.attempt(apply(!collides), apply(collides));
    for (const body of [a, b]) {
      if (body.id < sleep.keepAsleepFrom) sleep.wake(body);
      else engine.link.keepAsleep(body);
    }
  }

  /** `layers` is a mask of those whose rule has changed. */
  refilterLayers(layers: number): void {
    const { model, engine, sleep } = this.#tools;
    engine.link.parts.classes.refilter(layers);
    for (const collider of model.colliders.all()) {
      if (!(collider.props.filter.layer & layers)) continue;
      engine.link.refilter(collider);
      model.observers.didChange(collider.body, PAIR_RULE, [collider]);
      if (collider.isSolid()) sleep.wake(collider.body);
    }
  }
}
