import { describeConformance } from '@anyphys/conformance/vitest';
import { describe, it } from 'vitest';
import { rapier } from '../src/index.js';

describeConformance(rapier, { describe, it });
