import { PhysicsError } from '../../base/errors.js';
import { cos, square } from '../../base/math/elementary.js';
import { Transform } from '../../base/math/transform.js';
import { withRoom } from '../../base/state/copy-state.js';
import { SlotSet } from '../../base/state/slot-set.js';
import type { StepOutput } from '../../collision/driver/driver.js';
import type { Model } from '../../model/model.js';
import * as store from '../../model/motion-store.js';
import type { Dispatcher } from '../events/dispatcher.js';
import { ContactBuffer } from './contact-buffer.js';
import type { CurrentEngine } from './current-engine.js';

// Copies, which V8 can fold into the loop. It would fetch and check an import at each use.
// Destructuring would make a bundler keep the whole module object.
const ASLEEP = store.ASLEEP;
const LINEAR = store.LINEAR;
const PREVIOUS = store.PREVIOUS;
const SIMULATED = store.SIMULATED;
const STALE = store.STALE;
const STRIDE = store.STRIDE;

const pose = new Transform();

/** Steps the engine, and copies its output into the model: poses, sleep and, if wanted, velocities. */
export class PoseReadback {
  /** The bodies whose speed needs checking: they moved nearly as far as the engine allows, became NaN, or fell asleep. */
  readonly suspects: number[] = [];
  /** Set before a solve to have it list velocities, as it does anyway for contacts. */
  listsVelocities = false;
  /** True while a change of sleep is the engine's doing. */
  isReading = false;
  readonly #model: Model;
  readonly #engine: CurrentEngine;
  readonly #events: Dispatcher;
  readonly #listed = new SlotSet();
  readonly #output = {
    count: 0,
    ids: new Int32Array(0),
    poses: new Float32Array(0),
    velocities: null as Float64Array | null,
    contacts: new ContactBuffer(),
    overflowed: false,
  };
  #velocities = new Float64Array(0);

  constructor(model: Model, engine: CurrentEngine, events: Dispatcher) {
    this.#model = model;
    this.#engine = engine;
    this.#events = events;
  }

  solve(dt: number): void {
    const { bodies, backend, motion } = this.#model;
    const { link, contacts } = this.#engine;
    const output = this.#output;
    const room = bodies.state.slots.end;
    output.ids = withRoom(output.ids, room);
    output.poses = withRoom(output.poses, 7 * room);
    this.#velocities = withRoom(this.#velocities, 6 * room);
    const { on } = contacts.state;
    output.count = 0;
    output.overflowed = false;
    // This step's velocities give the approach speeds of the next one's contacts.
    output.velocities = on || this.listsVelocities ? this.#velocities : null;
    this.listsVelocities = false;
    output.contacts.reset(on && link.driver.reportsContacts === true, link.state.reported);
    link.state.reported = on;
    link.setSolveLength(dt);
    link.driver.step(dt, output);
    if (on) contacts.read(output.contacts);
    this.isReading = true;
    const awakeCount = this.#readPoses(output, dt);
    this.isReading = false;
    if (link.driver.usesDoubles) this.#refinePositions(output);
    if (awakeCount < motion.state.awake.size) this.#findSleepers(output);
    if (output.overflowed) {
      const fix = 'raise maxContacts if it is set, or overlap fewer shapes';
      this.#events.defer(new PhysicsError('capacity', `${backend.name} has no room for more contacts: ${fix}`));
    }
  }

  /**
   * Takes the velocities that the last solve listed, if it did. Until then, the model keeps those from before the
   * solve, which give the approach speeds of new contacts.
   */
  readVelocities(): void {
    const { count, ids, velocities } = this.#output;
    if (!velocities) return;
    this.#output.velocities = null;
    const { motion, unitsPerMeter, dimensions } = this.#model;
    const { values, flags } = motion.state;
    const { lockedAxes } = this.#engine.link.state;
    for (let i = 0; i < count; i++) {
      const slot = ids[i];
      if (!(flags[slot] & STALE)) continue;
      flags[slot] &= ~STALE;
      // `link.pullVelocity`, written out. Each axis has its own bit in `lockedAxes`.
      const locked = lockedAxes[slot];
      const at = slot * STRIDE + LINEAR;
      values[at] = velocities[6 * i] * unitsPerMeter;
      values[at + 1] = velocities[6 * i + 1] * unitsPerMeter;
      values[at + 5] = locked & 4 ? 0 : velocities[6 * i + 5];
      if (dimensions === 2) continue;
      values[at + 2] = velocities[6 * i + 2] * unitsPerMeter;
      values[at + 3] = locked & 1 ? 0 : velocities[6 * i + 3];
      values[at + 4] = locked & 2 ? 0 : velocities[6 * i + 4];
    }
  }

  /** The hot loop of every frame. In 2D it leaves the three zeros of a pose alone. Returns how many bodies are awake. */
  #readPoses({ count, ids, poses }: StepOutput, dt: number): number {
    const { motion, unitsPerMeter, dimensions, backend } = this.#model;
    const { values, flags, stepped } = motion.state;
    const { maxLinearSpeed, maxAngularSpeed } = backend.capabilities;
    const farSquared = square(0.9 * maxLinearSpeed * unitsPerMeter * dt);
    // A pose does not show whole turns, so any clear turn may be a fast one.
    const farCosine = cos(Math.min(0.4 * maxAngularSpeed * dt, 0.075));
    const is3d = dimensions === 3;
    let awakeCount = 0;
    for (let i = 0; i < count; i++) {
      const slot = ids[i];
      if (!(flags[slot] & SIMULATED)) continue;
      if (flags[slot] & ASLEEP) this.#model.setAsleep(slot, false);
      flags[slot] |= STALE;
      awakeCount++;
      const isFirstMove = stepped.add(slot);
      const from = i * 7;
      const at = slot * STRIDE;
      const x = poses[from] * unitsPerMeter;
      const y = poses[from + 1] * unitsPerMeter;
      const qz = poses[from + 5];
      const qw = poses[from + 6];
      const oldX = values[at];
      const oldY = values[at + 1];
      const oldQz = values[at + 5];
      const oldQw = values[at + 6];
      const z = is3d ? poses[from + 2] * unitsPerMeter : 0;
      const qx = is3d ? poses[from + 3] : 0;
      const qy = is3d ? poses[from + 4] : 0;
      const oldZ = is3d ? values[at + 2] : 0;
      const oldQx = is3d ? values[at + 3] : 0;
      const oldQy = is3d ? values[at + 4] : 0;
      // `motion.beginMove`, written out.
      if (isFirstMove) {
        values[at + PREVIOUS] = oldX;
        values[at + PREVIOUS + 1] = oldY;
        values[at + PREVIOUS + 5] = oldQz;
        values[at + PREVIOUS + 6] = oldQw;
      }
      if (isFirstMove && is3d) {
        values[at + PREVIOUS + 2] = oldZ;
        values[at + PREVIOUS + 3] = oldQx;
        values[at + PREVIOUS + 4] = oldQy;
      }
      // A 32-bit quaternion is not quite unit, and writing back a rotation that was read must change nothing.
      const unit = 1 / Math.sqrt(qx * qx + qy * qy + qz * qz + qw * qw);
      values[at] = x;
      values[at + 1] = y;
      values[at + 5] = qz * unit;
      values[at + 6] = qw * unit;
      if (is3d) {
        values[at + 2] = z;
        values[at + 3] = qx * unit;
        values[at + 4] = qy * unit;
      }
      const travelSquared = (x - oldX) * (x - oldX) + (y - oldY) * (y - oldY) + (z - oldZ) * (z - oldZ);
      const cosine = qx * oldQx + qy * oldQy + qz * oldQz + qw * oldQw;
      if (!(travelSquared < farSquared && Math.abs(cosine) > farCosine)) this.suspects.push(slot);
    }
    return awakeCount;
  }

  #refinePositions({ count, ids }: StepOutput): void {
    const { motion } = this.#model;
    for (let i = 0; i < count; i++) {
      if (motion.has(ids[i], SIMULATED)) this.#fetchPose(ids[i]).position.store(motion.state.values, ids[i] * STRIDE);
    }
  }

  #fetchPose(slot: number): Transform {
    const { unitsPerMeter, dimensions } = this.#model;
    const { position, rotation } = pose;
    this.#engine.link.driver.bodies.getPose(slot, pose);
    if (dimensions === 2) position.z = rotation.x = rotation.y = 0;
    position.scale(unitsPerMeter);
    rotation.normalize();
    return pose;
  }

  /** A body that was awake and is no longer listed fell asleep, after one last move. */
  #findSleepers({ count, ids }: StepOutput): void {
    const { motion } = this.#model;
    const { awake } = motion.state;
    const listed = this.#listed;
    listed.clear();
    for (let i = 0; i < count; i++) listed.add(ids[i]);
    for (let i = awake.size - 1; i >= 0; i--) {
      const slot = awake.slots[i];
      if (listed.has(slot)) continue;
      motion.advance(slot, this.#fetchPose(slot));
      this.#model.setAsleep(slot, true);
      this.suspects.push(slot);
    }
  }
}
