// Where box2d-wasm 7.0.0 keeps the fields that the adapter reads and writes in place, in 32-bit words from the start
// of each object. That is several times quicker than a call, and some fields have no setter.
// test/layout.test.ts checks them.

export const EXPORT_COUNT = 1168;

/** Box2D moves a body at most this far in a step, in metres and radians. */
export const MAX_MOVE = 2;
export const MAX_TURN = Math.PI / 2;
/** What `load` raises that to, which is 500 rad/s at 25 Hz. */
export const RAISED_TURN = 20;

export const BODY_FLAGS = 1;
export const BODY_ORIGIN = 3;
export const BODY_SINE = 5;
export const BODY_COSINE = 6;
export const BODY_LOCAL_CENTER = 7;
/** Where the centre of mass was at the start of the step. */
export const BODY_LAST_CENTER = 9;
export const BODY_CENTER = 11;
/** Never wrapped by the engine. */
export const BODY_ANGLE = 14;
/** x, y, then about Z. The same goes for the force. */
export const BODY_VELOCITY = 16;
export const BODY_FORCE = 19;
export const BODY_FIXTURES = 25;
/** Each heads a list of edges. */
export const BODY_JOINTS = 27;
export const BODY_CONTACTS = 28;
/** Each is followed by its inverse. */
export const BODY_MASS = 29;
export const BODY_INERTIA = 31;
/** Linear, then angular. */
export const BODY_DAMPING = 33;
export const BODY_GRAVITY_SCALE = 35;
export const BODY_SLEEP_TIME = 36;
export const BODY_USER_DATA = 37;

export const EDGE_OTHER = 0;
export const EDGE_CONTACT = 1;
export const EDGE_NEXT = 3;

export const AWAKE = 2;
export const CAN_SLEEP = 4;
export const BULLET = 8;

export const FIXTURE_NEXT = 1;
export const FIXTURE_BODY = 2;
/** Friction, restitution, then the slowest approach that bounces. The same goes for a contact. */
export const FIXTURE_MATERIAL = 4;
/** The category in the low half, the mask in the high half. */
export const FIXTURE_BITS = 9;
/** The group in the low half, the sensor flag above it. */
export const FIXTURE_GROUP = 10;
export const FIXTURE_USER_DATA = 11;

export const SHAPE_RADIUS = 2;
/** A circle's centre or a polygon's centroid. */
export const SHAPE_CENTER = 3;
export const POLYGON_VERTICES = 5;
export const POLYGON_NORMALS = 21;
export const POLYGON_COUNT = 37;

export const CONTACT_FLAGS = 1;
export const CONTACT_NEXT = 3;
/** A, then B. */
export const CONTACT_FIXTURES = 12;
/** The first point's impulse along the normal, and how far on the second's is. */
export const CONTACT_IMPULSE = 18;
export const POINT_SIZE = 5;
export const CONTACT_POINT_COUNT = 31;
export const CONTACT_MATERIAL = 34;

export const TOUCHING = 2;

export const WELD_REFERENCE_ANGLE = 24;
export const WHEEL_ANCHOR_A = 17;

/** The broad phase's count of fixtures. Then come the address, capacity and length of its list of those that moved. */
export const WORLD_PROXIES = 25723;
export const WORLD_LISTENER = 25734;
/** Its low bit makes the next step look for new pairs before it solves, rather than after. */
export const WORLD_NEW_CONTACTS = 25746;

/** In a contact listener's table of virtual methods, PreSolve and PostSolve are the last two. */
export const LISTENER_PRE_SOLVE = 4;
export const LISTENER_METHODS = 6;

/** In bytes. Static data ends below the first figure, then comes a stack that is empty between calls, then the heap. */
export const STATIC_END = 1 << 15;
export const STACK_SIZE = 5 << 20;
