// Byte offsets in the structs that are read for every body or contact, where a call per field would cost too much.
// test/layout.test.ts checks them.

export const EXPORT_COUNT = 5031;
/** In bytes. Below it lie only the stack and read-only data, which a snapshot leaves out. */
export const CONSTANTS_END = 0x34000;

/** In a PxActor and in a PxShape. */
export const USER_DATA = 12;

/** In a PxRigidDynamic: its centre of mass as a PxTransform in the world, and then in the actor's frame. */
export const MASS_IN_WORLD = 80;
export const MASS_IN_ACTOR = 112;
export const LINEAR_VELOCITY = 144;
export const ANGULAR_VELOCITY = 160;
/** Above 0 only in a body that is awake. */
export const WAKE_COUNTER = 220;

/** A PxContactPair starts with its two shapes. */
export const PAIR_SIZE = 44;
export const PAIR_FLAGS = 32;
export const PAIR_EVENTS = 34;

/** A PxContactPairPoint starts with its position. */
export const POINT_SIZE = 48;
export const POINT_SEPARATION = 12;
export const POINT_NORMAL = 16;

// The binding has no getters for the rest. The conformance cases on combine rules test them.
/** In a PxSceneDesc: the contact modifier, and then the one for CCD. */
export const CONTACT_MODIFIERS = 52;
/** In the table of a PxSimulationEventCallback's virtual methods. */
export const ON_WAKE = 4;

/** A PxContactModifyPair has two shapes, and later the count and address of its points. */
export const MODIFY_PAIR_SIZE = 80;
export const MODIFY_PAIR_SHAPES = 8;
export const MODIFY_PAIR_POSES = 16;
export const MODIFY_PAIR_POINTS = 72;
/** A PxModifiableContact. Its frictions are the static and then the dynamic one. */
export const MODIFY_POINT_SIZE = 64;
export const MODIFY_POINT_NORMAL = 32;
export const MODIFY_POINT_RESTITUTION = 44;
export const MODIFY_POINT_FRICTIONS = 56;
/** A pair's points come after one PxContactPatch for each. */
export const PATCH_SIZE = 64;
export const PATCH_FLAGS = 48;

// The conformance cases on late listeners test these.
/** In a PxScene: the address of its list of interactions, which their count follows. The awake ones come first. */
export const INTERACTIONS = 880;
export const ACTIVE_INTERACTIONS = 916;
/** In an interaction: its place in that list, its two simulated shapes, and its pair's flags along with `HAS_TOUCH`. */
export const INTERACTION_INDEX = 8;
export const INTERACTION_SHAPES = 24;
export const INTERACTION_FLAGS = 32;
export const HAS_TOUCH = 1 << 15;
/** In a simulated shape: the address of its core, which lies inside its PxShape. */
export const SHAPE_CORE = 12;
export const CORE_IN_SHAPE = 48;

// The conformance cases on impulses test these.
/** In an actor: its simulated twin, which has the address and the count of its interactions. */
export const ACTOR_SIM = 64;
export const SIM_INTERACTIONS = 32;
export const SIM_INTERACTION_COUNT = 40;
/** In an interaction: a byte that is 0 for a pair of shapes, and such a pair's contact manager while it is awake. */
export const INTERACTION_TYPE = 20;
export const INTERACTION_MANAGER = 44;
/** In a contact manager. With the lowest of its flags, the solver keeps its impulses. Its index is above 7 other bits. */
export const MANAGER_FLAGS = 44;
export const MANAGER_INDEX = 64;
/** The addresses to follow from a PxScene to the contact managers' outputs. */
export const TO_OUTPUTS = [1024, 440, 24];
/** An output has the address of its points' impulses, and their count in 16 bits. */
export const OUTPUT_SIZE = 32;
export const OUTPUT_IMPULSES = 8;
export const OUTPUT_POINTS = 20;

/** The index, in the table of functions, of the one that makes a distance joint's rows for the solver. */
export const DISTANCE_PREP = 3473;
/** In a joint's data, from A's centre of mass. */
export const JOINT_ANCHOR_A = 32;
