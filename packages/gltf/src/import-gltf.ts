import { PhysicsError, type PhysicsShape, type SceneFile } from '@anyphys/core';
import { Warnings } from './base/warnings.js';
import { applyFilters } from './bodies/filters.js';
import { applyMaterials } from './bodies/materials.js';
import { BodyPlans, hasPhysics } from './bodies/plans.js';
import { splitStaticBody } from './bodies/split.js';
import { Accessors } from './geometry/accessors.js';
import { Meshes } from './geometry/meshes.js';
import { findUsedGeometry } from './geometry/used.js';
import { loadBuffers, toBytes } from './input/buffers.js';
import { openContainer } from './input/container.js';
import { planJoints, readJoints } from './joints/plans.js';
import { warnOfIgnored } from './nodes/ignored.js';
import { NodeTree, RIGID_BODIES, type SceneNode } from './nodes/tree.js';
import { decomposeAll } from './shapes/concave.js';
import { ShapeLibrary } from './shapes/library.js';
import { ShapeTable } from './shapes/table.js';
import { testLoad } from './test-load.js';

/** What `importGltf` takes beside the bytes. */
export interface GltfOptions {
  /**
   * Gives the bytes of a buffer that is a separate file. `uri` is already percent-decoded, and is a relative path with
   * forward slashes that stays inside the glTF file's folder. It may hold `#`, `?` or `:`, so encode each of its
   * segments to make a URL of it. It is never called for an image.
   */
  readResource?(uri: string): Promise<Uint8Array | ArrayBuffer>;
  /** Pass `decompose` of `@anyphys/decompose` to keep the holes in dynamic meshes. Otherwise each becomes its hull. */
  decompose?(mesh: PhysicsShape): Promise<PhysicsShape>;
}

/** A glTF file's physics. */
export interface GltfImport {
  /** Plain JSON, for `loadScene` or `addToScene`. */
  file: SceneFile;
  /** `nodes[i]` is the index of the glTF node that became `file.bodies[i]`. A very large static node becomes several. */
  nodes: number[];
  /** One line for each thing that was approximated or left out. It starts with the node, if it is about one. */
  warnings: string[];
}

const NO_PHYSICS =
  `the file has no physics, so each mesh becomes a static body. If it should have some, export it with ${RIGID_BODIES}, ` +
  'and import it before an optimiser such as gltfpack strips that';

/**
 * Reads a .glb or a .gltf as a scene file. Physics comes from KHR_physics_rigid_bodies and KHR_implicit_shapes, and in
 * a file with none, each mesh becomes a static body. The Draco and meshopt decoders are imported only if a collider needs
 * them. It fetches nothing else, and rejects only with a `PhysicsError`.
 */
export async function importGltf(bytes: Uint8Array | ArrayBuffer, options: GltfOptions = {}): Promise<GltfImport> {
  const container = openContainer(toBytes(bytes) ?? refuse('bytes must be a Uint8Array or an ArrayBuffer'));
  const { root } = container;
  const readResource = checkOptions(options).readResource?.bind(options);
  const tree = new NodeTree(root);
  const accessors = new Accessors(root, await loadBuffers(container, readResource));
  const isPhysical = tree.scene.some(hasPhysics);
  await accessors.decode(...findUsedGeometry(root, tree, isPhysical));

  const warnings = new Warnings();
  const table = new ShapeTable(warnings);
  const library = new ShapeLibrary(root, tree, new Meshes(root, tree, accessors), table, warnings);
  if (options.decompose) library.concave = new Map();
  const planner = new BodyPlans(tree, library, warnings);
  if (!isPhysical && tree.scene.some(({ json }) => json.get('mesh').exists)) warnings.add(NO_PHYSICS);
  const isWanted = (node: SceneNode): boolean => hasPhysics(node) || (!isPhysical && node.json.get('mesh').exists);
  warnOfIgnored(root, tree, isWanted, warnings);
  if (isPhysical) planner.addPhysics();
  else planner.addDrawnMeshes();
  if (options.decompose && library.concave)
    await decomposeAll(table.shapes, library.concave, options.decompose, warnings);
  const jointPlans = planJoints(tree, planner, warnings);
  const plans = planner.list().flatMap((plan) => splitStaticBody(plan, ({ shape }) => table.countTriangles(shape)));
  if (plans.length === 0) warnings.add('the file has nothing to simulate');

  const physics = root.extension(RIGID_BODIES);
  const colliders = plans.flatMap((plan) => plan.colliders);
  const settings = {
    dimensions: 3 as const,
    ...applyMaterials(physics.get('physicsMaterials'), colliders, warnings),
    ...applyFilters(physics.get('collisionFilters'), colliders, warnings),
  };
  const bodies = compact(plans.map(({ json, colliders }) => ({ ...json, colliders: colliders.map((c) => c.json) })));
  const file: SceneFile = { format: 'anyphys-scene', version: 2, settings, shapes: table.shapes, bodies };

  const nodes = plans.map(({ node }) => node);
  // Drives depend on masses, which a scene works out.
  const joints = await testLoad(file, { shapes: tree.all, bodies: nodes }, (loaded) =>
    readJoints(
      jointPlans,
      physics.get('physicsJoints'),
      new Map(plans.map((plan, at) => [plan, loaded[at]])),
      warnings,
    ),
  );
  if (joints.length > 0) {
    file.joints = compact(joints.map(({ json }) => json));
    const bare = { ...file, shapes: {}, bodies: bodies.map(() => ({})) };
    await testLoad(bare, { joints: joints.map(({ node }) => node) }, () => {});
  }
  return { file, nodes: nodes.map(({ index }) => index), warnings: warnings.list() };
}

function checkOptions(options: GltfOptions): GltfOptions {
  if (typeof options !== 'object' || options === null) refuse('options must be an object, such as { readResource }');
  for (const key of ['readResource', 'decompose'] as const)
    if (!['function', 'undefined'].includes(typeof options[key])) refuse(`${key} must be a function`);
  return options;
}

function refuse(message: string): never {
  throw new PhysicsError('invalid-argument', message);
}

/** A copy without the fields that are undefined. */
function compact<T>(value: T): T {
  return JSON.parse(JSON.stringify(value));
}
