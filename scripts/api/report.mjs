import ts from 'typescript';
import { entryPoints } from '../workspaces.mjs';
import { statementOf, surfaceOf } from './surface.mjs';

const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });

/** The text of each file in api/, by its name. */
export function reports() {
  const owners = new Set(entryPoints.map(({ owner }) => owner));
  return new Map([...owners].map((owner) => [`${owner.name}.api.md`, reportOn(owner)]));
}

function reportOn(owner) {
  const blocks = [
    `# The public API of ${owner.manifest.name}`,
    '`npm run api` writes this file. A line that changes or disappears may break a game.',
    ...entryPoints.filter((entry) => entry.owner === owner).flatMap(sectionOn),
  ];
  return `${blocks.join('\n\n')}\n`;
}

function sectionOn(entry) {
  const { exports, unexported, imports } = surfaceOf(entry);
  const importLines = [...imports].map(([source, names]) => `// From ${source}: ${[...names].sort().join(', ')}`);
  const section = [`## @anyphys/${entry.path}`, fenced([importLines.sort().join('\n'), ...exports.map(printExport)])];
  if (unexported.length === 0) return section;
  return [...section, 'Not exported, but part of the signatures above:', fenced(unexported.map((each) => print(each)))];
}

function printExport({ name, symbol, typeOnly }) {
  if (name === symbol.name && !typeOnly) return print(symbol, 'export ');
  const renaming = name === symbol.name ? '' : ` as ${name}`;
  return `${print(symbol)}\nexport ${typeOnly ? 'type ' : ''}{ ${symbol.name}${renaming} };`;
}

/** Without comments, private members or file paths, which are all free to change. */
function print(symbol, prefix = '') {
  return symbol.declarations
    .map((declaration) =>
      printer.printNode(ts.EmitHint.Unspecified, statementOf(declaration), declaration.getSourceFile()),
    )
    .map((text) => prefix + text.replace(/^(export )?(default )?(declare )?/, ''))
    .join('\n')
    .replace(/^ *(#private|private (?!constructor).*);\n/gm, '')
    .replace(/import\(["'][^)]*\)\./g, '');
}

function fenced(declarations) {
  return `\`\`\`ts\n${declarations.filter(Boolean).join('\n\n')}\n\`\`\``;
}
