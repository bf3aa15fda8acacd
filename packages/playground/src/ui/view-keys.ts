import type { PhysicsBody, PhysicsScene } from '@anyphys/core';
import { type Ray, Vector3 } from 'three';
import type { Mode } from '../modes/mode.js';
import type { Shot } from '../simulate/shot.js';
import { pick } from './dragging.js';
import { bindKeys, once } from './keys.js';
import type { Pane } from './pane.js';

/** Right and up. */
const WAYS = { KeyI: [0, 1], KeyJ: [-1, 0], KeyK: [0, -1], KeyL: [1, 0] };
/** How far one press moves things, as a share of half the picture's height. */
const NUDGE = 0.1;
const ZOOM = 1.15;
/** The seconds that a thrown ball takes to reach the middle of the picture. */
const FLIGHT = 0.5;

/** Keys for all that the pointer does in a pane: looking around and pulling a body. One more throws a ball. */
export function enableViewKeys(currentMode: () => Mode | undefined): void {
  const rigs = () => new Set(currentMode()?.panes.map(({ rig }) => rig));
  const zoom = (factor: number) => () => {
    for (const rig of rigs()) rig.zoom(factor);
  };
  const inScene = (action: (mode: Mode, pane: Pane, scene: PhysicsScene) => void) => () => {
    const mode = currentMode();
    const pane = mode?.panes.find((each) => mode.sceneIn(each));
    if (mode && pane) action(mode, pane, mode.sceneIn(pane) as PhysicsScene);
  };

  function move(right: number, up: number, isShifted: boolean): void {
    const { timeline, panes = [] } = currentMode() ?? {};
    if (timeline?.drag) {
      const { rig, model } = panes.find((pane) => !pane.model.isEmpty) ?? panes[0];
      const shift = rig.offset(NUDGE * right, NUDGE * up).applyMatrix4(model.toScene);
      timeline.drag = { ...timeline.drag, target: shift.add(timeline.drag.target) };
      return;
    }
    for (const rig of rigs()) {
      if (isShifted || rig.isFlat) rig.slide(NUDGE * right, NUDGE * up);
      else rig.orbit(NUDGE * right, NUDGE * up);
    }
  }

  for (const [code, [right, up]] of Object.entries(WAYS)) bindKeys({ [code]: (key) => move(right, up, key.shiftKey) });
  bindKeys({
    '+': zoom(ZOOM),
    '=': zoom(ZOOM),
    '-': zoom(1 / ZOOM),
    KeyF: () => {
      for (const rig of rigs()) rig.refit();
    },
    KeyG: once(
      inScene(({ timeline }, { rig, model }, scene) => {
        const body = timeline.drag ? undefined : bodyNearest(scene, rig.rayAt(0, 0).applyMatrix4(model.toScene));
        timeline.drag = body && { body: body.id, localAnchor: new Vector3(), target: body.getPosition() };
      }),
    ),
    KeyB: once(
      inScene(({ timeline }, pane, scene) => {
        timeline.shot = shotAtMiddle(pane, scene);
      }),
    ),
  });
}

function bodyNearest(scene: PhysicsScene, ray: Ray): PhysicsBody | undefined {
  const position = new Vector3();
  let [nearest, least] = [pick(scene, ray)?.body, Infinity];
  if (nearest) return nearest;
  for (const body of scene.bodies) {
    if (body.type !== 'dynamic' || !body.enabled) continue;
    const distance = ray.distanceSqToPoint(body.getPosition(position));
    if (distance < least) [nearest, least] = [body, distance];
  }
  return nearest;
}

/** From in front of the camera, or in 2D from the left. The ball's size suits what is in view. */
function shotAtMiddle({ rig, model }: Pane, scene: PhysicsScene): Shot {
  const middle = rig.target.clone();
  const start = rig.isFlat ? rig.offset(-1, 0.3).add(middle) : rig.camera.position.clone().lerp(middle, 0.4);
  const position = start.applyMatrix4(model.toScene);
  const velocity = middle.applyMatrix4(model.toScene).sub(position).divideScalar(FLIGHT);
  velocity.addScaledVector(scene.getGravity(new Vector3()), -FLIGHT / 2);
  if (rig.isFlat) position.z = velocity.z = 0;
  const meters = Math.max(0.05, Math.min(0.1 * rig.offset(0, 1).length(), 5));
  return { position, velocity, radius: meters * scene.unitsPerMeter };
}
