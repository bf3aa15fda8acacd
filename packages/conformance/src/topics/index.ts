import type { Topic } from '../harness/case.js';
import { bodies } from './bodies.js';
import { colliders } from './colliders.js';
import { disabling } from './disabling.js';
import { forces } from './forces.js';
import { kinematic } from './kinematic.js';
import { mass } from './mass.js';
import { materials } from './materials.js';
import { motion } from './motion.js';
import { planar } from './planar.js';
import { shapes } from './shapes.js';
import { sleeping } from './sleeping.js';
import { speed } from './speed.js';
import { stacking } from './stacking.js';
import { surfaces } from './surfaces.js';
import { units } from './units.js';

export const allTopics: readonly Topic[] = [
  motion,
  forces,
  mass,
  bodies,
  colliders,
  shapes,
  surfaces,
  materials,
  stacking,
  planar,
  units,
  kinematic,
  sleeping,
  disabling,
  speed,
];
