import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createConnection } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { anyphys, bin, file, folder, game } from './command.js';

const run = (module: string) => anyphys('run', module, '--backend', 'box2d', '--seconds', '0.05', '--json');
const inLastStep = (code: string) => game(`if (scene.stepCount === 2) { ${code} }`);
const THROW_LATER = "setTimeout(() => { throw new Error('no map'); }, 500);";

describe('an error that a module does not catch', () => {
  it.each([
    ['a promise rejected on import', `Promise.reject(new Error('no map')); ${game('')}`, 'rejection (no map)'],
    ['a promise rejected in the last step', inLastStep("Promise.reject(new Error('no map'));"), 'rejection (no map)'],
    ['a promise rejected with nothing', inLastStep('Promise.reject();'), 'rejection (undefined)'],
    ['a read that fails', inLastStep("import('node:fs/promises').then((fs) => fs.readFile('gone'));"), 'ENOENT'],
    ['a timer that throws after the run', inLastStep(THROW_LATER), 'crashed (no map)'],
    ['the same beside an interval', inLastStep(`setInterval(() => {}, 10); ${THROW_LATER}`), 'crashed (no map)'],
    ['an exit after the run', inLastStep('setTimeout(() => process.exit(3), 100);'), 'exit code 3'],
  ])('fails run: %s', async (_, source, cause) => {
    const { code, stdout, stderr } = await run(file('late.mjs', source));
    expect(stderr).toMatch(/^anyphys: late\.mjs: .*\n$/);
    expect(stderr).toContain(cause);
    expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  });

  it('fails compare, though it comes after the last timed run', async () => {
    const source = game("globalThis.armed ??= process.once('beforeExit', () => { throw new Error('no map'); });");
    const options = ['--backends', 'box2d', '--steps', '3', '--repeats', '1'];
    const { code, stderr } = await anyphys('compare', file('last.mjs', source), ...options);
    expect(stderr).toContain('no backend ran last.mjs: its process crashed (no map)');
    expect(code).toBe(1);
  });

  it('fails backends', async () => {
    const source = `export { box2d } from '@anyphys/box2d'; ${THROW_LATER}`;
    const { code, stderr } = await anyphys('backends', `./${file('adapter.mjs', source)}`);
    expect({ code, stderr }).toEqual({ code: 1, stderr: 'anyphys: ./adapter.mjs: its process crashed (no map)\n' });
  });

  it('fails conformance, though every case passed', async () => {
    const source = `import { box2d } from '@anyphys/box2d';
      const preload = box2d.preload.bind(box2d);
      box2d.preload = () => { ${THROW_LATER} return preload(); };
      export default box2d;`;
    const { code, stdout } = await anyphys(
      'conformance',
      `./${file('leaky.mjs', source)}`,
      '--topics',
      'pairs',
      '--json',
    );
    expect(JSON.parse(stdout).backends).toMatchObject([{ failed: 1, error: expect.stringContaining('no map') }]);
    expect(code).toBe(1);
  });
});

it('a module may leave an interval that uses the scene, and what a timer prints is shown', async () => {
  const timers = "setInterval(() => balls[0].getPosition(), 10); setTimeout(() => console.log('saved'), 100);";
  const { code, stdout, stderr } = await run(file('timers.mjs', inLastStep(timers)));
  expect({ code, stderr }).toEqual({ code: 0, stderr: 'saved\n' });
  expect(JSON.parse(stdout).steps).toBe(3);
});

it('a timer that hangs after the run is reported', async () => {
  const module = file('spins.mjs', inLastStep('setTimeout(() => { for (;;); }, 100);'));
  const { code, stderr } = await anyphys('run', module, '--backend', 'box2d', '--seconds', '0.05', '--timeout', '3');
  expect(stderr).toContain('it hung');
  expect(code).toBe(1);
});

it.each(['SIGINT', 'SIGTERM', 'SIGKILL'] as const)(
  'a hung worker does not outlive a command that gets %s',
  async (signal) => {
    // The worker holds a port, which closes when it dies. Its pid would linger until something reaped it.
    const source = `import { renameSync, writeFileSync } from 'node:fs';
    import { createServer } from 'node:net';
    export function setup() {
      const server = createServer().listen(0, '127.0.0.1', () => {
        writeFileSync('port', JSON.stringify({ port: server.address().port, pid: process.pid }));
        renameSync('port', '${signal}');
        for (;;);
      });
      return new Promise(() => {});
    }`;
    const command = spawn(process.execPath, [bin, 'run', file('stuck.mjs', source)], { cwd: folder });
    await vi.waitUntil(() => existsSync(join(folder, signal)), { timeout: 60_000 });
    const { port, pid } = JSON.parse(readFileSync(join(folder, signal), 'utf8'));
    const connection = createConnection(port, '127.0.0.1').resume();
    await once(connection, 'connect');
    connection.on('error', () => {});

    command.kill(signal);
    try {
      await vi.waitUntil(() => connection.closed, { timeout: 20_000 });
    } finally {
      if (!connection.closed) process.kill(pid, 'SIGKILL');
    }
  },
);
