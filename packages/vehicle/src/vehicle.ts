import { type AddOnInstance, defineAddOn, type PhysicsBody, PhysicsError, type PhysicsScene } from '@anyphys/core';
import { checkKeys, checkRange } from '@anyphys/core/internal';
import { Quaternion, Vector } from '@anyphys/core/math';
import type { Ground } from './ground.js';
import { GroundMemory } from './ground-memory.js';
import { readDesc, readSettings, type Settings } from './read-desc.js';
import { RunningGear } from './running-gear.js';
import { checkState, createState, type State } from './state.js';
import type { Vehicle, VehicleControls, VehicleDesc, Wheel } from './types.js';

const CONTROL_KEYS = new Set(['throttle', 'brake', 'steer', 'handbrake']);

const rotation = new Quaternion();
const velocity = new Vector();

class CastVehicle implements Vehicle, AddOnInstance {
  readonly chassis: PhysicsBody;
  readonly wheels: readonly Wheel[];
  readonly state: State;
  readonly #gear: RunningGear;
  readonly #memory: GroundMemory;
  #isAttached = false;

  constructor(settings: Settings) {
    this.chassis = settings.chassis;
    this.state = createState(settings.wheels.length);
    this.#gear = new RunningGear(settings, this.state);
    this.wheels = this.#gear.views;
    this.#memory = GroundMemory.of(settings.chassis.scene, vehicles.list);
  }

  get grounds(): readonly Ground[] {
    return this.#gear.grounds;
  }

  get disposed(): boolean {
    return !this.#isAttached || this.chassis.disposed;
  }

  get speed(): number {
    const { chassis, state } = this;
    chassis.getLinearVelocity(velocity).unrotate(chassis.getRotation(rotation));
    return velocity.dot(this.#gear.layout.forward) - state.groundSpeed;
  }

  get controls(): Vehicle['controls'] {
    const { throttle, brake, steer, handbrake } = this.state;
    return { throttle, brake, steer, handbrake };
  }

  drive(controls: VehicleControls): void {
    const { state } = this;
    if (this.disposed) throw new PhysicsError('disposed', 'vehicle was disposed: check its disposed property first');
    const { throttle = 0, brake = 0, steer = 0, handbrake: lever = 0 } = checkKeys(controls, 'controls', CONTROL_KEYS);
    const handbrake = typeof lever === 'boolean' ? +lever : checkRange(lever, 'handbrake', 0, 1);
    checkRange(throttle, 'throttle', -1, 1);
    checkRange(brake, 'brake', 0, 1);
    checkRange(steer, 'steer', -1, 1);
    if (throttle !== state.throttle || steer !== state.steer) this.chassis.wake();
    state.throttle = throttle;
    state.brake = brake;
    state.steer = steer;
    state.handbrake = handbrake;
  }

  dispose(): void {
    if (this.disposed) return;
    vehicles.detach(this);
    this.chassis.wake();
  }

  attached(): void {
    this.#isAttached = true;
    this.#gear.count(1);
  }

  detached(): void {
    this.#isAttached = false;
    this.#gear.count(-1);
  }

  afterRestore(): void {
    checkState(this.state, this.wheels.length);
    if (!this.#memory.recall(this.grounds)) this.#gear.refresh();
  }

  beforeSolve(dt: number): void {
    this.#gear.solve(dt);
  }
}

const vehicles = defineAddOn({
  type: 'anyphys/vehicle',
  create: (_scene, settings: Settings) => new CastVehicle(readSettings(settings)),
});

/** Puts wheels under a dynamic body. They are rays, with no mass or collider of their own. */
export function createVehicle(chassis: PhysicsBody, desc: VehicleDesc): Vehicle {
  const settings = readDesc(chassis, desc);
  const vehicle = vehicles.attach(chassis.scene, settings);
  chassis.wake();
  return vehicle;
}

/** A scene's vehicles, oldest first. Use it to find them after loading a file. */
export function listVehicles(scene: PhysicsScene): Vehicle[] {
  return vehicles.list(scene);
}
