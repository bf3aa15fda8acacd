import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { importGltf } from '../src/index.js';
import { CUBE, Gltf, NO_PHYSICS, RIGID_BODIES, refusal } from './build.js';

function level() {
  const gltf = new Gltf();
  gltf.node({ name: 'pièce', mesh: gltf.mesh(CUBE) });
  return gltf;
}

test('every packaging gives the same scene, and leaves its input alone', async () => {
  const gltf = level();
  gltf.json.images = [{ uri: 'missing.png' }, { uri: '../elsewhere.png' }, {}];
  const expected = await gltf.import();
  expect(expected).toMatchObject({ file: { bodies: [{ name: 'pièce' }] }, nodes: [0], warnings: [NO_PHYSICS] });
  const unaligned = Buffer.concat([Buffer.alloc(1), gltf.glb()]).subarray(1);
  const marked = Buffer.concat([Buffer.from('\ufeff'), gltf.text()]);
  for (const bytes of [gltf.text(), marked, unaligned, new Uint8Array(gltf.glb()).buffer, gltf.text('level.bin')]) {
    const readResource = async (uri) => (uri === 'level.bin' ? gltf.binary : undefined);
    expect(await importGltf(bytes, { readResource })).toEqual(expected);
  }
  expect(unaligned).toEqual(gltf.glb());
});

describe('a buffer in another file', () => {
  test.each([
    ['my%20level.bin', 'my level.bin'],
    ['caf%C3%A9/関卡.bin', 'café/関卡.bin'],
    ['100%.bin', '100%.bin'],
    ['level%232.bin', 'level#2.bin'],
    ['level#2?.bin', 'level#2?.bin'],
    ['act%3A1.bin', 'act:1.bin'],
    ['act 1: cellar/12:30.bin', 'act 1: cellar/12:30.bin'],
    ['./act:1/a:b.bin', 'act:1/a:b.bin'],
    ['a%3Ab.bin', './a:b.bin'],
    ['./a/../b\\c..bin', 'b/c..bin'],
  ])('%s is read as %s', async (uri, path) => {
    const gltf = level();
    const readResource = vi.fn(async () => gltf.binary);
    await importGltf(gltf.text(uri), { readResource });
    expect(readResource.mock.calls).toEqual([[path]]);
  });

  test.each([
    ...['../a.bin', 'a/../../a.bin', '%2e%2e/a.bin', '..%2Fa.bin', '..\\a.bin', '%252e%252e/a.bin', '..%252fa.bin'],
    ...['/a.bin', 'C:\\a.bin', './C:/a.bin', '//example.invalid/a.bin', 'https://example.invalid/a.bin', 'file:a.bin'],
    ...['http:example.invalid', 'https%3A//example.invalid/a.bin', 'app://a.bin', './http:example.invalid'],
    ...[' ../a.bin', '.\t./a.bin', 'a%00.bin'],
  ])('%j is refused unread', async (uri) => {
    const readResource = vi.fn();
    await expect(importGltf(level().text(uri), { readResource })).rejects.toMatchObject(refusal(/outside the file's/));
    expect(readResource).not.toHaveBeenCalled();
  });

  test.each([
    [undefined, /"a.bin", a separate file: pass readResource/],
    [() => Promise.reject(new Error('gone')), /"a.bin", which cannot be read: gone/],
    [async () => 'text', /gave no bytes/],
    [async () => new Uint8Array(10), /should hold 240 bytes, but holds 10/],
  ])('that is missing or short is an error (%#)', async (readResource, message) => {
    await expect(importGltf(level().text('a.bin'), { readResource })).rejects.toMatchObject(refusal(message));
  });
});

test.each([
  [Buffer.alloc(0), /neither a .glb nor valid JSON/],
  [Buffer.from('{"format":"anyphys-scene"}'), /not glTF/],
  [Buffer.from('{"asset":{"version":"1.0"}}'), /version "1.0"/],
  [level().glb().subarray(0, 100), /cut short/],
  [level().text('data:application/octet-stream;base64,***'), /not valid base64/],
])('bytes that are no glTF are refused (%#)', async (bytes, message) => {
  await expect(importGltf(bytes)).rejects.toMatchObject(refusal(message));
});

test.each([['level.glb'], [level().glb(), null], [level().glb(), { readResource: 'folder' }]])(
  'a wrong argument is refused (%#)',
  async (...args) => {
    await expect(importGltf(...args)).rejects.toMatchObject(refusal(/must be/, 'invalid-argument'));
  },
);

const setNode = (fields) => (gltf) => Object.assign(gltf.json.nodes[0], fields);
const setPhysics = (physics) => setNode({ extensions: { [RIGID_BODIES]: physics } });

test.each([
  [/cycle: node 0 "pièce" is its own ancestor/, setNode({ children: [0] })],
  [/cycle: node [12] is its own/, (gltf) => [[2, 0], [1]].map((children) => gltf.node({ children }))],
  [/already a child of node 1/, (gltf) => [[0], [0]].map((children) => gltf.node({ children }))],
  [/nodes\[0\].mesh is 3, but meshes ends at index 0/, setNode({ mesh: 3 })],
  [/nodes\[0\].children\[0\] must be a whole number/, setNode({ children: [-1] })],
  [/nodes\[0\].rotation is all zeros/, setNode({ rotation: [0, 0, 0, 0] })],
  [/nodes\[0\].scale must be a list of 3 numbers, not 2/, setNode({ scale: 2 })],
  [/geometry.shape is 0, but .*shapes is empty/, setPhysics({ collider: { geometry: { shape: 0 } } })],
  [/geometry must name a shape/, setPhysics({ collider: {} })],
  [/physicsMaterial is 2/, setPhysics({ collider: { geometry: { node: 0 }, physicsMaterial: 2 } })],
  [/connectedNode is 9/, setPhysics({ joint: { connectedNode: 9, joint: 0 } })],
  [/must be a descendant/, setPhysics({ trigger: { nodes: [0] } })],
  [/motion.mass must be 0 or more, not -1/, setPhysics({ motion: { mass: -1 } })],
  [/accessors\[0\] runs past the end of bufferViews\[0\]/, (gltf) => gltf.json.accessors[0].count++],
  [/bufferViews\[1\] runs past the end of buffers\[0\]/, (gltf) => gltf.json.bufferViews[1].byteLength++],
  [/points to vertex 7, but there are only 7/, (gltf) => gltf.json.accessors[0].count--],
  [/accessors\[0\] holds NaN/, (gltf) => gltf.binary.writeFloatLE(Number.NaN, 0)],
])('%s', async (message, spoil) => {
  const gltf = level();
  spoil(gltf);
  await expect(gltf.import()).rejects.toMatchObject(refusal(message));
});

test.each([
  [/^node 0 "pièce": position is over .* from the origin/, setNode({ translation: [1e9, 0, 0] })],
  [/^node 0 "pièce": .*shape has a radius/, setNode({ scale: [1e9, 1e9, 1e9] })],
  [/simplify/, (gltf) => Object.assign(gltf.json.accessors[0], { bufferView: undefined, count: 1e12 })],
])('too much is refused: %s', async (message, spoil) => {
  const gltf = level();
  spoil(gltf);
  await expect(gltf.import()).rejects.toMatchObject(refusal(message, 'capacity'));
});

test("the manual's example fetches files whose names hold #, ? and :", async () => {
  const gltf = new Gltf();
  gltf.node({ mesh: gltf.mesh(CUBE) });
  const names = ['parts #1/why?.bin', 'a:b.bin', '100% 12:30.bin'];
  const manual = readFileSync(new URL('../../../docs/gltf.md', import.meta.url), 'utf8');
  const example = /```text\n(\/\/ In Node.*?)await importGltf(.*?)```/s.exec(manual);
  const run = new Function(
    'importGltf',
    'fetch',
    `return (async () => { ${example[1]} return importGltf${example[2]} })()`,
  );
  for (const name of names) {
    const files = { '/levels/dock #2.gltf': gltf.text(name), [`/levels/${name}`]: gltf.binary };
    const fetch = async (url) => {
      const bytes = files[decodeURIComponent(new URL(url, 'http://localhost/').pathname)];
      return new Response(bytes, { status: bytes ? 200 : 404 });
    };
    expect((await run(importGltf, fetch)).file.bodies).toHaveLength(1);
  }
});
