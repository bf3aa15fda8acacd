import { checkChoice } from '../../base/checks/names.js';
import { checkBoolean, checkObject, invalid } from '../../base/checks/values.js';
import { readVector } from '../../base/checks/vectors.js';
import { Transform } from '../../base/math/transform.js';
import type { Vec3, Vec3Like } from '../../base/math/types.js';
import { Vector } from '../../base/math/vector.js';
import type { JointType } from '../../collision/driver/capabilities.js';
import type { AxisDef } from '../../collision/driver/defs.js';
import { anglesOf } from '../../model/joint-angles.js';
import { checkReach } from '../../model/limits.js';
import type { Axis, JointLimits, Motor } from '../../model/public/descs.js';
import type { PhysicsBody, PhysicsJoint } from '../../model/public/handles.js';
import type { UserDataOf } from '../../model/public/user-data.js';
import type { JointRecord } from '../../model/records.js';
import { requireFeature, requireRotationMotor } from '../../model/support.js';
import type { Labels } from '../../simulation/edits/specs.js';
import type { Simulation } from '../../simulation/simulation.js';
import { AXES, FREE, readLimits, readMotor, readRotationMotor, readWheelMotor, sameAxis } from '../descs/read-axes.js';

const frameA = new Transform();
const frameB = new Transform();
const force = new Vector();
const torque = new Vector();

/** The handle that a game holds. It checks arguments, and passes the work to the simulation. */
export class Joint implements PhysicsJoint {
  declare readonly type: JointType;
  declare readonly name: string | undefined;
  declare readonly bodyA: PhysicsBody | undefined;
  declare readonly bodyB: PhysicsBody;
  declare userData: UserDataOf<'joint'>;
  readonly #simulation: Simulation;
  readonly #record: JointRecord;

  constructor(simulation: Simulation, record: JointRecord, { name, userData }: Labels) {
    this.#simulation = simulation;
    this.#record = record;
    this.type = record.type;
    this.name = name;
    this.bodyA = record.bodyA?.handle;
    this.bodyB = record.bodyB.handle;
    this.userData = userData;
  }

  static recordOf(handle: unknown): JointRecord | undefined {
    return handle instanceof Joint ? handle.#record : undefined;
  }

  get #live(): JointRecord {
    return this.#record.context.live(this.#record, 'joint');
  }

  /** The axis that the type itself limits or drives, if it has just one. */
  get #ownAxis(): Axis | undefined {
    if (this.type === 'hinge' || this.type === 'ball') return this.#record.context.dimensions === 2 ? 'rz' : 'rx';
    return this.type === 'slider' || this.type === 'wheel' ? 'x' : undefined;
  }

  #axisIndex(call: string, axis: Axis | undefined, types: readonly JointType[]): number {
    if (!types.includes(this.#live.type)) invalid(call, `needs a ${types.join(', ')} joint, not a ${this.type} joint`);
    if (this.type === 'sixDof') return AXES.indexOf(checkChoice(axis, 'axis', AXES));
    if (axis !== undefined) checkChoice(axis, 'axis', [this.#ownAxis ?? 'x']);
    return 0;
  }

  #changeAxis(index: number, change: Partial<AxisDef>): void {
    const joint = this.#live;
    const { axes } = joint.props;
    const axis = { ...axes[index], ...change };
    if (!sameAxis(axis, axes[index]))
      this.#simulation.jointEdits.setProperties(joint, { axes: axes.with(index, axis) });
  }

  get disposed(): boolean {
    return this.#record.disposed;
  }

  get collideConnected(): boolean {
    return this.#live.props.collideConnected;
  }

  set collideConnected(collideConnected: boolean) {
    if (checkBoolean(collideConnected, 'collideConnected') !== this.collideConnected) {
      this.#simulation.jointEdits.setProperties(this.#live, { collideConnected });
    }
  }

  getValue(axis: Axis | undefined = this.#ownAxis): number {
    const joint = this.#live;
    const { position } = joint.worldFrameA(frameA).invert().append(joint.worldFrameB(frameB));
    if (axis === undefined && this.type !== 'sixDof') return position.length();
    const index = AXES.indexOf(checkChoice(axis, 'axis', AXES));
    if (index < 3) return position[(['x', 'y', 'z'] as const)[index]] + 0;
    return (joint.context.dimensions === 3 ? anglesOf(joint)[index - 3] : index === 5 ? anglesOf(joint)[0] : 0) + 0;
  }

  getAnchors(): { a: Vec3; b: Vec3 } {
    const joint = this.#live;
    return { a: joint.worldFrameA(frameA).position.toPlain(), b: joint.worldFrameB(frameB).position.toPlain() };
  }

  setLimits(limits: JointLimits | null, axis?: Axis): void {
    const { type } = this;
    const index = this.#axisIndex('setLimits', axis, ['hinge', 'slider', 'ball', 'distance', 'sixDof', 'wheel']);
    const { length } = this.#live.props;
    const measure =
      type === 'distance' ? 'length' : type === 'hinge' || type === 'ball' || index >= 3 ? 'angle' : 'travel';
    const none = type === 'distance' ? { min: length, max: length } : { min: FREE.min, max: FREE.max };
    this.#changeAxis(index, limits === null ? none : readLimits(limits, 'limits', measure));
  }

  setMotor(motor: Motor | null, axis?: Axis): void {
    if (this.type === 'ball') this.#setRotationMotor(motor, axis);
    else if (this.type === 'wheel') {
      checkChoice(axis ?? 'rz', 'axis', ['rz']);
      this.#changeAxis(5, { motor: motor === null ? null : readWheelMotor(motor) });
    } else this.#setAxisMotor(motor, axis);
  }

  #setAxisMotor(motor: Motor | null, axis: Axis | undefined): void {
    const index = this.#axisIndex('setMotor', axis, ['hinge', 'slider', 'ball', 'sixDof', 'wheel']);
    const { min, max } = this.#live.props.axes[index];
    if (motor && min === max && this.type === 'sixDof') invalid('axis', `'${axis}' is locked: free it with setLimits`);
    this.#changeAxis(index, { motor: motor === null ? null : readMotor(motor, 'motor') });
  }

  #setRotationMotor(motor: Motor | null, axis: Axis | undefined): void {
    const joint = this.#live;
    const { axes, goal: before } = joint.props;
    if (axis !== undefined)
      invalid('axis', "is not for a ball joint's motor, which turns about all three: leave it out");
    const [drive, goal] = readRotationMotor(motor === null ? null : checkObject(motor, 'motor'));
    if (motor) requireRotationMotor(joint.context.backend);
    if (sameAxis(drive, axes[1]) && frameA.rotation.copy(goal).equals(before)) return;
    this.#simulation.jointEdits.setProperties(joint, { axes: [axes[0], drive], goal });
  }

  setTarget(worldPoint: Vec3Like): void {
    this.#axisIndex('setTarget', undefined, ['target']);
    const joint = this.#live;
    const target = joint.props.frameA.clone();
    checkReach(
      joint.context,
      readVector(worldPoint, 'worldPoint', joint.context.dimensions, target.position),
      'worldPoint',
    );
    if (!target.equals(joint.props.frameA)) this.#simulation.jointEdits.setProperties(joint, { frameA: target });
  }

  getReactionForce(): Vec3 {
    const joint = this.#live;
    requireFeature(joint.context.backend, 'jointForces', 'getReactionForce');
    this.#simulation.jointLoads.getReaction(joint, force, torque);
    return force.toPlain();
  }

  dispose(): void {
    if (!this.disposed) this.#simulation.jointEdits.dispose(this.#live);
  }
}
