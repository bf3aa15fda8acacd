import type { Vec3 } from '@anyphys/core';
import { disablesCollision, type JointDef, type JointTable, type StateRegistry, WORLD } from '@anyphys/core/driver';
import type { AwakeSearch } from './awake.js';
import { centerAngle, createJoint, hasServo, type JointRecord, setLimitsAndMotor } from './constraints.js';
import type { BodyAddresses, Instance } from './instance.js';
import type { Parts } from './parts.js';
import { updateServo } from './servo.js';

/** A joint as it is saved, with addresses for the binding's objects. `spring` is 0 if it has none. */
interface SavedJoint {
  readonly def: JointDef;
  readonly referenceAngle: number;
  readonly joint: number;
  readonly spring: number;
}

const CLASSES = {
  fixed: 'b2WeldJoint',
  hinge: 'b2RevoluteJoint',
  slider: 'b2PrismaticJoint',
  wheel: 'b2WheelJoint',
} as const;

export class Joints implements JointTable {
  readonly #instance: Instance;
  readonly #world: Box2D.b2World;
  readonly #bodies: BodyAddresses;
  readonly #awake: AwakeSearch;
  readonly #parts: Parts;
  /** Stands for the world. It has no fixtures. */
  readonly #ground: Box2D.b2Body;
  readonly #state = {
    joints: [] as (SavedJoint | undefined)[],
    /** The ids of the joints that have a position motor. */
    servos: new Set<number>(),
    lastDt: 1,
  };
  /** By id. It is filled from the state as joints are used. */
  readonly #cache: (JointRecord | undefined)[] = [];

  constructor(
    state: StateRegistry,
    instance: Instance,
    world: Box2D.b2World,
    bodies: BodyAddresses,
    parts: Parts,
    awake: AwakeSearch,
  ) {
    state.register(this.#state, { afterRestore: () => this.#cache.fill(undefined) });
    this.#instance = instance;
    this.#world = world;
    this.#bodies = bodies;
    this.#awake = awake;
    this.#parts = parts;
    this.#ground = world.CreateBody(new instance.b2.b2BodyDef());
  }

  add(def: JointDef): void {
    this.#store(createJoint(this.#instance.b2, def, this.#body(def.bodyA), this.#body(def.bodyB)));
  }

  update(def: JointDef): void {
    const old = this.#record(def.id);
    const record = { ...old, def };
    // A rod that became a rope would go on applying its last impulse.
    const changesKind = hasServo(def) !== hasServo(old.def) || isRod(def) !== isRod(old.def);
    if (changesKind || isOffByATurn(record)) this.#rebuild(def);
    else this.#store(record);
  }

  remove(def: JointDef): void {
    this.#destroy(def.id);
    // Box2D would not notice that the two bodies overlap until one of them had moved some way.
    if (disablesCollision(def)) this.#parts.refilterBody(def.bodyB);
  }

  getReaction(def: JointDef, force: Vec3, torque: Vec3): void {
    const { joint, spring } = this.#record(def.id);
    force.x = force.y = force.z = torque.x = torque.y = torque.z = 0;
    this.#addReaction(joint, force, torque);
    if (spring) this.#addReaction(spring, force, torque);
  }

  /** `teleported` says that a body with a joint was moved by hand since the last step. */
  beforeStep(dt: number, teleported: boolean): void {
    const state = this.#state;
    state.lastDt = dt;
    if (teleported) {
      for (const saved of state.joints) if (saved && isOffByATurn(this.#record(saved.def.id))) this.#rebuild(saved.def);
    }
    for (const id of state.servos) updateServo(this.#instance, this.#record(id), dt);
  }

  native(id: number): Box2D.b2Joint {
    return this.#record(id).joint;
  }

  #store(record: JointRecord): void {
    const { getPointer } = this.#instance.b2;
    const { def, referenceAngle, joint, spring } = record;
    setLimitsAndMotor(record);
    this.#markMaybeAwake(def);
    this.#cache[def.id] = record;
    this.#state.joints[def.id] = {
      def,
      referenceAngle,
      joint: getPointer(joint),
      spring: spring ? getPointer(spring) : 0,
    };
    if (spring) this.#state.servos.add(def.id);
  }

  #rebuild(def: JointDef): void {
    this.#destroy(def.id);
    this.add(def);
  }

  #destroy(id: number): void {
    const { joint, spring, def } = this.#record(id);
    this.#markMaybeAwake(def);
    this.#world.DestroyJoint(joint);
    if (spring) this.#world.DestroyJoint(spring);
    this.#state.joints[id] = this.#cache[id] = undefined;
    this.#state.servos.delete(id);
  }

  /** Any change to a joint may wake its bodies. */
  #markMaybeAwake({ bodyA, bodyB }: JointDef): void {
    this.#awake.markMaybeAwake(bodyA);
    this.#awake.markMaybeAwake(bodyB);
  }

  #addReaction(joint: Box2D.b2Joint, force: Vec3, torque: Vec3): void {
    const rate = 1 / this.#state.lastDt;
    const { x, y } = joint.GetReactionForce(rate);
    force.x += x;
    force.y += y;
    torque.z += joint.GetReactionTorque(rate);
  }

  #record(id: number): JointRecord {
    this.#cache[id] ??= this.#wrap(this.#state.joints[id] as SavedJoint);
    return this.#cache[id];
  }

  #wrap({ def, referenceAngle, joint, spring }: SavedJoint): JointRecord {
    const { b2 } = this.#instance;
    const name = CLASSES[def.type as keyof typeof CLASSES] ?? 'b2DistanceJoint';
    const springClass = def.type === 'hinge' ? b2.b2WeldJoint : b2.b2WheelJoint;
    return {
      def,
      referenceAngle,
      bodyA: this.#body(def.bodyA),
      bodyB: this.#body(def.bodyB),
      joint: b2.wrapPointer(joint, b2[name]),
      spring: spring ? b2.wrapPointer(spring, springClass) : undefined,
    };
  }

  #body(id: number): Box2D.b2Body {
    const { b2 } = this.#instance;
    return id === WORLD ? this.#ground : b2.wrapPointer(this.#bodies.byId[id] << 2, b2.b2Body);
  }
}

function isRod(def: JointDef): boolean {
  return def.type === 'distance' && def.min === def.max;
}

/** True if Box2D would spin the bodies back by a whole turn. The margin lets a hinge press on limits of ±π. */
function isOffByATurn({ def, bodyA, bodyB, referenceAngle }: JointRecord): boolean {
  const center = centerAngle(def);
  return (
    center !== undefined && Math.abs(bodyB.GetAngle() - bodyA.GetAngle() - referenceAngle - center) > Math.PI + 0.1
  );
}
