import { factsOf } from './facts.js';

export function factsOfSchema(schema) {
  const resolve = (node) => (node.$ref ? resolve(schema.definitions[node.$ref.split('/').at(-1)]) : node);
  const namesIn = (node) => resolve(node).enum ?? resolve(node).anyOf.flatMap(namesIn);

  function formsOf(reference) {
    const node = resolve(reference);
    if (node.anyOf) return node.anyOf.flatMap(formsOf);
    if (node.else) return [node.if, node.else].flatMap(formsOf);
    if (node.enum || 'const' in node) return (node.enum ?? [node.const]).map((value) => JSON.stringify(value));
    if (node.type === 'array') return [{ items: node.items }];
    if (node.allOf) return node.properties.type.enum.map((tag) => variantOf(node, tag));
    if (node.type === 'object') return [objectOf(node)];
    return [node.type ?? 'anything'].flat().map((name) => (name === 'integer' ? 'number' : name));
  }

  function objectOf({ properties, required = [], additionalProperties = {} }) {
    return additionalProperties ? { values: additionalProperties } : { keys: properties, required };
  }

  /** A shape's branch lists its own properties. A joint's picks some of the common ones by name. */
  function variantOf(node, tag) {
    const { then } = node.allOf.find((branch) => branch.if.properties.type.enum.includes(tag));
    const required = [...node.required, ...(then.required ?? [])];
    if (!then.propertyNames) return { tag, ...objectOf({ ...then, required }) };
    const keys = Object.fromEntries(namesIn(then.propertyNames).map((key) => [key, node.properties[key] ?? {}]));
    return { tag, keys, required };
  }

  return factsOf(schema, formsOf);
}
