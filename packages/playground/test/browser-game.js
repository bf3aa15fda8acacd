// A game for the inspector's browser test. The viewer's port is the page's fragment.
import { arcade } from '@anyphys/arcade';
import { Shapes } from '@anyphys/core';
import { connectInspector } from '@anyphys/inspector';

const scene = await arcade.createScene();
scene.createBody({ type: 'static', shape: Shapes.box(10, 1) });
scene.createBody({ shape: Shapes.box(1, 1), position: [0, 1.2] });
const inspector = await connectInspector(scene, { port: Number(location.hash.slice(1)) });

setInterval(() => {
  scene.step();
  document.title = inspector.connected ? 'watched' : 'running alone';
}, 16);
