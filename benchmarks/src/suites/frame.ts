import { garbageOf } from '../measuring/profile.js';
import { median, race, ratio } from '../measuring/race.js';
import { Pile } from '../worlds/pile.js';
import type { Suite } from './suite.js';

/** Awake boxes in columns of ten. A frame is a step and every pose read. */
export function frame(fullCount: number, fullRounds: number): Suite {
  return async ({ engine, size }) => {
    const count = size(fullCount);
    const layout = { dimensions: engine.dimensions, count };
    const room = count + 100;
    const sdk = new Pile(await engine.sdk(room), layout);
    const listening = new Pile(await engine.sdk(room), layout);
    const usual = new Pile(await engine.bare('default', room), layout);
    const fastest = new Pile(await engine.bare('fastest', room), layout);
    let touching = 0;
    for (const body of listening.bodies) {
      body.on('contactEnter', () => touching++);
      body.on('contactExit', () => touching--);
    }

    const laps = race(
      { sdk: sdk.frame, listening: listening.frame, usual: usual.frame, fastest: fastest.step },
      size(fullRounds),
    );
    for (const other of [listening, usual, fastest]) sdk.checkMatches(other);
    if (touching < count) throw new Error(`the listeners heard of only ${touching} contacts`);

    return [
      { label: 'Default import, frame', value: median(laps.usual), unit: 'ms' },
      { label: 'Fastest build, step alone', value: median(laps.fastest), unit: 'ms' },
      { label: 'anyphys, frame', value: median(laps.sdk), unit: 'ms' },
      { label: "÷ default import's frame", value: ratio(laps.sdk, laps.usual), atMost: engine.goals.defaultFrame },
      { label: '÷ fastest bare step', value: ratio(laps.sdk, laps.fastest), atMost: engine.goals.bareStep },
      { label: 'The same, with listeners', value: ratio(laps.listening, laps.fastest), atMost: 1.35 },
      { label: 'Garbage, default import', value: garbageOf(usual.frame, 9), unit: 'B' },
      { label: 'Garbage, anyphys', value: garbageOf(sdk.frame, 9), unit: 'B' },
      { label: 'Garbage, with listeners', value: garbageOf(listening.frame, 9), unit: 'B' },
    ];
  };
}
