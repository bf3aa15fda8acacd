import type { PhysicsScene } from '@anyphys/core';
import type { Page } from 'playwright-core';
import { file } from './page.js';

file('parts/crate.ts', "import { Shapes } from '@anyphys/core'; export const crate: object = Shapes.box(2, 2);");

/** A 2D module that hands its scenes to the test. Its crate floats at the origin, unless `desc` says otherwise. */
export function game(desc = '', update = ''): string {
  return file(
    'game.mjs',
    `import { PhysicsError } from '@anyphys/core';
    import { crate } from './parts/crate.ts';
    export const settings = { dimensions: 2 };
    let updates = 0;
    export function setup(scene) {
      (globalThis.scenes ??= []).push(scene);
      try { scene.step(-1); } catch (error) { if (!(error instanceof PhysicsError)) throw new Error('two cores'); }
      scene.createBody({ type: 'static', shape: crate, position: [0, -4] });
      scene.createBody({ name: 'crate', shape: crate, gravityScale: 0, canSleep: false, ${desc} });
    }
    export function update(scene) {
      if (updates++ !== scene.stepCount) throw new Error('the script is out of step');
      ${update}
    }`,
  );
}

export function crates(page: Page) {
  return page.evaluate(() =>
    (globalThis as unknown as { scenes: PhysicsScene[] }).scenes
      .filter(({ disposed }) => !disposed)
      .map((scene) => ({
        backend: scene.backend.name,
        step: scene.stepCount,
        ...scene.findBody('crate')?.getPosition(),
      })),
  );
}
