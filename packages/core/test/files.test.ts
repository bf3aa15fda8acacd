import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { MAX_FILE_SIZE } from '../src/extras/files/format.js';
import { parseJson } from '../src/extras/files/json.js';
import { addToScene, defineAddOn, loadScene, nullBackend, PhysicsError, Shapes, saveScene } from '../src/index.js';
import { between, check, refusal, rotation, vector } from './shape-tools.js';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const TEXT = read('fixtures/version-1-3d.json');
const FIXTURES = [
  TEXT,
  read('fixtures/version-1-2d.json'),
  read('fixtures/version-2.json'),
  read('fixtures/version-2-2d.json'),
];
const schema = JSON.parse(read('../schema/scene.schema.json'));
const matchesSchema = new Ajv({ strict: false }).compile(schema);

const load = (file) => loadScene(nullBackend, file);
const saved = (scene) => JSON.stringify(saveScene(scene));
const fileOf = (parts) => ({ format: 'anyphys-scene', version: 1, bodies: [], ...parts });
const failure = (file) =>
  load(file).then(
    () => 'accepted',
    (error) => (error instanceof PhysicsError ? `${error.code}: ${error.message}` : error),
  );

function pathsIn(value, path = []) {
  const inner = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return inner.flatMap(([key, item]) => [[...path, key], ...pathsIn(item, [...path, key])]);
}

defineAddOn({ type: 'fixture/winch', create: (_, options) => ({ options, state: { turns: 0, load: undefined } }) });

afterEach(() => nullBackend.shutdown());

describe('the versions', () => {
  it('have fixtures that use every key in the schema', () => {
    const used = new Set(FIXTURES.flatMap((text) => pathsIn(JSON.parse(text)).map((path) => path.at(-1))));
    const known = pathsIn(schema).flatMap((path) => (path.at(-2) === 'properties' ? [path.at(-1)] : []));
    expect(known.filter((key) => !used.has(key))).toEqual([]);
  });

  it('opens version 1 with the values that it states', async () => {
    const scene = await load(TEXT);
    const box = scene.findBody('箱');
    expect(scene).toMatchObject({ dimensions: 3, unitsPerMeter: 2, timestep: 0.01, interpolation: false });
    expect(box).toMatchObject({ mass: 7, ccd: true, gravityScale: 0.5, userData: { loot: ['coin', 3, null, true] } });
    expect(box.getPosition()).toEqual({ x: 1.1, y: 10, z: 2 });
    expect(box.colliders[0].getFilter()).toEqual({ layer: 4, collidesWith: 2, group: -1 });
    expect(scene.layers.collides('débris', 'débris')).toBe(false);
    expect(scene.bodies[0].colliders[2].oneWay).toEqual({ x: 0, y: 1, z: 0 });
    expect(scene.bodies[0].colliders[2].shape).toBe(box.colliders[0].shape);
    expect(scene.joints.map((joint) => joint.bodyB.id)).toEqual([2, 5, 6, 7, 7, 8, 1, 8]);
    expect(saveScene(scene).joints[2].limits).toEqual({ min: null, max: 2 });
  });

  it('opens version 2 with the values that it states', async () => {
    const scene = await load(FIXTURES[2]);
    const [ledge, crate, ghost] = scene.bodies;
    expect(scene.paused).toBe(true);
    expect(scene.findBody('cairn').getAabb()).toEqual({ min: { x: 20, y: 0, z: -1 }, max: { x: 22, y: 3, z: 1 } });
    expect(scene.collides(crate.colliders[0], ghost.colliders[0])).toBe(false);
    expect(ledge.userData).toStrictEqual({
      numbers: [NaN, Infinity, -Infinity, -0, undefined, 12n ** 20n],
      born: new Date(1000),
      loot: new Map([['keys', new Set(['red'])]]),
      heights: new Float32Array([0.5, NaN]),
      bytes: new Uint8Array([1, 2]).buffer,
      pattern: /a+/gi,
      odd: { $anyphys: 'mine' },
    });
    expect(crate.userData.team).toBe(ghost.userData.team);
    expect(crate.userData.team.leader).toBe(crate);
    expect(ghost.userData.touches).toBe(ledge.colliders[0]);
    expect(ghost.userData.rope).toBe(scene.joints[0]);
    const { stepFraction, bodies, joints, oneWayPairs, addOns } = JSON.parse(FIXTURES[2]);
    const file = saveScene(scene);
    expect(file).toMatchObject({ stepFraction, oneWayPairs, addOns });
    expect(file.bodies.map(({ pending }) => pending)).toEqual(bodies.map(({ pending }) => pending));
    expect(file.joints[0].restLength).toBe(joints[0].restLength);
    expect(file.joints[1]).toMatchObject({ type: 'wheel', stiffness: 90, motor: { velocity: 2 } });
    expect(file.joints[2].motor).toEqual(joints[2].motor);
  });

  it('takes the userData of version 1 as it stands', async () => {
    const userData = { $anyphys: 'Date', value: 5, inner: [{ $anyphys: 'ref', value: 0 }] };
    const scene = await load(fileOf({ bodies: [{ userData }] }));
    expect(scene.bodies[0].userData).toEqual(userData);
    expect((await load(saved(scene))).bodies[0].userData).toEqual(userData);
  });

  it.each([0, 1, 2])('saves fixture %i, loads it and saves the same, within the schema', async (index) => {
    const first = saveScene(await load(FIXTURES[index]));
    expect(first).toStrictEqual(JSON.parse(JSON.stringify(first)));
    expect(saved(await load(JSON.stringify(first)))).toBe(JSON.stringify(first));
    for (const file of [JSON.parse(FIXTURES[index]), first]) {
      matchesSchema(file);
      expect(matchesSchema.errors).toBeNull();
    }
  });

  it('opens the example in the manual, and words its errors as the manual does', async () => {
    const manual = read('../../../docs/scene-files.md');
    const example = /```json\n(.*?)```/s.exec(manual)[1];
    expect((await load(example)).joints[0].bodyB.name).toBe('lamp');
    for (const text of [example.replace('"position"', '"positon"'), example.replace('0.3', '"0.3"')]) {
      expect(manual).toContain((await failure(text)).replace('invalid-file: ', ''));
    }
  });
});

describe('a file as people save it', () => {
  const utf16 = (text) => Buffer.from(text, 'utf16le');
  it.each([
    ['a byte-order mark', `\uFEFF${TEXT}`],
    ['CRLF', TEXT.replaceAll('\n', '\r\n')],
    ['comments', `// a "level"\r${TEXT.replaceAll('\n', " // it's {\n").replaceAll('": ', '" /* , */ :')}`],
    ['trailing commas', TEXT.replace(/([\d"}\]])(\s*)(?=[}\]])/g, '$1,$2')],
    ['no-break spaces', TEXT.replaceAll('  ', '\u00A0\t')],
    ['UTF-8 bytes', Buffer.from(TEXT)],
    ['UTF-8 with a mark, in an ArrayBuffer', new TextEncoder().encode(`\uFEFF${TEXT}`).buffer],
    ['UTF-16LE', utf16(TEXT)],
    ['UTF-16LE with a mark', utf16(`\uFEFF${TEXT}`)],
    ['UTF-16BE', utf16(TEXT).swap16()],
    ['UTF-16BE with a mark', utf16(`\uFEFF${TEXT}`).swap16()],
  ])('may have %s', async (_, source) => {
    expect(saved(await load(source))).toBe(saved(await load(JSON.parse(TEXT))));
  });

  it.each([
    ['"mass": 7', '"mas": 7', 'bodies[1] has an unknown key "mas": did you mean "mass"?'],
    ['"mass": 7', '"mass": "7"', 'bodies[1].mass must be a finite number, not "7": remove the quotes'],
    ['"ccd": true', '"ccd": "true"', 'bodies[1].ccd must be true or false, not "true": remove the quotes'],
    ['1.1', '"1.1"', 'bodies[1].position[0] must be a finite number, not "1.1": remove the quotes'],
    ['"type": "static"', '"type": "Static"', 'bodies[0].type cannot be "Static": did you mean "static"?'],
    ['"z": 1 ', '"Z": 1 ', 'bodies[0].colliders[2].offset has an unknown key "Z": did you mean "z"?'],
    ['"friction": 0.9', '"friction": -1', 'bodies[0].colliders[2].friction must be 0 or more, not -1'],
    ['"radius": 0.5', '"radius": 0', 'shapes.ball.radius must be above 0, not 0'],
    ['"type": "sphere"', '"Type": "sphere"', 'shapes.ball has an unknown key "Type": did you mean "type"?'],
    ['"type": "hinge"', '"Type": "hinge"', 'joints[1] has an unknown key "Type": did you mean "type"?'],
    ['"shape": "ball"', '"shape": "Ball"', 'bodies[4].shape is "Ball", which is not in the file\'s shapes: did you'],
    ['"bodyB": "rock"', '"bodyB": "rok"', 'joints[0].bodyB is "rok", which is not in the file\'s bodies: did you'],
    ['"bodyB": "rock"', '"bodyb": "rock"', 'joints[0] has an unknown key "bodyb": did you mean "bodyB"?'],
    ['"bodyB": 5', '"bodyB": 9', 'joints[1].bodyB must be a whole number from 0 to 8, not 9'],
    ['"swing": 0.7', '"swing": "0.7"', 'joints[3].swing must be'],
    ['"substeps": 2', '"subSteps": 2', 'settings has an unknown key "subSteps": did you mean "substeps"?'],
    ['"dimensions": 3', '"dimensions": "3"', 'settings.dimensions cannot be "3": remove the quotes'],
    ['"joints"', '"Joints"', 'the file has an unknown key "Joints": did you mean "joints"?'],
    ['"version": 1', '"version": 3, "fluids": []', 'version is 3, but this release reads up to version 2: update'],
    ['"version": 1', '"version": "1"', 'version must be 1 or 2, not "1": remove the quotes'],
    ['"mass": 7', '"__proto__": {}', 'bodies[1] has an unknown key "__proto__"'],
    ['"mass": 7', '"name": "twice"', 'the file has the key "name" twice'],
    ['"mass": 7', 'mass: 7', 'the file has an unexpected "mass": put text in double quotes'],
    ['"rock"', '“rock”', 'the file has an unexpected "“rock”": use straight double quotes'],
    ['true', 'True', 'the file has an unexpected "True": write it in lower case'],
    ['0.01', '.01', 'the file has an unexpected ".01": write numbers like'],
    ['"wood"', '"C:\\wood"', 'the file has a bad character in a string'],
  ])('is told where %s became %s', async (right, wrong, message) => {
    const lines = TEXT.slice(0, TEXT.indexOf(right)).split('\n');
    const outcome = await failure(TEXT.replace(right, wrong).replaceAll('\n', '\r\n'));
    expect(outcome).toContain(`invalid-file: ${message}`);
    expect(outcome).toContain(`(line ${lines.length}, column ${lines.at(-1).length + 1})`);
  });

  it.each([
    ['the file is empty', ' '],
    ['the file starts with "level.json"', 'level.json'],
    ['the file ends too early', TEXT.trim().slice(0, -1)],
    ['the file must be an object, not null', null],
    ['format must be "anyphys-scene" in a scene file, but is missing', { name: 'a package' }],
    ['the file is not valid UTF-8', Buffer.from(TEXT, 'latin1')],
    ['the file is UTF-16 that was read as UTF-8', utf16(`\uFEFF${TEXT}`).toString()],
    ['the file is over 128 MiB', new Uint8Array(MAX_FILE_SIZE + 1)],
    ['the file is nested over 128 levels', `{"bodies":${'['.repeat(1e6)}`],
    ['the file has over 5000000 objects', `{"bodies":[${'[],'.repeat(5e6)}]}`],
    [
      'joints[0].bodyB is "a", which several',
      fileOf({ bodies: [{ name: 'a' }, { name: 'a' }], joints: [{ bodyB: 'a' }] }),
    ],
    ['bodies[0].shape is "toString", which is not', fileOf({ bodies: [{ shape: 'toString' }] })],
  ])('is refused when %s', async (message, source) => {
    expect(await failure(source)).toContain(`invalid-file: ${message}`);
  });

  it('keeps a no-break space in a string', async () => {
    const scene = await load(JSON.stringify(fileOf({ bodies: [{ name: 'a\u00A0b' }] })).replace('[', '\u00A0['));
    expect(scene.bodies[0].name).toBe('a\u00A0b');
  });

  const flat = (version, body) =>
    `{ "format": "anyphys-scene", "version": ${version}, "settings": { "dimensions": 2 }, "bodies": [{ ${body} }] }`;

  it.each([
    ['position', '"position": [2,5, 4]', 'refused'],
    ['position', '"position": [2,5 ,4]', 'refused'],
    ['linearVelocity', '"linearVelocity": [1.5, -4,25]', 'refused'],
    ['position', '"position": [2,5, 0]', 'warned'],
    ['shape.size', '"shape": { "type": "box", "size": [10,1, 1] }', 'warned'],
    ['shape.points[1]', '"type": "static", "shape": { "type": "chain", "points": [[0, 0], [3, 1,5]] }', 'warned'],
  ])('is told of a decimal comma in a 2D %s: %s, %s in version 1', async (field, body, inVersion1) => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const refusal = expect.stringContaining(`invalid-file: bodies[0].${field} has three numbers in a 2D scene`);
    expect(await failure(flat(2, body))).toEqual(refusal);
    const outcome = [await failure(flat(1, body)), warn.mock.calls.length];
    warn.mockRestore();
    expect(outcome).toEqual(inVersion1 === 'refused' ? [refusal, 0] : ['accepted', 1]);
  });

  it('is told of a z in a 2D scene, which version 1 still drops', async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    for (const body of [
      '"position": [2, 5, 0]',
      '"position": [2,0, 0]',
      '"position": [3, 4,0]',
      '"angularVelocity": [0,0, 2]',
      '"shape": { "type": "box", "size": [1,2,3] }',
    ])
      expect(await failure(flat(2, body))).toBe('accepted');
    expect(await failure(flat(2, '"position": [2,5,4]'))).toContain('bodies[0].position is [2, 5, 4], but a 2D scene');
    expect(warn).not.toHaveBeenCalled();
    expect((await load(flat(1, '"position": [2,5,4]'))).bodies[0].getPosition()).toEqual({ x: 2, y: 5, z: 0 });
    expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('position in a scene file is [2, 5, 4]'));
    warn.mockRestore();
  });

  it('keeps the codes of what is sound but cannot be built', async () => {
    expect(await failure(TEXT.replace('"maxBodies": 100', '"maxBodies": 2'))).toMatch(
      /^capacity: bodies\[2\].*maxBodies/,
    );
    expect(await failure(TEXT.replace('"dimensions": 3', '"dimensions": 2'))).toMatch(/^unsupported: bodies\[0\]/);
  });

  it('leaves no scene behind when it is refused', async () => {
    const backend = { ...nullBackend, createScene: vi.fn((settings) => nullBackend.createScene(settings)) };
    await expect(loadScene(backend, TEXT.replace('"rz"', '"rw"'))).rejects.toThrow('joints[7]');
    expect(backend.createScene.mock.settledResults.map(({ value }) => value.disposed)).toEqual([true]);
  });

  it('may call anything __proto__', async () => {
    const scene = await load(`{ "format": "anyphys-scene", "version": 1,
      "settings": { "layers": { "names": ["__proto__"] } },
      "shapes": { "__proto__": { "type": "sphere", "radius": 1 } },
      "bodies": [{ "name": "__proto__", "shape": "__proto__", "layer": "__proto__", "userData": { "__proto__": { "a": 1 } } }],
      "joints": [{ "type": "fixed", "bodyB": "__proto__" }] }`);
    expect(scene.joints[0].bodyB.userData.a).toBeUndefined();
    expect(saved(await load(saved(scene)))).toContain('"userData":{"__proto__":{"a":1}}');
  });
});

describe('saveScene', () => {
  it('writes equal shapes once, and names a body only if the name is its alone', async () => {
    const scene = await nullBackend.createScene();
    const shape = () => Shapes.convexMesh(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1]));
    const bodies = ['twin', 'twin', 'solo'].map((name) => scene.createBody({ name, shape: shape() }));
    scene.createJoint({ type: 'fixed', bodyA: bodies[1], bodyB: bodies[2] });
    const file = saveScene(scene);
    expect(Object.keys(file.shapes)).toEqual(['convexMesh1']);
    expect(JSON.stringify(file).match(/vertices/g)).toHaveLength(1);
    expect(file.joints[0]).toMatchObject({ bodyA: 1, bodyB: 'solo' });
  });

  it('writes a literal as it was when it was used', async () => {
    const scene = await nullBackend.createScene();
    const size = { x: 1, y: 1, z: 1 };
    for (size.x = 1; size.x <= 3; size.x++) scene.createBody({ shape: { type: 'box', size } });
    expect((await load(saved(scene))).bodies.map(({ mass }) => mass)).toEqual([1, 2, 3]);
  });

  it('gives the same JSON after a load, for any poses, directions and masks', () => {
    const direction = vector.filter(({ x, y }) => x !== 0 || y !== 0);
    const turn = fc.oneof(rotation, between(-7, 7));
    const shape = fc
      .record({ shape: fc.constant(Shapes.box(1, 2, 3)), offset: vector, rotation: turn }, { requiredKeys: ['shape'] })
      .map((child) => Shapes.compound([child]));
    const collider = fc.record(
      { shape, offset: vector, rotation: turn, oneWay: direction, layer: fc.nat(9), collidesWith: fc.integer() },
      { requiredKeys: ['shape'] },
    );
    const body = fc.record(
      {
        ...{ position: vector, rotation: turn, linearVelocity: vector, angularVelocity: vector, centerOfMass: vector },
        ...{ sleeping: fc.boolean(), enabled: fc.boolean(), fixedRotation: fc.boolean(), layer: fc.nat(9) },
        colliders: fc.array(collider, { maxLength: 2 }),
      },
      { requiredKeys: [] },
    );
    const joint = fc.record({
      type: fc.constantFrom('fixed', 'hinge', 'slider', 'distance', 'target'),
      anchor: vector,
    });
    const settings = fc.record({ dimensions: fc.constantFrom(2, 3), unitsPerMeter: between(0.5, 100) });
    const property = fc.asyncProperty(settings, body, body, joint, async (chosen, first, second, desc) => {
      const scene = await nullBackend.createScene({ ...chosen, layers: { names: ['a', 'b'] } });
      const [bodyA, bodyB] = [scene.createBody(first), scene.createBody(second)];
      scene.createJoint(desc.type === 'target' ? { ...desc, bodyB } : { ...desc, bodyA, bodyB });
      expect(saved(await load(saved(scene)))).toBe(saved(scene));
    });
    return fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 200) });
  });
});

describe('addToScene', () => {
  it('adds nothing, not even a layer or its rules, if the last joint is wrong', async () => {
    const scene = await nullBackend.createScene({ unitsPerMeter: 2, layers: { names: ['débris'] } });
    scene.createBody({ shape: Shapes.sphere(1) });
    const before = saved(scene);
    expect(refusal(() => addToScene(scene, TEXT.replace('"rz"', '"rw"')))).toMatch(/^invalid-file: joints\[7\]/);
    expect(saved(scene)).toBe(before);
    const { bodies, joints } = addToScene(scene, TEXT);
    expect([bodies, joints]).toEqual([scene.bodies.slice(1), scene.joints]);
    expect(joints[1].bodyB).toBe(bodies[5]);
  });

  it('refuses other units or dimensions, and takes on those that a file leaves out', async () => {
    const scene = await nullBackend.createScene({ dimensions: 2, unitsPerMeter: 100 });
    const add = (settings) => refusal(() => addToScene(scene, fileOf({ settings })));
    expect(add({ dimensions: 3 })).toContain("invalid-file: settings.dimensions is 3, but the scene's is 2");
    expect(add({ unitsPerMeter: 1 })).toContain("invalid-file: settings.unitsPerMeter is 1, but the scene's is 100");
    expect(add({})).toBe('accepted');
  });

  it('renumbers masks for a scene whose layers are in another order', async () => {
    const scene = await nullBackend.createScene({ layers: { names: ['wall', 'water'] } });
    const shape = Shapes.sphere(1);
    const bodies = [2, ~2, 8].map((layer) => ({ shape, layer }));
    const added = addToScene(scene, fileOf({ settings: { layers: { names: ['ghost'] } }, bodies })).bodies;
    const ghost = scene.layers.mask('ghost');
    expect(added.map((body) => body.colliders[0].getFilter().layer)).toEqual([ghost, ~ghost >>> 0, 2]);
  });

  it('reads a parsed file afresh each time, and shares nothing with it', async () => {
    const scene = await nullBackend.createScene();
    const file = fileOf({ bodies: [{ shape: { type: 'box', size: [1, 1, 1] }, userData: { health: 3 } }] });
    addToScene(scene, file).bodies[0].userData.health = 0;
    file.bodies[0].shape.size[0] = 2;
    expect(addToScene(scene, file).bodies[0]).toMatchObject({ mass: 2, userData: { health: 3 } });
  });
});

describe('fuzzing', () => {
  it('parses any JSON as JSON.parse does', () => {
    check(fc.json({ stringUnit: 'binary' }), (json) => {
      expect(parseJson(`{"a":${json}}`).value).toEqual({ a: JSON.parse(json) });
    });
  });

  async function expectLoadsOrRefuses(edits, sourceOf) {
    const scene = await nullBackend.createScene({ unitsPerMeter: 2 });
    const empty = saved(scene);
    const property = fc.asyncProperty(edits, async (edit) => {
      const source = sourceOf(edit);
      const outcome = await failure(source);
      if (outcome === 'accepted') {
        const first = saved(await load(source));
        expect(saved(await load(first))).toBe(first);
        matchesSchema(JSON.parse(first));
        expect(matchesSchema.errors).toBeNull();
      } else {
        expect(outcome).toMatch(/^(invalid-file|unsupported|capacity): .{10,500}$/);
        expect(refusal(() => addToScene(scene, source))).not.toBe('accepted');
        expect(saved(scene)).toBe(empty);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 400) });
  }

  it('loads or refuses a file with damaged bytes', () => {
    const edits = fc.tuple(fc.nat(TEXT.length), fc.nat(6), fc.uint8Array({ maxLength: 3 }));
    const bytes = Buffer.from(TEXT);
    return expectLoadsOrRefuses(edits, ([at, cut, junk]) =>
      Buffer.concat([bytes.subarray(0, at), junk, bytes.subarray(at + cut)]),
    );
  });

  it.each([0, 2])('loads or refuses fixture %i with any value replaced', (index) => {
    const paths = fc.constantFrom(...pathsIn(JSON.parse(FIXTURES[index])));
    const values = fc.oneof(
      fc.jsonValue(),
      fc.double({ min: -2, max: 2 }),
      fc.constantFrom(undefined, null, {}, [], 'ball'),
    );
    return expectLoadsOrRefuses(fc.tuple(paths, values), ([path, value]) => {
      const file = JSON.parse(FIXTURES[index]);
      path.slice(0, -1).reduce((parent, key) => parent[key], file)[path.at(-1)] = value;
      return JSON.stringify(file);
    });
  });
});
