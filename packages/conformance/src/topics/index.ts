import type { Topic } from '../harness/case.js';
import { ballJoints } from './ball-joints.js';
import { ballMotors } from './ball-motors.js';
import { bodies } from './bodies.js';
import { bouncing } from './bouncing.js';
import { clock } from './clock.js';
import { colliders } from './colliders.js';
import { combining } from './combining.js';
import { contactDetails } from './contact-details.js';
import { contacts } from './contacts.js';
import { conveyors } from './conveyors.js';
import { determinism } from './determinism.js';
import { disabling } from './disabling.js';
import { errors } from './errors.js';
import { features } from './features.js';
import { files } from './files.js';
import { filtering } from './filtering.js';
import { forces } from './forces.js';
import { growth } from './growth.js';
import { hinges } from './hinges.js';
import { hits } from './hits.js';
import { impulses } from './impulses.js';
import { jointAngles } from './joint-angles.js';
import { jointEnergy } from './joint-energy.js';
import { jointForces } from './joint-forces.js';
import { joints } from './joints.js';
import { kinematic } from './kinematic.js';
import { lifetime } from './lifetime.js';
import { listeners } from './listeners.js';
import { loading } from './loading.js';
import { mass } from './mass.js';
import { materials } from './materials.js';
import { motion } from './motion.js';
import { netcode } from './netcode.js';
import { observing } from './observing.js';
import { oneWay } from './one-way.js';
import { overlaps } from './overlaps.js';
import { pairs } from './pairs.js';
import { phases } from './phases.js';
import { pitfalls } from './pitfalls.js';
import { planar } from './planar.js';
import { ragdoll } from './ragdoll.js';
import { rays } from './rays.js';
import { rebuilding } from './rebuilding.js';
import { rescaling } from './rescaling.js';
import { resting } from './resting.js';
import { rollback } from './rollback.js';
import { rolling } from './rolling.js';
import { ropes } from './ropes.js';
import { seams } from './seams.js';
import { shapes } from './shapes.js';
import { sixDof } from './six-dof.js';
import { sleeping } from './sleeping.js';
import { sliders } from './sliders.js';
import { snapshots } from './snapshots.js';
import { speed } from './speed.js';
import { spin } from './spin.js';
import { springs } from './springs.js';
import { stacking } from './stacking.js';
import { surfaces } from './surfaces.js';
import { sweeps } from './sweeps.js';
import { switching } from './switching.js';
import { tiles } from './tiles.js';
import { triggers } from './triggers.js';
import { tunnelling } from './tunnelling.js';
import { units } from './units.js';
import { weight } from './weight.js';
import { wheels } from './wheels.js';

export const allTopics: readonly Topic[] = [
  motion,
  forces,
  mass,
  bodies,
  colliders,
  shapes,
  surfaces,
  seams,
  tiles,
  materials,
  conveyors,
  bouncing,
  combining,
  stacking,
  weight,
  planar,
  units,
  kinematic,
  sleeping,
  resting,
  disabling,
  speed,
  spin,
  rolling,
  tunnelling,
  filtering,
  phases,
  clock,
  listeners,
  contacts,
  contactDetails,
  hits,
  impulses,
  features,
  observing,
  triggers,
  rays,
  sweeps,
  overlaps,
  errors,
  lifetime,
  growth,
  files,
  joints,
  hinges,
  sliders,
  ropes,
  springs,
  ballJoints,
  sixDof,
  ballMotors,
  wheels,
  jointAngles,
  jointEnergy,
  jointForces,
  ragdoll,
  oneWay,
  pairs,
  determinism,
  snapshots,
  rollback,
  netcode,
  switching,
  rescaling,
  rebuilding,
  pitfalls,
  loading,
];
