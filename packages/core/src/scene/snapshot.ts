import { hasFeature } from '../backends/support.js';
import { expected, invalid } from '../base/checks/values.js';
import { copyState } from '../base/state/rewind.js';
import { PREVIOUS, STRIDE } from '../bodies/motion-store.js';
import type { PhysicsBody } from '../bodies/types.js';
import type { Rollback, SavedState } from '../collision/driver/driver.js';
import type { EngineLink } from '../engine/link.js';
import type { PhysicsSnapshot } from './types.js';
import type { World } from './world.js';

/** What a scene is, whatever its engine. */
function sceneStates(world: World): object[] {
  const { bodies, colliders, joints, layerTable, motion, forces, kinematics, sleep, jointLoads, oneWay } = world;
  const { contacts, triggers } = world;
  const holders = [world, bodies, colliders, joints, layerTable, motion, forces, kinematics, sleep, jointLoads, oneWay];
  return [...holders, contacts, contacts.table, triggers, triggers.table].map((holder) => holder.state);
}

/** What the core knows of the engine's contents, which must go back exactly when the engine does. */
function linkStates({ state, parts, joints }: EngineLink): object[] {
  return [state, parts.state, parts.shapes.state, parts.classes.state, joints.state];
}

function exactRollback({ backend, link }: World): Rollback | undefined {
  return hasFeature(backend, 'exactRollback') ? link.driver.rollback : undefined;
}

export class Snapshot implements PhysicsSnapshot {
  stepCount = 0;
  byteLength = 0;
  #link: EngineLink | undefined;
  #unitsPerMeter = 0;
  readonly #states: object[] = [];
  #engine: SavedState | undefined;

  static save(world: World, reuse: PhysicsSnapshot | undefined): Snapshot {
    world.stepper.refuseMidStep('snapshot');
    const snapshot = reuse === undefined ? new Snapshot() : Snapshot.#own(world, reuse, 'reuse');
    const rollback = exactRollback(world);
    if (!rollback) world.motion.pullVelocities();
    world.contacts.table.pack();
    world.triggers.table.pack();
    snapshot.#engine = rollback?.save(snapshot.#link === world.link ? snapshot.#engine : undefined);
    snapshot.#link = world.link;
    snapshot.#unitsPerMeter = world.unitsPerMeter;
    snapshot.stepCount = world.state.stepCount;
    snapshot.byteLength = snapshot.#engine?.byteLength ?? 0;
    for (const [i, state] of [...sceneStates(world), ...(rollback ? linkStates(world.link) : [])].entries()) {
      snapshot.#states[i] ??= {};
      snapshot.byteLength += copyState(snapshot.#states[i], state);
    }
    return snapshot;
  }

  static restore(world: World, handle: PhysicsSnapshot): { revived: PhysicsBody[]; disposed: PhysicsBody[] } {
    world.stepper.refuseMidStep('restore');
    const snapshot = Snapshot.#own(world, handle, 'snapshot');
    const { link } = world;
    if (snapshot.#link !== link || snapshot.#unitsPerMeter !== world.unitsPerMeter) {
      invalid('snapshot', 'was taken on another backend or at another scale: take a new one after such a change');
    }
    const rollback = exactRollback(world);
    const saved = snapshot.#states;
    const states = [...sceneStates(world), ...(rollback ? linkStates(link) : [])];
    markMoves(world, saved[states.indexOf(world.motion.state)] as World['motion']['state']);
    if (!rollback) link.removeAll();
    for (const [i, state] of states.entries()) copyState(state, saved[i]);
    const result = reviveRecords(world);
    if (rollback) {
      rollback.restore(snapshot.#engine as SavedState);
      link.parts.shapes.restored();
    } else {
      link.addAll();
    }
    world.events.emit('restore', world.state.stepCount);
    world.settle();
    return result;
  }

  static #own(world: World, snapshot: unknown, field: string): Snapshot {
    if (!(snapshot instanceof Snapshot && snapshot.#link)) expected(field, 'a snapshot', snapshot);
    world.checkOwns(snapshot.#link.world, field);
    return snapshot;
  }
}

/** Tells the indexes and the renderer of each body that the restore is about to move, wake or put to sleep. */
function markMoves({ bodies, motion, moved, space }: World, saved: World['motion']['state']): void {
  const { values, flags } = motion.state;
  for (const { slot } of bodies.all()) {
    let same = slot < saved.flags.length;
    for (let k = slot * STRIDE; same && k < slot * STRIDE + PREVIOUS; k++) same = values[k] === saved.values[k];
    if (!same) moved.noteJump(slot);
    if (!same || flags[slot] !== saved.flags[slot]) space.moved(slot);
  }
}

function reviveRecords(world: World): { revived: PhysicsBody[]; disposed: PhysicsBody[] } {
  const { space, moved, contacts, triggers } = world;
  const bodies = world.bodies.restored();
  const colliders = world.colliders.restored();
  world.joints.restored();
  // The disposed go first, since a revived record may be taking back the slot that one of them had.
  for (const collider of [...colliders.disposed, ...colliders.changed]) {
    collider.body.forgetMass();
    space.invalidate(collider);
  }
  for (const body of bodies.changed) {
    body.forgetMass();
    space.moved(body.slot);
  }
  for (const { slot } of bodies.disposed) moved.forget(slot);
  for (const { slot } of bodies.revived) moved.noteJump(slot);
  moved.noteStep();
  contacts.restored();
  triggers.table.unpack();
  triggers.beginFrame();
  return { revived: bodies.revived.map(({ handle }) => handle), disposed: bodies.disposed.map(({ handle }) => handle) };
}
