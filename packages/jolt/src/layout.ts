// Where jolt-physics 1.1.2 keeps things. Reading the heap is some fifty times quicker than its getters, and a few
// of these have no getter. Offsets count 32-bit words. test/layout.test.ts checks them.

export const BODY_CENTER = 0;
export const BODY_ROTATION = 4;
/** Four words for each corner. */
export const BODY_BOUNDS = 8;
export const BODY_MOTION = 17;
/** Its filter, its group and its number in that. */
export const BODY_GROUP = 20;
export const BODY_ID = 25;

export const MOTION_LINEAR = 0;
export const MOTION_ANGULAR = 4;
/** The torque follows it, and then two words that no step changes. */
export const MOTION_FORCE = 16;

/** One word for each body, as in `HIT_SUB_SHAPES`. */
export const MANIFOLD_SUB_SHAPES = 9;
export const HIT_SUB_SHAPES = 13;
export const CONTACT_FRICTION = 0;
export const CONTACT_RESTITUTION = 1;

export const SETTINGS_SCRATCH_SIZE = 3;
/** The job system's address in `JoltInterface`, and its count of workers. */
export const JOB_SYSTEM = 1;
export const JOB_WORKERS = 48;
/** Each block is an address followed by a size. */
export const SCRATCH_BLOCK = 1;
/** The two contact caches in the physics system, which take turns. A cache starts with its block. */
export const CACHES = [87, 98];
/** Which of them the next step writes. */
export const NEXT_CACHE = 109;
export const CACHE_BYTES_USED = 2;
/** A cache's two hash tables: an address, the buckets in use, and the buckets there is room for. */
export const CACHE_TABLES = [4, 8];
/** The first table has manifolds. Each starts with a body's id and a sub-shape id for each side. */
export const CACHED_NEXT = 4;
/** From the first body to the second, in the second's axes. */
export const CACHED_NORMAL = 6;
/** The upper half of this word counts the points. */
export const CACHED_COUNT = 12;
export const CACHED_POINTS = 13;
/** A point starts with its place on the first body, from the centre of mass and in that body's axes. */
export const POINT_SIZE = 7;
export const POINT_IMPULSE = 6;
/** The rest of the physics system's pools: the sizes of two, and each word that repeats the first. */
export const BODY_SLOTS = 3;
export const MAX_CONTACTS = 118;
export const BODY_CAPACITIES = [BODY_SLOTS, 15, 16, 144];
export const ISLAND_LINKS = 133;
/** The address of each array that has an entry for every slot, and the bytes of an entry. */
export const BODY_ARRAYS = [
  [4, 4],
  [17, 1],
  [24, 4],
  [25, 4],
  [ISLAND_LINKS, 8],
];
export const BROAD_PHASE = 46;
/** In the broad phase: its own such array, after three words that count the slots, and its pages of tree nodes. */
export const TRACKING = 5;
export const NODE_PAGE_COUNT = 19;
export const NODE_PAGES = 21;

// The world axes along which a constraint last pushed. Each is the first of a row, four words apart.
/** The axis of the hinge. */
export const HINGE_AXIS = 60;
/** The two axes that it does not turn about. */
export const HINGE_NORMALS = 168;
/** Along the slider, then the two across it. */
export const SLIDER_AXES = 68;
export const DISTANCE_AXIS = 36;
export const SIX_DOF_LINEAR_AXES = 124;
export const SIX_DOF_MOTOR_AXES = 136;
/** The limits of swing about Y, of swing about Z, and of twist. */
export const SIX_DOF_LIMIT_AXES = 280;
/** The rotation of a six-DOF constraint's frame on B, which has no setter. */
export const SIX_DOF_FRAME_B = 24;

/** What differs between the builds. */
export interface BuildLayout {
  /** The byte address on the stack where a step leaves its error bits, which the binding does not return. */
  readonly stepErrors: number;
  /** The minified names of the imports that call JavaScript, and that ask for a larger heap. */
  readonly callbackImport: string;
  readonly growImport: string;
  /** In the table of functions: empty ones that fit a contact listener's four methods. The first returns 0. */
  readonly quietMethods: readonly number[];
  readonly exportCount: number;
}

export const SIMD_LAYOUT: BuildLayout = {
  stepErrors: 1159392,
  callbackImport: 'b',
  growImport: 'u',
  quietMethods: [780, 923, 923, 169],
  exportCount: 5140,
};
export const PLAIN_LAYOUT: BuildLayout = {
  stepErrors: 1158096,
  callbackImport: 'a',
  growImport: 'h',
  quietMethods: [779, 922, 922, 169],
  exportCount: 5126,
};
/** The stack reaches at least this many bytes below `stepErrors`. */
export const STACK_DEPTH = 1_000_000;

/** The import with which the SIMD build counts processors. */
export const CORE_COUNT_IMPORT = 'n';
/** How many workers the SIMD build's loader makes. */
export const LOADER_WORKERS = 16;
/** What a worker of the SIMD build answers once it has loaded. */
export const WORKER_LOADED = { xFa: 3 };
