import type { PhysicsBody, PhysicsScene } from '@anyphys/core';
import { Quaternion } from '@anyphys/core/math';
import { type Axes, axesOf, type Sketch, sketch } from '../report/sketch.js';
import type { SceneHints } from '../scenes/types.js';
import type { CheckResult } from './checks.js';
import { bodyCulprit, type Culprit, earliest } from './culprits.js';
import { FloorMonitor } from './floor.js';
import { JointMonitor } from './joints.js';
import { StackMonitor } from './stack.js';
import { type Waypoint, waypoint } from './trajectory.js';
import type { Findings, FlawKind } from './types.js';

/** Everything learned from watching one run. It survives a structured clone. */
export interface Observation {
  /** The figures that quality is judged by. */
  findings: Findings;
  /** At the end of the run. */
  bodies: number;
  /** The most that was seen in use. */
  engineBytes: number;
  /** Those that the scene raised. */
  warnings: string[];
  /** In seconds. */
  timestep: number;
  /** Where the bodies were at moments of the run, to show when engines diverge. */
  trajectory: Waypoint[];
  /** The last frame, for the report's picture. */
  sketch: Sketch;
  /** How the scene lies in that picture. */
  axes: Axes;
}

const MAX_SAMPLES = 60;
/** In radians. */
const VISIBLE_TURN = 0.2;

export class Observer {
  readonly #scene: PhysicsScene;
  readonly #hints: SceneHints;
  readonly #steps: number;
  readonly #floor: FloorMonitor;
  readonly #stack: StackMonitor;
  readonly #joints: JointMonitor;
  readonly #trajectory: Waypoint[] = [];
  /** The first of each kind. */
  readonly #warnings = new Map<string, string>();
  readonly #startRotations: Map<PhysicsBody, Quaternion>;
  /** When each body was first seen to have turned. */
  readonly #turned = new Map<PhysicsBody, Culprit>();
  #engineBytes = 0;

  constructor(scene: PhysicsScene, hints: SceneHints, steps: number) {
    this.#scene = scene;
    this.#hints = hints;
    this.#steps = steps;
    this.#floor = new FloorMonitor(scene, hints);
    this.#stack = new StackMonitor(scene, hints);
    this.#joints = new JointMonitor(scene);
    this.#startRotations = new Map(scene.bodies.map((body) => [body, body.getRotation(new Quaternion())]));
    scene.on('warning', ({ code, message }) => this.#warnings.has(code) || this.#warnings.set(code, message));
    this.#trajectory.push(waypoint(scene, 0));
  }

  /** Between the scene's own update and the step. */
  beforeStep(): void {
    this.#floor.beforeStep();
  }

  afterFrame(framesDone: number): void {
    for (const monitor of [this.#floor, this.#stack, this.#joints]) monitor.afterFrame(framesDone);
    for (const body of this.#scene.movedBodies) {
      if (body.disposed || body.type !== 'dynamic' || this.#turned.has(body) || !this.#hasTurned(body)) continue;
      this.#turned.set(body, bodyCulprit(body, framesDone, body.getPosition()));
    }
    if (framesDone % Math.ceil(this.#steps / MAX_SAMPLES) !== 0 && framesDone < this.#steps) return;
    this.#trajectory.push(waypoint(this.#scene, framesDone * this.#scene.timestep));
    this.#engineBytes = Math.max(this.#engineBytes, this.#scene.stats().engineBytes);
  }

  findings(checks: CheckResult[]): Findings {
    const { backend, bodies } = this.#scene;
    const dynamic = bodies.filter(({ type }) => type === 'dynamic');
    const lost = this.#floor.lost();
    const stack = this.#stack.finish();
    const canTurn = backend.capabilities.features.includes('rotation');
    return {
      steps: this.#steps,
      dynamicBodies: dynamic.length,
      lost: lost.size,
      stack: stack.quality,
      mustStand: this.#hints.idealPosition !== undefined,
      checks,
      jointStretch: this.#joints.stretch,
      turned: canTurn ? dynamic.some((body) => this.#hasTurned(body)) : null,
      culprits: {
        collapse: earliest(stack.fallen.values()),
        lost: earliest(lost.values()),
        joints: earliest(this.#joints.torn.values()),
        rotation: earliest(this.#turned.values()),
      },
    };
  }

  finish(checks: CheckResult[]): Observation {
    const { bodies, timestep } = this.#scene;
    const faults = new Map<number, FlawKind>();
    for (const { id } of this.#stack.finish().fallen.keys()) faults.set(id, 'collapse');
    for (const { bodies } of this.#joints.torn.values()) for (const id of bodies) faults.set(id, 'joints');
    for (const { id } of this.#floor.lost().keys()) faults.set(id, 'lost');
    return {
      findings: this.findings(checks),
      bodies: bodies.length,
      engineBytes: this.#engineBytes,
      warnings: [...this.#warnings.values()],
      timestep,
      trajectory: this.#trajectory,
      sketch: sketch(this.#scene, faults),
      axes: axesOf(this.#scene),
    };
  }

  #hasTurned(body: PhysicsBody): boolean {
    const start = this.#startRotations.get(body) ?? new Quaternion();
    return Math.abs(start.dot(body.getRotation())) < Math.cos(VISIBLE_TURN / 2);
  }
}
