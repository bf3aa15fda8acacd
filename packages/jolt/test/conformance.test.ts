import { describeConformance } from '@anyphys/conformance/vitest';
import { describe, it } from 'vitest';
import { jolt } from '../src/index.js';

describeConformance(jolt, { describe, it });
