import type { PhysicsBody, PhysicsScene, Vec3 } from '@anyphys/core';
import { GOAL, HALF_WIDTH, HEIGHT } from './game.js';

const COLORS: Record<string, string> = {
  'player 1': '#4c9aff',
  'player 2': '#ff6b6b',
  'player 3': '#5eead4',
  'player 4': '#fdba74',
  ball: '#ffffff',
};

export function draw(context: CanvasRenderingContext2D, scene: PhysicsScene): void {
  const { width, height } = context.canvas;
  const scale = width / (2 * HALF_WIDTH + 1);
  context.reset();
  context.setTransform(scale, 0, 0, -scale, width / 2, height / 2 + (scale * HEIGHT) / 2);
  for (const side of [-1, 1]) {
    context.fillStyle = `${COLORS[side < 0 ? 'player 1' : 'player 2']}30`;
    context.fillRect(side * HALF_WIDTH, 0, -side * GOAL.depth, GOAL.height);
  }
  for (const body of scene.bodies) drawBody(context, body);
}

function drawBody(context: CanvasRenderingContext2D, body: PhysicsBody): void {
  const { x, y } = body.getRenderPosition();
  const { shape } = body.colliders[0];
  context.save();
  context.translate(x, y);
  context.rotate(body.getRenderAngle());
  context.fillStyle = COLORS[body.name ?? ''] ?? (body.type === 'dynamic' ? '#c9a36a' : '#566178');
  context.beginPath();
  if (shape.type === 'box') {
    const size = shape.size as Vec3;
    context.rect(-size.x / 2, -size.y / 2, size.x, size.y);
  } else if (shape.type === 'sphere' || shape.type === 'capsule') {
    const half = shape.radius + (shape.type === 'capsule' ? shape.height / 2 : 0);
    context.roundRect(-shape.radius, -half, 2 * shape.radius, 2 * half, shape.radius);
  }
  context.fill();
  context.restore();
}
