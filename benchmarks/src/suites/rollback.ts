import { median, race, ratio } from '../measuring/race.js';
import { Pile } from '../worlds/pile.js';
import type { Figure, Plan } from './suite.js';

/** A save and a restore of 1,000 awake boxes. */
export async function rollback({ engine, size }: Plan): Promise<Figure[]> {
  const layout = { dimensions: engine.dimensions, count: size(1000) };
  const room = layout.count + 100;
  const stepped = new Pile(await engine.sdk(room), layout);
  const { scene } = new Pile(await engine.sdk(room), layout).world;
  const { world: bare } = new Pile(await engine.bare('fastest', room), layout);
  let snapshot = scene.snapshot();
  const rewind = (): void => {
    snapshot = scene.snapshot(snapshot);
    scene.restore(snapshot);
  };
  const laps = race(
    {
      step: stepped.step,
      rewind: { run: rewind, between: () => scene.step() },
      own: { run: () => bare.saveAndRestore?.(), between: () => bare.saveAndRestore && bare.step() },
    },
    size(30),
  );
  return [
    { label: 'Save and restore', value: median(laps.rewind), unit: 'ms' },
    { label: '÷ a step', value: ratio(laps.rewind, laps.step), atMost: 1 },
    ...(bare.saveAndRestore ? [{ label: "÷ the engine's own snapshot", value: ratio(laps.rewind, laps.own) }] : []),
    { label: 'Snapshot', value: snapshot.byteLength / 1e6, unit: 'MB' },
  ];
}
