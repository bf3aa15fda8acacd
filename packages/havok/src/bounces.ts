import type { StateRegistry } from '@anyphys/core/driver';
import { fromHalf } from './halves.js';
import type { Instance, Pointer } from './instance.js';
import * as at from './layout.js';
import type { World } from './world.js';

/** In metres: the widest gap from which a point bounces. */
const NEAR = 0.02;

/**
 * Havok stops a body at the surface in one step, and sends it off in the next, slower by what gravity adds in a step.
 * This takes the place of that rule. A point that is near and closing is given its parting speed at once. One that is
 * still far is let through to the next step, as in other engines, and the core sweeps it if it is fast.
 */
export class Bounces {
  /** The least speed that bounces, and the length of the coming step. */
  readonly state = { threshold: 0, dt: 0 };
  readonly #instance: Instance;
  readonly #world: World;

  constructor(state: StateRegistry, instance: Instance, world: World) {
    state.register(this.state);
    this.#instance = instance;
    this.#world = world;
    const modifier = instance.word(world.address + at.DEFAULT_MODIFIERS) + at.RESTITUTION_MODIFIER;
    instance.hook(instance.entryOf(modifier, at.JACOBIAN_BUILT), 8, false, () => {
      return (_self, _thread, solver, a, b, cache, _manifold, jacobian) => this.#aim(solver, a, b, cache, jacobian);
    })(true);
    instance.hook(instance.entryOf(modifier, at.JACOBIAN_REUSED), 7, false, () => {
      return (_self, _thread, solver, a, b, cache, jacobian) => this.#aim(solver, a, b, cache, jacobian);
    })(true);
  }

  /** Havok takes the limit of friction from the step before, which a bounce has not had. This gives it an estimate. */
  addGrip(sideA: Pointer, sideB: Pointer, manifold: Pointer, cache: Pointer): void {
    const { u16, u32, f32 } = this.#instance;
    const restitution = fromHalf(u16[(cache + at.CACHE_RESTITUTION) >> 1]);
    if (restitution === 0) return;
    const a = u32[(sideA + at.SIDE_MOTION) >> 2];
    const b = u32[(sideB + at.SIDE_MOTION) >> 2];
    const normal = manifold + at.MANIFOLD_NORMAL;
    const speed = dot(f32, normal, b + at.MOTION_LINEAR) - dot(f32, normal, a + at.MOTION_LINEAR);
    const gap = this.#world.gapOf(manifold);
    if (!(speed > this.state.threshold && gap < Math.min(NEAR, speed * this.state.dt))) return;
    const give = fromHalf(u16[(a + at.MOTION_INVERSE_MASS) >> 1]) + fromHalf(u16[(b + at.MOTION_INVERSE_MASS) >> 1]);
    f32[(cache + at.CACHE_IMPULSES) >> 2] += ((1 + restitution) * speed) / give;
  }

  #aim(solver: Pointer, sideA: Pointer, sideB: Pointer, cache: Pointer, jacobian: Pointer): void {
    if (!cache) return;
    const { u8, u16, u32, f32 } = this.#instance;
    const restitution = fromHalf(u16[(cache + at.CACHE_RESTITUTION) >> 1]);
    const a = u32[(sideA + at.SIDE_MOTION) >> 2];
    const b = u32[(sideB + at.SIDE_MOTION) >> 2];
    const normal = jacobian + at.JACOBIAN_NORMAL;
    const straight = dot(f32, normal, a + at.MOTION_LINEAR) - dot(f32, normal, b + at.MOTION_LINEAR);
    // A point's bias is its gap, times this.
    const biasPerGap = -f32[(solver + at.SOLVER_BIAS) >> 2];
    const { dt } = this.state;
    const count = u8[jacobian + at.JACOBIAN_COUNT];
    const points = jacobian + at.JACOBIAN_POINTS;
    const friction = u8[jacobian] & at.HAS_FRICTION ? at.FRICTION_SIZE : 0;
    const extras = points + count * at.POINT_SIZE + friction;
    const targets = (extras + u8[at.TARGET_OFFSETS + u8[extras + at.EXTRAS_KIND]]) >> 2;
    for (let i = 0; i < count; i++) {
      const point = points + i * at.POINT_SIZE;
      const bias = (point + at.POINT_BIAS) >> 2;
      const speed = straight + dot(f32, point, a + at.MOTION_ANGULAR) + dot(f32, point + 16, b + at.MOTION_ANGULAR);
      const gap = f32[bias] / biasPerGap;
      const isFast = -speed > this.state.threshold;
      const bounces = isFast && gap < Math.min(NEAR, -speed * dt);
      f32[targets + i] = bounces ? restitution * speed : 0;
      if (isFast) f32[bias] = bounces ? 0 : (gap - 2 * speed * dt) * biasPerGap;
    }
  }
}

function dot(f32: Float32Array, a: Pointer, b: Pointer): number {
  const i = a >> 2;
  const k = b >> 2;
  return f32[i] * f32[k] + f32[i + 1] * f32[k + 1] + f32[i + 2] * f32[k + 2];
}
