'use client';

export { Body } from './bodies/body.js';
export { objectOf } from './bodies/body-node.js';
export { Collider } from './bodies/collider.js';
export { InstancedBodies } from './bodies/instanced-bodies.js';
export { Joint, type JointBody, type JointProps } from './bodies/joint.js';
export type * from './props.js';
export { useAfterStep, useScene, useSceneEvent, useStep } from './world/hooks.js';
export { Physics, type PhysicsProps } from './world/physics.js';
