import type { Topic } from '../harness/case.js';
import { bodies } from './bodies.js';
import { clock } from './clock.js';
import { colliders } from './colliders.js';
import { contactDetails } from './contact-details.js';
import { contacts } from './contacts.js';
import { determinism } from './determinism.js';
import { disabling } from './disabling.js';
import { errors } from './errors.js';
import { files } from './files.js';
import { filtering } from './filtering.js';
import { forces } from './forces.js';
import { kinematic } from './kinematic.js';
import { lifetime } from './lifetime.js';
import { listeners } from './listeners.js';
import { loading } from './loading.js';
import { mass } from './mass.js';
import { materials } from './materials.js';
import { motion } from './motion.js';
import { overlaps } from './overlaps.js';
import { phases } from './phases.js';
import { planar } from './planar.js';
import { rays } from './rays.js';
import { shapes } from './shapes.js';
import { sleeping } from './sleeping.js';
import { speed } from './speed.js';
import { stacking } from './stacking.js';
import { surfaces } from './surfaces.js';
import { sweeps } from './sweeps.js';
import { triggers } from './triggers.js';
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
  filtering,
  phases,
  clock,
  listeners,
  contacts,
  contactDetails,
  triggers,
  rays,
  sweeps,
  overlaps,
  errors,
  lifetime,
  files,
  determinism,
  loading,
];
