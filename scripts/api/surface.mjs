// Reads from the built declarations all that a user can depend on.
import { join } from 'node:path';
import ts from 'typescript';
import { entryPoints } from '../workspaces.mjs';

export const declarationsOf = ({ owner, target }) => join(owner.folder, target.replace(/\.js$/, '.d.ts'));

const program = ts.createProgram(entryPoints.map(declarationsOf), {
  module: ts.ModuleKind.NodeNext,
  target: ts.ScriptTarget.ES2022,
  types: [],
});
const checker = program.getTypeChecker();

const original = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
const byName = (a, b) => a.name.localeCompare(b.name, 'en');

function exportsOf(entry) {
  const file = program.getSourceFile(declarationsOf(entry));
  if (!file) throw new Error(`${entry.path} is not built: run npm run build`);
  return checker
    .getExportsOfModule(checker.getSymbolAtLocation(file))
    .map((symbol) => ({ name: symbol.name, symbol: original(symbol), typeOnly: isHiddenValue(symbol) }))
    .sort(byName);
}

/** A class that is exported with `export type` can be named, but not called. */
function isHiddenValue(symbol) {
  const isValue = original(symbol).flags & ts.SymbolFlags.Value;
  return Boolean(isValue) && symbol.declarations.some(ts.isTypeOnlyImportOrExportDeclaration);
}

/** The entry point from which each public symbol is imported. */
const homes = new Map();
for (const entry of entryPoints) {
  for (const { symbol } of exportsOf(entry)) if (!homes.has(symbol)) homes.set(symbol, entry);
}

/**
 * What an entry point `exports`; the symbols that are `unexported`, but which those mention; the names that they take
 * from each other package (`imports`); and the symbols whose declaration has an `any` (`untyped`).
 */
export function surfaceOf(entry) {
  const exports = exportsOf(entry);
  const reached = new Set(exports.map(({ symbol }) => symbol));
  const imports = new Map();
  const untyped = new Set();
  // A set's iterator also visits what is added on the way.
  for (const symbol of reached) {
    for (const node of symbol.declarations.flatMap(descendants)) {
      const mentioned = mentionedBy(node);
      if (node.kind === ts.SyntaxKind.AnyKeyword || mentioned === UNRESOLVED) untyped.add(symbol);
      else if (mentioned && !reached.has(mentioned)) {
        const source = sourceOf(mentioned);
        if (source) imports.set(source, (imports.get(source) ?? new Set()).add(mentioned.name));
        else reached.add(mentioned);
      }
    }
  }
  return { exports, unexported: [...reached].slice(exports.length).sort(byName), imports, untyped: [...untyped] };
}

function descendants(node) {
  const found = [node];
  ts.forEachChild(node, (child) => void found.push(...descendants(child)));
  return found;
}

const UNRESOLVED = Symbol('unresolved');

/** The top-level declaration that a node names, unless the language itself provides it. */
function mentionedBy(node) {
  const named = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
  if (!named) return undefined;
  const symbol = original(named);
  if (checker.isUnknownSymbol(symbol)) return UNRESOLVED;
  const [declaration] = symbol.declarations ?? [];
  if (!declaration || program.isSourceFileDefaultLibrary(declaration.getSourceFile())) return undefined;
  const { parent } = statementOf(declaration);
  return parent && (ts.isSourceFile(parent) || ts.isModuleBlock(parent)) ? symbol : undefined;
}

export function statementOf(declaration) {
  return ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
}

/** The module that a user would import the symbol from. */
function sourceOf(symbol) {
  if (homes.has(symbol)) return `@anyphys/${homes.get(symbol).path}`;
  const { fileName } = symbol.declarations[0].getSourceFile();
  return /.*\/node_modules\/(?:@types\/)?((?:@[^/]+\/)?[^/]+)/.exec(fileName)?.[1];
}
