import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { afterAll, expect, it } from 'vitest';
import { pages, read, root } from '../../../test/docs/examples.js';
import { floor, mount } from './rig.js';

const cache = join(root, 'packages/react/.turbo');
mkdirSync(cache, { recursive: true });
const folder = mkdtempSync(join(cache, 'examples-'));
afterAll(() => rmSync(folder, { recursive: true }));

const examples = pages
  .flatMap((page) => [...read(page).matchAll(/^```tsx\r?\n(.*?)^```/gms)])
  .map(([, code]) => {
    const [, name] = /^export function (\w+)/m.exec(code);
    const file = join(folder, `${name}.tsx`);
    writeFileSync(file, code);
    return { name, file, hasCanvas: code.includes('<Canvas') };
  });

it("the manual's components compile in strict mode", () => {
  const options = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    types: [],
    jsx: ts.JsxEmit.ReactJSX,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.NodeNext,
  };
  const files = examples.map(({ file }) => file);
  const problems = ts.getPreEmitDiagnostics(ts.createProgram(files, options));
  expect(files.length).toBeGreaterThan(0);
  expect(ts.formatDiagnostics(problems, ts.createCompilerHost(options))).toBe('');
});

it.each(examples.filter(({ hasCanvas }) => !hasCanvas))('$name makes a body, and runs', async ({ name, file }) => {
  const { [name]: Example } = await import(file);
  const game = await mount(
    <>
      <group position={[0, -1, 0]}>{floor}</group>
      <Example />
    </>,
  );
  game.frames(10);
  expect(game.errors).toEqual([]);
  expect(game.scene.bodies[1].colliders.length).toBeGreaterThan(0);
});
