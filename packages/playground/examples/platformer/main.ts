import { arcade } from '@anyphys/arcade';
import { box2d } from '@anyphys/box2d';
import { PhysicsSystem, Shapes, type SystemSceneConfig } from '@anyphys/core';
import { EntityPhysics } from '@anyphys/entities';
import { jolt } from '@anyphys/jolt';
import { physx } from '@anyphys/physx';
import { rapier } from '@anyphys/rapier';
import { eachFrame, fail, offerBackends, requestedBackend, show } from '../page.js';
import { draw } from './draw.js';
import { type Sprite, spriteTransforms } from './sprite.js';

const config: SystemSceneConfig = {
  backend: requestedBackend ?? 'arcade',
  dimensions: 2,
  unitsPerMeter: 100,
  gravity: [0, 980],
};
/** In pixels a second. */
const RUN = 200;
const JUMP = 460;
const START = { x: 40, y: 340 };

const system = new PhysicsSystem([arcade, box2d, rapier, jolt, physx]);
const scene = await system.createScene(config).catch(fail);
const physics = new EntityPhysics(scene, spriteTransforms);
offerBackends(system.supporting({ dimensions: 2 }), scene);

const sprites = new Set<Sprite>();
const shapeOf = ({ width, height }: Sprite) => Shapes.box(width, height);

function add(kind: Sprite['kind'], x: number, y: number, width: number, height: number, parent?: Sprite): Sprite {
  const sprite = { kind, x, y, width, height, parent };
  sprites.add(sprite);
  return sprite;
}

const banks = [add('ground', 120, 440, 320, 120), add('ground', 680, 440, 320, 120)];
const walls = [add('ground', -24, 190, 48, 380), add('ground', 824, 190, 48, 380)];
const ledges = [add('ground', 170, 310, 96, 20), add('ground', 690, 310, 96, 20)];
const heights = [add('ground', 550, 235, 96, 20), add('ground', 390, 170, 112, 20)];
for (const ground of [...banks, ...walls, ...ledges, ...heights]) {
  physics.attach(ground, { type: 'static', shape: shapeOf(ground) });
}

const ferry = add('ferry', 330, 388, 96, 16);
physics.attach(ferry, { type: 'kinematic', shape: shapeOf(ferry) });

// A coin needs no body, only a collider. Each is a child of what it floats over, so the ferry's travels with it.
const coins = [...ledges, ...heights, ferry].map((parent) => add('coin', 0, -32, 16, 16, parent));
coins.push(add('coin', 100, 358, 16, 16), add('coin', 600, 358, 16, 16));
for (const coin of coins) physics.attachCollider(coin, { shape: shapeOf(coin), sensor: true });

const hero = add('hero', START.x, START.y, 24, 32);
// A box can catch on the seam between two floors, except on arcade, which has nothing else.
const shape = scene.backend.capabilities.shapes.includes('capsule') ? Shapes.capsule(12, 8) : shapeOf(hero);
// With no friction, the hero cannot cling to a wall.
const body = physics.attach(hero, { shape, fixedRotation: true, friction: 0 });

let collected = 0;
physics.on(hero, 'triggerEnter', (_, other) => {
  if (other?.kind !== 'coin') return;
  physics.detach(other);
  sprites.delete(other);
  collected++;
});

const held = new Set<string>();
/** Outlasts the key for a moment, so a tap between two steps, or just before landing, still counts. */
let jumpUntil = 0;
addEventListener('keydown', ({ code, repeat }) => {
  held.add(code);
  if (repeat) return;
  if (code === 'KeyP') scene.paused = !scene.paused;
  if (['Space', 'ArrowUp', 'KeyW'].includes(code) && !scene.paused) jumpUntil = scene.stepCount + 6;
});
addEventListener('keyup', ({ code }) => held.delete(code));
addEventListener('blur', () => held.clear());

// Runs once for each physics step, whatever the frame rate.
let facing = 1;
scene.on('control', (dt) => {
  // Moving a kinematic sprite leads its body there. Moving a dynamic one teleports it.
  ferry.x = 400 - 70 * Math.cos((scene.stepCount + 1) * dt);
  if (hero.y > 520) Object.assign(hero, START);

  const feet = { min: [hero.x - 10, hero.y + 14], max: [hero.x + 10, hero.y + 19] };
  const ground = scene.queries.overlapAabb(feet, { exclude: body }).at(-1)?.body;
  // Where friction is what carries riders, a hero who has none must keep up with the ground by running.
  const drift = ground && scene.backend.capabilities.features.includes('friction') ? ground.getLinearVelocity().x : 0;
  const heading = +(held.has('ArrowRight') || held.has('KeyD')) - +(held.has('ArrowLeft') || held.has('KeyA'));
  const jumps = ground !== undefined && scene.stepCount < jumpUntil;
  body.setLinearVelocity([heading * RUN + drift, jumps ? -JUMP : body.getLinearVelocity().y]);
  if (jumps) jumpUntil = 0;
  facing = heading || facing;
});

eachFrame((seconds) => {
  scene.update(seconds);
  draw(sprites, facing, scene.stepCount * scene.timestep);
  show('coins', `${collected} of ${coins.length}`);
  show('position', `${Math.round(hero.x)}, ${Math.round(hero.y)}`);
  show('status', scene.paused ? 'Paused' : collected === coins.length ? 'You win!' : 'Playing');
});
