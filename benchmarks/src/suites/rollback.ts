import { median, ratio, timeInTurns } from '../measuring/timing.js';
import { Pile } from '../worlds/pile.js';
import type { Figure, Plan } from './suite.js';

/** A save and a restore of 1,000 awake boxes. */
export async function rollback({ engine, size }: Plan): Promise<Figure[]> {
  const layout = { dimensions: engine.dimensions, count: size(1000) };
  const capacity = layout.count + 100;
  const stepped = new Pile(await engine.sdk(capacity), layout);
  const { scene } = new Pile(await engine.sdk(capacity), layout).world;
  const { world: bare } = new Pile(await engine.bare('fastest', capacity), layout);
  let snapshot = scene.snapshot();
  const rewind = (): void => {
    snapshot = scene.snapshot(snapshot);
    scene.restore(snapshot);
  };
  const samples = timeInTurns(
    {
      step: stepped.step,
      rewind: { run: rewind, between: () => scene.step() },
      own: { run: () => bare.saveAndRestore?.(), between: () => bare.saveAndRestore && bare.step() },
    },
    size(30),
  );
  return [
    { label: 'Save and restore', value: median(samples.rewind), unit: 'ms' },
    { label: '÷ a step', value: ratio(samples.rewind, samples.step) },
    ...(bare.saveAndRestore
      ? [{ label: "÷ the engine's own snapshot", value: ratio(samples.rewind, samples.own) }]
      : []),
    { label: 'Snapshot', value: snapshot.byteLength / 1e6, unit: 'MB' },
  ];
}
