import type { Vec3Like as Point } from '@anyphys/core';
import { PhysicsError, type PhysicsErrorCode, type Vec3 } from '@anyphys/core';
import { distance, length, toVector } from '@anyphys/core/math';
import type { Tolerance } from '../tolerances.js';

function fail(what: string, problem: string): never {
  throw new Error(`${what} ${problem}`);
}

export function expectTrue(condition: unknown, expectation: string): asserts condition {
  if (!condition) fail('expected', expectation);
}

/** Arrays and plain objects are compared by content, handles by identity. */
export function expectEqual<T>(actual: T, expected: NoInfer<T>, what = 'the value'): void {
  if (!equal(actual, expected)) fail(what, `is ${show(actual)}, expected ${show(expected)}`);
}

export function expectNear(actual: number, expected: number, within: Tolerance, what = 'the value'): void {
  const allowed = allowance(within, Math.abs(expected));
  if (!(Math.abs(actual - expected) <= allowed)) {
    fail(what, `is ${round(actual)}, expected ${round(expected)} ± ${round(allowed)}`);
  }
}

export function expectVector(actual: Vec3, expected: Point, within: Tolerance, what = 'the vector'): void {
  const allowed = allowance(within, length(expected));
  if (!(distance(actual, expected) <= allowed)) {
    fail(what, `is ${showVector(actual)}, expected ${showVector(expected)} ± ${round(allowed)}`);
  }
}

export function expectAbove(actual: number, bound: number, what = 'the value'): void {
  if (!(actual > bound)) fail(what, `is ${round(actual)}, expected above ${round(bound)}`);
}

export function expectBelow(actual: number, bound: number, what = 'the value'): void {
  if (!(actual < bound)) fail(what, `is ${round(actual)}, expected below ${round(bound)}`);
}

/** Expects a `PhysicsError` whose message has each of `mentions`. */
export function expectError(code: PhysicsErrorCode, call: () => unknown, ...mentions: string[]): void {
  verifyError(thrownBy(call), code, call, mentions);
}

export async function expectRejection(
  code: PhysicsErrorCode,
  call: () => Promise<unknown>,
  ...mentions: string[]
): Promise<void> {
  const error = await call().then(
    () => undefined,
    (reason: unknown) => reason,
  );
  verifyError(error, code, call, mentions);
}

/** Undefined if the call returns. */
export function thrownBy(call: () => unknown): unknown {
  try {
    call();
  } catch (error) {
    return error;
  }
}

function verifyError(error: unknown, code: PhysicsErrorCode, call: () => unknown, mentions: string[]): void {
  const what = String(call).replace(/\s+/g, ' ').slice(0, 160);
  if (error === undefined) fail(what, `succeeded, expected the error '${code}'`);
  if (!(error instanceof PhysicsError)) fail(what, `threw ${error}, expected the PhysicsError '${code}'`);
  if (error.code !== code) fail(what, `threw '${error.code}' (${error.message}), expected '${code}'`);
  const absent = mentions.find((word) => !error.message.includes(word));
  if (absent) fail(what, `threw "${error.message}", which does not mention "${absent}"`);
}

function allowance({ absolute = 0, relative = 0 }: Tolerance, size: number): number {
  return Math.max(absolute, relative * size);
}

function isData(value: unknown): value is Record<string, unknown> {
  return Array.isArray(value) || (value instanceof Object && Object.getPrototypeOf(value) === Object.prototype);
}

function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!isData(a) || !isData(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => equal(a[key], b[key]));
}

function show(value: unknown): string {
  const text = JSON.stringify(value, (_, item) => {
    if (typeof item === 'number' && !Number.isFinite(item)) return String(item);
    if (!(item instanceof Object) || isData(item)) return item;
    return `<${item.name ?? item.id ?? item.constructor.name}>`;
  });
  return text?.length > 400 ? `${text.slice(0, 400)}…` : text;
}

function round(value: number): number {
  return Number(value?.toPrecision(6));
}

function showVector(point: Point): string {
  const { x, y, z } = toVector(point);
  return `(${round(x)}, ${round(y)}, ${round(z)})`;
}
