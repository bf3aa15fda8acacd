import type { PhysicsBody, PhysicsCollider, PhysicsScene } from '@anyphys/core';
import { Plane, type Ray, Vector3 } from 'three';
import type { CameraRig } from '../draw/camera-rig.js';
import type { Show } from '../shows/show.js';
import type { Wall } from './wall.js';

/** A press on a dynamic body drags it in every pane. A press anywhere else moves the camera. */
export function enableDragging(wall: Wall, rig: CameraRig, currentShow: () => Show | undefined): void {
  wall.element.addEventListener('pointerover', (event) => {
    const pane = wall.paneAt(event.target);
    if (pane) rig.listenTo(pane.viewport);
  });
  // Captured, so that the camera's controls never hear of a press that grabs a body.
  wall.element.addEventListener('pointerdown', grab, { capture: true });

  function grab(press: PointerEvent): void {
    const [show, pane] = [currentShow(), wall.paneAt(press.target)];
    const scene = pane && show?.sceneIn(pane);
    if (!show || !pane || !scene || press.button !== 0 || !press.isPrimary) return;
    const { viewport } = pane;
    const { timeline } = show;
    const { unitsPerMeter } = scene;
    const rayOf = (event: PointerEvent): Ray => rig.rayThrough(viewport, event, unitsPerMeter);
    const hit = pick(scene, rayOf(press));
    if (hit?.body.type !== 'dynamic') return;
    press.stopPropagation();

    const held = { body: hit.body.id, grip: hit.body.worldToLocal(hit.point) };
    const plane = new Plane().setFromNormalAndCoplanarPoint(rig.camera.getWorldDirection(new Vector3()), hit.point);
    const follow = (event: PointerEvent): void => {
      const target = rayOf(event).intersectPlane(plane, new Vector3());
      if (target) timeline.pull = { ...held, target };
    };
    const release = (): void => {
      timeline.pull = undefined;
      viewport.classList.remove('dragging');
      drag.abort();
    };
    const drag = new AbortController();
    follow(press);
    viewport.classList.add('dragging');
    viewport.setPointerCapture(press.pointerId);
    window.addEventListener('pointermove', follow, { signal: drag.signal });
    window.addEventListener('pointerup', release, { signal: drag.signal });
    window.addEventListener('pointercancel', release, { signal: drag.signal });
  }
}

function pick(scene: PhysicsScene, { origin, direction }: Ray): { body: PhysicsBody; point: Vector3 } | undefined {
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
