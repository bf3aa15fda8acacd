import { backends } from './backends.js';

for (const backend of backends) {
  await backend.preload();
  document.body.append(`${backend.name} ${backend.engineVersion} `);
}
