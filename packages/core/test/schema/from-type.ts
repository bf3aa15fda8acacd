import ts from 'typescript';
import { factsOf } from './facts.js';

const { TypeFlags } = ts;

export function factsOfType(path, name) {
  const program = ts.createProgram([path], { strict: true, module: ts.ModuleKind.NodeNext, types: [] });
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path)));
  const membersOf = (type) => (type.isUnion() ? type.types : [type]);

  function formsOf(type) {
    if (type.isUnion()) return type.types.flatMap(formsOf);
    if (type.flags & TypeFlags.Undefined) return [];
    if (type.flags & TypeFlags.Unknown) return ['anything'];
    if (type.flags & TypeFlags.BooleanLiteral) return ['boolean'];
    if (type.isLiteral()) return [JSON.stringify(type.value)];
    if (!(type.flags & TypeFlags.StructuredType)) return [checker.typeToString(type)];
    if (type.getNumberIndexType()) return [{ items: type.getNumberIndexType() }];
    if (type.getStringIndexType()) return [{ values: type.getStringIndexType() }];
    return variantsOf(type.getProperties());
  }

  /** An object that must say its `type` is one variant for each name allowed there. */
  function variantsOf(properties) {
    const keys = Object.fromEntries(properties.map((property) => [property.name, checker.getTypeOfSymbol(property)]));
    const required = properties.filter(({ flags }) => !(flags & ts.SymbolFlags.Optional)).map(({ name }) => name);
    if (!required.includes('type') || keys.type.flags & TypeFlags.String) return [{ keys, required }];
    return membersOf(keys.type).map(({ value }) => ({ tag: value, keys, required }));
  }

  return factsOf(checker.getDeclaredTypeOfSymbol(exported.find((symbol) => symbol.name === name)), formsOf);
}
