import { box2d } from '@anyphys/box2d';
import { type BodyDesc, type PhysicsAPI, type PhysicsScene, type PhysicsShape, Shapes } from '@anyphys/core';
import { jolt } from '@anyphys/jolt';
import { physx } from '@anyphys/physx';
import { rapier } from '@anyphys/rapier';
import { onTestFinished } from 'vitest';
import { type Character, type CharacterDesc, createCharacter } from '../src/index.js';

export const BACKENDS = [jolt, physx, rapier, box2d];
export const DT = 1 / 60;
export const RADIUS = 0.3;
/** The gap that it keeps from everything. */
export const SKIN = 0.01;
/** The height of its centre above the ground. */
export const STANDING = 0.9 + SKIN;

type Extra = Partial<BodyDesc>;

/** A scene and a player in it. Every length that goes in or comes out is in metres. */
export class Rig {
  character!: Character;
  /** Upwards, in m/s. */
  rising = 0;

  constructor(readonly scene: PhysicsScene) {}

  static async open(backend: PhysicsAPI, dimensions: 2 | 3, unitsPerMeter = 1) {
    const scene = await backend.createScene({ dimensions, unitsPerMeter });
    onTestFinished(() => scene.dispose());
    return new Rig(scene);
  }

  units(...metres: number[]) {
    return metres.map((length) => length * this.scene.unitsPerMeter);
  }

  box(width: number, height: number, depth = 8) {
    const [x, y, z] = this.units(width, height, depth);
    return Shapes.box(x, y, z);
  }

  add(shape: PhysicsShape, position: number[], extra: Extra = {}) {
    return this.scene.createBody({ type: 'static', shape, position: this.units(...position), ...extra });
  }

  /** From `left` to `right`, with its top at `top`. */
  block(left: number, right: number, top: number, extra: Extra = {}, thickness = 1) {
    return this.add(this.box(right - left, thickness), [(left + right) / 2, top - thickness / 2], extra);
  }

  floor() {
    return this.add(this.box(80, 1, 80), [0, -0.5]);
  }

  ledge(top: number, extra: Extra = {}) {
    const colliders = [{ shape: this.box(4, 0.2), oneWay: [0, 1] }];
    return this.scene.createBody({ type: 'static', position: this.units(0, top - 0.1), colliders, ...extra });
  }

  /** A chain or a mesh whose side view passes through points from left to right. */
  terrain(points: number[][]) {
    if (this.scene.dimensions === 2) return this.add(Shapes.chain(points.map((point) => this.units(...point))), [0, 0]);
    const vertices = points.flatMap(([x, y]) => this.units(x, y, -4, x, y, 4));
    const indices = points.slice(1).flatMap((_, i) => [0, 1, 2, 2, 1, 3].map((corner) => 2 * i + corner));
    return this.add(Shapes.triangleMesh(vertices, indices), [0, 0]);
  }

  /** With its feet at `y`. */
  spawn(x = 0, y = 0, desc: Partial<CharacterDesc> = {}) {
    const [radius, height] = this.units(RADIUS, 1.2);
    this.character = createCharacter(this.scene, { radius, height, position: this.units(x, y + STANDING), ...desc });
    return this.character;
  }

  /** Of its feet. */
  get at() {
    const { x, y, z } = this.character.body.getPosition();
    const meter = this.scene.unitsPerMeter;
    return { x: x / meter, y: y / meter - STANDING, z: z / meter };
  }

  /** A game's usual frame. Returns the move in metres. */
  control(speedX = 0, speedZ = 0) {
    if (this.character.ground && this.rising < 0) this.rising = 0;
    this.rising -= 9.81 * DT;
    const { x, y, z } = this.character.move(this.units(speedX * DT, this.rising * DT, speedZ * DT));
    const meter = this.scene.unitsPerMeter;
    return { x: x / meter, y: y / meter, z: z / meter };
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
