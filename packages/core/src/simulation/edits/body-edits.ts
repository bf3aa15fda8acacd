import type { Transform } from '../../base/math/transform.js';
import { Vector, ZERO } from '../../base/math/vector.js';
import { refuseBody } from '../../model/limits.js';
import { ASLEEP } from '../../model/motion-store.js';
import { CONTACT_REPORTING, POSE, PRESENCE, SHAPE, TELEPORT, TYPE } from '../../model/observers.js';
import type { BodyProps } from '../../model/props.js';
import { BodyRecord } from '../../model/records.js';
import type { Forces } from '../../systems/forces/forces.js';
import { createCollider, type EditTools, syncMass } from './edits.js';
import type { JointEdits } from './joint-edits.js';
import type { PairEdits } from './pair-edits.js';
import type { BodySpec } from './specs.js';

/** Each edit changes the model, tells the engine, and notifies the observers. If the engine refuses, it is undone. */
export class BodyEdits {
  readonly #tools: EditTools;
  readonly #forces: Forces;
  readonly #joints: JointEdits;
  readonly #pairs: PairEdits;

  constructor(tools: EditTools, forces: Forces, joints: JointEdits, pairs: PairEdits) {
    this.#tools = tools;
    this.#forces = forces;
    this.#joints = joints;
    this.#pairs = pairs;
  }

  create(spec: BodySpec): BodyRecord {
    const { model, engine, handles, velocities } = this.#tools;
    const { bodies, settings } = model;
    if (bodies.size >= settings.maxBodies) refuseBody(settings.maxBodies);
    const { props, linear, angular } = spec;
    const body = new BodyRecord(model, bodies.state, props, spec.defaults);
    body.handle = handles.body(body, spec);
    body.colliders = spec.colliders.map((collider) => createCollider(this.#tools, body, collider));
    bodies.add(body);
    const still = (linear ?? ZERO).isZero() && (angular ?? ZERO).isZero();
    model.motion.add(body, spec.pose, spec.sleeping && still && props.canSleep && props.type === 'dynamic');
    try {
      engine.link.sync(body);
    } catch (error) {
      this.#remove(body);
      bodies.state.nextId--;
      throw error;
    }
    model.observers.added(body);
    if (!still) velocities.set(body, linear, angular);
    return body;
  }

  dispose(body: BodyRecord): void {
    const { model, engine } = this.#tools;
    for (const joint of body.joints) this.#joints.dispose(joint);
    model.observers.willChange(body, SHAPE);
    for (const slot of body.props.ignored) this.#pairs.setPairCollides(body, model.bodies.at(slot), true);
    engine.link.remove(body);
    this.#remove(body);
  }

  set<K extends keyof BodyProps>(body: BodyRecord, key: K, value: BodyProps[K]): void {
    const { model } = this.#tools;
    const props = { ...body.props, [key]: value };
    if (key === 'type' || key === 'enabled' || key === 'canCollide') this.#setPresence(body, props);
    else model.commit(model.bodies, body, props, () => syncMass(this.#tools, body));
  }

  setReportContacts(body: BodyRecord, reportContacts: boolean): void {
    const { bodies, observers } = this.#tools.model;
    bodies.set(body, { ...body.props, reportContacts });
    observers.didChange(body, CONTACT_REPORTING);
  }

  /** If only `part` of the pose is new, the other part goes on being interpolated. */
  teleport(body: BodyRecord, pose: Transform, part?: 'position' | 'rotation'): void {
    const { model, engine, velocities } = this.#tools;
    model.observers.willChange(body, POSE | TELEPORT);
    model.motion.pullVelocity(body.slot);
    if (part !== 'rotation') model.motion.teleport(body.slot, pose, 'position');
    if (part !== 'position') model.motion.teleport(body.slot, pose, 'rotation');
    engine.link.setPose(body, pose);
    // Engines keep the velocity of different points, and a spin may no longer fit the body's free axes.
    if (body.props.type === 'dynamic' && part !== 'position') velocities.clampVelocity(body);
    model.observers.didChange(body, POSE | TELEPORT);
  }

  applyForce(body: BodyRecord, force: Readonly<Vector>, torque: Readonly<Vector>, wake: boolean): void {
    const { props } = body;
    if (props.type !== 'dynamic' || !props.enabled || (force.isZero() && torque.isZero())) return;
    if (wake) this.#tools.sleep.wake(body);
    if (!body.context.motion.has(body.slot, ASLEEP)) this.#forces.add(body, force, torque);
  }

  putToSleep(body: BodyRecord): void {
    const { model, engine } = this.#tools;
    if (body.props.type !== 'dynamic' || model.motion.has(body.slot, ASLEEP)) return;
    model.setAsleep(body.slot, true);
    this.#forces.clear(body);
    engine.link.setAwake(body, false, true);
  }

  regenerateContacts(body: BodyRecord): void {
    this.#tools.sleep.wake(body);
    this.#tools.engine.link.syncColliders(body);
  }

  setGravity(gravity: Vector): void {
    const { model, engine, sleep } = this.#tools;
    if (gravity.equals(model.getGravity(new Vector()))) return;
    gravity.store(model.state.gravity, 0);
    engine.link.syncGravity();
    for (const body of model.bodies.all()) if (body.props.gravityScale !== 0) sleep.wake(body);
  }

  /** For `type`, `enabled` and `canCollide`, which change what the body collides with. */
  #setPresence(body: BodyRecord, props: BodyProps): void {
    const { model, engine, velocities } = this.#tools;
    const { motion, observers } = model;
    const isNewType = props.type !== body.props.type;
    const togglesCollision = props.canCollide !== body.props.canCollide;
    // A sleeper that only stops colliding has no new force on it, so it is left asleep.
    const change = SHAPE | (togglesCollision && !props.canCollide ? 0 : PRESENCE) | (isNewType ? TYPE : 0);
    observers.willChange(body, change);
    motion.pullVelocity(body.slot);
    model.commit(model.bodies, body, props, () => {
      body.invalidateMass();
      motion.refresh(body);
      if (togglesCollision) engine.link.syncColliders(body);
      engine.link.sync(body);
    });
    observers.didChange(body, change);
    if (!isNewType) return;
    if (props.type === 'static') motion.setVelocity(body.slot, ZERO, ZERO);
    else velocities.clampVelocity(body);
  }

  #remove(body: BodyRecord): void {
    const { bodies, colliders, motion, observers } = this.#tools.model;
    for (const collider of body.colliders) colliders.remove(collider);
    observers.didChange(body, SHAPE);
    bodies.remove(body);
    motion.remove(body.slot);
    observers.removed(body);
  }
}
