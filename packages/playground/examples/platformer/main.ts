import { arcade } from '@anyphys/arcade';
import { box2d } from '@anyphys/box2d';
import { box2d3 } from '@anyphys/box2d3';
import { createCharacter } from '@anyphys/character';
import { PhysicsSystem, Shapes } from '@anyphys/core';
import { EntityPhysics } from '@anyphys/entities';
import { havok } from '@anyphys/havok';
import { jolt } from '@anyphys/jolt';
import { physx } from '@anyphys/physx';
import { rapier } from '@anyphys/rapier';
import { eachFrame, fail, offerBackends, requestedBackend, show } from '../page.js';
import { draw, TILE } from './draw.js';
import { type Sprite, spriteTransforms } from './sprite.js';

/** In pixels a second. */
const [RUN, JUMP] = [200, 460];
const LEVEL = [
  '#         o          #',
  '#        ---         #',
  '#             o      #',
  '#            ---     #',
  '#    o            o  #',
  '#   ---          --- #',
  '#  o            o    #',
  '########      ########',
  '########      ########',
];

const system = new PhysicsSystem([arcade, box2d, box2d3, rapier, jolt, physx, havok]);
const config = { backend: requestedBackend ?? 'arcade', dimensions: 2, unitsPerMeter: 100, gravity: [0, 980] } as const;
const scene = await system.createScene(config).catch(fail);
const physics = new EntityPhysics(scene, spriteTransforms);
offerBackends(system.supporting({ dimensions: 2 }), scene);

const level: Sprite = { kind: 'level', x: -TILE, y: 100 };
const [marks, columns] = [[...LEVEL.join('')], LEVEL[0].length];
const cells = marks.map((mark) => '#-'.indexOf(mark) + 1);
const tiles = { 2: { oneWay: [0, -1] } };
physics.attach(level, { type: 'static', shape: Shapes.tiles(cells, { columns, size: TILE, tiles }) });

const ferry: Sprite = { kind: 'ferry', x: 330, y: 388 };
physics.attach(ferry, { type: 'kinematic', shape: Shapes.box(96, 16) });

// A coin needs no body, only a collider. The ferry's is its child, and so travels with it.
const coins = new Set<Sprite>([{ kind: 'coin', x: 0, y: -32, parent: ferry }]);
for (const [cell, mark] of marks.entries()) {
  const [x, y] = [cell % columns, Math.floor(cell / columns)].map((index) => (index + 0.5) * TILE);
  if (mark === 'o') coins.add({ kind: 'coin', x, y, parent: level });
}
for (const coin of coins) physics.attachCollider(coin, { shape: Shapes.box(16, 16), sensor: true });
const total = coins.size;

const hero: Sprite = { kind: 'hero', x: 40, y: 340 };
const body = physics.attach(hero, { type: 'kinematic', shape: Shapes.box(24, 32) });
const player = createCharacter(scene, { body, stepHeight: 4 });
physics.on(hero, 'triggerEnter', (_, other) => other && coins.delete(other) && physics.detach(other));

const held = new Set<string>();
/** Outlasts the key for a moment, so that a tap just before landing still counts. */
let jumpUntil = 0;
addEventListener('keydown', ({ code, repeat }) => {
  held.add(code);
  if (code === 'KeyP' && !repeat) scene.paused = !scene.paused;
  if (repeat || scene.paused) return;
  if (['Space', 'ArrowUp', 'KeyW'].includes(code)) jumpUntil = scene.stepCount + 6;
  if (['ArrowDown', 'KeyS'].includes(code)) player.dropThrough();
});
addEventListener('keyup', ({ code }) => held.delete(code));
addEventListener('blur', () => held.clear());

// Runs once for each physics step, whatever the frame rate.
let facing = 1;
scene.on('control', (dt) => {
  // Moving a kinematic sprite leads its body there.
  ferry.x = 400 - 70 * Math.cos((scene.stepCount + 1) * dt);
  if (hero.y > 520) body.setPosition([40, 363]);
  const heading = +(held.has('ArrowRight') || held.has('KeyD')) - +(held.has('ArrowLeft') || held.has('KeyA'));
  player.walk([heading * RUN, 0]);
  if (scene.stepCount < jumpUntil && player.jump(JUMP)) jumpUntil = 0;
  facing = heading || facing;
});

eachFrame((seconds) => {
  scene.update(seconds);
  draw([level, ferry, ...coins, hero], LEVEL, facing, scene.stepCount * scene.timestep);
  show('coins', `${total - coins.size} of ${total}`);
  show('position', `${Math.round(hero.x)}, ${Math.round(hero.y)}`);
  show('status', scene.paused ? 'Paused' : coins.size === 0 ? 'You win!' : 'Playing');
});
