import { box2d } from '@anyphys/box2d';
import { box2d3 } from '@anyphys/box2d3';
import { createCharacter } from '@anyphys/character';
import { type PhysicsAPI, PhysicsError, Shapes } from '@anyphys/core';
import { havok } from '@anyphys/havok';
import { jolt } from '@anyphys/jolt';
import { physx } from '@anyphys/physx';
import { rapier } from '@anyphys/rapier';

async function play(backend: PhysicsAPI): Promise<object> {
  const scene = await backend.createScene({ dimensions: 2 });
  scene.createBody({ type: 'static', shape: Shapes.box(20, 1), position: [0, -0.5] });
  const crate = scene.createBody({ shape: Shapes.box(1, 1), position: [0, 3] });
  const hero = createCharacter(scene, { radius: 0.3, height: 1.8, position: [5, 2] });
  for (let frame = 0; frame < 120; frame++) {
    hero.move([0, -0.05]);
    scene.update(1 / 60);
  }

  let sharesOneCore = false;
  try {
    // @ts-expect-error A radius is a number. If the types were lost, this comment would be the error.
    createCharacter(scene, { radius: 'wide', height: 1.8 });
  } catch (error) {
    sharesOneCore = error instanceof PhysicsError;
  }
  return { backend: backend.name, crate: crate.getPosition().y, hero: hero.body.getPosition().y, sharesOneCore };
}

console.log(JSON.stringify(await Promise.all([jolt, physx, box2d, box2d3, rapier, havok].map(play))));
