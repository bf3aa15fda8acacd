import { DirectionalLight, Fog, HemisphereLight, MathUtils, Scene, Vector3, WebGLRenderer } from 'three';
import type { CameraRig } from './camera-rig.js';
import { BACKGROUND } from './materials.js';
import type { Model } from './model.js';

/** A model, its camera, and the element whose rectangle it is drawn in. */
interface View {
  readonly model: Model;
  readonly rig: CameraRig;
  readonly viewport: HTMLElement;
}

const TO_SUN = new Vector3(-0.7, 1, 0.55).normalize();

/** One canvas behind all the panes, so that they share shaders and lights. */
export class Stage {
  readonly #renderer: WebGLRenderer;
  readonly #scene = new Scene();
  readonly #sun = new DirectionalLight('#fff6ea', 2.6);
  readonly #fog = new Fog(BACKGROUND);
  #isStale = true;

  constructor(canvas: HTMLCanvasElement) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.#renderer.shadowMap.enabled = true;
    this.#sun.castShadow = true;
    this.#sun.shadow.radius = 2;
    this.#scene.add(this.#sun, this.#sun.target, new HemisphereLight('#eef2ff', '#6b7088', 1.7));
    canvas.addEventListener('webglcontextrestored', () => this.invalidate());
  }

  invalidate(): void {
    this.#isStale = true;
  }

  /** Does nothing if nothing has changed. */
  draw(views: readonly View[]): void {
    if (!this.#isStale && !views.some(({ model, rig }) => model.isStale || rig.isStale)) return;
    this.#isStale = false;
    const fitted = new Set<CameraRig>();
    const renderer = this.#renderer;
    const whole = this.#fitCanvas();
    renderer.setScissorTest(false);
    renderer.setClearColor(0, 0);
    renderer.clear();
    renderer.setScissorTest(true);
    renderer.setClearColor(BACKGROUND, 1);
    for (const { model, rig, viewport } of views) {
      const { left, bottom, width, height } = viewport.getBoundingClientRect();
      model.isStale = false;
      if (width * height === 0) continue;
      if (!fitted.has(rig)) rig.fit(width / height);
      fitted.add(rig);
      rig.isStale = false;
      this.#scene.fog = rig.isFlat ? null : this.#fog;
      renderer.setViewport(left - whole.left, whole.bottom - bottom, width, height);
      renderer.setScissor(left - whole.left, whole.bottom - bottom, width, height);
      rig.project(width / height);
      this.#aimLight(rig, Math.max(width, height));
      renderer.render(this.#scene.add(model.object), rig.camera);
      model.object.removeFromParent();
    }
  }

  #fitCanvas(): DOMRect {
    const canvas = this.#renderer.domElement;
    const whole = canvas.getBoundingClientRect();
    const ratio = Math.min(2, devicePixelRatio);
    if (canvas.width !== Math.floor(whole.width * ratio) || canvas.height !== Math.floor(whole.height * ratio)) {
      this.#renderer.setDrawingBufferSize(whole.width, whole.height, ratio);
    }
    return whole;
  }

  /** Shadows and fog follow the camera, so that they suit a scene of any size at any zoom. */
  #aimLight({ target, distance }: CameraRig, panePixels: number): void {
    const { shadow } = this.#sun;
    const reach = 0.6 * distance;
    const texels = Math.min(2048, MathUtils.ceilPowerOfTwo(2 * panePixels * this.#renderer.getPixelRatio()));
    if (shadow.mapSize.x !== texels) {
      shadow.mapSize.setScalar(texels);
      shadow.map?.dispose();
      shadow.map = null;
    }
    this.#sun.target.position.copy(target);
    this.#sun.position.copy(target).addScaledVector(TO_SUN, 2 * reach);
    Object.assign(shadow.camera, { left: -reach, right: reach, bottom: -reach, top: reach, near: 0, far: 4 * reach });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = (3 * reach) / texels;
    Object.assign(this.#fog, { near: distance, far: 2.8 * distance });
  }
}
