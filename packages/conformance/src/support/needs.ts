import type { Requirements } from '@anyphys/core';

export const ROTATION: Requirements = { features: ['rotation'] };
export const FRICTION: Requirements = { features: ['friction'] };
export const RESTITUTION: Requirements = { features: ['restitution'] };
export const SLEEPING: Requirements = { features: ['sleeping'] };
export const CCD: Requirements = { features: ['ccd'] };
export const JOINT_FORCES: Requirements = { features: ['jointForces'] };
export const EXACT_ROLLBACK: Requirements = { features: ['exactRollback'] };

export const SPHERES: Requirements = { shapes: ['sphere'] };
export const CAPSULES: Requirements = { shapes: ['capsule'] };
export const HULLS: Requirements = { shapes: ['convexMesh'] };
export const COMPOUNDS: Requirements = { shapes: ['compound'] };
export const MESHES: Requirements = { shapes: ['triangleMesh'], dimensions: 3 };
export const HEIGHTFIELDS: Requirements = { shapes: ['heightfield'], dimensions: 3 };
export const CHAINS: Requirements = { shapes: ['chain'], dimensions: 2 };
export const TILES: Requirements = { shapes: ['tiles'], dimensions: 2 };

export const WELDS: Requirements = { joints: ['fixed'] };
export const HINGES: Requirements = { joints: ['hinge'], features: ['rotation'] };
export const SLIDERS: Requirements = { joints: ['slider'] };
export const RODS: Requirements = { joints: ['distance'] };
export const SPRINGS: Requirements = { joints: ['spring'] };
export const TARGETS: Requirements = { joints: ['target'] };
export const WHEELS: Requirements = { joints: ['wheel'], features: ['rotation'] };
export const BALL_JOINTS: Requirements = { joints: ['ball'], features: ['rotation'], dimensions: 3 };
export const SIX_DOF: Requirements = { joints: ['sixDof'], features: ['rotation'], dimensions: 3 };

export const IN_2D: Requirements = { dimensions: 2 };
export const IN_3D: Requirements = { dimensions: 3 };

export function all(...needs: Requirements[]): Requirements {
  return {
    dimensions: needs.find(({ dimensions }) => dimensions)?.dimensions,
    shapes: needs.flatMap(({ shapes = [] }) => shapes),
    joints: needs.flatMap(({ joints = [] }) => joints),
    features: needs.flatMap(({ features = [] }) => features),
  };
}
