// Where Rapier keeps what a frame reads, since a getter costs a call into JS for each number. Offsets count 32-bit
// words unless they say bytes. test/layout.test.ts checks them.

export const EXPORT_COUNT = 902;
/** The static data starts with this many bytes that are read-only, which a snapshot leaves out. */
export const CONSTANT_BYTES = 0x18000;

/** A vector's x, from its address. */
export const VECTOR = 1;
/** The byte of a joint's description that has a bit for each axis measured together with others. */
export const COUPLED_AXES_BYTE = 347;
/** A joint's frames, limits and motors, from its description's address. */
export const DESCRIPTION_DATA = 4;
export const JOINT_DATA_SIZE = 84;
/** The address of the same data in a joint set's first joint, from the set's. */
export const FIRST_JOINT = 18;

/** From the integration parameters' address: how far a pair moves before its contact is worked out again. */
export const RECYCLE_DISTANCE = 17;

// From a body's slot.
export const ROTATION = 4;
export const POSITION = 8;
export const NEXT_POSITION = 16;

/** The address of the first collider's slot, from the collider set's. */
export const COLLIDER_SLOTS = 4;

/** In bytes. */
export const MANIFOLD_SIZE = 128;

/** From the island manager's first field, which says whether an island is awake. The second says which. */
export const ISLANDS = 77;
/** An island is a list of handles: its capacity, address and length. */
export const ISLAND_SIZE = 3;

// From the allocator's record of where its heap starts.
export const HEAP_SIZE = 1;
export const SPARE_SIZE = 73;
export const SPARE_START = 75;

/** The offsets that differ between builds. */
export type Layout = Readonly<typeof USUAL_LAYOUT>;

export const USUAL_LAYOUT = {
  /** A rotation's x, from its address. */
  quaternion: 4,
  /** The island manager's first field, from its address. */
  islandManager: 2,
  /** The address of the first slot, from the body set's. */
  slots: 122,
  /** The address of the handles of changed bodies, likewise. Their count follows it. */
  changedBodies: 117,
  slotSize: 116,
  /** From a slot, like the next five. The angular velocity follows it. */
  velocity: 74,
  /** The torque follows it, and then a byte that turns on gyroscopic torque. */
  force: 95,
  worldCenter: 58,
  radius: 65,
  /** Two words on are three bytes. The second turns on `ccd`, and the third lifts the cap on spin. */
  thickness: 107,
  sleepingByte: 128,
  /** From a contact pair: odd between its start and stop events. */
  startedByte: 192,
  /** From a contact pair: the address of the manifolds that the solver merged, which their count follows. */
  clusters: 36,
  colliderSize: 60,
  /** From a collider's slot, like `hooks`. The restitution follows it. */
  friction: 46,
  hooks: 37,
};

export const DETERMINISTIC_LAYOUT: Layout = {
  quaternion: 1,
  islandManager: 1,
  slots: 118,
  changedBodies: 113,
  slotSize: 112,
  velocity: 30,
  force: 77,
  worldCenter: 42,
  radius: 60,
  thickness: 102,
  sleepingByte: 404,
  startedByte: 156,
  clusters: 24,
  colliderSize: 52,
  friction: 23,
  hooks: 42,
};
