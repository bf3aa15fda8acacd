// The worker: the scene, and all the code that touches it.
import { box2d } from '@anyphys/box2d';
import { box2d3 } from '@anyphys/box2d3';
import { type PhysicsBody, PhysicsSystem, Shapes } from '@anyphys/core';
import { havok } from '@anyphys/havok';
import { jolt } from '@anyphys/jolt';
import { physx } from '@anyphys/physx';
import { rapier } from '@anyphys/rapier';
import { hostScene } from '@anyphys/worker';

const BALLS = 600;
/** In metres a second. */
const PADDLE_SPEED = 25;
const SLOW_STEP_MS = 100;

export async function setup(requested: string | null, send: (score: number) => void) {
  const backends = [box2d3, box2d, rapier, jolt, physx, havok];
  const scene = await new PhysicsSystem(backends).createScene({ backend: requested ?? 'box2d3', dimensions: 2 });

  // The room is 16 m by 12 m, around the origin.
  for (const side of [-1, 1]) {
    scene.createBody({ type: 'static', shape: Shapes.box(20, 2), position: [0, 7 * side] });
    scene.createBody({ type: 'static', shape: Shapes.box(2, 20), position: [9 * side, 0] });
  }
  const radii = new Map<PhysicsBody, number>();
  for (let i = 0; i < BALLS; i++) {
    const radius = 0.14 + 0.007 * (i % 7);
    const position = [0.38 * (i % 40) - 7.5 + radius / 2, 0.38 * Math.floor(i / 40) - 5.7];
    radii.set(scene.createBody({ shape: Shapes.sphere(radius), position, restitution: 0.3 }), radius);
  }
  const paddle = scene.createBody({ name: 'paddle', type: 'kinematic', shape: Shapes.sphere(1), position: [-4, 2] });
  const ring = scene.createBody({
    name: 'ring',
    type: 'static',
    shape: Shapes.sphere(1),
    sensor: true,
    position: [4, 2],
  });
  radii.set(paddle, 1).set(ring, 1);

  let score = 0;
  ring.on('triggerEnter', ({ bodyB }) => bodyB.type === 'dynamic' && send(++score));

  // Actions only note the input. Each step then acts on it.
  let target = { x: -4, y: 2 };
  let isSlow = false;
  scene.on('control', (dt) => {
    const { x, y } = paddle.getPosition();
    const rate = Math.min(1 / dt, PADDLE_SPEED / Math.hypot(target.x - x, target.y - y));
    paddle.setLinearVelocity([rate * (target.x - x), rate * (target.y - y)]);
    for (const end = performance.now() + SLOW_STEP_MS; isSlow && performance.now() < end; );
  });
  // Slow steps drop time, on purpose.
  scene.on('warning', ({ code, message }) => code === 'time-dropped' || console.warn(message));

  const actions = {
    backends: () => ({ names: backends.map(({ name }) => name), current: scene.backend.name }),
    steer(x: number, y: number) {
      target = { x, y };
    },
    slowDown(wanted: boolean) {
      isSlow = wanted;
    },
  };
  return { scene, actions, describe: (body: PhysicsBody) => ({ radius: radii.get(body) }) };
}

hostScene(setup);
