// Byte offsets in Havok's own objects, and the places of their virtual methods. Its C functions are a thin layer over
// these, and leave out much of what they can do. test/layout.test.ts checks the offsets that a C function also reads,
// and the conformance suite the rest.

export const EXPORT_COUNT = 143;
/** Below it lies only read-only data, which a snapshot leaves out. */
export const CONSTANTS_END = 0xc000;

/** The address of the entry of the function that frees what Havok allocated. It keeps small blocks in pools. */
export const FREE_FUNCTION = 52752;

/** The address of a pointer to what all worlds share: their filter, and two modifiers, which the solver calls. */
export const SHARED = 51888;
export const SHARED_FILTER = 8;
export const SHARED_CONTACT_MODIFIER = 16;
export const SHARED_MOTION_MODIFIER = 20;
/** The filter's methods, for a list of new pairs of bodies and for one pair of their children or triangles. */
export const FILTER_BODY_PAIRS = 3;
export const FILTER_CHILD_PAIR = 7;
/** A modifier's methods, for each manifold in each step, for one that ends, and for a body's gravity in a substep. */
export const MANIFOLD_PROCESSED = 5;
export const MANIFOLD_DESTROYED = 6;
export const MODIFY_GRAVITY = 20;
/** One that takes the same arguments as the first. */
export const DOES_NOTHING = 3;

// What an id points to.
export const WORLD_OF_ID = 32;
/** The body's 64-bit handle in its world. The low 24 bits are its index. */
export const BODY_HANDLE = 368;
export const INDEX_MASK = 0xffffff;
export const SHAPE_OF_ID = 32;

// In a world.
export const BODIES = 32;
/** The address and count of 16-byte entries, each of which starts with a body's handle. */
export const ACTIVE_BODIES = 172;
export const ACTIVE_COUNT = 176;
export const MOTIONS = 240;
/** The first and last page of two lists of bodies for the next step: the static ones, and the others. */
export const BACKLOGS = [224, 840];
/** Four floats: the gap within which shapes get a contact. */
export const CONTACT_GAP = 1104;
/** How much is added to the bounds of a slow body, to spare the broad phase. */
export const BOUNDS_MARGIN = 1136;
export const PASSES = 1152;
export const STEP_PLANNER = 1340;
export const SLEEP_MANAGER = 1380;
export const DEFAULT_MODIFIERS = 1704;
export const PROPERTY_LIBRARY = 1712;
export const QUALITY_LIBRARY = 1716;
/** Its method that starts a walk through all bodies, and that walk's present and last index. */
export const LIST_BODIES = 32;
export const LIST_NEXT = 8;
export const LIST_END = 24;
/** Its method that teleports a body, given a matrix and its position again as four doubles. */
export const SET_TRANSFORM = 44;
/** Its method that sets both of a body's velocities. */
export const SET_VELOCITY = 49;
/** Its methods that set whether a body is awake, and what may wake it. They take the same arguments. */
export const SET_ACTIVATION = 111;
export const SET_PRIORITY = 113;
/** Its method that drops a body's contacts, and has the broad phase find its pairs again. */
export const REBUILD_CONTACTS = 116;

/** In a page of those, in words. */
export const PAGE_COUNT = 1;
export const PAGE_NEXT = 2;
export const PAGE_IDS = 3;
export const PAGE_ROOM = 256;

/** In the step planner: the usual, least and most substeps. */
export const SUBSTEPS = 24;
/** There too: the share of an error that each substep takes out. */
export const STIFFNESS = 16;

export const LIBRARY_ENTRIES = 32;
export const PROPERTIES_SIZE = 112;
/** Two numbers, below which speed and by how much the solver brakes a body. */
export const PROPERTIES_BRAKING = 32;

/** A pair's contacts have the features that one body's quality asks for and the other's allows. */
export const QUALITIES = 16;
export const QUALITY_SIZE = 72;
export const QUALITY_PRIORITY = 12;
export const QUALITY_ALLOWS = 16;
export const SMOOTHS_EDGES = 1 << 8;

/** In the sleep manager: the address of a record for each motion. */
export const SLEEP_RECORDS = 532;
export const SLEEP_RECORD_SIZE = 32;
/** A byte in that, which counts steps. A body is checked for sleep when it reaches a multiple of four. */
export const SLEEP_CLOCK = 10;

/** A body starts with its matrix. */
export const BODY_SIZE = 192;
export const BODY_POSITION = 48;
export const BODY_FLAGS = 84;
export const BODY_MOTION = 128;
/** A byte. */
export const BODY_QUALITY = 137;
/** From its principal axes to its own frame. */
export const BODY_INERTIA_ROTATION = 160;
export const IS_STATIC = 1;
export const IS_KINEMATIC = 4;
export const IS_ACTIVE = 8;

/** A motion starts with the rotation of its body's principal axes. */
export const MOTION_SIZE = 128;
/** Three doubles. */
export const MOTION_CENTER = 16;
/** Halves: three in principal axes, and then the mass's. */
export const MOTION_INVERSE_INERTIA = 64;
export const MOTION_INVERSE_MASS = 70;
export const MOTION_PROPERTIES = 88;
export const MOTION_LINEAR = 96;
/** In principal axes. */
export const MOTION_ANGULAR = 112;
/** The mean linear velocity of the last step, in the order Z, X, Y. */
export const MOTION_MEAN = 52;

/** A byte in a shape: how many of a key's top bits name its child. */
export const SHAPE_KEY_BITS = 16;
/** In a container: the shape that it wraps, as a distance from this field. */
export const CONTAINER_CONTENT = 48;
/** How far a convex shape's surface lies outside its corners and planes. */
export const SHAPE_RADIUS = 20;
/** The address of the entry of the method that reads a cell of a heightfield, and the fields of its object. */
export const READ_CELL_METHOD = 27048;
export const HEIGHTS_COLUMNS = 12;
export const HEIGHTS_ROWS = 16;
export const HEIGHTS_SAMPLES = 20;
/** Three floats for each corner. */
export const TRIANGLE_CORNERS = 112;

/** One side of a pair of children, as the filter gets it. */
export const FILTERED_BODY = 16;
export const FILTERED_KEY = 28;
/** One side of a manifold, as a modifier gets it. It starts with its body. */
export const SIDE_MOTION = 4;
export const SIDE_KEY = 12;
export const SIDE_LEAF = 20;
export const SIDE_MATRIX = 24;

/** A manifold starts with its count of points. Its normal is from B to A. */
export const MANIFOLD_NORMAL = 16;
/** Four floats, of which the unused ones repeat a point. */
export const MANIFOLD_GAPS = 48;
/** Four floats for each. */
export const MANIFOLD_POINTS = 64;
export const MANIFOLD_TYPE = 144;
export const MANIFOLD_FLAGS = 150;
export const IS_SMOOTHED = 2;
export const MANIFOLD_CACHE = 152;
export const DISABLED = 3;

/** In a manifold's cache. Its friction and restitution are the top 16 bits of floats. */
export const CACHE_MODIFIERS = 44;
export const CACHE_FRICTION = 48;
export const CACHE_RESTITUTION = 52;
export const CACHE_TOUCHING = 62;
/** Four floats: what each point applied in the last step. */
export const CACHE_IMPULSES = 64;
export const BOUNCES = 1 << 16;

/** Among the default modifiers, and its methods for a contact's rows in the solver, new or kept from the last step. */
export const EVENT_MODIFIER = 20;
export const RESTITUTION_MODIFIER = 60;
export const JACOBIAN_BUILT = 9;
export const JACOBIAN_REUSED = 10;
/** In the solver's settings. */
export const SOLVER_BIAS = 336;
/** A contact's rows: a header, then its points, then those for friction, and extras such as each point's target speed. */
export const HAS_FRICTION = 48;
export const JACOBIAN_COUNT = 4;
export const JACOBIAN_NORMAL = 16;
export const JACOBIAN_POINTS = 64;
export const FRICTION_SIZE = 144;
/** The address of a table of where those speeds are among the extras, by a byte in the extras. */
export const TARGET_OFFSETS = 42800;
export const EXTRAS_KIND = 4;
/** A point starts with a lever for each side, 16 bytes apart, in that side's principal axes. */
export const POINT_SIZE = 32;
export const POINT_BIAS = 28;

/** In the table of functions: the one that a spring motor calls with itself, an input and an output. */
export const SPRING_MOTOR_ENTRY = 2345;
export const MOTOR_STIFFNESS = 52;
export const MOTOR_DAMPING = 56;
export const MOTOR_IS_ANGULAR = 62;
/** The input starts with the mass that the motor moves. This has the address of a substep's length. */
export const MOTOR_STEP = 4;
/** The output starts with the way to the target. These are the shares of that, and of the speed, to take out. */
export const MOTOR_GAINS = 20;

/** An event starts with its type, and has two sides. */
export const EVENT_SIDE_A = 8;
export const EVENT_SIDE_B = 72;
export const EVENT_KEY = 24;
export const EVENT_POSITION = 32;
export const EVENT_NORMAL = 44;
/** How many of the manifold's points are still to come. */
export const EVENT_POINTS_LEFT = 148;
