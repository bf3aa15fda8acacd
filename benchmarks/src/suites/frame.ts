import { garbageOf } from '../measuring/profile.js';
import { median, ratio, timeInTurns } from '../measuring/timing.js';
import { Pile } from '../worlds/pile.js';
import type { Suite } from './suite.js';

/** Awake boxes in columns of ten. A frame is a step and every pose read. */
export function frame(fullCount: number, fullRounds: number): Suite {
  return async ({ engine, size }) => {
    const count = size(fullCount);
    const layout = { dimensions: engine.dimensions, count };
    const capacity = count + 100;
    const sdk = new Pile(await engine.sdk(capacity), layout);
    const listening = new Pile(await engine.sdk(capacity), layout);
    const byDefault = new Pile(await engine.bare('default', capacity), layout);
    const fastest = new Pile(await engine.bare('fastest', capacity), layout);
    let touching = 0;
    for (const body of listening.bodies) {
      body.on('contactEnter', () => touching++);
      body.on('contactExit', () => touching--);
    }

    const samples = timeInTurns(
      { sdk: sdk.frame, listening: listening.frame, byDefault: byDefault.frame, fastest: fastest.step },
      size(fullRounds),
    );
    for (const other of [listening, byDefault, fastest]) sdk.checkMatches(other);
    if (touching < count) throw new Error(`the listeners heard of only ${touching} contacts`);

    return [
      { label: 'Default import, frame', value: median(samples.byDefault), unit: 'ms' },
      { label: 'Fastest build, step alone', value: median(samples.fastest), unit: 'ms' },
      { label: 'anyphys, frame', value: median(samples.sdk), unit: 'ms' },
      { label: "÷ default import's frame", value: ratio(samples.sdk, samples.byDefault) },
      { label: '÷ fastest bare step', value: ratio(samples.sdk, samples.fastest) },
      { label: 'The same, with listeners', value: ratio(samples.listening, samples.fastest) },
      { label: 'Garbage, default import', value: garbageOf(byDefault.frame, 9), unit: 'B' },
      { label: 'Garbage, anyphys', value: garbageOf(sdk.frame, 9), unit: 'B' },
      { label: 'Garbage, with listeners', value: garbageOf(listening.frame, 9), unit: 'B' },
    ];
  };
}
