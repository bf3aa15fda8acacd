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
/** From the subject towards the camera. */
const VIEW_DIRECTION = new Vector3(0.5, 0.5, 1).normalize();
const MARGIN = 1.08;

/** The camera that all the panes share. It orbits a 3D scene, and slides over a 2D one. */
export class CameraRig {
  camera: PerspectiveCamera | OrthographicCamera = new PerspectiveCamera();
  #controls = new OrbitControls(this.camera);
  #isMoving = false;
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get target(): Vector3 {
    return this.#controls.target;
  }

  get distance(): number {
    return this.camera.position.distanceTo(this.target);
  }

  frame(subject: Box3, dimensions: 2 | 3, aspect: number): void {
    const { domElement } = this.#controls;
    if (domElement) this.#controls.dispose();
    this.camera = dimensions === 2 ? orthographicCamera(subject, aspect) : perspectiveCamera(subject, aspect);
    const controls = new OrbitControls(this.camera, domElement);
    subject.getCenter(controls.target);
    if (dimensions === 2) {
      controls.enableRotate = false;
      controls.zoomToCursor = true;
      controls.mouseButtons.LEFT = MOUSE.PAN;
      controls.touches.ONE = TOUCH.PAN;
    }
    controls.addEventListener('change', this.#onChange);
    for (const type of ['start', 'end'] as const) {
      controls.addEventListener(type, () => {
        this.#isMoving = type === 'start';
      });
    }
    controls.update();
    this.#controls = controls;
    this.#isMoving = false;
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

  /** The ray under the pointer, in a scene's own units. */
  rayThrough(viewport: HTMLElement, { clientX, clientY }: MouseEvent, unitsPerMeter: number): Ray {
    const { left, top, width, height } = viewport.getBoundingClientRect();
    const caster = new Raycaster();
    const pointer = new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
    caster.setFromCamera(pointer, this.camera);
    caster.ray.origin.multiplyScalar(unitsPerMeter);
    return caster.ray;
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
  const slope = Math.tan((FIELD_OF_VIEW * Math.PI) / 360);
  const half = subject.getSize(new Vector3()).divideScalar(2);
  const distances = Array.from({ length: 8 }, (_, bits) => {
    const signs = new Vector3(bits & 1 ? 1 : -1, bits & 2 ? 1 : -1, bits & 4 ? 1 : -1);
    const { x, y, z } = signs.multiply(half).applyQuaternion(toView);
    return z + Math.max(Math.abs(y), Math.abs(x) / aspect) / slope;
  });
  subject.getCenter(camera.position).addScaledVector(VIEW_DIRECTION, Math.max(...distances));
  return camera;
}
