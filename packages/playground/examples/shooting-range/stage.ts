// Only the looks. Nothing here knows about physics.
import { Color, DirectionalLight, Fog, HemisphereLight, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

const SKY = new Color('#c4def5');

export const canvas = document.querySelector('canvas') as HTMLCanvasElement;
export const camera = new PerspectiveCamera(45, 1, 0.1, 300);
export const stage = new Scene();

const renderer = new WebGLRenderer({ canvas, antialias: true });
renderer.shadowMap.enabled = true;

const sun = new DirectionalLight('#fff3df', 2.4);
sun.position.set(-16, 28, 18);
sun.castShadow = true;
sun.shadow.mapSize.setScalar(2048);
sun.shadow.normalBias = 0.04;
Object.assign(sun.shadow.camera, { left: -26, right: 26, top: 26, bottom: -26 });
stage.add(sun, new HemisphereLight('#e3f0ff', '#7d8496', 1.5));
stage.background = SKY;
stage.fog = new Fog(SKY, 40, 110);

camera.position.set(7, 9, 25);
const controls = new OrbitControls(camera, canvas);
Object.assign(controls, { enablePan: false, minDistance: 12, maxDistance: 50, maxPolarAngle: 1.55 });
controls.target.set(0, 2, 2);
controls.update();

function resize(): void {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(innerWidth, innerHeight, false);
  camera.aspect = innerWidth / innerHeight;
  // An upright phone would otherwise see only the middle towers.
  camera.zoom = Math.min(1, camera.aspect);
  camera.updateProjectionMatrix();
}
addEventListener('resize', resize);
resize();

export function render(): void {
  renderer.render(stage, camera);
}

/** In radians for each press. */
const TURNS: Record<string, number[]> = {
  ArrowLeft: [0.05, 0],
  ArrowRight: [-0.05, 0],
  ArrowUp: [0, 0.05],
  ArrowDown: [0, -0.05],
};
addEventListener('keydown', ({ code }) => {
  if (!TURNS[code]) return;
  controls.rotateLeft(TURNS[code][0]);
  controls.rotateUp(TURNS[code][1]);
});

/** A click or a tap, other than one that ends a drag of the camera. Space counts as one in the middle. */
export function onShoot(listener: (at: { clientX: number; clientY: number }) => void): void {
  addEventListener('keydown', ({ code, repeat }) => {
    if (code === 'Space' && !repeat) listener({ clientX: innerWidth / 2, clientY: innerHeight / 2 });
  });
  let down = { clientX: 0, clientY: 0 };
  canvas.style.cursor = 'crosshair';
  canvas.addEventListener('pointerdown', (event) => {
    down = event;
  });
  canvas.addEventListener('click', (event) => {
    if (Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < 5) listener(event);
  });
}
