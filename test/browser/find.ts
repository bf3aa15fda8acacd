import { statSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The setting of the browser's name, such as CHROMIUM, is a path or a name on PATH. The first name is Debian's. */
export function findBrowser(browser: string, names: string[], env = process.env): string {
  const setting = browser.toUpperCase();
  const { [setting]: chosen, PATH = '' } = env;
  const onPath = (name: string): string[] => PATH.split(delimiter).map((folder) => join(folder, name));
  const candidates = chosen ? [chosen, ...onPath(chosen)] : names.flatMap(onPath);
  const found = candidates.find((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
  if (found) return found;
  throw new Error(
    chosen
      ? `${setting} is "${chosen}", but there is no such program.`
      : `The browser tests need ${browser}. Install it (on Debian: apt-get install ${names[0]}), or set ${setting} to its path.`,
  );
}
