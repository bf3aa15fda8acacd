import { check, topic } from '../harness/case.js';
import { expectEqual, expectNear, expectTrue, expectVector } from '../support/expect.js';
import { ROTATION } from '../support/needs.js';
import { CUBE } from '../support/shapes.js';
import { DT, runFor, runSteps } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

export const bodies = topic('bodies', [
  check('a new body has the documented defaults', async ({ createScene }) => {
    const scene = await createScene();
    const box = scene.createBody({ shape: CUBE });
    const [collider] = box.colliders;
    expectEqual([box.type, box.mass, box.gravityScale, box.linearDamping, box.angularDamping], ['dynamic', 1, 1, 0, 0]);
    expectEqual([box.enabled, box.canCollide, box.ccd, box.sleeping, box.disposed], [true, true, false, false, false]);
    expectEqual([collider.friction, collider.restitution, collider.density, collider.sensor], [0.5, 0, 1, false]);
    expectEqual([scene.timestep, scene.unitsPerMeter, scene.interpolation, scene.paused], [DT, 1, true, false]);
  }),

  check('ids rise in order of creation, and are never used again', async ({ createScene }) => {
    const scene = await createScene();
    const [first, second] = ['first', 'second'].map((name) => scene.createBody({ name }));
    second.dispose();
    const third = scene.createBody({ name: 'third' });
    expectTrue(first.id < second.id && second.id < third.id, 'rising ids');
    expectEqual(scene.bodies, [first, third], 'the bodies');
    expectEqual(
      [scene.findBody('third'), scene.findBody(first.id), scene.findBody('second')],
      [third, first, undefined],
    );
  }),

  check('a written position or velocity is read back, and the step starts from it', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const box = scene.createBody({ shape: CUBE, linearVelocity: [0, 9] });
    scene.step();
    box.setLinearVelocity({ x: 6, y: 0 });
    box.setPosition(Float32Array.of(3, 4, 0));
    expectVector(box.getPosition(), [3, 4, 0], tolerance.rounding, 'the position');
    expectVector(box.getLinearVelocity(), [6, 0, 0], tolerance.rounding, 'the velocity');
    scene.step();
    expectVector(box.getPosition(), [3.1, 4, 0], tolerance.rounding, 'the position a step later');
  }),

  check('a written rotation or spin is read back, and the step starts from it', ROTATION, async (context) => {
    const scene = await context.sceneWithoutGravity();
    const box = scene.createBody({ shape: CUBE, position: [1, 0], linearVelocity: [0, 1] });
    box.setRotation(Math.PI / 2);
    box.setAngularVelocity(3);
    expectVector(box.localToWorld([2, 0]), [1, 2, 0], tolerance.rounding, 'localToWorld');
    expectVector(box.worldToLocal([1, 2]), [2, 0, 0], tolerance.rounding, 'worldToLocal');
    expectVector(box.getVelocityAt([1, 2]), [-6, 1, 0], tolerance.rounding, 'the velocity at a point');
    scene.step();
    expectNear(box.getAngle(), Math.PI / 2 + 3 * DT, tolerance.rounding, 'the angle a step later');
  }),

  check('a teleport places the origin, wherever the centre of mass is', ROTATION, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const box = scene.createBody({ colliders: [{ shape: CUBE, offset: [2, 1] }], position: [1, 1] });
    box.setPosition([5, 5]);
    box.setRotation(1);
    box.addCollider({ shape: CUBE, offset: [-4, 0] });
    runSteps(scene, 2);
    expectVector(box.getPosition(), [5, 5, 0], tolerance.rounding);
  }),

  check('a value handed out never changes afterwards', async ({ createScene }) => {
    const scene = await createScene();
    const [near, far] = [1, 9].map((x) => scene.createBody({ shape: CUBE, position: [x, 0] }));
    scene.step();
    const kept = [near.getPosition(), near.getLinearVelocity(), near.getRotation(), near.getAabb(), scene.getGravity()];
    const lists = [scene.bodies, scene.movedBodies, near.colliders];
    const [keptText, listCopies] = [JSON.stringify(kept), lists.map((list) => [...list])];
    far.getPosition();
    far.getLinearVelocity();
    far.getAabb();
    far.dispose();
    near.addCollider({ shape: CUBE });
    scene.setGravity([1, 1]);
    scene.step();
    expectEqual(JSON.stringify(kept), keptText, 'the vectors');
    expectEqual<unknown>(lists, listCopies, 'the lists');
  }),

  check('an argument can be reused as soon as the call returns', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const vector = { x: 1, y: 0, z: 0 };
    const box = scene.createBody({ shape: CUBE, position: vector, linearVelocity: vector });
    box.applyForce(vector);
    vector.x = 100;
    box.getPosition().x = 100;
    scene.step();
    expectNear(box.getPosition().x, 1 + DT, tolerance.velocity, 'x');
    expectNear(box.getLinearVelocity().x, 1 + DT, tolerance.velocity, 'vx');
  }),

  check('getters fill what they are given, one body or many', async ({ createScene }) => {
    const scene = await createScene();
    const boxes = [1, 4].map((x) => scene.createBody({ shape: CUBE, position: [x, 2] }));
    const out = { x: 0, y: 0, z: 7 };
    expectTrue(boxes[0].getPosition(out) === out, 'the same object back');
    expectEqual(out, { x: 1, y: 2, z: 0 });
    const poses = new Float32Array(14);
    scene.readPoses(boxes, poses);
    expectEqual([...poses], [1, 2, 0, 0, 0, 0, 1, 4, 2, 0, 0, 0, 0, 1], 'the poses');
  }),

  check('a body can change between dynamic, kinematic and static', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const box = scene.createBody({ type: 'static', shape: CUBE, position: [0, 3] });
    const load = scene.createBody({ shape: CUBE, position: [0, 4] });
    runFor(scene, 1);
    box.type = 'kinematic';
    box.setLinearVelocity([0, -1]);
    runFor(scene, 1);
    expectNear(box.getPosition().y, 2, tolerance.rounding, 'y as a kinematic');
    box.type = 'static';
    runFor(scene, 1);
    expectNear(load.getPosition().y, 3, tolerance.rest, "the load's y on a static");
    box.type = 'dynamic';
    runFor(scene, 2);
    expectNear(box.getPosition().y, 0.5, tolerance.rest, 'y as a dynamic');
  }),

  check('a teleported static body collides only where it is now', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const table = scene.createBody({ type: 'static', shape: CUBE, position: [0, 0.5] });
    scene.step();
    table.setPosition([5, 0.5]);
    const [left, caught] = [0, 5].map((x) => scene.createBody({ shape: CUBE, position: [x, 2] }));
    runFor(scene, 2);
    expectNear(left.getPosition().y, 0.5, tolerance.rest, 'y at the old place');
    expectNear(caught.getPosition().y, 1.5, tolerance.rest, 'y at the new place');
  }),

  check('movedBodies lists what moved, and stats counts what there is', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const falling = scene.createBody({ shape: CUBE, position: [0, 9] });
    runSteps(scene, 3);
    expectEqual(scene.movedBodies, [falling], 'movedBodies');
    const { engineBytes, ...counts } = scene.stats();
    expectEqual(counts, { bodies: 2, awakeBodies: 1, joints: 0 });
    expectTrue(Number.isFinite(engineBytes) && engineBytes >= 0, 'a number of bytes');
  }),
]);
