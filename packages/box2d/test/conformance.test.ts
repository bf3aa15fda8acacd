import { describeConformance } from '@anyphys/conformance/vitest';
import { describe, it } from 'vitest';
import { box2d } from '../src/index.js';

describeConformance(box2d, { describe, it });
