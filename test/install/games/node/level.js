import { Shapes } from '@anyphys/core';

export const settings = { dimensions: 2 };

export function setup(scene) {
  scene.createBody({ type: 'static', shape: Shapes.box(20, 1), position: [0, -0.5] });
  for (let row = 0; row < 5; row++) scene.createBody({ shape: Shapes.box(1, 1), position: [0, row + 0.5] });
}
