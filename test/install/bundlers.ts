import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { env, run } from './game.js';

const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.wasm': 'application/wasm',
};

export async function serve(folder) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, 'http://localhost').pathname.replace(/\/$/, '/index.html');
    const body = await readFile(join(folder, path)).catch(() => null);
    response.writeHead(body ? 200 : 404, { 'content-type': TYPES[extname(path)] ?? 'text/plain' }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/`, stop: () => server.close().closeAllConnections() };
}

/** Each serves the game in a folder, with no configuration file, and gives its `url` and a way to `stop`. */
export const bundlers = {
  'vite dev': (folder) =>
    new Promise((resolve, reject) => {
      const args = ['node_modules/vite/bin/vite.js', '--host', '127.0.0.1'];
      const vite = spawn(process.execPath, args, { cwd: folder, env });
      let output = '';
      for (const stream of [vite.stdout, vite.stderr]) {
        stream.on('data', (text) => {
          output += stripVTControlCharacters(String(text));
          const [url] = /http:\/\/127\.0\.0\.1:\d+\//.exec(output) ?? [];
          if (url) resolve({ url, stop: () => vite.kill() });
        });
      }
      vite.on('close', () => reject(new Error(`vite ended: ${output}`)));
    }),

  async 'vite build'(folder) {
    await run(folder, 'npx', '--no', 'vite', 'build', '--outDir', 'by-vite');
    return serve(join(folder, 'by-vite'));
  },

  async webpack(folder) {
    await run(folder, 'npx', '--no', 'webpack');
    const page = await readFile(join(folder, 'index.html'), 'utf8');
    await writeFile(
      join(folder, 'dist/index.html'),
      page.replace('type="module" src="./src/index.js"', 'src="main.js"'),
    );
    return serve(join(folder, 'dist'));
  },
};
