import { expect, test } from 'vitest';
import { NAMES_3D as DEEP, ENGINE_NAMES } from '../../../test/backends.js';
import { useChromium } from '../../../test/browser/chromium.js';
import { drop, expectRunning, file, level, pane, visit } from './page.js';

const newPage = useChromium();

const tetrahedron = Buffer.concat([
  new Uint8Array(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1]).buffer),
  new Uint8Array(new Uint16Array([0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3]).buffer),
]);

/** A dynamic triangle mesh, which is imported as its hull with a warning. */
function gltf(uri?: string): string {
  const rigidBody = { motion: { gravityFactor: 0 }, collider: { geometry: { node: 1 } } };
  return JSON.stringify({
    asset: { version: '2.0' },
    extensionsUsed: ['KHR_physics_rigid_bodies'],
    scenes: [{ nodes: [0] }],
    nodes: [{ name: '<i>rock</i>', extensions: { KHR_physics_rigid_bodies: rigidBody } }, { mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 4, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 1] },
      { bufferView: 0, byteOffset: 48, componentType: 5123, count: 12, type: 'SCALAR' },
    ],
    bufferViews: [{ buffer: 0, byteLength: tetrahedron.length }],
    buffers: [{ uri, byteLength: tetrahedron.length }],
  });
}

function glb(): Buffer {
  const words = (...values: number[]) => new Uint8Array(new Uint32Array(values).buffer);
  const json = gltf().padEnd(4 * Math.ceil(gltf().length / 4));
  const chunks = [words(json.length), Buffer.from(`JSON${json}`), words(tetrahedron.length), Buffer.from('BIN\0')];
  return Buffer.concat([Buffer.from('glTF'), words(2, 28 + json.length + tetrahedron.length), ...chunks, tetrahedron]);
}

test('a .gltf named on the command line opens with its buffer, and its warnings stay text', async () => {
  file('art/data/rock 1.bin', tetrahedron);
  const page = await newPage();
  await visit(page, file('art/rock.gltf', gltf('data/rock%201.bin')));
  await expectRunning(page, DEEP);
  await expect.poll(() => pane(page, 'jolt').innerText()).toContain('1 body');
  expect(await page.locator('#warnings li').allTextContents()).toContainEqual(expect.stringContaining('<i>rock</i>'));
  expect(await page.locator('#warnings i').count()).toBe(0);
});

test('dropped files replace the scene, and a bad one leaves it running', async () => {
  const page = await newPage();
  await visit(page, file('level.json', level(3, 1)));
  await expectRunning(page, DEEP);

  const joints = [{ type: 'hinge', bodyB: 'crate' }];
  await drop(page, { 'hinged.json': level(2, 3, {}, { joints }) });
  await expectRunning(page, ENGINE_NAMES);
  expect(await page.locator('#absent').innerText()).toMatch(/hinge joints, which arcade lacks/);

  const problem = () => page.getByRole('alert').innerText();
  await drop(page, { '<b>typo.json': level(2, 3, { frcition: 1 }) });
  await expect.poll(problem).toMatch(/^<b>typo\.json: .*frcition/);
  await drop(page, { 'rock.gltf': gltf('rock.bin') });
  await expect.poll(problem).toContain('drop rock.bin together');
  expect(await page.title()).toContain('hinged.json');

  await drop(page, { 'rock.bin': tetrahedron, 'rock.gltf': gltf('rock.bin') });
  await expect.poll(() => page.title()).toContain('rock.gltf');
  await drop(page, { 'rock.glb': glb() });
  await expect.poll(() => page.title()).toContain('rock.glb');
  await expectRunning(page, DEEP);
  await expect.poll(() => pane(page, 'jolt').innerText()).toContain('1 body');
  expect(await page.locator('#problem').textContent()).toBe('');

  await page.getByLabel('Scene').selectOption({ label: 'small-pyramid-2d' });
  await expect.poll(() => pane(page, 'box2d').innerText()).toContain('137 bodies');
});
