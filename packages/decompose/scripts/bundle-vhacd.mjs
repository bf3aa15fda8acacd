// Replaces dist/vendor/vhacd.js with a bundle of vhacd-js, whose own package takes 41 MB. As published it also needs
// `unsafe-eval`, takes over a Node process's error handling, and never frees its memory.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';

/** Calls a C++ function with its arguments converted, as the code that embind would generate does. */
const INVOKER = `function craftInvokerFunction(_name, [result, self, ...types], owner, invoke, target) {
  return function (...values) {
    const cleanUps = [];
    const wired = types.map((type, index) => type.toWireType(cleanUps, values[index]));
    if (self && owner) wired.unshift(self.toWireType(cleanUps, this));
    const returned = invoke(target, ...wired);
    runDestructors(cleanUps);
    return result.fromWireType(returned);
  };
}`;

/** By file: what to find, and what to put there. */
const PATCHES = {
  'vhacd-wasm.js': [
    [/var (ENVIRONMENT_IS_\w+)=[^;]*/g, 'var $1=false'],
    [/return new Function\("body",.*?\)\(body\)/, 'return function(){return body.apply(this,arguments)}'],
    [/function craftInvokerFunction\(.*?return invokerFunction\}/, INVOKER],
  ],
  // An instance for each call, which is then collected whole.
  'vhacd.js': [[/if \(!vhacd\)\s*vhacd =/, 'const vhacd =']],
};

function patch(code, id) {
  let patched = code;
  for (const [pattern, text] of PATCHES[id.split(/[\\/]/).at(-1)] ?? []) {
    if (!pattern.test(patched)) throw new Error(`${id} no longer has ${pattern}`);
    patched = patched.replace(pattern, text);
  }
  return patched;
}

const folder = fileURLToPath(new URL('..', import.meta.url));
const licence = readFileSync(new URL('../LICENSE', import.meta.resolve('vhacd-js/lib/vhacd.js')), 'utf8');

await build({
  cwd: folder,
  input: 'src/vendor/vhacd.ts',
  platform: 'browser',
  external: ['fs', 'path'],
  plugins: [{ name: 'patch', transform: patch }],
  output: {
    file: `${folder}dist/vendor/vhacd.js`,
    minify: true,
    postBanner: `/*! V-HACD and vhacd-js\n\n${licence} */`,
  },
});
