import type { PairEvent, PhysicsBody, PhysicsScene, Unsubscribe } from '@anyphys/core';
import { type BodyOutline, type Frame, POSE_LENGTH } from './frame.js';
import { ShapeTable } from './shape-table.js';
import { TrackedBody } from './tracked-body.js';

/** No event reports a change of shape or type, so each frame polls this many bodies, round-robin. */
const POLLS_PER_FRAME = 128;
/** Measuring a contact costs far more than reading a pose, so the bodies of a large pile take turns. */
const CONTACT_BODIES_PER_FRAME = 64;
const MAX_STEP_TIMES = 240;

/**
 * Turns a running scene into frames. Between frames it only marks known bodies as dirty, so its memory does not grow
 * while it waits for the next request.
 */
export class SceneRecorder {
  readonly #scene: PhysicsScene;
  readonly #withContacts: boolean;
  readonly #down: number[] | undefined;
  readonly #subscriptions: Unsubscribe[];
  readonly #shapes = new ShapeTable();
  readonly #tracked = new Map<PhysicsBody, TrackedBody>();
  readonly #queue: TrackedBody[] = [];
  readonly #staleContacts = new Set<PhysicsBody>();
  #stepMs: number[] = [];
  /** `scene.bodies` as of the last frame. The scene makes a new array when one comes or goes. */
  #bodies: readonly PhysicsBody[] | undefined;
  #nextPolled = 0;

  /** With `contacts`, it listens for them, which makes the scene track them. */
  constructor(scene: PhysicsScene, { contacts = false } = {}) {
    this.#scene = scene;
    this.#withContacts = contacts;
    const { x, y, z } = scene.getGravity();
    this.#down = x || y || z ? [x, y, z] : undefined;
    const mark = (body: PhysicsBody): void => this.#mark(body);
    const touch = ({ bodyA, bodyB }: PairEvent): void => {
      this.#markContacts(bodyA);
      this.#markContacts(bodyB);
    };
    let startedAt: number | undefined;
    this.#subscriptions = [
      scene.on('acquisition', () => {
        startedAt = performance.now();
      }),
      scene.on('export', () => {
        if (startedAt !== undefined) this.#stepMs.push(performance.now() - startedAt);
        if (this.#stepMs.length > MAX_STEP_TIMES) this.#stepMs.shift();
        if (!scene.disposed) this.#markMoved();
      }),
      scene.on('sleep', mark),
      scene.on('wake', mark),
      ...(contacts ? [scene.on('contactEnter', touch), scene.on('contactExit', touch)] : []),
    ];
  }

  /** What changed since the last call. After a restore, pass `checkAll` to check every body at once. */
  capture({ checkAll = false } = {}): Frame {
    const { backend, dimensions, unitsPerMeter, stepCount } = this.#scene;
    const { bodies, awakeBodies } = this.#scene.stats();
    const isFirst = this.#bodies === undefined;
    const outlines: BodyOutline[] = [];
    const removed = this.#reconcile(outlines);
    this.#pollBodies(checkAll ? bodies : Math.min(bodies, POLLS_PER_FRAME), outlines);
    this.#markMoved();
    const stepMs = this.#stepMs;
    this.#stepMs = [];
    return {
      ...{ isFirst, backend: backend.name, dimensions, unitsPerMeter, stepCount, bodies, awakeBodies, stepMs },
      down: this.#down,
      ...{ removed, outlines, ...this.#shapes.takeChanges(), ...this.#takePoses(), contacts: this.#takeContacts() },
    };
  }

  dispose(): void {
    for (const unsubscribe of this.#subscriptions) unsubscribe();
  }

  #mark(body: PhysicsBody): void {
    const tracked = this.#tracked.get(body);
    if (!tracked || tracked.isQueued) return;
    tracked.isQueued = true;
    this.#queue.push(tracked);
  }

  #markMoved(): void {
    for (const body of this.#scene.movedBodies) this.#mark(body);
  }

  #markContacts(body: PhysicsBody): void {
    if (this.#withContacts && this.#tracked.has(body)) this.#staleContacts.add(body);
  }

  /** Starts to track new bodies, and returns the ids of those that have gone. */
  #reconcile(outlines: BodyOutline[]): number[] {
    const { bodies } = this.#scene;
    const removed: number[] = [];
    if (bodies === this.#bodies) return removed;
    for (const body of this.#bodies ?? []) {
      if (!body.disposed) continue;
      this.#tracked.get(body)?.releaseShapes(this.#shapes);
      this.#tracked.delete(body);
      this.#staleContacts.delete(body);
      removed.push(body.id);
    }
    for (const body of bodies) {
      if (this.#tracked.has(body)) continue;
      this.#tracked.set(body, new TrackedBody(body));
      this.#check(body, outlines);
    }
    this.#bodies = bodies;
    return removed;
  }

  #pollBodies(count: number, outlines: BodyOutline[]): void {
    const { bodies } = this.#scene;
    for (let i = 0; i < count; i++) {
      this.#nextPolled = (this.#nextPolled + 1) % bodies.length;
      this.#check(bodies[this.#nextPolled], outlines);
    }
  }

  #check(body: PhysicsBody, outlines: BodyOutline[]): void {
    const outline = this.#tracked.get(body)?.takeOutline(this.#shapes);
    if (outline) outlines.push(outline);
    this.#mark(body);
  }

  #takePoses(): Pick<Frame, 'moved' | 'poses' | 'asleep'> {
    for (const tracked of this.#queue) tracked.isQueued = false;
    const queued = this.#queue.splice(0).filter(({ body }) => !body.disposed);
    const bodies = queued.map(({ body }) => body);
    const poses = new Float32Array(POSE_LENGTH * bodies.length);
    const moved = new Uint32Array(bodies.length);
    const asleep = new Uint32Array(bodies.length);
    this.#scene.readPoses(bodies, poses);
    let count = 0;
    bodies.forEach((body, index) => {
      const at = POSE_LENGTH * index;
      if (!queued[index].updateState(poses, at)) return;
      poses.copyWithin(POSE_LENGTH * count, at, at + POSE_LENGTH);
      asleep[count] = Number(body.sleeping);
      moved[count++] = body.id;
      this.#markContacts(body);
    });
    return {
      moved: moved.subarray(0, count),
      poses: poses.subarray(0, POSE_LENGTH * count),
      asleep: asleep.subarray(0, count),
    };
  }

  #takeContacts(): Frame['contacts'] {
    const contacts: Frame['contacts'] = [];
    for (const body of this.#staleContacts) {
      if (contacts.length === CONTACT_BODIES_PER_FRAME) break;
      this.#staleContacts.delete(body);
      // A floor may touch thousands of bodies, so a pair goes with its dynamic body, or the older of two.
      const own = (body.type === 'dynamic' ? body.getContacts() : []).filter(
        ({ bodyB }) => bodyB.type !== 'dynamic' || bodyB.id > body.id,
      );
      contacts.push([body.id, own.flatMap(({ point: p, normal: n }) => [p.x, p.y, p.z, n.x, n.y, n.z])]);
    }
    return contacts;
  }
}
