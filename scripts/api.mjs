// Records the public API with API Extractor: one report for each entry point, in api/ or in the folder given.
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { CompilerState, Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { entryPoints, root } from './workspaces.mjs';

const [reportFolder = join(root, 'api')] = process.argv.slice(2);
const silent = { default: { logLevel: 'none' } };

function configOf({ owner, declarations, report }) {
  return ExtractorConfig.prepare({
    packageJsonFullPath: join(owner.folder, 'package.json'),
    configObject: {
      projectFolder: owner.folder,
      mainEntryPointFilePath: declarations,
      compiler: { tsconfigFilePath: join(root, 'scripts/declarations.tsconfig.json') },
      newlineKind: 'lf',
      apiReport: {
        enabled: true,
        reportFileName: basename(report),
        reportFolder,
        reportTempFolder: join(root, 'node_modules/.cache/api'),
        // A game also depends on the types that a public signature mentions.
        includeForgottenExports: true,
      },
      // The comments are written for TypeDoc, and carry no release tags.
      messages: { extractorMessageReporting: silent, tsdocMessageReporting: silent },
    },
  });
}

mkdirSync(reportFolder, { recursive: true });
for (const name of readdirSync(reportFolder)) if (name.endsWith('.api.md')) rmSync(join(reportFolder, name));

const configs = entryPoints.map(configOf);
const compilerState = CompilerState.create(configs[0], {
  additionalEntryPoints: entryPoints.map(({ declarations }) => declarations),
});
for (const config of configs) {
  const { succeeded } = Extractor.invoke(config, {
    compilerState,
    localBuild: true,
    messageCallback(message) {
      message.handled = message.logLevel !== 'error';
    },
  });
  if (!succeeded) process.exitCode = 1;
}
