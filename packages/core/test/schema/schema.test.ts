import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { factsOfSchema } from './from-schema.js';
import { factsOfType } from './from-type.js';

const readSchema = () => JSON.parse(readFileSync(new URL('../../schema/scene.schema.json', import.meta.url), 'utf8'));
const inType = factsOfType(fileURLToPath(new URL('../../src/extras/files/types.ts', import.meta.url)), 'SceneFile');

function differences(schema) {
  const inSchema = factsOfSchema(schema);
  return [
    ...[...inSchema].filter((fact) => !inType.has(fact)).map((fact) => `only in the schema: ${fact}`),
    ...[...inType].filter((fact) => !inSchema.has(fact)).map((fact) => `only in the type: ${fact}`),
  ];
}

it('the schema and SceneFile agree on every key, on which are required, and on what each accepts', () => {
  expect(differences(readSchema())).toEqual([]);
});

it.each([
  ['a missing key', ({ body }) => delete body.properties.ccd, /type: .*\.ccd is optional/],
  ['an extra key', ({ pose }) => (pose.properties.scale = { type: 'number' }), /schema: .*\.scale is optional/],
  ['a key that is wrongly optional', ({ joint }) => joint.required.pop(), /type: .*\.bodyB is required/],
  ['a missing choice', ({ body }) => body.properties.type.enum.pop(), /type: .*\.type is "dynamic"/],
  ['an extra choice', ({ settings }) => settings.properties.dimensions.enum.push(4), /schema: .*\.dimensions is 4/],
  ['a missing shape', ({ shape }) => shape.properties.type.enum.shift(), /type: .*\{box\}\.size is required/],
  ['a wrong kind of value', ({ friction }) => (friction.type = 'string'), /schema: .*\.friction is string/],
  ['an object that takes any key', ({ limits }) => delete limits.additionalProperties, /schema: .*\* is anything/],
])('the comparison notices %s', (_, spoil, difference) => {
  const schema = readSchema();
  spoil(schema.definitions);
  expect(differences(schema).join('\n')).toMatch(difference);
});
