import type { PhysicsScene } from '@anyphys/core';
import { rapier } from '@anyphys/rapier';
import { Body, Physics, type PhysicsProps, useScene } from '@anyphys/react';
import { act, advance, createRoot, extend } from '@react-three/fiber';
import { Component, type ReactNode, Suspense } from 'react';
import * as THREE from 'three';
import { onTestFinished, vi } from 'vitest';

extend(THREE);
// React Three Fiber makes a Clock for each root, and three warns of each.
THREE.setConsoleFunction((type, message, ...rest) => message.includes('Clock') || console[type](message, ...rest));
globalThis.IS_REACT_ACT_ENVIRONMENT = true;

export class Boundary extends Component<{ onError(error: Error): void; children?: ReactNode }> {
  state = { failed: false };
  static getDerivedStateFromError = () => ({ failed: true });
  componentDidCatch(error) {
    this.props.onError(error);
  }
  render() {
    return this.state.failed ? null : this.props.children;
  }
}

/** A real React Three Fiber root, whose renderer only updates the matrices, and whose frames the test gives. */
export async function openRoot() {
  const gl = { render: (stage) => stage.updateMatrixWorld(), setSize() {}, setPixelRatio() {} };
  const root = createRoot({});
  await root.configure({ gl, frameloop: 'never', dpr: 1, size: { width: 4, height: 4, top: 0, left: 0 } });
  let store;
  let time = 0;
  const render = (tree: ReactNode) =>
    act(async () => {
      store = root.render(tree);
    });
  onTestFinished(() => render(null));
  return {
    render,
    stage: () => store.getState().scene,
    frames(count: number, seconds = 1 / 60) {
      for (let frame = 0; frame < count; frame++) {
        time += seconds;
        advance(time, true, store.getState());
      }
    },
  };
}

/** Lets React and the engines work until `isDone`. */
export function until(isDone: () => unknown) {
  const check = async () => {
    await act(() => new Promise((resolve) => setTimeout(resolve, 2)));
    if (!isDone()) throw new Error(`still waiting for ${isDone}`);
  };
  return vi.waitFor(check, { timeout: 60_000, interval: 2 });
}

export function Probe({ onScene }: { onScene(scene: PhysicsScene): void }) {
  onScene(useScene());
  return null;
}

/** Renders `children` under `<Physics>`, on Rapier unless the props say. `errors` has what reached the boundary. */
export async function mount(children: ReactNode, props: Partial<PhysicsProps> = {}, wrap = (tree) => tree) {
  const root = await openRoot();
  const errors: Error[] = [];
  let scene: PhysicsScene;
  const update = (children: ReactNode, changes: Partial<PhysicsProps> = {}) =>
    root.render(
      wrap(
        <Boundary onError={(error) => errors.push(error)}>
          <Suspense>
            <Physics backend={rapier} {...props} {...changes}>
              <Probe onScene={(found) => (scene = found)} />
              {children}
            </Physics>
          </Suspense>
        </Boundary>,
      ),
    );
  await update(children);
  await until(() => scene || errors.length > 0);
  return { ...root, update, errors, scene, sceneNow: () => scene };
}

/** React logs each error that a boundary catches. */
export function silenceErrors() {
  const spy = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => spy.mockRestore());
}

export function Cube({ size = 1, ...props }) {
  return (
    <mesh {...props}>
      <boxGeometry args={[size, size, size]} />
    </mesh>
  );
}

/** Its top is at y = 0. */
export const floor = (
  <Body type="static" name="floor" position={[0, -0.5, 0]}>
    <Cube scale={[400, 1, 400]} />
  </Body>
);

export function boundsOf(item) {
  const { min, max } = 'isObject3D' in item ? new THREE.Box3().setFromObject(item, true) : item.getAabb();
  return [min.x, min.y, min.z, max.x, max.y, max.z];
}
