import {
  type BodyDesc,
  type Feature,
  type PhysicsAPI,
  type PhysicsBody,
  type PhysicsScene,
  type PhysicsShape,
  Shapes,
  type Vec3,
} from '@anyphys/core';
import { onTestFinished } from 'vitest';
import { ENGINES } from '../../../test/backends.js';
import { type Character, type CharacterBodyDesc, type CharacterOptions, createCharacter } from '../src/index.js';

export const BACKENDS = ENGINES;
export const DT = 1 / 60;
export const G = 9.81;
export const RADIUS = 0.3;
/** The gap that it keeps from everything. */
export const SKIN = 0.01;
export const REACH = RADIUS + SKIN;
/** The height of its centre above the ground. */
export const STANDING = 0.9 + SKIN;

export const FRAMES = ['metres', 'pixels with Y down'] as const;
export type Frame = (typeof FRAMES)[number];

export const alwaysGrounded = (steps: { grounded: boolean }[]) => steps.every((step) => step.grounded);

type Extra = Partial<BodyDesc>;

/** A scene and a player in it. Whatever the scene's own frame, what goes in or comes out is in metres with Y up. */
export class Rig {
  scene!: PhysicsScene;
  character!: Character;
  /** Upwards, in m/s. */
  rising = 0;
  /** -1 turns the world half round its X axis. */
  sign = 1;
  /** The shape of the characters that it spawns. Both are 0.6 m wide and 1.8 m tall. */
  figure: 'capsule' | 'box' = 'capsule';

  /** A scene of its own, for the length of one test. */
  static async open(backend: PhysicsAPI, dimensions: 2 | 3, frame: Frame = 'metres', settings = {}) {
    const rig = new Rig();
    await rig.load(backend, dimensions, frame, settings);
    onTestFinished(() => rig.scene.dispose());
    return rig;
  }

  async load(backend: PhysicsAPI, dimensions: 2 | 3, frame: Frame, settings = {}) {
    const unitsPerMeter = frame === 'metres' ? 1 : 100;
    this.sign = frame === 'metres' ? 1 : -1;
    const gravity = this.direction(0, -9.81 * unitsPerMeter);
    this.scene = await backend.createScene({ dimensions, unitsPerMeter, gravity, ...settings });
  }

  lengths(...metres: number[]) {
    return metres.map((length) => length * this.scene.unitsPerMeter);
  }

  direction(x: number, y: number, z = 0) {
    return [x, y * this.sign, z * this.sign];
  }

  vector(x: number, y: number, z = 0) {
    return this.lengths(...this.direction(x, y, z));
  }

  /** By an angle about a unit axis. */
  turn(angle: number, x = 0, y = 0, z = 1) {
    return [...this.direction(x, y, z).map((part) => part * Math.sin(angle / 2)), Math.cos(angle / 2)];
  }

  metres({ x, y, z }: Vec3, unit = this.scene.unitsPerMeter) {
    return { x: x / unit, y: (y * this.sign) / unit, z: (z * this.sign) / unit };
  }

  box(width: number, height: number, depth = 8) {
    const [x, y, z] = this.lengths(width, height, depth);
    return Shapes.box(x, y, z);
  }

  add(shape: PhysicsShape, [x, y, z]: number[], extra: Extra = {}) {
    return this.scene.createBody({ type: 'static', shape, position: this.vector(x, y, z), ...extra });
  }

  /** From `left` to `right`, with its top at `top`. */
  block(left: number, right: number, top: number, extra: Extra = {}, thickness = 1) {
    return this.add(this.box(right - left, thickness), [(left + right) / 2, top - thickness / 2], extra);
  }

  floor() {
    return this.add(this.box(80, 1, 80), [0, -0.5]);
  }

  ledge(top: number, extra: Extra = {}) {
    const colliders = [{ shape: this.box(4, 0.2), oneWay: this.direction(0, 1) }];
    return this.scene.createBody({ type: 'static', position: this.vector(0, top - 0.1), colliders, ...extra });
  }

  /** A chain or a mesh whose side view passes through points from left to right. */
  terrain(points: number[][]) {
    if (this.scene.dimensions === 2) return this.add(Shapes.chain(points.map(([x, y]) => this.vector(x, y))), [0, 0]);
    const vertices = points.flatMap(([x, y]) => [...this.vector(x, y, -4), ...this.vector(x, y, 4)]);
    const indices = points.slice(1).flatMap((_, i) => [0, 1, 2, 2, 1, 3].map((corner) => 2 * i + corner));
    return this.add(Shapes.triangleMesh(vertices, indices), [0, 0]);
  }

  /** A square heightfield about the origin, with cells of half a metre. */
  hills(width: number, heightAt: (x: number, z: number) => number) {
    const side = 2 * width + 1;
    const heights = Array.from({ length: side * side }, (_, i) =>
      heightAt(((i % side) - width) / 2, (Math.floor(i / side) - width) / 2),
    );
    const [x, z] = this.lengths(width, width);
    const rotation = this.sign < 0 ? [1, 0, 0, 0] : undefined;
    return this.add(Shapes.heightfield(this.lengths(...heights), side, side, { x, z }), [0, 0], { rotation });
  }

  /** With its feet at `y`. */
  spawn(x = 0, y = 0, desc: CharacterOptions & CharacterBodyDesc = {}) {
    const [radius, height] = this.lengths(RADIUS, 1.2);
    const size = this.figure === 'box' ? { shape: this.box(0.6, 1.8, 0.6) } : { radius, height };
    this.rising = 0;
    this.character = createCharacter(this.scene, { ...size, position: this.vector(x, y + STANDING), ...desc });
    return this.character;
  }

  /** Of its feet. */
  get at() {
    const { x, y, z } = this.metres(this.character.body.getPosition());
    return { x, y: y - STANDING, z };
  }

  get groundNormal() {
    return this.character.ground && this.metres(this.character.ground.normal, 1);
  }

  has(feature: Feature) {
    return this.scene.backend.capabilities.features.includes(feature);
  }

  /** A dynamic box with its underside at `y`. It has no friction unless it is given some. */
  crate(x: number, y: number, mass: number, extra: Extra = {}, [width, height] = [1, 1]) {
    return this.add(this.box(width, height, 2), [x, y + height / 2], { type: 'dynamic', mass, friction: 0, ...extra });
  }

  speedOf(body: PhysicsBody) {
    return this.metres(body.getLinearVelocity());
  }

  /** Steps with no input but `before`, and returns where its feet were after each step. */
  wait(seconds: number, before?: (time: number) => void) {
    return Array.from({ length: Math.round(seconds / DT) }, (_, step) => {
      before?.((step + 1) * DT);
      this.scene.step();
      return { ...this.at, grounded: this.character.ground !== null, time: (step + 1) * DT };
    });
  }

  /** As `wait`, at a pace. */
  walk(seconds: number, speedX = 0, before?: (time: number) => void) {
    this.character.walk(this.vector(speedX, 0));
    return this.wait(seconds, before);
  }

  jump(speed: number) {
    return this.character.jump(speed * this.scene.unitsPerMeter);
  }

  /** Collects its body's events, as a type and the other body's name. */
  listen(...types: ('contactEnter' | 'contactExit' | 'hit' | 'triggerEnter' | 'triggerExit')[]) {
    const log: string[] = [];
    for (const type of types) this.character.body.on(type, ({ bodyB }) => log.push(`${type} ${bodyB.name}`));
    return log;
  }

  /** A game's usual frame. Returns the move. */
  control(speedX = 0, speedZ = 0, dt = DT) {
    if (this.character.ground && this.rising < 0) this.rising = 0;
    this.rising -= 9.81 * dt;
    return this.metres(this.character.move(this.vector(speedX * dt, this.rising * dt, speedZ * dt)));
  }

  /** Returns each step's move, and whether it ended on the ground. */
  run(seconds: number, speedX = 0, speedZ = 0) {
    return Array.from({ length: Math.round(seconds / DT) }, () => {
      const moved = this.control(speedX, speedZ);
      this.scene.step();
      return { ...moved, grounded: this.character.ground !== null, height: this.at.y };
    });
  }
}
