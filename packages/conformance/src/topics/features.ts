import { type PhysicsScene, Shapes } from '@anyphys/core';
import { check, topic } from '../harness/case.js';
import { expectEqual } from '../support/expect.js';
import { all, CHAINS, COMPOUNDS, HEIGHTFIELDS, MESHES, SPHERES } from '../support/needs.js';
import { collect } from '../support/recording.js';
import { CUBE, cube } from '../support/shapes.js';
import { runFor } from '../support/stepping.js';

const DOWN = [0, -1];

/** What a ray, a sweep, an enter, a stay and a hit each give at a place on the ground at y = 0. */
function expectAt(scene: PhysicsScene, x: number, z: number, child: number, triangle: number): void {
  const shape = scene.backend.capabilities.shapes.includes('sphere') ? Shapes.sphere(0.1) : cube(0.2);
  const origin = [x, 0.6, z];
  const casts = [
    scene.queries.castRay({ origin, direction: DOWN }),
    scene.queries.castShapeAll({ shape, origin, direction: DOWN })[0],
  ];
  const body = scene.createBody({ shape, position: origin });
  const heard = (['contactEnter', 'contactStay', 'hit'] as const).map((type) => collect(body, type));
  runFor(scene, 0.5);
  const found = [...casts, ...heard.map(([event]) => event), body.getContacts()[0]];
  expectEqual(
    found.map((item) => [item?.child, item?.triangle]),
    found.map(() => [child, triangle]),
    `the children and triangles at ${x}`,
  );
  body.dispose();
}

export const features = topic('children and triangles', [
  check('a plain shape has neither', async ({ sceneWithFloor }) => {
    expectAt(await sceneWithFloor(), 1, 0, -1, -1);
  }),

  check("a compound gives its own child, not a nested one's", COMPOUNDS, async ({ createScene }) => {
    const scene = await createScene();
    const pair = Shapes.compound([0, 1].map((x) => ({ shape: CUBE, offset: [x, 0] })));
    const shape = Shapes.compound([
      { shape: pair, offset: [0, -0.5] },
      { shape: CUBE, offset: [2, -0.5] },
    ]);
    scene.createBody({ type: 'static', shape });
    for (const [x, child] of [0, 0, 1].entries()) expectAt(scene, x, 0, child, -1);
  }),

  check('an event gives the child on each side, and that of the level first', COMPOUNDS, async ({ createScene }) => {
    const scene = await createScene();
    const slabs = Shapes.compound([-3, 0, 3].map((x) => ({ shape: Shapes.box(3, 1, 3), offset: [x, 0] })));
    const ground = scene.createBody({ type: 'static', shape: slabs });
    const shape = Shapes.compound([1, 0].map((y) => ({ shape: CUBE, offset: [0, y] })));
    const heard = [ground, scene.createBody({ shape, position: [3, 1.5] })].map((body) =>
      collect(body, 'contactEnter'),
    );
    runFor(scene, 0.5);
    expectEqual(
      heard.map(([{ child, childA, childB }]) => [child, childA, childB]),
      [
        [2, 2, 1],
        [2, 1, 2],
      ],
    );
  }),

  check('a mesh counts the triangles that it was given, also when mirrored', all(MESHES, SPHERES), async (context) => {
    const scene = await context.createScene();
    // Out of order, since an engine sorts them by place. The second has no area.
    const places = [8, 0, 4, 16, 12];
    const vertices = places.flatMap((x, i) => [x - 1, 0, -1, x, 0, i === 1 ? -1 : 2, x + 1, 0, -1]);
    const mesh = Shapes.triangleMesh(vertices);
    scene.createBody({ type: 'static', shape: mesh });
    scene.createBody({ type: 'static', shape: Shapes.scaled(mesh, [-1, 1, 1]) });
    for (const triangle of [0, 3])
      for (const side of [1, -1]) expectAt(scene, side * places[triangle], 0, -1, triangle);
  }),

  check('a heightfield has two triangles to a cell, row by row', all(HEIGHTFIELDS, SPHERES), async (context) => {
    const scene = await context.createScene();
    scene.createBody({ type: 'static', shape: Shapes.heightfield(new Float32Array(12), 3, 4, { x: 12, z: 8 }) });
    expectAt(scene, -5, -3, -1, 0);
    expectAt(scene, 1, 3, -1, 2 * (3 + 1) + 1);
  }),

  check('a chain counts its edges by the points that it was given', all(CHAINS, COMPOUNDS), async (context) => {
    const scene = await context.createScene();
    const chain = Shapes.chain([0, 2, 2, 4, 6].map((x) => [x, 0]));
    const shape = Shapes.compound([{ shape: CUBE, offset: [-5, 0] }, { shape: chain }]);
    scene.createBody({ type: 'static', shape });
    expectAt(scene, 1, 0, 1, 0);
    expectAt(scene, 3, 0, 1, 2);
    expectAt(scene, 5, 0, 1, 3);
  }),
]);
