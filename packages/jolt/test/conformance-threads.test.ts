import { describeConformance } from '@anyphys/conformance/vitest';
import { describe, it } from 'vitest';
import { createJolt } from '../src/index.js';

describeConformance(createJolt({ threads: 1 }), { describe, it });
