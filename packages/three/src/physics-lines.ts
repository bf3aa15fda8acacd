import { debugLines, type PhysicsScene } from '@anyphys/core';
import { BufferAttribute, BufferGeometry, DynamicDrawUsage, LineBasicMaterial, LineSegments } from 'three';
import { checkScene } from './checks.js';

/** The core's colours are sRGB, and three expects linear vertex colours. */
const GAMMA = 2.2;

/** A wireframe of every collider and joint, drawn over the scene. It is in world space, whatever its parent. */
export class PhysicsLines extends LineSegments<BufferGeometry, LineBasicMaterial> {
  readonly #scene: PhysicsScene;

  constructor(scene: PhysicsScene) {
    checkScene(scene);
    super(new BufferGeometry(), new LineBasicMaterial({ vertexColors: true, depthTest: false, transparent: true }));
    Object.assign(this.material, { toneMapped: false, fog: false });
    this.#scene = scene;
    this.frustumCulled = false;
    this.matrixWorldAutoUpdate = false;
    this.renderOrder = Number.MAX_SAFE_INTEGER;
    if (!scene.disposed) this.update();
  }

  /** Call each frame, after the scene's `update`. It costs nothing while `visible` is false. */
  update(): void {
    if (!this.visible) return;
    const { positions, colors } = debugLines(this.#scene);
    const count = positions.length / 3;
    if (!(this.geometry.attributes.position?.count >= count)) this.#grow(2 * count);
    const { position, color } = this.geometry.attributes;
    position.array.set(positions);
    for (let i = 0; i < colors.length; i++) color.array[i] = colors[i] ** GAMMA;
    position.needsUpdate = true;
    color.needsUpdate = true;
    this.geometry.setDrawRange(0, count);
  }

  /** Shows the same scene. It has buffers and a material of its own, so either can be disposed without the other. */
  override clone(recursive?: boolean): this {
    const clone = new (this.constructor as typeof PhysicsLines)(this.#scene) as this;
    const { geometry, material } = clone;
    return Object.assign(clone.copy(this, recursive), { geometry, material: material.copy(this.material) });
  }

  /** Older releases of three ignore `matrixWorldAutoUpdate` when a parent is updated. */
  override updateMatrixWorld(force?: boolean): void {
    super.updateMatrixWorld(force);
    this.matrixWorld.identity();
  }

  /** A `Raycaster` never hits the lines. */
  override raycast(): void {}

  /** Frees its buffers and material. */
  override dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
    // Older releases of three have none.
    super.dispose?.();
  }

  #grow(vertices: number): void {
    const attribute = (size: number) =>
      new BufferAttribute(new Float32Array(vertices * size), size).setUsage(DynamicDrawUsage);
    this.geometry.dispose();
    this.geometry = new BufferGeometry().setAttribute('position', attribute(3)).setAttribute('color', attribute(4));
  }
}
