import type { PhysicsBody } from '@anyphys/core';
import { type BodyRecord, invalid, type Model, Scene, SHAPE, type System, TELEPORT } from '@anyphys/core/internal';
import { Transform } from '@anyphys/core/math';
import { ENABLED, FROM, type Frame, ROW, TO } from './protocol.js';
import type { HostedScene } from './types.js';

const pose = new Transform();

/** A copy made now, so that a mistake is reported where it was made, and a later change is not sent. */
export function copyForPage(value: unknown, field: string): unknown {
  try {
    return structuredClone(value);
  } catch (error) {
    invalid(field, `cannot be copied to the page (${(error as Error).message}): give plain data`);
  }
}

/** Turns a scene's steps and edits into frames. Its cost follows what moved. */
export class Recorder implements System {
  readonly isCache = true;
  /** Buffers that the page has finished with. */
  readonly spares: ArrayBuffer[] = [];
  readonly #hosted: HostedScene;
  readonly #model: Model;
  readonly #messages: unknown[];
  readonly #post: (frame: Frame) => void;
  /** By handle, since after a restore a new body may take the id of one that it removed. */
  readonly #known = new Set<PhysicsBody>();
  readonly #edited = new Map<PhysicsBody, BodyRecord>();

  constructor(hosted: HostedScene, messages: unknown[], post: (frame: Frame) => void) {
    const simulation = Scene.simulationOf(hosted.scene);
    this.#hosted = hosted;
    this.#model = simulation.model;
    this.#messages = messages;
    this.#post = post;
    simulation.addSystems({ worker: this });
    for (const body of this.#model.bodies.all()) this.added(body);
    hosted.scene.on('export', (dt) => this.flush(dt));
  }

  added(body: BodyRecord): void {
    this.#edited.set(body.handle, body);
  }

  removed(body: BodyRecord): void {
    this.added(body);
  }

  didChange(body: BodyRecord, change: number): void {
    if (change & (TELEPORT | SHAPE)) this.added(body);
  }

  /** Posts the step that has just taken `dt` seconds or, with 0, any edits and messages since. */
  flush(dt: number): void {
    const { scene, describe } = this.#hosted;
    if (scene.disposed || dt + this.#edited.size + this.#messages.length === 0) return;
    const edited = [...this.#edited.values()];
    this.#edited.clear();
    const living = edited.filter(({ handle }) => !handle.disposed);
    const removed = edited.flatMap(({ handle }) => (handle.disposed && this.#known.delete(handle) ? handle.id : []));
    const rows = this.#readRows(living, dt > 0);
    const added: Frame['added'] = [];
    const errors: unknown[] = [];
    for (const { handle } of living) {
      if (this.#known.has(handle)) continue;
      this.#known.add(handle);
      try {
        added.push({ id: handle.id, name: handle.name, info: copyForPage(describe?.(handle), "describe's result") });
      } catch (error) {
        // The page is not told of a body that it could not draw.
        errors.push(error);
      }
    }
    this.#post({ dt, stepCount: scene.stepCount, removed, added, rows, messages: this.#messages.splice(0) });
    if (errors.length > 0) throw errors[0];
  }

  #readRows(edited: readonly BodyRecord[], isStep: boolean): Frame['rows'] {
    const { bodies, motion } = this.#model;
    const { stepped } = motion.state;
    const jumped = isStep ? edited.filter(({ slot }) => !stepped.has(slot)) : edited;
    const steppedCount = isStep ? stepped.size : 0;
    const count = steppedCount + jumped.length;
    const bytes = 8 * ROW * count;
    const spare = this.spares.pop();
    const rows = new Float64Array(
      spare && spare.byteLength >= bytes ? spare : new ArrayBuffer(2 * bytes),
      0,
      ROW * count,
    );
    for (let i = 0; i < count; i++) {
      const { slot, handle, props } = i < steppedCount ? bodies.at(stepped.slots[i]) : jumped[i - steppedCount];
      rows[ROW * i] = handle.id;
      rows[ROW * i + ENABLED] = props.enabled ? 1 : 0;
      motion.getPose(slot, pose).store(rows, ROW * i + TO);
      if (i < steppedCount && motion.interpolation) motion.getLastPose(slot, pose);
      pose.store(rows, ROW * i + FROM);
    }
    return rows;
  }
}
