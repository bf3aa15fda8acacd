import { describeConformance } from '@anyphys/conformance/vitest';
import { describe, it } from 'vitest';
import { box2d3 } from '../src/index.js';

describeConformance(box2d3, { describe, it });
