// Things that go wrong on a bare engine. The other topics try each with a box; these vary all that should not matter.
import { Shapes } from '@anyphys/core';
import { X, ZERO } from '@anyphys/core/math';
import { topic } from '../harness/case.js';
import { expectEqual, expectError, expectNear, expectVector, thrownBy } from '../support/expect.js';
import { CCD, FRICTION, HINGES, SLEEPING } from '../support/needs.js';
import { collect, logPairs } from '../support/recording.js';
import { cube } from '../support/shapes.js';
import { runFor, runSteps, runUntilAsleep } from '../support/stepping.js';
import { inVariants } from '../support/variants.js';
import { eventTolerance, inUnits, tolerance } from '../tolerances.js';

export const pitfalls = topic('pitfalls', [
  ...inVariants('a contact listener disposes what landed', 10, {}, ({ scene, m, createFloor, createSubject, act }) => {
    const log = logPairs(createFloor(), 'contact');
    const body = createSubject({ position: [0, m] });
    scene.on('contactEnter', () => body.dispose());
    act(() => body.setLinearVelocity([0, -m]), 1);
    expectEqual([log, body.disposed], [['enter', 'exit'], true]);
  }),

  ...inVariants('a disposed body leaves one exit, and cannot be read', 10, {}, (stage) => {
    const { scene, m, createFloor, createSubject, act } = stage;
    const log = logPairs(createFloor(), 'contact');
    const body = createSubject({ position: [0, m / 2] });
    runSteps(scene, 5);
    const other = createSubject({ position: [0, 50 * m], sleeping: false });
    act(() => {
      body.dispose();
      expectError('disposed', () => body.getPosition());
    }, 1);
    expectEqual(log, ['enter', 'exit'], 'the events');
    expectNear(other.getLinearVelocity().y, -10 * m, tolerance.velocity, "the other's vy");
  }),

  ...inVariants("an impulse from any query's predicate counts", 0, {}, ({ scene, m, createSubject, act }) => {
    const body = createSubject();
    const predicate = (): boolean => {
      body.applyImpulse([0, 2 * m]);
      return true;
    };
    const path = { origin: [-3 * m, 0], direction: X, predicate };
    act(() => {
      scene.queries.castRay(path);
      expectNear(body.getLinearVelocity().y, 2 * m, tolerance.mass, 'vy after a ray');
      scene.queries.castShape({ ...path, shape: cube(m) });
      scene.queries.overlapShape({ shape: cube(m), position: ZERO, predicate });
    });
    expectNear(body.getLinearVelocity().y, 6 * m, tolerance.mass, 'vy after a sweep and an overlap too');
  }),

  ...inVariants("a body's listener that throws stops no other", 10, {}, ({ scene, m, createFloor, createSubject }) => {
    createFloor();
    const body = createSubject({ position: [0, m / 2] });
    const mistake = new Error('a mistake in the game');
    body.on('contactEnter', () => {
      throw mistake;
    });
    const heard = [collect(body, 'contactEnter'), collect(scene, 'contactEnter')];
    const errors = Array.from({ length: 10 }, () => thrownBy(() => scene.step())).filter(Boolean);
    expectEqual([errors, heard.map(({ length }) => length)], [[mistake], [1, 1]]);
  }),

  ...inVariants(
    'resting in a sensor for 300 steps is one enter',
    10,
    {},
    ({ scene, m, createFloor, createSubject }) => {
      createFloor();
      scene.createBody({ type: 'static', shape: cube(4 * m), sensor: true });
      createSubject({ position: [0, m / 2] });
      const logs = [logPairs(scene, 'trigger'), logPairs(scene, 'contact')];
      runSteps(scene, 300);
      expectEqual(logs, [['enter'], ['enter']]);
    },
  ),

  ...inVariants('a kinematic body crosses a sensor on time', 10, {}, ({ scene, m, createSubject, act }) => {
    scene.createBody({ type: 'static', shape: cube(m), sensor: true });
    for (const sensor of [false, true]) {
      const body = createSubject({ type: 'kinematic', position: [-3 * m, 0], sleeping: false, sensor });
      const reach = body.getAabb().max.x + 3.5 * m;
      const places: number[] = [];
      for (const type of ['triggerEnter', 'triggerExit'] as const)
        body.on(type, () => places.push(body.getPosition().x));
      act(() => body.setLinearVelocity([m, 0]), 5);
      expectEqual(places.length, 2, 'the number of events');
      expectNear(places[0], -reach, inUnits(m, eventTolerance(1)), 'x at the enter');
      expectNear(places[1], reach, inUnits(m, eventTolerance(1)), 'x at the exit');
      body.dispose();
    }
  }),

  ...inVariants('a ray finds a new body, then only where it was teleported', 10, {}, (stage) => {
    const { scene, m, createSubject, act } = stage;
    const reach = (x: number, y = 5): number =>
      (scene.queries.castRay({ origin: [x * m, y * m], direction: [0, -1] })?.distance ?? -m) / m;
    act(() => {
      const body = createSubject();
      const first = body.getPosition();
      expectNear(reach(0), 4.5, tolerance.ray, 'the reach to the new body');
      body.setPosition([9 * m, m]);
      expectEqual([reach(0), reach(9.1, 1)], [-1, 0], 'the reach at its old place, and from inside');
      expectNear(reach(9), 3.5, tolerance.ray, 'the reach at its new place');
      expectVector(first, ZERO, tolerance.rounding, 'the position that was read first');
    });
  }),

  ...inVariants('a sleeper falls 5 m in a second once its floor is gone', 10, SLEEPING, (stage) => {
    const { m, createFloor, createSubject, act } = stage;
    const [floor, body] = [createFloor(), createSubject({ position: [0, m / 2] })];
    runUntilAsleep(body);
    const { y } = body.getPosition();
    act(() => floor.dispose(), 1);
    expectNear(y - body.getPosition().y, 5 * m, tolerance.fall);
  }),

  ...inVariants('gravity that is turned on wakes a sleeper', 0, SLEEPING, ({ scene, m, createSubject, act }) => {
    const body = createSubject();
    runUntilAsleep(body);
    act(() => scene.setGravity([0, -10 * m]), 1);
    expectNear(body.getLinearVelocity().y, -10 * m, tolerance.velocity);
  }),

  ...inVariants('a platform led by moveTo carries its load', 10, FRICTION, ({ scene, m, createSubject, act }) => {
    const shape = Shapes.box(8 * m, m, 8 * m);
    const platform = scene.createBody({ type: 'kinematic', shape, position: [0, -m / 2] });
    const body = createSubject({ position: [0, m / 2], fixedRotation: true });
    for (let step = 1; step <= 120; step++) act(() => platform.moveTo([(step / 60) * m, -m / 2]));
    expectNear(body.getLinearVelocity().x, m, tolerance.velocity, 'vx');
    expectNear(body.getPosition().x, 1.9 * m, inUnits(m, tolerance.point), 'x');
  }),

  ...inVariants('a ccd body that skips over a sensor enters and exits', 0, CCD, ({ scene, m, createSubject, act }) => {
    scene.createBody({ type: 'static', shape: Shapes.box(0.1 * m, m, m), position: [5.8 * m, 0], sensor: true });
    const body = createSubject({ ccd: true });
    const log = logPairs(body, 'trigger');
    act(() => body.setLinearVelocity([100 * m, 0]), 0.25);
    expectEqual(log, ['enter', 'exit']);
  }),

  ...inVariants('a force lasts for its step only, and a sensor adds no mass', 0, {}, (stage) => {
    const { scene, m, createSubject, act } = stage;
    const body = createSubject({ mass: undefined });
    const { mass } = body;
    act(() => body.addCollider({ shape: cube(10 * m), sensor: true }));
    expectNear(body.mass, mass, tolerance.mass, 'the mass');
    for (let step = 0; step < 60; step++) act(() => body.applyForce([4 * m * mass, 0]));
    runFor(scene, 1);
    expectNear(body.getLinearVelocity().x, 4 * m, tolerance.velocity, 'vx');
  }),

  ...inVariants('1,000 m/s is cut to the limit, with one warning', 0, {}, ({ scene, m, createSubject, act }) => {
    const { maxLinearSpeed } = scene.backend.capabilities;
    const [body, warnings] = [createSubject(), collect(scene, 'warning')];
    act(() => body.setLinearVelocity([1000 * m, 0]), 0.1);
    expectNear(body.getLinearVelocity().x, Math.min(1000, maxLinearSpeed) * m, tolerance.velocity, 'vx');
    expectEqual(warnings.length, maxLinearSpeed < 1000 ? 1 : 0, 'the number of warnings');
  }),

  ...inVariants('a hinge keeps the limits it was made with', 10, HINGES, ({ scene, m, createSubject, act }) => {
    const bodyB = createSubject({ position: [m, 0] });
    act(() => scene.createJoint({ type: 'hinge', bodyB, anchor: ZERO, limits: { min: -0.5, max: 0.5 } }), 2);
    for (let look = 0; look < 3; look++) {
      runFor(scene, 0.3);
      expectNear(bodyB.getAngle(), -0.5, tolerance.hingeLimit);
    }
  }),
]);
