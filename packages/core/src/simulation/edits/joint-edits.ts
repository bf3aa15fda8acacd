import type { JointProps } from '../../model/props.js';
import { JointRecord } from '../../model/records.js';
import { type EditTools, refilterBody } from './edits.js';
import type { JointSpec } from './specs.js';

export class JointEdits {
  readonly #tools: EditTools;

  constructor(tools: EditTools) {
    this.#tools = tools;
  }

  create(spec: JointSpec): JointRecord {
    const { model, engine, handles, sleep } = this.#tools;
    const joint = new JointRecord(model.joints.state, spec);
    joint.handle = handles.joint(joint, spec);
    model.joints.add(joint);
    for (const body of joint.bodies) body.joints = [...body.joints, joint];
    model.observers.jointAdded(joint);
    model.attempt(
      () => {
        if (joint.bodyB.id < sleep.keepAsleepFrom) sleep.wakeJoint(joint);
        engine.link.syncJoint(joint);
        if (!spec.props.collideConnected) this.#refilter(joint);
      },
      () => this.dispose(joint),
    );
    return joint;
  }

  setProperties(joint: JointRecord, change: Partial<JointProps>): void {
    const { model, engine, sleep } = this.#tools;
    sleep.wakeJoint(joint);
    model.commit(model.joints, joint, { ...joint.props, ...change }, () => engine.link.syncJoint(joint));
    if (change.collideConnected !== undefined) this.#refilter(joint);
  }

  dispose(joint: JointRecord): void {
    const { model, engine, sleep } = this.#tools;
    sleep.wakeJoint(joint);
    engine.link.joints.remove(joint);
    model.joints.remove(joint);
    for (const body of joint.bodies) body.joints = body.joints.filter((other) => other !== joint);
    model.observers.jointRemoved(joint);
    if (!joint.props.collideConnected) this.#refilter(joint);
  }

  /** Every pair between the two bodies includes a collider of each, so it is enough to refilter one that can move. */
  #refilter({ bodyA, bodyB }: JointRecord): void {
    if (!bodyA) return;
    const { link } = this.#tools.engine;
    refilterBody(this.#tools, bodyB.props.type === 'dynamic' || bodyA.props.type !== 'dynamic' ? bodyB : bodyA);
    link.keepAsleep(bodyA);
    link.keepAsleep(bodyB);
  }
}
