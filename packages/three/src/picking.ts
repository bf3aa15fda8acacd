import type { PhysicsScene, QueryFilter, SceneQueryHit } from '@anyphys/core';
import { type OrthographicCamera, type PerspectiveCamera, Raycaster, Vector2, Vector3 } from 'three';
import { checkScene, expected } from './checks.js';

/** A mouse event, a pointer event or a touch. */
export interface PointerLike {
  /** In CSS pixels from the window's left edge. */
  readonly clientX: number;
  /** In CSS pixels from the window's top edge. */
  readonly clientY: number;
}

/** The element that the camera's picture fills, usually `renderer.domElement`. */
export interface ViewportLike {
  /** Where it is in the window, in CSS pixels. */
  getBoundingClientRect(): { left: number; top: number; width: number; height: number };
}

/** The ray under a pointer, from the camera's near plane to its far one. `queries.castRay` takes it as it is. */
export function pointerRay(
  camera: PerspectiveCamera | OrthographicCamera,
  pointer: PointerLike,
  viewport: ViewportLike,
): { origin: Vector3; direction: Vector3; maxDistance: number } {
  if (!camera?.isCamera || !('far' in camera)) expected('camera', 'a perspective or orthographic camera', camera);
  if (!Number.isFinite(pointer?.clientX + pointer?.clientY))
    expected('pointer', 'an event with clientX and clientY', pointer);
  if (typeof viewport?.getBoundingClientRect !== 'function') expected('viewport', 'an element', viewport);
  const { left, top, width, height } = viewport.getBoundingClientRect();
  if (!(width > 0 && height > 0)) expected("viewport's size", 'above 0', `${width} by ${height}`);
  const onScreen = new Vector2((2 * (pointer.clientX - left)) / width - 1, 1 - (2 * (pointer.clientY - top)) / height);
  // This also brings the camera's matrices up to date.
  const forward = camera.getWorldDirection(new Vector3());
  const raycaster = new Raycaster();
  raycaster.setFromCamera(onScreen, camera);
  const { origin, direction } = raycaster.ray;
  const slant = 1 / direction.dot(forward);
  origin.addScaledVector(direction, camera.near * slant);
  return { origin, direction, maxDistance: (camera.far - camera.near) * slant };
}

/** The nearest collider under a pointer. In a 2D scene, the newest one where the ray crosses z = 0. */
export function pick(
  scene: PhysicsScene,
  camera: PerspectiveCamera | OrthographicCamera,
  pointer: PointerLike,
  viewport: ViewportLike,
  filter: QueryFilter = {},
): SceneQueryHit | null {
  checkScene(scene);
  const ray = pointerRay(camera, pointer, viewport);
  if (scene.dimensions === 3) return scene.queries.castRay({ ...filter, ...ray });
  const distance = -ray.origin.z / ray.direction.z;
  if (!(distance >= 0 && distance <= ray.maxDistance)) return null;
  const { x, y } = ray.origin.addScaledVector(ray.direction, distance);
  const point = { x, y, z: 0 };
  const collider = scene.queries.overlapPoint(point, filter).at(-1);
  if (!collider) return null;
  const predicate = (other: unknown): boolean => other === collider;
  const inside = scene.queries.castRay({ origin: point, direction: [1, 0], maxDistance: 0, sensors: true, predicate });
  const child = inside?.child ?? -1;
  const normal = { x: 0, y: 0, z: -Math.sign(ray.direction.z) };
  return {
    body: collider.body,
    collider,
    point,
    normal,
    distance,
    startedInside: false,
    depth: 0,
    child,
    triangle: -1,
  };
}
