import type { Model } from '../model/model.js';
import type { PhysicsScene } from '../model/public/handles.js';
import type { System } from '../model/system.js';
import { BroadPhase } from '../services/broad-phase/broad-phase.js';
import { CurrentEngine } from '../services/engine/current-engine.js';
import { NanRecovery } from '../services/engine/nan-recovery.js';
import { PoseReadback } from '../services/engine/pose-readback.js';
import { Dispatcher } from '../services/events/dispatcher.js';
import { Warnings } from '../services/events/warnings.js';
import { Groups } from '../services/groups/groups.js';
import { Contacts } from '../systems/contacts/contacts.js';
import { ContinuousCollision } from '../systems/continuous/continuous.js';
import { Impacts } from '../systems/continuous/impact.js';
import { Conveyors } from '../systems/conveyors/conveyors.js';
import { Effort } from '../systems/effort/effort.js';
import { Forces } from '../systems/forces/forces.js';
import { Bounces } from '../systems/impacts/bounces.js';
import { Hits } from '../systems/impacts/hits.js';
import { ImpactSearch } from '../systems/impacts/impact-search.js';
import { Impulses } from '../systems/impulses/impulses.js';
import { JointLoads } from '../systems/joint-loads/joint-loads.js';
import { Kinematics } from '../systems/kinematics/kinematics.js';
import { Landings } from '../systems/landings/landings.js';
import { MovedBodies } from '../systems/moved-bodies/moved-bodies.js';
import { OneWayPlatforms } from '../systems/one-way/one-way.js';
import { PairDelivery } from '../systems/pair-delivery/pair-delivery.js';
import { Seams } from '../systems/seams/seams.js';
import { Sensors } from '../systems/sensors/sensors.js';
import { Rest } from '../systems/sleep/rest.js';
import { Sleep } from '../systems/sleep/sleep.js';
import { SpeedLimits } from '../systems/velocity/speed-limits.js';
import { Spin } from '../systems/velocity/spin.js';
import { Velocities } from '../systems/velocity/velocities.js';
import { Clock } from './clock.js';
import { BodyEdits } from './edits/body-edits.js';
import { ColliderEdits } from './edits/collider-edits.js';
import { JointEdits } from './edits/joint-edits.js';
import { PairEdits } from './edits/pair-edits.js';
import type { HandleFactory } from './edits/specs.js';
import { Lifecycle } from './lifecycle.js';
import { Snapshots } from './snapshot.js';
import { Stepper } from './stepper.js';

/** Builds the services and systems of one scene, and gives each what it needs. Only the API layer holds this object. */
export class Simulation {
  declare readonly scene: PhysicsScene;
  declare readonly model: Model;
  declare readonly engine: CurrentEngine;
  declare readonly events: Dispatcher;
  declare readonly broadPhase: BroadPhase;
  declare readonly readback: PoseReadback;
  declare readonly moved: MovedBodies;
  declare readonly contacts: Contacts;
  declare readonly sensors: Sensors;
  declare readonly sleep: Sleep;
  declare readonly kinematics: Kinematics;
  declare readonly velocities: Velocities;
  declare readonly forces: Forces;
  declare readonly oneWay: OneWayPlatforms;
  declare readonly jointLoads: JointLoads;
  declare readonly bodyEdits: BodyEdits;
  declare readonly colliderEdits: ColliderEdits;
  declare readonly jointEdits: JointEdits;
  declare readonly pairEdits: PairEdits;
  declare readonly stepper: Stepper;
  declare readonly clock: Clock;
  declare readonly snapshots: Snapshots;
  declare readonly lifecycle: Lifecycle;

  constructor(scene: PhysicsScene, model: Model, handles: HandleFactory) {
    const engine = new CurrentEngine(model);
    const events = new Dispatcher(model);
    const warnings = new Warnings(model, events);
    const broadPhase = new BroadPhase(model);
    const readback = new PoseReadback(model, engine, events);
    const recovery = new NanRecovery(model, engine, warnings);

    const contacts = new Contacts(model, engine, broadPhase, events);
    const sensors = new Sensors(model, broadPhase);
    const groups = new Groups(model, broadPhase.sleepers);
    const landings = new Landings(model, engine, broadPhase);
    const kinematics = new Kinematics(model, engine, warnings);
    const rest = new Rest(model, engine, groups, broadPhase.level, kinematics.state.movers);
    const sleep = new Sleep(model, engine, broadPhase, events, rest);
    const velocities = new Velocities(engine, warnings, sleep, kinematics);
    const forces = new Forces(model, engine);
    const impactSearch = new ImpactSearch(model, readback);

    const tools = { model, engine, handles, sleep, velocities };
    this.colliderEdits = new ColliderEdits(tools);
    this.jointEdits = new JointEdits(tools);
    this.pairEdits = new PairEdits(tools);
    this.bodyEdits = new BodyEdits(tools, forces, this.jointEdits, this.pairEdits);
    this.jointLoads = new JointLoads(model, engine, events, forces, (joint) => this.jointEdits.dispose(joint));
    this.moved = new MovedBodies(model);
    this.stepper = new Stepper(model, events, warnings, readback, recovery);
    this.clock = new Clock(model, warnings, this.stepper);
    this.snapshots = new Snapshots(model, engine, events, this.stepper);
    this.lifecycle = new Lifecycle(model, engine, this.stepper, sleep, velocities);
    this.scene = scene;
    this.model = model;
    this.engine = engine;
    this.events = events;
    this.broadPhase = broadPhase;
    this.readback = readback;
    this.contacts = contacts;
    this.sensors = sensors;
    this.sleep = sleep;
    this.kinematics = kinematics;
    this.velocities = velocities;
    this.forces = forces;
    this.oneWay = new OneWayPlatforms(model, engine, broadPhase, kinematics);
    model.layers.beforeChange = () => model.check();
    model.layers.afterChange = (layers) => this.pairEdits.refilterLayers(layers);

    // Every hook runs in this order. The broad phase is first, so that the others search up-to-date trees. Contacts
    // need the pairs that seams skip, and the velocities from before a solve, which spin and its limits replace. Forces
    // are last, to send what others add.
    this.addSystems({
      broadPhase,
      moved: this.moved,
      oneWay: this.oneWay,
      conveyors: new Conveyors(model, engine, broadPhase, sleep),
      seams: new Seams(model, engine, broadPhase),
      contacts,
      sensors,
      pairDelivery: new PairDelivery(model, events, contacts, sensors),
      sleep,
      rest,
      effort: new Effort(model, engine, groups, () => {
        rest.settle();
        landings.watch(groups);
      }),
      continuous: new ContinuousCollision(
        model,
        engine,
        broadPhase,
        kinematics,
        sleep,
        new Impacts(velocities, contacts),
      ),
      landings,
      kinematics,
      hits: new Hits(model, events, contacts, impactSearch),
      bounces: new Bounces(model, engine, broadPhase, velocities, impactSearch),
      spin: new Spin(model, engine, kinematics),
      speedLimits: new SpeedLimits(model, readback.suspects, recovery, warnings, velocities),
      jointLoads: this.jointLoads,
      impulses: new Impulses(model, engine, contacts, forces, readback),
      forces,
    });
  }

  /** Each key names that system's state in a snapshot. With `first`, their part of a step comes before the others'. */
  addSystems(systems: Record<string, System>, first = false): void {
    for (const [name, system] of Object.entries(systems)) {
      this.model.states.register(name, system);
      this.model.observers.add(system);
      if (system.isCache) this.snapshots.caches.add(system);
      this.stepper.add(system, first);
    }
  }
}
