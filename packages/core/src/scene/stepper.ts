import { invalid } from '../base/checks/values.js';
import { FRAME, NEXT, SOLVE } from '../bodies/forces.js';
import { Solver } from '../engine/solver.js';
import { Delivery } from '../events/delivery.js';
import { PHASES } from '../events/dispatcher.js';
import type { Phase } from '../events/types.js';
import type { World } from './world.js';

/** Runs the five phases. Any listener may dispose the scene, so each stage first asks whether to go on. */
export class Stepper {
  /** Where a force applied right now belongs. */
  forceAccount = FRAME;
  readonly #world: World;
  readonly #solver: Solver;
  readonly #delivery: Delivery;
  /** Whether one of this class's calls is on the stack. */
  #running = false;
  /** An index into `PHASES`. Above 0 between a host's `runPhase` calls. */
  #nextPhase = 0;
  #dt = 0;
  #stepsLeft = 0;
  /** In this physics phase, counting the one under way. */
  #solvesLeft = 0;

  constructor(world: World) {
    this.#world = world;
    this.#solver = new Solver(world);
    this.#delivery = new Delivery(world);
  }

  get isBusy(): boolean {
    return this.#running || this.#nextPhase > 0;
  }

  refuseMidStep(call: string): void {
    this.#world.check();
    if (this.isBusy) invalid(call, 'cannot be called during a step: call it after the step is complete');
  }

  /** How many solves are left in which to reach a target set now. Undefined between frames. */
  solvesAhead(): number | undefined {
    return this.forceAccount === FRAME ? undefined : this.#solvesLeft || this.#world.settings.substeps;
  }

  step(dt: number): void {
    this.refuseMidStep('step');
    this.#world.forces.spendFrame();
    this.runFrame(1, dt, 1);
  }

  runFrame(steps: number, dt: number, alpha: number): void {
    const world = this.#world;
    this.#running = true;
    try {
      this.#beginFrame(steps, dt);
      for (let i = 0; i < steps * PHASES.length && !world.isHalted; i++) this.#runNextPhase();
      world.warnings.deliver();
      world.clock.draw(alpha);
    } finally {
      this.#running = false;
    }
    this.#finish();
  }

  runPhase(phase: Phase, dt: number): void {
    if (this.#running) this.refuseMidStep('runPhase');
    const due = PHASES[this.#nextPhase];
    if (phase !== due) invalid('phase', `is '${phase}', but '${due}' is next: run all five in order`);
    this.#running = true;
    try {
      if (this.#nextPhase === 0) {
        this.#world.forces.spendFrame();
        this.#beginFrame(1, dt);
      }
      this.#runNextPhase();
    } finally {
      this.#running = false;
    }
    if (this.#nextPhase === 0 || this.#world.isHalted) this.#finish();
  }

  #beginFrame(steps: number, dt: number): void {
    const { moved, triggers, kinematics, settings } = this.#world;
    this.#dt = dt;
    this.#stepsLeft = steps;
    moved.beginFrame();
    triggers.beginFrame();
    if (steps > 0) kinematics.schedule(steps * settings.substeps);
  }

  #finish(): void {
    const { fault, events } = this.#world;
    if (fault) throw fault;
    events.throwHeld();
  }

  #runNextPhase(): void {
    const world = this.#world;
    const phase = PHASES[this.#nextPhase];
    this.forceAccount = NEXT;
    if (phase === 'validation') this.#validate();
    world.events.emit(phase, this.#dt);
    if (phase === 'physics') this.#simulate();
    this.#nextPhase = (this.#nextPhase + 1) % PHASES.length;
    if (this.#nextPhase === 0) this.forceAccount = FRAME;
  }

  #simulate(): void {
    const world = this.#world;
    const { events, forces, motion, settings } = world;
    const dt = this.#dt / settings.substeps;
    motion.beginStep();
    forces.beginStep(this.#dt, this.#stepsLeft--);
    for (this.#solvesLeft = settings.substeps; this.#solvesLeft > 0; ) {
      this.forceAccount = SOLVE;
      events.emit('beforeSolve', dt);
      this.forceAccount = NEXT;
      if (world.isHalted) return;
      this.#solvesLeft--;
      this.#solve(dt);
      world.warnings.deliver();
      events.emit('afterSolve', dt);
    }
    world.state.stepCount++;
  }

  #solve(dt: number): void {
    const { contacts, oneWay, kinematics, jointLoads, forces, space, moved, motion, inert } = this.#world;
    if (inert) {
      forces.sendToEngine(dt, true);
      return;
    }
    oneWay.update(dt);
    contacts.beforeSolve();
    kinematics.advance(dt);
    jointLoads.pull(dt);
    forces.sendToEngine(dt, this.#solvesLeft === 0);
    this.#solver.solve(dt);
    space.stepped(motion.state.stepped);
    moved.noteStep();
    contacts.afterSolve();
    this.#solver.runaways.checkSpeeds();
    jointLoads.breakOverloaded();
  }

  #validate(): void {
    const world = this.#world;
    if (world.isHalted) return;
    this.#delivery.run();
    if (world.isHalted) return;
    world.sleep.tellListeners();
    world.jointLoads.tellListeners();
  }
}
