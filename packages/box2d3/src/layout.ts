// Where box2d3-wasm 5.2.0 keeps the fields that the adapter reads and writes in place, in 32-bit words from the start
// of each struct unless a name ends in BYTE. That is several times quicker than a call, and some fields have no setter.
// test/layout.test.ts checks them.

/** A build's minified imports, then its exports. */
export interface Names {
  readonly registerFunction: string;
  readonly growMemory: string;
  readonly clock: string;
  /** A failed assertion, an exception, a stack overflow, an abort and an exit. */
  readonly failures: readonly string[];
  readonly start: string;
  readonly malloc: string;
  readonly free: string;
  readonly initStack: string;
  readonly stackBase: string;
  readonly stackEnd: string;
  readonly setStackLimits: string;
  readonly exportCount: number;
}

export const BUILDS: Record<'simd' | 'plain', Names> = {
  simd: {
    registerFunction: 'c',
    growMemory: 'M',
    clock: 'W',
    failures: ['h', 'C', 'b', 'L', 'H'],
    start: 'ca',
    malloc: 'ga',
    free: 'ha',
    initStack: 'ta',
    stackBase: 'na',
    stackEnd: 'ma',
    setStackLimits: 'ya',
    exportCount: 23,
  },
  plain: {
    registerFunction: 'b',
    growMemory: 'I',
    clock: 'J',
    failures: ['p', 'A', 'a', 'H', 'E'],
    start: 'S',
    malloc: 'U',
    free: 'V',
    initStack: '_',
    stackBase: 'Y',
    stackEnd: 'X',
    setStackLimits: 'ca',
    exportCount: 14,
  },
};

/** Of 64 kB, as scripts/derive-wasm.mjs leaves them. */
export const INITIAL_PAGES = 16;
export const MOST_PAGES = 32768;

/** An index that leads nowhere. */
export const NONE = -1;

// An array is an address, then a count.
/** The bytes of a step's scratch memory. */
export const WORLD_ARENA = 0;
export const WORLD_COLORS = 54;
export const WORLD_BODIES = 298;
export const WORLD_SETS = 305;
export const WORLD_JOINTS = 312;
export const WORLD_CONTACTS = 319;
export const WORLD_SHAPES = 337;
export const WORLD_BEGINS = 358;
/** Two arrays of three words, and then the index of the one that is being filled. */
export const WORLD_ENDS = 367;
export const WORLD_GRAVITY = 395;
export const WORLD_BOUNCE_THRESHOLD = 398;
export const WORLD_MAX_SPEED = 399;
export const WORLD_PUSH_SPEED = 400;
/** Hertz, then the damping ratio. So is each joint's softness, and each spring. */
export const WORLD_SOFTNESS = 401;
/** The callback for friction, then the one for restitution. */
export const WORLD_MIXERS = 403;
/** In the profile: the times of the stage before the bodies move, and of a substep's last. */
export const WORLD_SOLVE_TIME = 415;
export const WORLD_RELAX_TIME = 417;
export const WORLD_FILTER = 431;
export const WORLD_USER_DATA = 438;
export const WORLD_SIZE = 446;
/** Static data has room for this many, of which a scene uses the first. */
export const WORLD_COUNT = 128;
export const WORLD_DEF_USER_DATA = 15;

// What the solver needs of a body, joint or contact is its "sim". That moves between sets as it sleeps and wakes.
// An awake joint or touching contact is in a colour of the constraint graph instead.
export const AWAKE_SET = 2;
export const SET_BODIES = 0;
/** Only the awake set has them. Each starts with the velocity: x, y, then about Z. */
export const SET_STATES = 3;
export const SET_JOINTS = 6;
export const SET_CONTACTS = 9;
export const SET_SIZE = 16;
export const COLOR_CONTACTS = 3;
export const COLOR_JOINTS = 6;
export const COLOR_SIZE = 10;
export const COLOR_COUNT = 24;
/** The cosine and sine of the step's turn so far. */
export const STATE_TURN = 6;
export const STATE_SIZE = 8;

/** The set, then the index in it. */
export const BODY_SET = 9;
/** Each heads a list of edges. A key is an index times two, plus the side that the body is on. */
export const BODY_CONTACTS = 11;
export const BODY_JOINTS = 16;
export const BODY_SHAPES = 13;
/** Followed by the inertia. */
export const BODY_MASS = 21;
export const BODY_SLEEP_TIME = 24;
export const BODY_TYPE = 28;
export const BODY_GENERATION = 29;
export const BODY_CAN_SLEEP_BYTE = 118;
export const BODY_SIZE = 30;
export const BODY_TYPES = { static: 0, kinematic: 1, dynamic: 2 };
/** In seconds. */
export const TIME_TO_SLEEP = 0.5;

// A body's sim starts with its transform: x, y, cosine and sine.
export const SIM_CENTER = 4;
/** Where it was at the start of the step. */
export const SIM_LAST_CENTER = 8;
export const SIM_LOCAL_CENTER = 10;
/** x, y, then about Z. */
export const SIM_FORCE = 12;
/** Followed by the inverse inertia. */
export const SIM_INVERSE_MASS = 15;
export const SIM_MIN_EXTENT = 17;
export const SIM_MAX_EXTENT = 18;
/** Linear, then angular. */
export const SIM_DAMPING = 19;
export const SIM_GRAVITY_SCALE = 21;
export const SIM_BODY = 22;
export const SIM_FLAGS = 23;
export const SIM_SIZE = 24;
export const BULLET = 16;
/** Set on a bullet whose sweep has just hit something. */
export const STOPPED = 64;

export const BODY_DEF_TRANSFORM = 1;
export const BODY_DEF_AWAKE_BYTE = 60;
export const BODY_DEF_FAST_ROTATION_BYTE = 63;

export const SHAPE_BODY = 1;
export const SHAPE_NEXT = 3;
/** 0 for a circle and 1 for a capsule. */
export const SHAPE_TYPE = 5;
export const POLYGON = 3;
/** Friction, then restitution. */
export const SHAPE_MATERIAL = 6;
export const SHAPE_MATERIAL_ID = 10;
/** The least x and y, then the greatest. */
export const SHAPE_BOUNDS = 15;
/** A filter is a category and a mask of two words each, then a group. */
export const SHAPE_FILTER = 26;
export const SHAPE_USER_DATA = 32;
export const SHAPE_GEOMETRY = 33;
export const SHAPE_GENERATION = 69;
export const SHAPE_REPORTS_BYTE = 279;
export const SHAPE_ASKS_BYTE = 280;
export const SHAPE_SIZE = 72;
export const FILTER_MASK = 2;
export const FILTER_GROUP = 4;
export const FILTER_SIZE = 6;

export const SHAPE_DEF_UPDATES_MASS_BYTE = 79;
/** Followed by their count. */
export const CHAIN_DEF_POINTS = 1;
export const POLYGON_NORMALS = 16;
export const POLYGON_CENTROID = 32;
export const POLYGON_RADIUS = 34;
export const POLYGON_COUNT = 35;

/** The set, the colour, then the index in one of them. */
export const CONTACT_SET = 0;
/** A, then B. */
export const CONTACT_SHAPES = 3;
/** Two edges. Each starts with its body's index. */
export const CONTACT_EDGES = 6;
export const CONTACT_FLAGS = 15;
export const CONTACT_SIZE = 17;
export const TOUCHING = 1;
export const EDGE_NEXT = 2;
export const EDGE_SIZE = 3;

export const MANIFOLD_NORMAL = 9;
export const MANIFOLD_POINTS = 12;
export const MANIFOLD_COUNT = 36;
export const CONTACT_SIM_SIZE = 44;
/** From each body's centre of mass as the step began: A's, then B's. */
export const POINT_ANCHORS = 2;
export const POINT_SEPARATION = 6;
/** Of the last substep: along the normal, then across it. */
export const POINT_IMPULSES = 7;
/** The sum over both passes of every substep. */
export const POINT_TOTAL_IMPULSE = 9;
/** Along the normal, as the step began. Negative if closing. */
export const POINT_SPEED = 10;
export const POINT_SIZE = 12;

/** A begin or an end has the ids of two shapes, and then the contact's. An id starts with its index plus one. */
export const EVENT_CONTACT = 4;
export const EVENT_SIZE = 7;

export const JOINT_SET = 1;
export const JOINT_EDGES = 4;
export const JOINT_GENERATION = 16;
export const JOINT_SIZE = 17;

export const JOINT_DEF_BODIES = 1;
export const JOINT_DEF_FRAMES = 5;
export const JOINT_DEF_COLLIDES = 18;

// The rest are in a joint's sim.
/** A, then B. */
export const JOINT_BODIES = 1;
export const JOINT_TYPE = 3;
export const JOINT_FRAMES = 4;
export const JOINT_SOFTNESS = 16;
/** Six words that only a motor joint uses. */
export const JOINT_SPARE = 57;
export const JOINT_SIM_SIZE = 63;

/** Hinges and sliders: two for what is locked, then the spring's, the motor's, the lower limit's and the upper's. */
export const AXIS_IMPULSES = 23;
export const AXIS_SPRING = 29;
export const AXIS_TARGET = 31;
/** The most force, then the speed. */
export const AXIS_MOTOR = 32;
export const AXIS_LIMITS = 34;
export const AXIS_SWITCH_BYTES = {
  hinge: { spring: 208, motor: 209, limits: 210 },
  slider: { spring: 204, limits: 205, motor: 206 },
};

/** Across the axis, then the motor's, the spring's, the lower limit's and the upper's. */
export const WHEEL_IMPULSES = 23;
export const WHEEL_MOTOR = 28;
export const WHEEL_LIMITS = 30;
export const WHEEL_SPRING = 32;
/** Followed by the switches for the motor and the limits. */
export const WHEEL_SPRING_BYTE = 208;

export const DISTANCE_LENGTH = 23;
export const DISTANCE_SPRING = 24;
export const DISTANCE_LIMITS = 28;
/** The rod's or spring's, the lower limit's and the upper's. */
export const DISTANCE_IMPULSES = 32;
/** Followed by the switch for the limits. */
export const DISTANCE_SPRING_BYTE = 192;

const AXIS = { first: AXIS_IMPULSES, count: 6 };
const UNUSED = { first: 0, count: 0 };
/** Distance, filter, motor, slider, hinge, weld and wheel. A weld's are x, y, then about Z. */
export const IMPULSES_BY_TYPE = [
  { first: DISTANCE_IMPULSES, count: 3 },
  UNUSED,
  UNUSED,
  AXIS,
  AXIS,
  { first: 33, count: 3 },
  { first: WHEEL_IMPULSES, count: 5 },
];
