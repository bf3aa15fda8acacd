import { box2d3 as engine } from '@anyphys/box2d3'; // or box2d, jolt, physx, havok, rapier
import { type BodyDesc, type PhysicsBody, Shapes } from '@anyphys/core';
import { Application, Graphics } from 'pixi.js';

/** The game's own pixels, with Y down. The stage is scaled to fit the window. */
const WIDTH = 800;
const HEIGHT = 600;

async function start(): Promise<void> {
  const app = new Application();
  await app.init({
    resizeTo: window,
    backgroundAlpha: 0,
    antialias: true,
    resolution: devicePixelRatio,
    autoDensity: true,
  });
  document.body.append(app.canvas);

  function fitStage(): void {
    const scale = Math.min(app.screen.width / WIDTH, app.screen.height / HEIGHT);
    app.stage.scale.set(scale);
    app.stage.position.set((app.screen.width - scale * WIDTH) / 2, app.screen.height - scale * HEIGHT);
  }
  app.renderer.on('resize', fitStage);
  fitStage();

  const scene = await engine.createScene({ dimensions: 2, unitsPerMeter: 60, gravity: [0, 600] });
  const sprites = new Map<PhysicsBody, Graphics>();

  function draw(body: PhysicsBody): void {
    const sprite = sprites.get(body) as Graphics;
    body.getRenderPosition(sprite.position);
    sprite.rotation = body.getRenderAngle();
  }

  function addBox(width: number, height: number, color: string, desc: BodyDesc): void {
    const body = scene.createBody({ shape: Shapes.box(width, height), ...desc });
    const sprite = new Graphics().roundRect(-width / 2, -height / 2, width, height, 3).fill(color);
    sprites.set(body, app.stage.addChild(sprite));
    draw(body);
  }

  addBox(WIDTH, 60, 'slategray', { type: 'static', position: [WIDTH / 2, HEIGHT - 30] });
  const dropCrate = (x: number, y: number) => addBox(60, 60, 'orange', { position: [x, y], rotation: y / 100 });
  for (const y of [40, 140, 240]) dropCrate(WIDTH / 2, y);

  addEventListener('pointerdown', ({ clientX, clientY }) => {
    const { x, y } = app.stage.toLocal({ x: clientX, y: clientY });
    dropCrate(x, y - 200);
  });

  let hits = 0;
  scene.on('hit', () => hits++);

  const label = document.querySelector('p') as HTMLElement;
  app.ticker.add(({ deltaMS }) => {
    scene.update(deltaMS / 1000);
    for (const body of scene.movedBodies) draw(body);
    label.textContent = `Running on ${scene.backend.name}. Click to drop a box. Hits: ${hits}`;
  });
}

// PixiJS loads its renderer as a chunk that imports this one, so a top-level await here would never finish in a build.
start();
