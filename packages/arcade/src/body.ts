import { type BodyDef, type PartDef, Vector } from '@anyphys/core/driver';

export class Body {
  def: BodyDef;
  boxes: Box[] = [];
  readonly position = new Vector();
  readonly velocity = new Vector();
  readonly force = new Vector();

  // The rest lasts for one step.
  /** Where it was before it moved. */
  readonly start = new Vector();
  /** How far along X it takes what stands on it. */
  carry = 0;
  /** The first of its contacts on each side, along the axis being solved. */
  above: Contact | null = null;
  below: Contact | null = null;
  /** The last round of pushes that reached it, and the id of the body that pushed. */
  round = 0;
  pushedBy = -1;

  constructor(def: BodyDef) {
    this.def = def;
  }
}

/** One part. Its bounds cover its whole move in the current step. */
export class Box {
  readonly def: PartDef;
  readonly body: Body;
  readonly offset: Vector;
  readonly halfSize: Vector;
  minX = 0;
  minY = 0;
  maxX = 0;
  maxY = 0;

  constructor(def: PartDef, body: Body) {
    const { geometry } = def.shape;
    if (geometry.type !== 'box') throw new Error(`arcade has no ${geometry.type}`);
    this.def = def;
    this.body = body;
    this.offset = new Vector().copy(def.pose.position);
    this.halfSize = new Vector().copy(geometry.halfSize);
  }
}

/** Keeps the origin of `high` at least `reach` further along the axis than that of `low`. */
export class Contact {
  low!: Body;
  high!: Body;
  reach = 0;
  /** The next contact above `low`, and the next below `high`. */
  nextAbove: Contact | null = null;
  nextBelow: Contact | null = null;
}
