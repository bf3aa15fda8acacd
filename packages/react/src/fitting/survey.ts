import type { InstancedMesh, Mesh, Object3D } from 'three';
import { belongsToBody, owners } from './parts.js';
import { versionOf } from './shapes.js';

/** Which meshes there are, and how they are placed. They are in an array, so that adding to them makes no garbage. */
const sums = new Float64Array(2);
const CONTENTS = 0;
const LAYOUT = 1;

/**
 * Notices that a body's meshes have changed, which a component below it can bring about with no render of the body.
 * Meshes that came or went count at once. One that moved counts when it has stopped, so an animation costs no refits.
 */
export class Survey {
  readonly #root: Object3D;
  #contents = 0;
  #layout = 0;
  #layoutBefore = 0;

  constructor(root: Object3D) {
    this.#root = root;
  }

  /** Takes what is there now as fitted. */
  accept(): void {
    this.#measure();
    this.#contents = sums[CONTENTS];
    this.#layout = this.#layoutBefore = sums[LAYOUT];
  }

  hasChanged(): boolean {
    this.#measure();
    if (sums[CONTENTS] !== this.#contents) return true;
    const isStill = Object.is(sums[LAYOUT], this.#layoutBefore);
    this.#layoutBefore = sums[LAYOUT];
    return isStill && !Object.is(sums[LAYOUT], this.#layout);
  }

  #measure(): void {
    sums[CONTENTS] = sums[LAYOUT] = 0;
    for (let above: Object3D | null = this.#root; above; above = above.parent) {
      const { x, y, z } = above.scale;
      sums[LAYOUT] = 1.1 * sums[LAYOUT] + x + 1.37 * y + 1.93 * z;
    }
    addChildren(this.#root);
  }
}

/** Returns whether any of them can give a collider. */
function addChildren({ children }: Object3D): boolean {
  let found = false;
  for (let i = 0; i < children.length; i++) {
    const child = children[i] as Mesh;
    const { isMesh } = child;
    if (!isMesh && !belongsToBody(child)) continue;
    if (!(addChildren(child) || isMesh || owners.has(child))) continue;
    found = true;
    if (isMesh) addMesh(child as InstancedMesh);
    const { id, position: p, quaternion: q, scale: s } = child;
    const pose = p.x + 1.13 * p.y + 1.29 * p.z + 1.41 * q.x + 1.57 * q.y + 1.73 * q.z + 1.87 * q.w;
    sums[CONTENTS] = (Math.imul(sums[CONTENTS], 31) + id) | 0;
    sums[LAYOUT] += (1 + (id % 101) / 101) * (pose + 2.03 * s.x + 2.21 * s.y + 2.39 * s.z);
  }
  return found;
}

function addMesh({ geometry, instanceMatrix, count }: InstancedMesh): void {
  if (!geometry) return;
  sums[CONTENTS] = (Math.imul(sums[CONTENTS], 31) + geometry.id) | 0;
  sums[LAYOUT] += versionOf(geometry) % 65521;
  if (instanceMatrix) sums[LAYOUT] += instanceMatrix.version + count / 7;
}
