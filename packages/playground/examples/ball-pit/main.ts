// The page: drawing and input. It downloads no engine.
import { connectScene } from '@anyphys/worker';
import { eachFrame, fail, offerBackends, requestedBackend, show } from '../page.js';
import type { setup } from './physics.js';

const PIXELS_PER_METER = 75;
const ARROWS: Record<string, number[]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

const worker = new Worker(new URL('./physics.ts', import.meta.url), { type: 'module' });
const physics = await connectScene<typeof setup>(worker, requestedBackend).catch(fail);
const { names, current } = await physics.actions.backends();
offerBackends(
  names.map((name) => ({ name })),
  { backend: { name: current } },
);
physics.on('message', (score) => show('score', score));

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const target = { x: -4, y: 2 };
function steer(x: number, y: number): void {
  target.x = Math.max(-6.5, Math.min(x, 6.5));
  target.y = Math.max(-4.5, Math.min(y, 4.5));
  void physics.actions.steer(target.x, target.y);
}
canvas.onpointerdown = canvas.onpointermove = ({ buttons, clientX, clientY }) => {
  const scale = PIXELS_PER_METER * Math.min(innerWidth / canvas.width, innerHeight / canvas.height);
  if (buttons) steer((clientX - innerWidth / 2) / scale, (innerHeight / 2 - clientY) / scale);
};
addEventListener(
  'keydown',
  ({ code }) => ARROWS[code] && steer(target.x + ARROWS[code][0], target.y + ARROWS[code][1]),
);
const slow = document.querySelector('input') as HTMLInputElement;
slow.onchange = () => physics.actions.slowDown(slow.checked);

const context = canvas.getContext('2d') as CanvasRenderingContext2D;
context.setTransform(PIXELS_PER_METER, 0, 0, -PIXELS_PER_METER, canvas.width / 2, canvas.height / 2);
context.lineWidth = 0.1;
context.strokeStyle = '#ffd75e';
const at = { x: 0, y: 0 };
let tally = { since: performance.now(), frames: 0, stepCount: 0 };

eachFrame((seconds) => {
  physics.update(seconds);
  context.fillStyle = '#232850';
  context.fillRect(-8, -6, 16, 12);
  for (const body of physics.bodies.values()) {
    if (!body.info.radius) continue;
    body.getRenderPosition(at);
    context.fillStyle = body.name ? '#fff' : `hsl(${body.id / 2} 80% 62%)`;
    context.beginPath();
    context.arc(at.x, at.y, body.info.radius, 0, 2 * Math.PI);
    if (body.name === 'ring') context.stroke();
    else context.fill();
  }

  tally.frames++;
  const span = (performance.now() - tally.since) / 1000;
  if (span < 1) return;
  show('frames', Math.round(tally.frames / span));
  show('steps', Math.round((physics.stepCount - tally.stepCount) / span));
  tally = { since: performance.now(), frames: 0, stepCount: physics.stepCount };
});
