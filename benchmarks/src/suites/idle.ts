import { Shapes } from '@anyphys/core';
import { timeInSdk } from '../measuring/profile.js';
import { Pile } from '../worlds/pile.js';
import { type Figure, formatCount, type Plan } from './suite.js';

/** The SDK's own time in a frame, as what does not move is multiplied around what does. */
export async function idle(plan: Plan): Promise<Figure[]> {
  const { size } = plan;
  const figures: Figure[] = [];
  for (const count of [0, size(20_000)]) {
    figures.push(await share(`100 awake, ${formatCount(count)} asleep`, await amongSleepers(plan, count), plan));
  }
  for (const count of [size(1000), size(10_000)]) {
    figures.push(await share(`200 moving, ${formatCount(count)} sensors`, await amongSensors(plan, count), plan));
  }
  return figures;
}

async function share(label: string, frame: () => void, { size }: Plan): Promise<Figure> {
  for (let i = 0; i < size(1000); i++) frame();
  return { label, value: await timeInSdk(frame, size(2000)), unit: 'µs' };
}

async function amongSleepers({ engine }: Plan, count: number): Promise<() => void> {
  const { dimensions } = engine;
  const world = await engine.sdk(count + 300);
  new Pile(world, { dimensions, count, height: 1, kind: 'asleep' });
  return new Pile(world, { dimensions, count: 100, height: 1, base: -20 }).frame;
}

/** Sensors lie in rows of 100. Ten movers run to and fro along each of the first rows. */
async function amongSensors({ engine }: Plan, count: number): Promise<() => void> {
  const { scene } = await engine.sdk(count + 300);
  const shape = Shapes.box(1, 1, 1);
  scene.setGravity([0, 0, 0]);
  for (let i = 0; i < count; i++) {
    scene.createBody({ type: 'static', sensor: true, shape, position: [3 * (i % 100), 3 * Math.floor(i / 100), 0] });
  }
  const movers = Array.from({ length: 200 }, (_, i) =>
    scene.createBody({ shape, position: [14.05 * (i % 20), 3 * Math.floor(i / 20), 0], canSleep: false }),
  );
  let entered = 0;
  scene.on('triggerEnter', () => entered++);
  return () => {
    if (scene.stepCount % 300 === 0) {
      if (scene.stepCount > 0 && entered === 0) throw new Error('no sensor was entered');
      for (const body of movers) body.setLinearVelocity([scene.stepCount % 600 ? -3 : 3, 0, 0]);
    }
    scene.step();
  };
}
