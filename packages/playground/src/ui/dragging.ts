import type { PhysicsBody, PhysicsCollider, PhysicsScene } from '@anyphys/core';
import { Plane, type Ray, Vector3 } from 'three';
import type { Mode } from '../modes/mode.js';
import type { PaneGrid } from './pane-grid.js';

/** A press on a dynamic body drags it in every pane. A press anywhere else moves the camera. */
export function enableDragging(grid: PaneGrid, currentMode: () => Mode | undefined): void {
  grid.element.addEventListener('pointerover', (event) => {
    const pane = grid.paneAt(event.target);
    pane?.rig.listenTo(pane.viewport);
  });
  // Captured, so that the camera's controls never see a press that grabs a body.
  grid.element.addEventListener('pointerdown', grab, { capture: true });

  function grab(press: PointerEvent): void {
    const [mode, pane] = [currentMode(), grid.paneAt(press.target)];
    const scene = pane && mode?.sceneIn(pane);
    if (!mode || !pane || !scene || press.button !== 0 || !press.isPrimary) return;
    const { viewport, rig, model } = pane;
    const { timeline } = mode;
    const rayOf = ({ clientX, clientY }: PointerEvent): Ray => {
      const { left, top, width, height } = viewport.getBoundingClientRect();
      rig.project(width / height);
      return rig
        .rayAt((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height)
        .applyMatrix4(model.toScene);
    };
    const hit = pick(scene, rayOf(press));
    if (hit?.body.type !== 'dynamic') return;
    press.stopPropagation();

    const held = { body: hit.body.id, localAnchor: hit.body.worldToLocal(hit.point) };
    const facing = rig.camera.getWorldDirection(new Vector3()).transformDirection(model.toScene);
    const plane = new Plane().setFromNormalAndCoplanarPoint(facing, hit.point);
    const follow = (event: PointerEvent): void => {
      const target = rayOf(event).intersectPlane(plane, new Vector3());
      if (target) timeline.drag = { ...held, target };
    };
    const release = (): void => {
      timeline.drag = undefined;
      viewport.classList.remove('dragging');
      listeners.abort();
    };
    const listeners = new AbortController();
    follow(press);
    viewport.classList.add('dragging');
    viewport.setPointerCapture(press.pointerId);
    window.addEventListener('pointermove', follow, { signal: listeners.signal });
    window.addEventListener('pointerup', release, { signal: listeners.signal });
    window.addEventListener('pointercancel', release, { signal: listeners.signal });
  }
}

/** The dynamic body under a ray. */
export function pick(
  scene: PhysicsScene,
  { origin, direction }: Ray,
): { body: PhysicsBody; point: Vector3 } | undefined {
  const predicate = ({ body }: PhysicsCollider): boolean => body.type === 'dynamic';
  if (scene.dimensions === 2) {
    const point = origin.clone().setZ(0);
    const body = scene.queries.overlapPoint(point, { predicate }).at(-1)?.body;
    return body && { body, point };
  }
  // It passes through the scenery, since a room's near walls are not drawn.
  const hit = scene.queries.castRay({ origin, direction, predicate });
  return hit ? { body: hit.body, point: new Vector3().copy(hit.point) } : undefined;
}
