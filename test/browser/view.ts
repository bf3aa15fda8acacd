import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

const bin = fileURLToPath(new URL('../../packages/cli/bin.js', import.meta.url));

export interface View {
  /** Ends with a slash. */
  url: string;
  port: number;
  process: ChildProcess;
  stop(): Promise<void>;
}

/** Runs the built `anyphys view` on a free port, and resolves once it has printed its address. */
export function startView(
  args: string[] = [],
  cwd?: string,
  [program, ...before] = [process.execPath, bin],
  env = process.env,
): Promise<View> {
  const child = spawn(program, [...before, 'view', '--port', '0', ...args], { cwd, env });
  const closed = once(child, 'close');
  const stop = async (): Promise<void> => {
    child.kill('SIGKILL');
    await closed;
  };
  return new Promise((resolve, reject) => {
    let output = '';
    child.stderr.on('data', (text) => (output += text));
    child.stdout.on('data', (text) => {
      output += text;
      const [url, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(output) ?? [];
      if (url) resolve({ url, port: Number(port), process: child, stop });
    });
    closed.then(() => reject(new Error(`anyphys view ended: ${output}`)), reject);
  });
}
