import { describe, expect, it } from 'vitest';
import { integrate, resolveAabb } from '../src/index.js';

const xy = (x, y) => ({ x, y });
const unitBox = (x, y, more = {}) => ({ position: xy(x, y), size: xy(1, 1), ...more });

describe('integrate', () => {
  it('moves by the velocity that gravity has just changed', () => {
    const body = { position: xy(1, 0), velocity: xy(4, 0), gravityScale: 2 };
    integrate(body, xy(0, 980), 0.5);
    expect(body).toMatchObject({ position: xy(3, 490), velocity: xy(4, 980) });
  });

  it.each([1, 60])('damps exponentially over %i steps', (steps) => {
    const body = { position: xy(0, 0), velocity: xy(1, 0), linearDamping: 2 };
    for (let step = 0; step < steps; step++) integrate(body, xy(0, 0), 1 / steps);
    expect(body.velocity.x).toBeCloseTo(Math.exp(-2), 12);
  });

  it('does nothing in no time', () => {
    const body = { position: xy(1, 2), velocity: xy(3, 4), linearDamping: 2 };
    integrate(body, xy(0, -10), 0);
    expect(body).toMatchObject({ position: xy(1, 2), velocity: xy(3, 4) });
  });

  it.each([
    ['gravity', (body) => integrate(body, xy(0, Number.NaN), 1)],
    ['dt', (body) => integrate(body, xy(0, 1), -1)],
    ['body.position', () => integrate(undefined, xy(0, 1), 1)],
    ['body.linearDamping', (body) => integrate({ ...body, linearDamping: -1 }, xy(0, 1), 1)],
  ])('refuses a bad %s and changes nothing', (field, call) => {
    const body = { position: xy(0, 0), velocity: xy(1, 0) };
    expect(() => call(body)).toThrow(
      expect.objectContaining({ code: 'invalid-argument', message: expect.stringContaining(field) }),
    );
    expect(body).toEqual({ position: xy(0, 0), velocity: xy(1, 0) });
  });
});

describe('resolveAabb', () => {
  it('leaves boxes that only touch', () => {
    const box = unitBox(0, 1, { velocity: xy(0, -1) });
    expect(resolveAabb(box, unitBox(0, 0))).toBeNull();
    expect(box.velocity).toEqual(xy(0, -1));
  });

  it('pushes a box out of a static one the short way, and stops it on that axis only', () => {
    const box = unitBox(0.5, 0.75, { velocity: xy(3, -2) });
    const floor = unitBox(0, 0);
    expect(resolveAabb(box, floor)).toEqual({ normal: xy(0, -1), depth: 0.25 });
    expect(box).toMatchObject({ position: xy(0.5, 1), velocity: xy(3, 0) });
    expect(floor.position).toEqual(xy(0, 0));
  });

  it('keeps the speed of a box that is leaving', () => {
    const box = unitBox(0, 0.75, { velocity: xy(0, 5) });
    resolveAabb(unitBox(0, 0), box);
    expect(box).toMatchObject({ position: xy(0, 1), velocity: xy(0, 5) });
  });

  it('keeps the momentum and the centre of mass of two moving boxes', () => {
    const heavy = unitBox(0, 0, { velocity: xy(4, 0), mass: 3 });
    const light = unitBox(0.5, 0, { velocity: xy(0, 0) });
    resolveAabb(heavy, light);
    expect([heavy.position.x, light.position.x]).toEqual([-0.125, 0.875]);
    expect([heavy.velocity.x, light.velocity.x]).toEqual([3, 3]);
  });

  it('counts offsets, and lets an infinite mass push', () => {
    const ram = unitBox(0, 0, { offset: xy(5, 0), velocity: xy(2, 0), mass: Infinity });
    const box = unitBox(5.5, 0, { velocity: xy(0, 0) });
    resolveAabb(ram, box);
    expect([ram.position.x, ram.velocity.x, box.position.x, box.velocity.x]).toEqual([0, 2, 6, 2]);
  });

  it('reports two static boxes without moving them', () => {
    const [a, b] = [unitBox(0, 0), unitBox(0.5, 0)];
    expect(resolveAabb(a, b)).toEqual({ normal: xy(1, 0), depth: 0.5 });
    expect([a.position.x, b.position.x]).toEqual([0, 0.5]);
  });

  it.each([
    ['b.size', { size: xy(0, 1) }],
    ['b.mass', { mass: 0 }],
    ['b.velocity', { velocity: [1, 2] }],
  ])('refuses a bad %s', (field, fields) => {
    expect(() => resolveAabb(unitBox(0, 0), unitBox(0, 0, fields))).toThrow(field);
  });
});
