// Side-on football. All of its state is in the scene, so a snapshot or a late joiner needs nothing else.
import { createCharacter, findCharacter } from '@anyphys/character';
import { defineAddOn, type PhysicsAPI, type PhysicsBody, type PhysicsScene, Shapes } from '@anyphys/core';
import { sin } from '@anyphys/core/math';
import { type Inputs, JUMP, LEFT, RIGHT, STEPS_PER_SECOND } from './protocol.js';

/** In metres. */
export const HALF_WIDTH = 10;
export const HEIGHT = 10;
export const GOAL = { depth: 1.5, height: 3 };
const KICK_OFF = [0, 7];

const referee = defineAddOn({
  type: 'football/referee',
  create(_scene, { ball }: { ball: PhysicsBody }) {
    const state = { left: 0, right: 0 };
    return {
      state,
      afterStep(): void {
        const { x, y } = ball.getPosition();
        if (Math.abs(x) < HALF_WIDTH - GOAL.depth || y > GOAL.height) return;
        state[x > 0 ? 'left' : 'right']++;
        ball.setPosition(KICK_OFF);
        ball.setLinearVelocity([0, 0]);
      },
    };
  },
});

export const scoreOf = (scene: PhysicsScene): { left: number; right: number } => referee.list(scene)[0].state;

export async function createGame(backend: PhysicsAPI): Promise<PhysicsScene> {
  const scene = await backend.createScene({ dimensions: 2, gravity: [0, -16], timestep: 1 / STEPS_PER_SECOND });
  const wall = (x: number, y: number, width: number, height: number, rotation = 0): PhysicsBody =>
    scene.createBody({ type: 'static', shape: Shapes.box(width, height), position: [x, y], rotation });
  wall(0, -0.5, 2 * HALF_WIDTH, 1);
  wall(0, HEIGHT + 0.5, 2 * HALF_WIDTH, 1);
  for (const side of [-1, 1]) {
    wall(side * (HALF_WIDTH + 0.5), HEIGHT / 2, 1, HEIGHT + 2);
    wall(side * (HALF_WIDTH - GOAL.depth / 2), GOAL.height + 0.3, GOAL.depth + 0.3, 0.2, side * 0.3);
    for (const y of [0.35, 1.05]) scene.createBody({ shape: Shapes.box(0.7, 0.7), position: [side * 3, y], mass: 8 });
  }
  scene.createBody({
    type: 'kinematic',
    name: 'ledge',
    colliders: [{ shape: Shapes.box(3, 0.2), oneWay: [0, 1] }],
    position: [0, 2.2],
  });
  const ball = scene.createBody({ shape: Shapes.sphere(0.45), position: KICK_OFF, restitution: 0.75, name: 'ball' });
  referee.attach(scene, { ball });
  return scene;
}

export function stepGame(scene: PhysicsScene, inputs: Inputs): void {
  for (const [seat, input] of inputs.entries()) {
    const name = `player ${seat + 1}`;
    let player = findCharacter(scene, name);
    if (input === null) {
      player?.body.dispose();
      continue;
    }
    player ??= createCharacter(scene, { radius: 0.4, height: 0.7, position: [seat % 2 ? 6 : -6, 4], name });
    player.walk([(input & RIGHT ? 6 : 0) - (input & LEFT ? 6 : 0), 0]);
    if (input & JUMP) player.jump(9);
  }
  // Math.sin would differ between browsers.
  scene.findBody('ledge')?.moveTo([4 * sin(scene.stepCount / 90), 2.2]);
  scene.step();
}
