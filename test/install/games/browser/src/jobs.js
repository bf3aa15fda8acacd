import { arcade } from '@anyphys/arcade';
import { createBox2d } from '@anyphys/box2d';
import { createBox2d3 } from '@anyphys/box2d3';
import { runConformance } from '@anyphys/conformance';
import { Shapes } from '@anyphys/core';
import { createHavok } from '@anyphys/havok';
import { createJolt } from '@anyphys/jolt';
import { createPhysx } from '@anyphys/physx';
import { createRapier } from '@anyphys/rapier';

const factories = {
  jolt: createJolt,
  physx: createPhysx,
  box2d: createBox2d,
  box2d3: createBox2d3,
  rapier: createRapier,
  havok: createHavok,
  arcade: () => arcade,
};

const tasks = {
  /** A crate one metre high falls on a floor. */
  async drop(backend) {
    const scene = await backend.createScene({ dimensions: Math.max(...backend.capabilities.dimensions) });
    scene.createBody({ type: 'static', shape: Shapes.box(20, 1, 20), position: [0, -0.5, 0] });
    const crate = scene.createBody({ shape: Shapes.box(1, 1, 1), position: [0, 3, 0] });
    for (let frame = 0; frame < 120; frame++) scene.update(1 / 60);
    return { height: crate.getPosition().y, build: backend.build.name };
  },

  /** Fills the page with scenes, tries one more on each engine, and then makes room and tries again. */
  async fill(backend) {
    const scenes = [];
    const outcomeOf = (promise) => promise.then(() => 'made').catch(({ code, message }) => `${code}: ${message}`);
    const add = () => outcomeOf(backend.createScene().then((scene) => scenes.push(scene)));
    while (scenes.length < 300 && (await add()) === 'made');
    const count = scenes.length;
    const refusals = [await add()];
    for (const create of [createJolt, createPhysx, createBox2d, createRapier]) {
      refusals.push(await outcomeOf(create().createScene()));
    }
    for (const scene of scenes.splice(0, 10)) scene.dispose();
    return { count, refusals, afterDisposing: await add() };
  },

  async conform(backend, topic) {
    const { passed, cases } = await runConformance(backend, { filter: (entry) => !topic || entry.topic === topic });
    return { passed, failures: cases.filter(({ status }) => status === 'failed') };
  },
};

export function perform({ task, backend, options, topic }) {
  return tasks[task](factories[backend](options), topic).catch(({ code, message }) => ({ error: { code, message } }));
}
