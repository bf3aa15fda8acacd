// Scenes that can be made as hard as one likes. Each runs with the default settings, in 2D or 3D.
import { type PhysicsBody, type PhysicsScene, Shapes } from '@anyphys/core';
import { Vector } from '@anyphys/core/math';
import { median } from '../measure/statistics.js';
import { addFloor, grid, seededNoise } from '../scenes/parts.js';

/** Steps a scene for up to `seconds`, and says whether `holds` was true after every step. */
export type Run = (seconds: number, holds?: () => boolean) => Promise<boolean>;

const cube = (): ReturnType<typeof Shapes.box> => Shapes.box(1, 1, 1);
const gap = (a: PhysicsBody, place: Vector): number => a.getPosition(new Vector()).sub(place).length();

/** A column of 1 m cubes, each up to 1 cm out of line. Its top must stay within half a cube of its place. */
export function stackStands(scene: PhysicsScene, run: Run, height: number): Promise<boolean> {
  addFloor(scene, 20);
  const [noise, shape, depth] = [seededNoise(), cube(), scene.dimensions - 2];
  const boxes = Array.from({ length: height }, (_, level) =>
    scene.createBody({ shape, position: [0.01 * noise(), level + 0.5, 0.01 * depth * noise()], canSleep: false }),
  );
  const top = boxes[height - 1];
  const place = top.getPosition(new Vector());
  return run(10, () => gap(top, place) < 0.5);
}

/** A cube on one of 1 kg. It must stay within 5 cm of its place. */
export function loadRests(scene: PhysicsScene, run: Run, ratio: number): Promise<boolean> {
  addFloor(scene, 20);
  scene.createBody({ shape: cube(), position: [0, 0.5, 0], mass: 1, canSleep: false });
  const place = new Vector(0.1, 1.5, 0);
  const load = scene.createBody({ shape: cube(), position: place, mass: ratio, canSleep: false });
  return run(5, () => gap(load, place) < 0.05);
}

/** Links of 50 cm, let go at 30° from hanging. No joint may open by 5 cm. */
export function chainHolds(scene: PhysicsScene, run: Run, links: number): Promise<boolean> {
  const angle = Math.PI / 6;
  const along = (distance: number): number[] => [distance * Math.sin(angle), -distance * Math.cos(angle), 0];
  const link = { shape: Shapes.box(0.1, 0.5, 0.1), rotation: angle, mass: 1, collidesWith: 0, canSleep: false };
  let bodyA: PhysicsBody | undefined;
  for (let index = 0; index < links; index++) {
    const bodyB = scene.createBody({ ...link, position: along((index + 0.5) / 2) });
    scene.createJoint({ type: scene.dimensions === 3 ? 'ball' : 'hinge', bodyA, bodyB, anchor: along(index / 2) });
    bodyA = bodyB;
  }
  const opening = new Vector();
  return run(5, () =>
    scene.joints.every((joint) => {
      const { a, b } = joint.getAnchors();
      return opening.copy(a).sub(b).length() < 0.05;
    }),
  );
}

/** Balls of 10 cm, each shot at a plate 10 cm thick from a different part of a step's flight. All must stay in front. */
export function bulletsStop(target: { type: 'static' | 'dynamic'; ccd: boolean }) {
  return async (scene: PhysicsScene, run: Run, speed: number): Promise<boolean> => {
    const lanes = 10;
    const shots = Array.from({ length: lanes }, (_, lane) => {
      const [y, flight] = [5 * lane, speed * scene.timestep * (2 + lane / lanes)];
      const plate = scene.createBody({
        type: target.type,
        shape: Shapes.box(0.1, 2, 2),
        position: [0, y, 0],
        mass: 100,
        gravityScale: 0,
      });
      const bullet = scene.createBody({
        shape: Shapes.sphere(0.05),
        position: [-0.1 - flight, y, 0],
        linearVelocity: [speed, 0, 0],
        mass: 0.1,
        gravityScale: 0,
        ccd: target.ccd,
      });
      return { plate, bullet };
    });
    await run(scene.timestep);
    // A bullet that the engine has slowed to its speed limit proves nothing.
    if (shots.some(({ bullet }) => bullet.getLinearVelocity().x < 0.99 * speed)) return false;
    await run(0.5);
    return shots.every(({ plate, bullet }) => bullet.getPosition().x < plate.getPosition().x);
  };
}

/** A ball on a 2 m arm, let go level with its hinge. Returns the share of its energy that it has gained after 30 s. */
export async function pendulumDrift(scene: PhysicsScene, run: Run): Promise<number> {
  const arm = 2;
  const bob = scene.createBody({
    shape: Shapes.sphere(0.2),
    position: [arm, 0, 0],
    linearDamping: 0,
    angularDamping: 0,
    canSleep: false,
  });
  scene.createJoint({ type: 'hinge', bodyB: bob, anchor: [0, 0, 0] });
  await run(27);
  // Energy wavers within a swing, so the last whole swing's highest point is the measure.
  let highest = -arm;
  await run(3, () => {
    highest = Math.max(highest, bob.getPosition().y);
    return true;
  });
  return highest / arm;
}

/** Boxes and balls of 1 m, five deep in a pen and never asleep. Returns the median step once they have landed, in ms. */
export async function heapStepMs(scene: PhysicsScene, run: Run, bodies: number): Promise<number> {
  const [layers, spacing, is3d] = [5, 1.1, scene.dimensions === 3];
  const side = Math.ceil(is3d ? Math.sqrt(bodies / layers) : bodies / layers);
  const width = side * spacing + 1;
  addFloor(scene, width + 2);
  for (const end of [-width / 2, width / 2]) {
    scene.createBody({ type: 'static', shape: Shapes.box(1, 12, width), position: [end, 6, 0] });
    if (is3d) scene.createBody({ type: 'static', shape: Shapes.box(width, 12, 1), position: [0, 6, end] });
  }
  const [noise, shapes] = [seededNoise(), [cube(), Shapes.sphere(0.5)]];
  const places = grid(side, is3d ? side : 1, spacing);
  for (let index = 0; index < bodies; index++) {
    const [x, z] = places[Math.floor(index / layers)];
    const position = [x + 0.04 * noise(), 0.5 + 1.05 * (index % layers), is3d ? z + 0.04 * noise() : 0];
    scene.createBody({ shape: shapes[noise() > 0 ? 1 : 0], position, canSleep: false });
  }
  await run(1);
  const times: number[] = [];
  for (let frame = 0; frame < 40; frame++) {
    const start = performance.now();
    scene.step();
    times.push(performance.now() - start);
  }
  return median(times);
}
