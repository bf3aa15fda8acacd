import { createBox2d } from '@anyphys/box2d';
import { createBox2d3 } from '@anyphys/box2d3';
import { Shapes } from '@anyphys/core';
import { createHavok } from '@anyphys/havok';
import { createJolt } from '@anyphys/jolt';
import { createPhysx } from '@anyphys/physx';
import { createRapier } from '@anyphys/rapier';

const factories = {
  jolt: createJolt,
  physx: createPhysx,
  box2d: createBox2d,
  box2d3: createBox2d3,
  rapier: createRapier,
  havok: createHavok,
};
const [name, options] = process.argv.slice(2);

factories[name](JSON.parse(options))
  .createScene({ gravity: [0, -10] })
  .then((scene) => {
    const body = scene.createBody({ shape: Shapes.box(1, 1, 1) });
    scene.step(0.1);
    return body.getLinearVelocity().y.toFixed(2);
  })
  .catch(({ code, message }) => `${code}: ${message}`)
  .then(console.log);
