// A first look: a short comparison on a 3D and a 2D scene. `npm start -- level.json` compares your own instead.
import { mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const folder = new URL('../reports/', import.meta.url);
mkdirSync(folder, { recursive: true });
writeFileSync(new URL('.gitignore', folder), '*\n');

process.argv.splice(2, 0, 'compare', '--html', fileURLToPath(new URL('comparison.html', folder)));
await import('../packages/cli/bin.js');
