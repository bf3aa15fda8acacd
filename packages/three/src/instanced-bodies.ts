import { type PhysicsBody, PhysicsError, type PhysicsScene, type Unsubscribe, type Vec3Like } from '@anyphys/core';
import { Box3, DynamicDrawUsage, type InstancedMesh, Matrix4, Sphere, Vector3 } from 'three';
import { checkScene, expected } from './checks.js';
import { worldMatrixOf } from './matrices.js';

interface Instance {
  readonly index: number;
  /** In a list, which is how the scene reads matrices. */
  readonly body: readonly [PhysicsBody];
  readonly scale: readonly number[];
}

const IDENTITY = /* @__PURE__ */ new Matrix4();
const matrix = /* @__PURE__ */ new Matrix4();
const origin = /* @__PURE__ */ new Vector3();

/**
 * Draws bodies as the instances of one mesh, at their interpolated poses. It follows each step or update by itself,
 * rewrites only what moved, and keeps the mesh's `count` and bounding sphere right.
 */
export class InstancedBodies {
  /** Add it to your three.js scene. */
  readonly mesh: InstancedMesh;
  readonly #scene: PhysicsScene;
  readonly #byBody = new Map<PhysicsBody, Instance>();
  readonly #byIndex: (Instance | undefined)[] = [];
  readonly #freeIndices: number[] = [];
  readonly #toWorld = new Matrix4();
  readonly #toMesh = new Matrix4();
  /** Holds the origin of each instance. It only grows, until all of them are next written. */
  readonly #origins = new Box3();
  #largestScale = 0;
  readonly #stop: Unsubscribe;
  #isAtOrigin = true;
  #bodiesOfScene: readonly PhysicsBody[] | undefined;
  #disposed = false;

  constructor(scene: PhysicsScene, mesh: InstancedMesh) {
    checkScene(scene);
    if (!mesh?.isInstancedMesh) expected('mesh', 'an InstancedMesh', mesh);
    this.#stop = scene.on('interpolate', () => this.update());
    this.#scene = scene;
    this.mesh = mesh;
    mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    mesh.count = 0;
    this.update();
  }

  /** Returns its index, for `setColorAt`. That stays the same until it is removed. `scale` stretches the geometry. */
  add(body: PhysicsBody, scale: Vec3Like | number = 1): number {
    if (this.#disposed) throw new PhysicsError('disposed', 'this InstancedBodies is disposed: make a new one');
    if (body?.scene !== this.#scene) expected('body', 'a body of the same scene', body);
    const factors = readScale(scale);
    const instance: Instance = {
      index: this.#byBody.get(body)?.index ?? this.#allocateIndex(),
      body: [body],
      scale: factors,
    };
    this.#largestScale = Math.max(this.#largestScale, ...factors.map(Math.abs));
    this.#byBody.set(body, instance);
    this.#byIndex[instance.index] = instance;
    this.mesh.count = this.#byIndex.length;
    this.#write(instance);
    this.#markChanged();
    return instance.index;
  }

  /** Hides its instance and frees the index. A disposed body is hidden anyway, and is dropped once the mesh is full. */
  remove(body: PhysicsBody): void {
    const instance = this.#byBody.get(body);
    if (!instance) return;
    this.#byBody.delete(body);
    this.#byIndex[instance.index] = undefined;
    this.#freeIndices.push(instance.index);
    this.#hide(instance);
    this.#markChanged();
  }

  /** The body that an `instanceId` stands for. */
  bodyAt(index: number): PhysicsBody | undefined {
    return this.#byIndex[index]?.body[0];
  }

  /** Needed only to show a change without a step or update, as while the scene is paused. */
  update(): void {
    if (this.#disposed) return;
    const { bodies, movedBodies } = this.#scene;
    // The scene's list is a new one whenever a body has come or gone.
    if (this.#followMesh() || bodies !== this.#bodiesOfScene) {
      this.#bodiesOfScene = bodies;
      this.#writeAll();
      return;
    }
    let changed = false;
    for (let i = 0; i < movedBodies.length; i++) {
      const instance = this.#byBody.get(movedBodies[i]);
      if (!instance) continue;
      this.#write(instance);
      changed = true;
    }
    if (changed) this.#markChanged();
  }

  /** Stops following the scene. The bodies and the mesh stay as they are. */
  dispose(): void {
    this.#disposed = true;
    this.#stop();
  }

  #allocateIndex(): number {
    const capacity = this.mesh.instanceMatrix.count;
    if (this.#freeIndices.length === 0 && this.#byIndex.length >= capacity) {
      for (const body of this.#byBody.keys()) if (body.disposed) this.remove(body);
    }
    const index = this.#freeIndices.pop() ?? this.#byIndex.length;
    if (index < capacity) return index;
    throw new PhysicsError('capacity', `mesh has room for ${capacity} instances: make it with a larger count`);
  }

  /** Returns whether the mesh itself has moved. */
  #followMesh(): boolean {
    const { mesh } = this;
    mesh.matrixWorld.copy(worldMatrixOf(mesh, matrix));
    if (matrix.equals(this.#toWorld)) return false;
    this.#toMesh.copy(this.#toWorld.copy(matrix)).invert();
    this.#isAtOrigin = this.#toWorld.equals(IDENTITY);
    return true;
  }

  #writeAll(): void {
    this.#origins.makeEmpty();
    for (const instance of this.#byIndex) if (instance) this.#write(instance);
    this.#markChanged();
  }

  #write(instance: Instance): void {
    if (instance.body[0].disposed) {
      this.#hide(instance);
      return;
    }
    this.#scene.readRenderMatrices(instance.body, matrix.elements, instance.scale);
    if (!this.#isAtOrigin) matrix.premultiply(this.#toMesh);
    this.mesh.setMatrixAt(instance.index, matrix);
    this.#origins.expandByPoint(origin.setFromMatrixPosition(matrix));
  }

  #hide({ index }: Instance): void {
    this.mesh.setMatrixAt(index, matrix.makeScale(0, 0, 0));
  }

  /** three computes a bounding sphere only once, and would cull the instances when they leave it. */
  #markChanged(): void {
    const { mesh } = this;
    mesh.instanceMatrix.needsUpdate = true;
    mesh.boundingBox = null;
    mesh.boundingSphere ??= new Sphere();
    if (!mesh.geometry.boundingSphere) mesh.geometry.computeBoundingSphere();
    const { center, radius } = mesh.geometry.boundingSphere as Sphere;
    // No direction is stretched by more than √3 times the most stretched axis.
    const stretch = this.#largestScale * (this.#isAtOrigin ? 1 : Math.sqrt(3) * this.#toMesh.getMaxScaleOnAxis());
    this.#origins.getBoundingSphere(mesh.boundingSphere).radius += (center.length() + radius) * stretch;
  }
}

function readScale(scale: Vec3Like | number): number[] {
  const given = typeof scale === 'object' && scale !== null ? scale : [scale, scale, scale];
  const [x, y, z = 1] = 'x' in given ? [given.x, given.y, given.z] : Array.from(given);
  const factors = [x, y, z];
  return factors.every(Number.isFinite) ? (factors as number[]) : expected('scale', 'one number, or x, y and z', scale);
}
