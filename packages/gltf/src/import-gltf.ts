import { PhysicsError, type SceneFile } from '@anyphys/core';
import { applyFilters } from './bodies/filters.js';
import { applyMaterials } from './bodies/materials.js';
import { BodyPlans, hasPhysics } from './bodies/plans.js';
import { Accessors } from './format/accessors.js';
import { loadBuffers, toBytes } from './format/buffers.js';
import { openContainer } from './format/container.js';
import { NodeTree, RIGID_BODIES, type SceneNode } from './format/nodes.js';
import { warnOfUnread } from './format/unread.js';
import { findLinks, readLinks } from './joints/links.js';
import { ShapeLibrary } from './shapes/library.js';
import { geometryReferences, Meshes } from './shapes/meshes.js';
import { tryLoading } from './trial.js';
import { Warnings } from './warnings.js';

export interface GltfOptions {
  /**
   * Gives the bytes of a buffer that is a separate file. `uri` is already percent-decoded, and is a relative path with
   * forward slashes that stays inside the glTF file's folder. It is never called for an image.
   */
  readResource?(uri: string): Promise<Uint8Array>;
}

export interface GltfImport {
  /** Plain JSON, for `loadScene` or `addToScene`. */
  file: SceneFile;
  /** `nodes[i]` is the index of the glTF node that became `file.bodies[i]`. */
  nodes: number[];
  /** One line for each thing that was approximated or left out. It starts with the node, if it is about one. */
  warnings: string[];
}

const USUAL_MAX_BODIES = 5700;
/** Room for the bodies that a game adds to a large level. */
const SPARE_BODIES = 1000;

/**
 * Reads a .glb or a .gltf as a scene file. Physics comes from KHR_physics_rigid_bodies and KHR_implicit_shapes, and in
 * a file with none, each mesh becomes a static body. It fetches nothing, and rejects only with a `PhysicsError`.
 */
export async function importGltf(bytes: Uint8Array | ArrayBuffer, options: GltfOptions = {}): Promise<GltfImport> {
  const container = openContainer(toBytes(bytes) ?? refuse('bytes must be a Uint8Array or an ArrayBuffer'));
  const { root } = container;
  const readResource = checkOptions(options).readResource?.bind(options);
  const tree = new NodeTree(root);
  const accessors = new Accessors(root, await loadBuffers(container, readResource));
  await accessors.decode(geometryReferences(root));

  const warnings = new Warnings();
  const meshes = new Meshes(root, accessors);
  const library = new ShapeLibrary(root, tree, meshes, warnings);
  const planner = new BodyPlans(tree, library, warnings);
  const isPhysical = tree.scene.some(hasPhysics);
  const isWanted = (node: SceneNode): boolean => hasPhysics(node) || (!isPhysical && node.json.get('mesh').exists);
  warnOfUnread(root, tree, isWanted, warnings);
  if (isPhysical) planner.addPhysics();
  else planner.addDrawnMeshes(meshes);
  const links = findLinks(tree, planner, warnings);
  const plans = planner.list();
  if (plans.length === 0) warnings.add('the file has nothing to simulate');

  const physics = root.extension(RIGID_BODIES);
  const colliders = plans.flatMap((plan) => plan.colliders);
  const room = plans.length + SPARE_BODIES;
  const settings = {
    dimensions: 3 as const,
    ...(room > USUAL_MAX_BODIES && { maxBodies: room }),
    ...applyMaterials(physics.get('physicsMaterials'), colliders, warnings),
    ...applyFilters(physics.get('collisionFilters'), colliders, warnings),
  };
  const bodies = compact(plans.map(({ json, colliders }) => ({ ...json, colliders: colliders.map((c) => c.json) })));
  const file: SceneFile = { format: 'anyphys-scene', version: 1, settings, shapes: library.shapes, bodies };

  const nodes = plans.map(({ node }) => node);
  // Drives depend on masses, which a scene works out.
  const joints = await tryLoading(file, { shapes: tree.all, bodies: nodes }, (made) =>
    readLinks(links, physics.get('physicsJoints'), new Map(plans.map((plan, at) => [plan, made[at]])), warnings),
  );
  if (joints.length > 0) {
    file.joints = compact(joints.map(({ json }) => json));
    const bare = { ...file, shapes: {}, bodies: bodies.map(() => ({})) };
    await tryLoading(bare, { joints: joints.map(({ node }) => node) }, () => {});
  }
  return { file, nodes: nodes.map(({ index }) => index), warnings: warnings.list() };
}

function checkOptions(options: GltfOptions): GltfOptions {
  if (typeof options !== 'object' || options === null) refuse('options must be an object, such as { readResource }');
  if (!['function', 'undefined'].includes(typeof options.readResource)) refuse('readResource must be a function');
  return options;
}

function refuse(message: string): never {
  throw new PhysicsError('invalid-argument', message);
}

/** A copy without the fields that are undefined. */
function compact<T>(value: T): T {
  return JSON.parse(JSON.stringify(value));
}
