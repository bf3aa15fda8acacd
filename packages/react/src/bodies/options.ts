// A body's own options: which there are, and how a change to each reaches a living body.
import type { BodyDesc, PhysicsBody } from '@anyphys/core';
import { bodyOf, checkChoice, readBodyDesc, Scene } from '@anyphys/core/internal';
import { assignChanged, changedKeys, keysOf, pick } from '../changes.js';
import type { BodyOptions, Fit } from '../props.js';
import { SHARED_KEYS } from './colliders.js';
import { EVENT_KEYS } from './listeners.js';

const SETTABLE = {
  gravityScale: 1,
  linearDamping: 0,
  angularDamping: 0,
  fixedRotation: false,
  ccd: false,
  canSleep: true,
  enabled: true,
  canCollide: true,
  reportContacts: false,
  userData: undefined,
} satisfies BodyOptions;
const MASS_KEYS = ['mass', 'centerOfMass', 'inertia', 'inertiaRotation'] as const;
const VELOCITY_KEYS = ['linearVelocity', 'angularVelocity'] as const;
const DESC_KEYS = [...keysOf(SETTABLE), ...MASS_KEYS, ...VELOCITY_KEYS, 'type', 'sleeping', 'name'] as const;

export const OPTION_KEYS: readonly string[] = [...DESC_KEYS, ...SHARED_KEYS, ...EVENT_KEYS, 'shape', 'fit'];
export const POINTER_KEYS = [
  ...(['onClick', 'onContextMenu', 'onDoubleClick', 'onWheel', 'onPointerUp', 'onPointerDown'] as const),
  ...(['onPointerOver', 'onPointerOut', 'onPointerEnter', 'onPointerLeave', 'onPointerMove'] as const),
  ...(['onPointerMissed', 'onPointerCancel', 'onLostPointerCapture'] as const),
];

export function checkFit(fit: Fit | undefined): void {
  if (fit !== undefined) checkChoice(fit, 'fit', ['auto', 'box', 'hull', 'mesh', 'none']);
}

export function describeBody(options: BodyOptions): Omit<BodyDesc, 'position' | 'rotation'> {
  return pick(options, DESC_KEYS);
}

/** Only what has changed is set, so a value that the game set on the body itself outlasts a render. */
export function updateBody(body: PhysicsBody, before: BodyOptions, after: BodyOptions, refit: () => void): void {
  const { type = 'dynamic' } = after;
  const isNewType = type !== (before.type ?? 'dynamic');
  // A dynamic body can at no moment have a triangle mesh.
  if (isNewType && type !== 'dynamic') body.type = type;
  refit();
  if (isNewType) body.type = type;
  assignChanged(body, before, after, SETTABLE);
  updateMass(body, after, changedKeys(before, after, MASS_KEYS));
  for (const key of changedKeys(before, after, VELOCITY_KEYS)) {
    if (key === 'linearVelocity' && after[key] !== undefined) body.setLinearVelocity(after[key]);
    if (key === 'angularVelocity' && after[key] !== undefined) body.setAngularVelocity(after[key]);
  }
}

/** A body's handle can only set a mass. It cannot set the rest, nor give the mass back to the colliders. */
function updateMass(body: PhysicsBody, options: BodyOptions, keys: readonly (typeof MASS_KEYS)[number][]): void {
  if (keys.length === 0) return;
  const { model, bodyEdits } = Scene.simulationOf(body.scene);
  const { props } = readBodyDesc(model, pick(options, keys));
  for (const key of keys) bodyEdits.set(bodyOf(model, body, 'body'), key, props[key]);
}
