import type { Provenance } from '@anyphys/bench';
import { format } from '@anyphys/bench/internal';

export function provenance(): Provenance {
  return {
    hardware: `${format.count(navigator.hardwareConcurrency, 'core')}; a browser tells no more`,
    runtime: navigator.userAgent,
    date: new Date().toISOString().slice(0, 10),
    isolation: 'the same Web Worker',
  };
}
