import { describeConformance } from '@anyphys/conformance/vitest';
import { describe, it } from 'vitest';
import { havok } from '../src/index.js';

describeConformance(havok, { describe, it });
