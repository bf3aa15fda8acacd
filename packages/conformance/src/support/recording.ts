import type { PairEvent, PhysicsBody, PhysicsScene, SceneEvents } from '@anyphys/core';
import { toArray } from '@anyphys/core/math';

type Source = PhysicsScene | PhysicsBody;

/** A list that fills with the events as they come. */
export function collect<K extends keyof SceneEvents>(source: Source, type: K): SceneEvents[K][] {
  const events: SceneEvents[K][] = [];
  (source as PhysicsScene).on(type, (event) => events.push(event));
  return events;
}

/** A list that fills with 'enter' and 'exit'. */
export function logPairs(source: Source, kind: 'contact' | 'trigger'): PairEvent['type'][] {
  const log: PairEvent['type'][] = [];
  for (const type of [`${kind}Enter`, `${kind}Exit`] as const) {
    (source as PhysicsScene).on(type, (event) => log.push(event.type));
  }
  return log;
}

/** A list that fills with a line for every enter, exit, sleep and wake: its step, its type and its bodies. */
export function logEverything(scene: PhysicsScene): string[] {
  const log: string[] = [];
  for (const type of ['contactEnter', 'contactExit', 'triggerEnter', 'triggerExit'] as const) {
    scene.on(type, ({ bodyA, bodyB }) => log.push(`${scene.stepCount} ${type} ${bodyA.id} ${bodyB.id}`));
  }
  for (const type of ['sleep', 'wake'] as const)
    scene.on(type, ({ id }) => log.push(`${scene.stepCount} ${type} ${id}`));
  return log;
}

/** Every body's pose and velocities, read through the getters. */
export function motionOf(scene: PhysicsScene): number[][] {
  return scene.bodies.map((body) => {
    const { x, y, z, w } = body.getRotation();
    return [x, y, z, w, ...[body.getPosition(), body.getLinearVelocity(), body.getAngularVelocity()].flatMap(toArray)];
  });
}

export function namesOf(colliders: readonly { body: PhysicsBody }[]): (string | undefined)[] {
  return colliders.map(({ body }) => body.name).sort();
}
