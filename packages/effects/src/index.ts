export { type BlastDesc, type BlastHit, explode } from './explode.js';
export { createFluid, type Fluid, type FluidDesc, listFluids } from './fluid/fluid.js';
