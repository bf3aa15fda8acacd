import type { Pose, Vec3 } from '@anyphys/core';
import type { BodyDef, BodyTable, PartDef, PartTable } from '@anyphys/core/driver';
import { Body, Box } from './body.js';

export class Bodies implements BodyTable {
  /** By id. */
  readonly all: (Body | undefined)[] = [];
  /** Set by any change to which bodies or boxes there are, or to where a static one is. */
  readonly stale = { static: false, moving: false };

  readonly parts: PartTable = {
    add: (part) => this.#replace(part, true),
    refilter: (part) => this.#replace(part, true),
    remove: (part) => this.#replace(part, false),
  };

  add(def: BodyDef, pose: Readonly<Pose>, parts: readonly PartDef[]): void {
    const body = new Body(def);
    body.position.copy(pose.position);
    body.boxes = parts.map((part) => new Box(part, body));
    this.all[def.id] = body;
    this.#touch(body);
  }

  update(def: BodyDef): void {
    this.#get(def.id).def = def;
  }

  remove(id: number): void {
    this.#touch(this.#get(id));
    this.all[id] = undefined;
  }

  setPose(id: number, pose: Readonly<Pose>): void {
    const body = this.#get(id);
    body.position.copy(pose.position);
    if (body.def.type === 'static') this.#touch(body);
  }

  getPose(id: number, { position, rotation }: Pose): void {
    const own = this.#get(id).position;
    position.x = own.x;
    position.y = own.y;
    position.z = rotation.x = rotation.y = rotation.z = 0;
    rotation.w = 1;
  }

  setVelocity(id: number, linear: Readonly<Vec3>): void {
    this.#get(id).velocity.copy(linear);
  }

  getVelocity(id: number, linear: Vec3, angular: Vec3): void {
    const { velocity } = this.#get(id);
    linear.x = velocity.x;
    linear.y = velocity.y;
    linear.z = angular.x = angular.y = angular.z = 0;
  }

  applyForce(id: number, force: Readonly<Vec3>): void {
    this.#get(id).force.copy(force);
  }

  moveKinematic(id: number, target: Readonly<Pose> | null, dt: number): void {
    const { position, velocity } = this.#get(id);
    if (target) velocity.set((target.position.x - position.x) / dt, (target.position.y - position.y) / dt, 0);
    else velocity.set(0, 0, 0);
  }

  #replace(part: PartDef, keep: boolean): void {
    const body = this.#get(part.body);
    const others = body.boxes.filter((box) => box.def.id !== part.id);
    if (keep) others.push(new Box(part, body));
    body.boxes = others;
    this.#touch(body);
  }

  #touch(body: Body): void {
    this.stale[body.def.type === 'static' ? 'static' : 'moving'] = true;
  }

  #get(id: number): Body {
    return this.all[id] as Body;
  }
}
