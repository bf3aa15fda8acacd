import type { Capabilities, Feature, JointDesc, JointType, PhysicsScene, Requirements, ShapeType } from '@anyphys/core';
import { expectError, expectRejection } from '../support/expect.js';
import { CUBE, sampleShape } from '../support/shapes.js';
import type { Context } from './case.js';

/** A capability that a case needs and a backend does not declare. */
export interface Gap {
  readonly name: string;
  /** Fails unless using the capability throws `unsupported`. */
  expectRefused(context: Context): Promise<void>;
}

const FEATURE_USES: Record<Feature, ((scene: PhysicsScene) => unknown) | null> = {
  rotation: (scene) => scene.createBody({ shape: CUBE, angularVelocity: 1 }),
  friction: (scene) => scene.createBody({ shape: CUBE, friction: 0.8 }),
  restitution: (scene) => scene.createBody({ shape: CUBE, restitution: 0.8 }),
  sleeping: (scene) => scene.createBody({ shape: CUBE, sleeping: true }),
  ccd: (scene) => scene.createBody({ shape: CUBE, ccd: true }),
  jointForces: (scene) => createJoint(scene, scene.backend.capabilities.joints[0] ?? 'fixed').getReactionForce(),
  // No call asks for it: it is a promise about how well `restore` works.
  exactRollback: null,
};

export function findGaps(declared: Capabilities, needs: Requirements & { dimensions: 2 | 3 }): Gap[] {
  if (!declared.dimensions.includes(needs.dimensions)) {
    const expectRefused = ({ createScene }: Context): Promise<void> => expectRejection('unsupported', createScene);
    return [{ name: `${needs.dimensions}D`, expectRefused }];
  }
  return [
    ...missing<ShapeType>(['box', ...(needs.shapes ?? [])], declared.shapes).map((type) =>
      gap(`${type} shapes`, (scene) => scene.createBody({ type: 'static', shape: sampleShape(type) })),
    ),
    ...missing(needs.joints, declared.joints).map((type) => gap(`${type} joints`, (scene) => createJoint(scene, type))),
    ...missing(needs.features, declared.features).map((feature) => gap(feature, FEATURE_USES[feature])),
  ];
}

function missing<T>(needed: readonly T[] | undefined, declared: readonly T[]): T[] {
  return [...new Set(needed)].filter((item) => !declared.includes(item));
}

function gap(name: string, use: ((scene: PhysicsScene) => unknown) | null): Gap {
  return {
    name,
    async expectRefused({ createScene }) {
      if (!use) return;
      const scene = await createScene();
      expectError('unsupported', () => use(scene));
    },
  };
}

function createJoint(scene: PhysicsScene, type: JointType): ReturnType<PhysicsScene['createJoint']> {
  const required = { spring: { stiffness: 10 }, sixDof: { axes: {} } }[type as string];
  const bodyB = scene.createBody({ shape: CUBE });
  return scene.createJoint({ type, bodyB, anchor: [0, 1, 0], ...required } as JointDesc);
}
