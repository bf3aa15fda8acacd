import { box2d } from '@anyphys/box2d';
import { addToScene, defineAddOn, loadScene, nullBackend, Shapes, saveScene } from '@anyphys/core';
import { afterEach, describe, expect, it } from 'vitest';

const HOOKS = ['beforeStep', 'beforeSolve', 'afterSolve', 'afterStep', 'afterRestore', 'attached', 'detached'];
const invalid = (text) => expect.objectContaining({ code: 'invalid-argument', message: expect.stringContaining(text) });

/** Attaches whatever instance it is given. */
const instances = [];
const anything = defineAddOn({ type: 'test/custom', create: () => instances.pop() });
const custom = {
  ...anything,
  attach(scene, instance, options) {
    instances.push(instance);
    return anything.attach(scene, options);
  },
};
const logger = (log, name = '') => Object.fromEntries(HOOKS.map((hook) => [hook, () => log.push(name + hook)]));

const magnet = defineAddOn({
  type: 'test/magnet',
  create(scene, { body, strength }) {
    const state = { time: 0, isOn: true, held: undefined, trail: [], sums: new Float64Array(2) };
    return {
      state,
      beforeStep(dt) {
        state.time += dt;
        state.isOn = !state.isOn;
        state.held = scene.bodies[state.trail.length % 3];
        state.trail.push(body.getPosition().x);
        state.sums[1] += state.time;
        if (state.isOn) body.applyForce([strength * state.time, 0]);
      },
    };
  },
});

async function withMagnet(backend = box2d) {
  const scene = await backend.createScene({ dimensions: 2, gravity: [0, 0] });
  const [body] = [0, 5].map((y) => scene.createBody({ shape: Shapes.box(1, 1), position: [0, y] }));
  return { scene, body, instance: magnet.attach(scene, { body, strength: 30 }) };
}

function run(scene, steps) {
  for (let i = 0; i < steps; i++) scene.step();
  return scene.checksum();
}

afterEach(() => {
  for (const backend of [box2d, nullBackend]) backend.shutdown();
});

describe('in a step', () => {
  it('runs inside the listeners, oldest first', async () => {
    const scene = await box2d.createScene({ substeps: 2 });
    const log = [];
    for (const name of ['a.', 'b.']) custom.attach(scene, logger(log, name));
    for (const type of ['physics', 'beforeSolve', 'afterSolve', 'validation']) scene.on(type, () => log.push(type));
    scene.step();
    const both = (hook) => [`a.${hook}`, `b.${hook}`];
    const solve = ['beforeSolve', ...both('beforeSolve'), ...both('afterSolve'), 'afterSolve'];
    expect(log).toEqual([
      ...both('attached'),
      'physics',
      ...both('beforeStep'),
      ...solve,
      ...solve,
      ...both('afterStep'),
      'validation',
    ]);
  });

  it.each(['beforeStep', 'beforeSolve'])('gives a force from %s its whole impulse', async (hook) => {
    const scene = await box2d.createScene({ substeps: 3, gravity: [0, 0] });
    const body = scene.createBody({ shape: Shapes.box(1, 1), mass: 2 });
    custom.attach(scene, { [hook]: () => body.applyForce([6, 0]) });
    for (let frame = 0; frame < 25; frame++) scene.update(1 / 25);
    expect(body.getLinearVelocity().x).toBeCloseTo(3, 4);
  });

  it('finishes the step before it throws what a hook threw', async () => {
    const scene = await box2d.createScene();
    const log = [];
    custom.attach(scene, { beforeSolve: () => JSON.parse('oops') });
    custom.attach(scene, logger(log));
    expect(() => scene.step()).toThrow(SyntaxError);
    expect([scene.stepCount, log.at(-1)]).toEqual([1, 'afterStep']);
  });

  it('may detach another, attach one, or dispose the scene', async () => {
    const scene = await box2d.createScene();
    const log = [];
    custom.attach(scene, {
      beforeStep() {
        custom.detach(second);
        custom.attach(scene, { ...logger(log, 'new.'), beforeSolve: () => scene.dispose() });
      },
    });
    const second = custom.attach(scene, logger(log));
    scene.step();
    expect(log).toEqual(['attached', 'detached', 'new.attached']);
  });

  it('leaves with its body', async () => {
    const { scene, body, instance } = await withMagnet();
    const log = [];
    custom.attach(scene, logger(log), body);
    expect(magnet.list(scene)).toEqual([instance]);
    body.dispose();
    expect(magnet.list(scene)).toEqual([]);
    run(scene, 2);
    expect([instance.state.time, log]).toEqual([0, ['attached', 'detached']]);
  });

  it('carries on after a switch of backend', async () => {
    const { scene, body } = await withMagnet(nullBackend);
    await scene.switchBackend(box2d);
    run(scene, 10);
    expect(body.getPosition().x).toBeGreaterThan(0);
  });
});

describe('in a snapshot', () => {
  it('rolls back its state, and replays the same', async () => {
    const { scene, instance } = await withMagnet();
    const { state } = instance;
    run(scene, 5);
    const [before, snapshot] = [{ ...state, trail: [...state.trail], sums: state.sums.slice() }, scene.snapshot()];
    const first = run(scene, 21);
    scene.restore(snapshot);
    expect(state).toEqual(before);
    expect(state.held).toBe(before.held);
    expect(run(scene, 21)).toBe(first);
  });

  it('writes into no list that the state has held', async () => {
    const scene = await nullBackend.createScene();
    const { state } = custom.attach(scene, { state: { last: [1], next: [2] } });
    const snapshot = scene.snapshot();
    const elsewhere = [9];
    Object.assign(state, { last: elsewhere, next: elsewhere });
    scene.restore(snapshot);
    expect([state, elsewhere]).toEqual([{ last: [1], next: [2] }, [9]]);
  });

  it('counts towards the checksum', async () => {
    const { scene, instance } = await withMagnet();
    const before = scene.checksum();
    instance.state.sums[0] = 1e-9;
    expect(scene.checksum()).not.toBe(before);
  });

  it('undoes attaching and detaching, before the restore event', async () => {
    const scene = await box2d.createScene();
    const log = [];
    const body = scene.createBody({});
    const empty = scene.snapshot();
    const instance = custom.attach(scene, logger(log), { wheels: [{ body }] });
    const full = scene.snapshot();
    scene.on('restore', () => log.push('restore'));
    const restore = (snapshot) => {
      log.length = 0;
      scene.restore(snapshot);
      return [custom.list(scene).includes(instance), ...log];
    };
    expect(restore(empty)).toEqual([false, 'detached', 'restore']);
    expect(restore(full)).toEqual([true, 'attached', 'afterRestore', 'restore']);
    expect(restore(full)).toEqual([true, 'afterRestore', 'restore']);
    body.dispose();
    scene.step();
    expect(restore(full)).toEqual([true, 'attached', 'afterRestore', 'restore']);
  });
});

describe('in a file', () => {
  it('carries on with its options and state', async () => {
    const { scene, body, instance } = await withMagnet();
    run(scene, 5);
    const loaded = await loadScene(box2d, JSON.stringify(saveScene(scene)));
    const [{ state }] = magnet.list(loaded);
    expect({ ...state, held: state.held.id }).toEqual({ ...instance.state, held: instance.state.held.id });
    expect(state.held.scene).toBe(loaded);
    for (const each of [scene, loaded]) run(each, 20);
    expect(loaded.bodies[0].getPosition().x).toBeCloseTo(body.getPosition().x, 5);
  });

  it('has its options as they were, with any vector as a plain one', async () => {
    const scene = await nullBackend.createScene();
    const seen = defineAddOn({ type: 'test/seen', create: (_, options) => ({ options }) });
    const push = new (class Vector {
      x = 1;
      y = 2;
      isVector = true;
    })();
    const options = { push, shape: Shapes.sphere(1), curve: new Float32Array([1]) };
    const expected = { push: { x: 1, y: 2 }, shape: Shapes.sphere(1), curve: new Float32Array([1]) };
    const instance = seen.attach(scene, options);
    expect(instance.options).toStrictEqual(expected);
    push.x = options.curve[0] = instance.options.push.y = 5;
    expect(seen.list(await loadScene(nullBackend, saveScene(scene)))[0].options).toStrictEqual(expected);
  });

  it('is left out with any joint or collider in its options', async () => {
    const scene = await nullBackend.createScene();
    const [bodyA, bodyB] = [0, 1].map(() => scene.createBody({ shape: Shapes.sphere(1) }));
    const joint = scene.createJoint({ type: 'fixed', bodyA, bodyB });
    for (const options of [{ joint }, [bodyA.colliders[0]], bodyB]) custom.attach(scene, {}, options);
    expect(saveScene(scene, { filter: (body) => body === bodyB }).addOns).toHaveLength(1);
    joint.dispose();
    expect(saveScene(scene).addOns).toHaveLength(2);
  });

  it('is left out with its body', async () => {
    const { scene, body } = await withMagnet();
    expect(saveScene(scene, { filter: (other) => other !== body }).addOns).toBeUndefined();
  });

  it.each([
    [{ type: 'other/boat' }, 'addOns[1].type is "other/boat", which no defineAddOn has named: import the module'],
    [{ state: { tim: 1 } }, 'addOns[1].state has an unknown key "tim": did you mean "time"?'],
    [{ state: { time: 'soon' } }, 'addOns[1].state.time must be a number'],
  ])('adds nothing if one has %j', async (change, message) => {
    const { scene, instance } = await withMagnet();
    const file = saveScene(scene);
    file.addOns.push({ ...file.addOns[0], ...change });
    expect(() => addToScene(scene, file)).toThrow(message);
    expect([scene.bodies.length, magnet.list(scene)]).toEqual([2, [instance]]);
  });
});

describe('mistakes', () => {
  it('refuses state that could not roll back', async () => {
    const scene = await nullBackend.createScene();
    expect(() => custom.attach(scene, { state: { aim: { x: 1 } } })).toThrow(invalid('state.aim must be a number'));
    expect(custom.list(scene)).toEqual([]);
    custom.attach(scene, { state: {} }).state.late = 1;
    expect(() => scene.snapshot()).toThrow(invalid('state.late of test/custom is new'));
  });

  it('refuses set-up that a load would repeat, and undoes it', async () => {
    const scene = await nullBackend.createScene();
    const builder = defineAddOn({ type: 'test/builder', create: () => ({ body: scene.createBody({}) }) });
    expect(() => builder.attach(scene)).toThrow(invalid('added a body, collider or joint'));
    expect(() => custom.attach(scene, { attached: () => scene.createBody({}) })).toThrow(invalid('added a body'));
    expect(() => custom.attach(scene, { attached: () => builder.attach(scene) })).toThrow(invalid('being set up'));
    expect([scene.bodies, custom.list(scene)]).toEqual([[], []]);
  });

  it('names what is wrong', async () => {
    const [scene, other] = [await nullBackend.createScene(), await nullBackend.createScene()];
    expect(() => defineAddOn({ type: '', create() {} })).toThrow(invalid('type is empty'));
    expect(() => custom.attach(scene, undefined)).toThrow(invalid('create'));
    expect(() => custom.attach(scene, { afterStep: 1 })).toThrow(invalid('afterStep must be a function'));
    expect(() => magnet.attach(scene, { body: other.createBody({}) })).toThrow(invalid('belongs to another scene'));
    expect(() => magnet.attach(scene, { on: { hit() {} } })).toThrow(invalid('options.on.hit must be data'));
    expect(() => magnet.detach(custom.attach(scene, {}))).toThrow(invalid('instance is not a test/magnet'));
  });
});
