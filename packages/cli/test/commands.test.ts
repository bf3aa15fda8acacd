import { describe, expect, it } from 'vitest';
import { ENGINE_NAMES } from '../../../test/backends.js';
import { FULL_MATRIX } from '../../../test/matrix.js';
import { anyphys, file, game, level } from './command.js';

describe('run', () => {
  it.each(ENGINE_NAMES)('says where a ball came to rest on %s', async (backend) => {
    const scene = file('flat.json', level({ dimensions: 2 }));
    const { stdout } = await anyphys('run', scene, '--backend', backend, '--seconds', '2', '--json');
    const { bodies, ...rest } = JSON.parse(stdout);
    expect(rest).toEqual({ scene, backend, seconds: 2, steps: 120 });
    expect(bodies[1]).toMatchObject({ name: 'ball', position: { x: expect.closeTo(1, 1), y: expect.closeTo(0.5, 1) } });
  });

  it('reads a file saved as UTF-16', async () => {
    const scene = file('wide.json', Buffer.from(`\ufeff${level({}, 'balle à jouer')}`, 'utf16le'));
    expect((await anyphys('run', scene, '--seconds', '0')).stdout).toMatch(/balle à jouer +dynamic +1\.000 +2\.000/);
  });

  it("calls a module's update before each step, and shows its prints on stderr", async () => {
    const scene = file('game.mjs', game("console.log('frame', scene.stepCount)"));
    const { stdout, stderr } = await anyphys('run', scene, '--backend', 'box2d', '--seconds', '0.05', '--json');
    expect(JSON.parse(stdout).steps).toBe(3);
    expect(stderr).toBe('frame 0\nframe 1\nframe 2\n');
  });

  it('takes a CommonJS module', async () => {
    const scene = file('old.cjs', "module.exports = { setup: (scene) => scene.createBody({ name: 'crate' }) };");
    expect((await anyphys('run', scene, '--seconds', '0')).stdout).toContain('crate');
  });

  it('does not let a name in a file control the terminal', async () => {
    const name = '\x1b[2J\x9b31m\r\n\u202eball';
    const scene = file('escapes.json', level({}, name));
    const text = (await anyphys('run', scene, '--seconds', '0')).stdout;
    const json = (await anyphys('run', scene, '--seconds', '0', '--json')).stdout;
    expect(text).toContain(String.raw`\u001b[2J\u009b31m\u000d\u000a\u202eball`);
    expect(json.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(JSON.parse(json).bodies[1].name).toBe(name);
  });
});

describe('conformance', () => {
  it('runs the topics that are asked for on a real engine', async () => {
    const { code, stdout } = await anyphys('conformance', 'box2d', '--topics', 'loading,pairs', '--json');
    const { backends } = JSON.parse(stdout);
    expect(backends).toMatchObject([{ name: 'box2d', failed: 0 }]);
    const passed = backends[0].cases.filter(({ status }) => status === 'passed');
    expect(new Set(passed.map(({ topic }) => topic))).toEqual(new Set(['pairs', 'loading']));
    expect(code).toBe(0);
  });

  it.runIf(FULL_MATRIX)('runs the whole suite on a real engine', async () => {
    const { code, stdout } = await anyphys('conformance', 'box2d', '--json');
    const { backends } = JSON.parse(stdout);
    expect(backends).toMatchObject([{ name: 'box2d', failed: 0, skipped: expect.any(Number) }]);
    expect(backends[0].passed).toBeGreaterThan(100);
    expect(code).toBe(0);
  });

  const faulty = (name: string, fault: string) =>
    `import { box2d } from '@anyphys/box2d';
    const { engineVersion, capabilities } = box2d;
    export const backend = { name: '${name}', engineVersion, capabilities, preload() {}, shutdown() {}, createScene() { ${fault} } };`;

  it('prints the failures of one module and the crash of another, and exits 1', async () => {
    const modules = [
      file('refuses.mjs', faulty('refuses', "throw new Error('not today')")),
      file('dies.mjs', faulty('dies', 'process.exit(3)')),
    ];
    const { code, stdout } = await anyphys('conformance', ...modules.map((name) => `./${name}`));
    expect(stdout).toMatch(/^topic +refuses +dies\n/);
    expect(stdout).toMatch(/^motion +FAIL.*^loading +FAIL/ms);
    expect(stdout).toContain('not today');
    expect(stdout).toMatch(/dies stopped .*exit code 3/);
    expect(code).toBe(1);
  });
});

it('prints what each backend can do', async () => {
  const { stdout } = await anyphys('backends', 'jolt', 'box2d');
  expect(stdout).toMatch(/3D +yes +-\n/);
  const { backends } = JSON.parse((await anyphys('backends', '--json')).stdout);
  expect(backends).toContainEqual(
    expect.objectContaining({ name: 'box2d', capabilities: expect.objectContaining({ dimensions: [2] }) }),
  );
});
