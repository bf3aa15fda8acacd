import { describeConformance } from '@anyphys/conformance/vitest';
import { describe, it } from 'vitest';
import { physx } from '../src/index.js';

describeConformance(physx, { describe, it });
