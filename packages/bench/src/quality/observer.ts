import type { PhysicsBody, PhysicsScene } from '@anyphys/core';
import { Quaternion } from '@anyphys/core/math';
import { type Sketch, sketch } from '../report/sketch.js';
import type { SceneHints } from '../scenes/types.js';
import type { CheckResult } from './checks.js';
import { FloorMonitor } from './floor.js';
import { JointMonitor } from './joints.js';
import { StackMonitor } from './stack.js';
import { type Waypoint, waypoint } from './trajectory.js';
import type { Findings } from './types.js';

/** Everything learned from watching one run. It survives a structured clone. */
export interface Observation {
  findings: Findings;
  bodies: number;
  engineBytes: number;
  warnings: string[];
  timestep: number;
  trajectory: Waypoint[];
  sketch: Sketch;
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

  afterFrame(framesDone: number): void {
    this.#floor.afterFrame();
    if (framesDone % Math.ceil(this.#steps / MAX_SAMPLES) !== 0 && framesDone < this.#steps) return;
    this.#joints.sample();
    this.#trajectory.push(waypoint(this.#scene, framesDone * this.#scene.timestep));
    this.#engineBytes = Math.max(this.#engineBytes, this.#scene.stats().engineBytes);
  }

  finish(checks: CheckResult[]): Observation {
    const { backend, bodies, timestep } = this.#scene;
    const dynamic = bodies.filter(({ type }) => type === 'dynamic');
    const lost = this.#floor.lost();
    const stack = this.#stack.finish(this.#steps * timestep);
    const mustStand = this.#hints.idealPosition !== undefined;
    return {
      findings: {
        dynamicBodies: dynamic.length,
        lost: lost.size,
        stack: stack?.quality ?? null,
        mustStand,
        checks,
        jointStretch: this.#joints.stretch,
        turned: backend.capabilities.features.includes('rotation')
          ? dynamic.some((body) => this.#hasTurned(body))
          : null,
      },
      bodies: bodies.length,
      engineBytes: this.#engineBytes,
      warnings: [...this.#warnings.values()],
      timestep,
      trajectory: this.#trajectory,
      sketch: sketch(this.#scene, new Set([...lost, ...(mustStand && stack ? stack.fallen : [])])),
    };
  }

  #hasTurned(body: PhysicsBody): boolean {
    const start = this.#startRotations.get(body) ?? new Quaternion();
    return Math.abs(start.dot(body.getRotation())) < Math.cos(VISIBLE_TURN / 2);
  }
}
