import { describeConformance } from '@anyphys/conformance/vitest';
import { describe, it } from 'vitest';
import { arcade } from '../src/index.js';

describeConformance(arcade, { describe, it });
