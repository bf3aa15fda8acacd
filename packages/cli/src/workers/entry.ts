// The process in which engines and users' modules run.
import { Console } from 'node:console';
import { messageOf } from '../errors.js';
import { jobs } from './jobs.js';
import type { Reply, Request } from './protocol.js';

function send(reply: Reply): Promise<void> {
  return new Promise((resolve) => process.send?.(reply, () => resolve()));
}

// That leaves stderr to the runtime's last words, from which the parent explains a crash.
globalThis.console = new Console(process.stdout, process.stdout);

process.on('disconnect', () => process.exit());
process.on('uncaughtException', (error) => {
  send({ anyphys: 'crashed', message: messageOf(error) }).then(() => process.exit(1));
});
process.on('message', async ({ job, args }: Request) => {
  const report = (value: unknown): Promise<void> => send({ anyphys: 'progress', value });
  try {
    await report(undefined);
    const value = await Reflect.apply(jobs[job], undefined, [report, ...args]);
    await new Promise((flushed) => process.stdout.write('', flushed));
    await send({ anyphys: 'done', value });
  } catch (error) {
    const { code, syscall } = Object(error);
    await send({ anyphys: 'failed', message: messageOf(error), details: { code: String(code), syscall } });
  }
});
