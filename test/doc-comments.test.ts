import { relative } from 'node:path';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { entryPoints, root } from '../scripts/workspaces.mjs';

/** The parts of a vector or a quaternion need no words. */
const OBVIOUS = new Set(['x', 'y', 'z', 'w']);

const program = ts.createProgram(
  entryPoints.map(({ declarations }) => declarations),
  { module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ES2022, types: [] },
);
const checker = program.getTypeChecker();
const isOurs = (node) => relative(root, node.getSourceFile().fileName).startsWith('packages');
const resolved = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);

/** What an editor shows, which includes a comment that a member inherits. */
const hasComment = (symbol) => symbol.getDocumentationComment(checker).length > 0;

/** The properties and methods of a class or an interface, inherited or not, a class's static ones, and what an object or namespace holds. */
function membersOf(symbol) {
  if (symbol.flags & ts.SymbolFlags.ValueModule) return checker.getExportsOfModule(symbol).map(resolved);
  const types = [];
  if (symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface))
    types.push(checker.getDeclaredTypeOfSymbol(symbol));
  if (symbol.flags & ts.SymbolFlags.Variable || symbol.flags & ts.SymbolFlags.Class)
    types.push(checker.getTypeOfSymbol(symbol));
  return types
    .flatMap((type) => checker.getPropertiesOfType(type))
    .filter(({ name, declarations = [] }) => !/^(#|__)/.test(name) && !OBVIOUS.has(name) && declarations.some(isOurs));
}

function undocumented(declarations) {
  const entry = checker.getSymbolAtLocation(program.getSourceFile(declarations));
  return checker.getExportsOfModule(entry).flatMap((exported) => {
    const symbol = resolved(exported);
    const members = membersOf(symbol).filter((member) => !hasComment(member));
    // TypeScript shows no comment for `export * as`, only for the names inside.
    const own = hasComment(symbol) || symbol.flags & ts.SymbolFlags.ValueModule ? [] : [exported.name];
    return [...own, ...members.map(({ name }) => `${exported.name}.${name}`)];
  });
}

it.each(entryPoints)('every public name of $path has a doc comment', ({ declarations }) => {
  expect(undocumented(declarations)).toEqual([]);
});
