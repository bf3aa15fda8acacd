import {
  type Box3,
  MOUSE,
  OrthographicCamera,
  PerspectiveCamera,
  type Ray,
  Raycaster,
  TOUCH,
  Vector2,
  Vector3,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

const FIELD_OF_VIEW = 32;
const SLOPE = Math.tan((FIELD_OF_VIEW * Math.PI) / 360);
/** From the subject towards the camera. */
const VIEW_DIRECTION = new Vector3(0.5, 0.5, 1).normalize();
const MARGIN = 1.08;

/** A camera, in metres with Y up. It orbits a 3D scene, and slides over a 2D one. */
export class CameraRig {
  camera: PerspectiveCamera | OrthographicCamera = new PerspectiveCamera();
  /** Whether it has changed since the stage last drew with it. */
  isStale = true;
  /** Until the user moves it, it keeps its subject in view as the panes change shape. */
  wasMoved = false;
  #controls = new OrbitControls(this.camera);
  #isMoving = false;
  #subject: { box: Box3; dimensions: 2 | 3; aspect?: number } | undefined;

  get target(): Vector3 {
    return this.#controls.target;
  }

  get distance(): number {
    return this.camera.position.distanceTo(this.target);
  }

  get isFlat(): boolean {
    return this.camera instanceof OrthographicCamera;
  }

  get isFramed(): boolean {
    return this.#subject !== undefined;
  }

  frame(box: Box3, dimensions: 2 | 3): void {
    this.#subject = { box, dimensions };
    this.wasMoved = false;
    this.isStale = true;
  }

  /** Asks to be given the bodies' present bounds. */
  refit(): void {
    this.#subject = undefined;
  }

  /** Makes the subject fill a pane of this shape. */
  fit(aspect: number): void {
    const subject = this.#subject;
    if (!subject || this.wasMoved || this.#isMoving || subject.aspect === aspect) return;
    subject.aspect = aspect;
    const { domElement } = this.#controls;
    this.dispose();
    this.camera = (subject.dimensions === 2 ? orthographicCamera : perspectiveCamera)(subject.box, aspect);
    const controls = new OrbitControls(this.camera, domElement);
    subject.box.getCenter(controls.target);
    if (this.isFlat) {
      controls.enableRotate = false;
      controls.zoomToCursor = true;
      controls.mouseButtons.LEFT = MOUSE.PAN;
      controls.touches.ONE = TOUCH.PAN;
    }
    controls.update();
    controls.addEventListener('change', () => {
      this.isStale = this.wasMoved = true;
    });
    for (const type of ['start', 'end'] as const) {
      controls.addEventListener(type, () => {
        this.#isMoving = type === 'start';
      });
    }
    this.#controls = controls;
  }

  /** The controls measure a drag against their element, so they move to whichever pane the pointer is in. */
  listenTo(viewport: HTMLElement): void {
    if (!this.#isMoving && viewport !== this.#controls.domElement) this.#controls.connect(viewport);
  }

  /** Readies the camera for a pane of this shape. */
  project(aspect: number): void {
    const { camera, distance } = this;
    if (camera instanceof PerspectiveCamera) Object.assign(camera, { aspect, near: distance / 50, far: distance * 50 });
    else Object.assign(camera, { left: -aspect * camera.top, right: aspect * camera.top });
    camera.updateProjectionMatrix();
  }

  /** The ray through a point of the picture, which runs from -1 to 1 rightwards and upwards. */
  rayAt(x: number, y: number): Ray {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2(x, y), this.camera);
    return caster.ray;
  }

  /** A move across the picture at the target's depth, given in halves of its height. */
  offset(right: number, up: number): Vector3 {
    const { camera } = this;
    const half = camera instanceof PerspectiveCamera ? this.distance * SLOPE : camera.top / camera.zoom;
    return new Vector3(right * half, up * half, 0).applyQuaternion(camera.quaternion);
  }

  slide(right: number, up: number): void {
    const shift = this.offset(right, up);
    this.camera.position.add(shift);
    this.target.add(shift);
    this.#controls.update();
  }

  /** In radians. */
  orbit(right: number, up: number): void {
    this.#controls.rotateLeft(-right);
    this.#controls.rotateUp(up);
  }

  /** Above 1 comes closer. */
  zoom(factor: number): void {
    this.#controls.dollyIn(1 / factor);
  }

  dispose(): void {
    if (this.#controls.domElement) this.#controls.dispose();
  }
}

function orthographicCamera(subject: Box3, aspect: number): OrthographicCamera {
  const { x, y } = subject.getSize(new Vector3());
  const half = (MARGIN * Math.max(y, x / aspect)) / 2;
  const camera = new OrthographicCamera(-half, half, half, -half, 0, 2 * half);
  subject.getCenter(camera.position).z += half;
  return camera;
}

/** As near as it can be with all eight corners in view. */
function perspectiveCamera(subject: Box3, aspect: number): PerspectiveCamera {
  const camera = new PerspectiveCamera(FIELD_OF_VIEW);
  camera.lookAt(VIEW_DIRECTION.clone().negate());
  const toView = camera.quaternion.clone().invert();
  const half = subject.getSize(new Vector3()).divideScalar(2);
  const distances = Array.from({ length: 8 }, (_, bits) => {
    const signs = new Vector3(bits & 1 ? 1 : -1, bits & 2 ? 1 : -1, bits & 4 ? 1 : -1);
    const { x, y, z } = signs.multiply(half).applyQuaternion(toView);
    return z + Math.max(Math.abs(y), Math.abs(x) / aspect) / SLOPE;
  });
  subject.getCenter(camera.position).addScaledVector(VIEW_DIRECTION, Math.max(...distances));
  return camera;
}
