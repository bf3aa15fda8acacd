import type { Pose } from '@anyphys/core';
import { type PartDef, type PartTable, SlotSet, type StateRegistry, Transform, withRoom } from '@anyphys/core/driver';
import { type Actors, NOBODY } from './actors.js';
import { buildContainer, type Content, partAt } from './containers.js';
import { bytesToBuild, isMesh } from './geometry.js';
import type { Instance, Pointer } from './instance.js';
import type { Shapes } from './shapes.js';
import type { World } from './world.js';

const PART_BYTES = 2048;
const IDENTITY = new Transform();
const pose = new Transform();

/**
 * Puts parts on bodies. A moving body has its only part's shape, or else a container, which is made anew before the
 * next step when a part changes. Each part of a static body is a body to Havok, so an edit to a level disturbs no other.
 */
export class Parts implements PartTable {
  readonly state = {
    /** By part id. `hosts` has the actor of a static part. */
    defs: [] as (PartDef | undefined)[],
    shapes: [] as Pointer[],
    hosts: [] as Pointer[],
    /** Each body's parts are a linked list. */
    next: [] as number[],
    previous: [] as number[],
    /** By body id. `poses` has seven numbers for each static body. */
    first: [] as number[],
    poses: new Float64Array(0),
    /** By Havok's index: the part that is the whole of an actor, if there is just one, and all that it holds. */
    whole: new Int32Array(0),
    contents: [] as (Content | undefined)[],
    /** By Havok's index: what an actor held in the last step, if that has changed. Ends of contacts refer to it. */
    replaced: new Map<number, Content | undefined>(),
    /** The bodies whose shape is out of date, and the actors whose pairs are. */
    stale: new SlotSet(),
    unfiltered: new Set<Pointer>(),
    /** Two parts for each contact that Havok has finished and the core has yet to hear of. The first is dynamic. */
    idle: [] as number[],
    /** How many parts are meshes or have their own combine rule, and how many need `Manifolds` for any reason. */
    withRules: 0,
    watched: 0,
    capsules: 0,
  };
  readonly #instance: Instance;
  readonly #world: World;
  readonly #actors: Actors;
  readonly #shapes: Shapes;

  constructor(state: StateRegistry, instance: Instance, world: World, actors: Actors, shapes: Shapes) {
    state.register(this.state);
    this.#instance = instance;
    this.#world = world;
    this.#actors = actors;
    this.#shapes = shapes;
  }

  /** Throws `capacity` unless there is room for these, should each need a shape and an actor of its own. */
  reserve(parts: readonly PartDef[]): void {
    let most = 0;
    for (const { shape } of parts) most = Math.max(most, bytesToBuild(shape.geometry));
    this.#instance.reserve(most + PART_BYTES * parts.length);
  }

  /** Gives a new body its parts, and puts it in the world. */
  addBody(body: number, bodyPose: Readonly<Pose>, parts: readonly PartDef[], awake: boolean): void {
    const { state } = this;
    const { pointers, defs } = this.#actors.state;
    state.first[body] = NOBODY;
    if (defs[body].type === 'static') {
      state.poses = withRoom(state.poses, 7 * body + 7);
      pose.copy(bodyPose).store(state.poses, 7 * body);
      const own = parts.find((part) => IDENTITY.equals(part.pose));
      if (own) {
        this.#link(own);
        state.hosts[own.id] = pointers[body];
        this.#setShape(pointers[body], state.shapes[own.id]);
      }
      this.insert(pointers[body], body, false, own ? [own] : []);
      for (const part of parts) if (part !== own) this.#add(part);
      return;
    }
    for (const part of parts) this.#link(part);
    this.insert(pointers[body], body, awake, parts, this.#assemble(body, parts));
  }

  removeBody(body: number): void {
    const { state } = this;
    const actor = this.#actors.state.pointers[body];
    while (state.first[body] !== NOBODY) {
      const part = state.defs[state.first[body]] as PartDef;
      if (state.hosts[part.id] && state.hosts[part.id] !== actor) this.#destroy(state.hosts[part.id]);
      this.#unlink(part);
    }
    state.stale.delete(body);
    this.#destroy(actor);
  }

  moveStatic(body: number, bodyPose: Readonly<Pose>): void {
    const { first, next, hosts, defs, poses } = this.state;
    pose.copy(bodyPose).store(poses, 7 * body);
    for (let id = first[body]; id !== NOBODY; id = next[id]) {
      if (hosts[id] !== this.#actors.state.pointers[body])
        this.#world.teleport(hosts[id], this.#poseOf(defs[id] as PartDef));
    }
  }

  add(part: PartDef): void {
    this.reserve([part]);
    this.#add(part);
  }

  #add(part: PartDef): void {
    const { state } = this;
    const actors = this.#actors;
    this.#link(part);
    if (actors.state.defs[part.body].type !== 'static') {
      state.stale.add(part.body);
      return;
    }
    const host = actors.create('static', this.#poseOf(part));
    state.hosts[part.id] = host;
    this.#setShape(host, state.shapes[part.id]);
    this.insert(host, part.body, false, [part]);
  }

  refilter(part: PartDef): void {
    const { state } = this;
    const shape = state.shapes[part.id];
    const host = state.hosts[part.id];
    this.#drop(state.defs[part.id] as PartDef);
    this.#take(part);
    state.unfiltered.add(host || this.#actors.state.pointers[part.body]);
    if (host) this.#setShape(host, state.shapes[part.id]);
    else if (shape !== state.shapes[part.id]) state.stale.add(part.body);
  }

  remove(part: PartDef): void {
    const host = this.state.hosts[part.id];
    this.#unlink(this.state.defs[part.id] as PartDef);
    if (!host) this.state.stale.add(part.body);
    else if (host !== this.#actors.state.pointers[part.body]) this.#destroy(host);
    else {
      this.#setShape(host, 0);
      this.#describe(host, [], undefined);
    }
  }

  /** Has the engine test all of a body's pairs again. */
  refilterBody(body: number): void {
    this.state.unfiltered.add(this.#actors.state.pointers[body]);
  }

  /** Hands the engine the changes that were waiting for a step. */
  flush(): void {
    const { stale, unfiltered } = this.state;
    for (let i = 0; i < stale.size; i++) {
      const body = stale.slots[i];
      const parts = this.#partsOf(body);
      this.#describe(this.#actors.state.pointers[body], parts, this.#assemble(body, parts));
      // It may have got the same shape back, with another material.
      this.refilterBody(body);
    }
    stale.clear();
    if (unfiltered.size === 0) return;
    for (const actor of unfiltered) this.#world.refilter(actor);
    unfiltered.clear();
  }

  afterStep(): void {
    if (this.state.replaced.size > 0) this.state.replaced.clear();
  }

  /** The part that a contact's key leads to, in the actor at `index`. */
  find(index: number, key: number): number {
    const { whole, contents } = this.state;
    return whole[index] !== NOBODY ? whole[index] : (partAt(contents[index], key)?.id ?? NOBODY);
  }

  /** The same for a contact that was made before this step. Gives nobody if its part is gone. */
  findOld(index: number, key: number): number {
    const { replaced, defs } = this.state;
    if (replaced.size === 0 || !replaced.has(index)) return this.find(index, key);
    const part = partAt(replaced.get(index), key);
    // A part keeps its material through a refilter, and one that takes over its id brings another.
    return part && defs[part.id]?.material === part.material ? part.id : NOBODY;
  }

  #partsOf(body: number): PartDef[] {
    const { first, next, defs } = this.state;
    const parts: PartDef[] = [];
    for (let id = first[body]; id !== NOBODY; id = next[id]) parts.push(defs[id] as PartDef);
    return parts;
  }

  /** Gives a moving body a shape for its parts. */
  #assemble(body: number, parts: readonly PartDef[]): Content | undefined {
    const { shapes } = this.state;
    const actor = this.#actors.state.pointers[body];
    if (parts.length === 0 || (parts.length === 1 && IDENTITY.equals(parts[0].pose))) {
      this.#setShape(actor, parts.length ? shapes[parts[0].id] : 0);
      return parts[0];
    }
    const { shape, content } = buildContainer(this.#instance, parts, shapes);
    const categoryBits = parts.reduce((bits, { filter }) => bits | filter.categoryBits, 0);
    const maskBits = parts.reduce((bits, { filter }) => bits | filter.maskBits, 0);
    this.#shapes.setFilter(shape, categoryBits, maskBits, this.#isDynamic(body));
    this.#setShape(actor, shape);
    this.#instance.hk.HP_Shape_Release(BigInt(shape));
    return content;
  }

  insert(
    actor: Pointer,
    body: number,
    awake: boolean,
    parts: readonly PartDef[],
    content: Content | undefined = parts[0],
  ): void {
    const { state } = this;
    this.#actors.insert(actor, body, awake);
    const index = this.#world.indexOf(actor);
    state.whole = withRoom(state.whole, index + 1);
    while (state.contents.length <= index) state.contents.push(undefined);
    this.#describe(actor, parts, content);
  }

  /** Notes which parts an actor's shape now holds. */
  #describe(actor: Pointer, parts: readonly PartDef[], content: Content | undefined): void {
    const { whole, contents, replaced } = this.state;
    const index = this.#world.indexOf(actor);
    if (contents[index] && !replaced.has(index)) replaced.set(index, contents[index]);
    this.#world.setHasMesh(index, parts.some(isMesh));
    whole[index] = parts.length === 1 ? parts[0].id : NOBODY;
    contents[index] = content;
  }

  #destroy(actor: Pointer): void {
    const { contents, replaced, unfiltered } = this.state;
    const index = this.#world.indexOf(actor);
    contents[index] = undefined;
    replaced.delete(index);
    unfiltered.delete(actor);
    this.#actors.destroy(actor);
  }

  #setShape(actor: Pointer, shape: Pointer): void {
    this.#instance.hk.HP_Body_SetShape(BigInt(actor), BigInt(shape));
  }

  #poseOf(part: PartDef): Transform {
    return pose.load(this.state.poses, 7 * part.body).append(part.pose);
  }

  #link(part: PartDef): void {
    const { first, next, previous, hosts } = this.state;
    const { id, body } = part;
    next[id] = first[body];
    previous[id] = NOBODY;
    if (first[body] !== NOBODY) previous[first[body]] = id;
    first[body] = id;
    hosts[id] = 0;
    this.#take(part);
  }

  #unlink(part: PartDef): void {
    const { first, next, previous } = this.state;
    const { id, body } = part;
    if (previous[id] === NOBODY) first[body] = next[id];
    else next[previous[id]] = next[id];
    if (next[id] !== NOBODY) previous[next[id]] = previous[id];
    this.#drop(part);
  }

  #take(part: PartDef): void {
    this.state.defs[part.id] = part;
    this.state.shapes[part.id] = this.#shapes.acquire(part, this.#isDynamic(part.body));
    this.#count(part, 1);
  }

  #drop(part: PartDef): void {
    this.state.defs[part.id] = undefined;
    this.#shapes.release(part, this.#isDynamic(part.body));
    this.#count(part, -1);
  }

  #count(part: PartDef, change: number): void {
    const { state } = this;
    const hasRule = part.material.ask || isMesh(part);
    if (hasRule) state.withRules += change;
    if (part.shape.geometry.type === 'capsule') state.capsules += change;
    if (hasRule || part.material.restitution > 0 || this.#actors.state.defs[part.body].type === 'kinematic')
      state.watched += change;
  }

  #isDynamic(body: number): boolean {
    return this.#actors.state.defs[body].type === 'dynamic';
  }
}
