import { Transform } from '../../base/math/transform.js';
import type { Driver } from '../../collision/driver/driver.js';
import type { BackendSpec } from '../../collision/driver/spec.js';
import type { Model } from '../../model/model.js';

const poseInMeters = new Transform();

/** One driver, and the scale between its metres and the model's game units. */
export class EngineConnection {
  declare readonly model: Model;
  declare readonly spec: BackendSpec;
  /** Set from when the engine has made it until the link is disconnected. */
  driver!: Driver;

  constructor(model: Model, spec: BackendSpec) {
    this.model = model;
    this.spec = spec;
  }

  get metersPerUnit(): number {
    return 1 / this.model.unitsPerMeter;
  }

  /** Whether the engine has only two dimensions. */
  get isPlanar(): boolean {
    return !this.spec.capabilities.dimensions.includes(3);
  }

  /** The result is overwritten by the next call. */
  toMeters(gamePose: Transform): Transform {
    poseInMeters.copy(gamePose).position.scale(this.metersPerUnit);
    return poseInMeters;
  }
}
