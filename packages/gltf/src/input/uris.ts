import { type Field, quote } from '../base/field.js';

/** Absolute paths, `C:\`, `scheme://`, and the schemes that a URL parser follows even with no slash. */
const ABSOLUTE = /^ *([/\\]|[a-z][a-z\d+.-]*:[/\\]|(https?|ftp|wss?|file|data|blob|javascript):)/i;
/** A caller that decodes the path once more, or uses it as a URL, would find a slash or a `..` in these. */
const HIDDEN_STEP = /%2f|%5c|(^|\/) *(\.|%2e){2} *([/?#]|$)/i;

/** Some exporters do not encode file names, so text with a bare % is kept as it is. */
export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The decoded path of a file beside or below the glTF file. `#`, `?` and `:` are parts of a name, encoded or not. */
export function relativePathOf(uri: Field): string {
  const refuse = (): never =>
    uri.fail(`is ${quote(uri.string())}, which is outside the file's folder: put the buffer beside the file`);
  const decoded = percentDecoded(uri.string());
  const steps: string[] = [];
  for (const step of decoded.split(/[/\\]/)) {
    if (step === '..') steps.pop() ?? refuse();
    else if (step !== '.' && step !== '') steps.push(step);
  }
  const path = steps.join('/');
  if (path === '') uri.expected('the name of a file');
  if (ABSOLUTE.test(decoded) || ABSOLUTE.test(path) || /\p{Cc}/u.test(decoded) || HIDDEN_STEP.test(path)) refuse();
  // Windows would take the `a:` of `a:b.bin` for a drive.
  return /^[a-z]:/i.test(path) ? `./${path}` : path;
}
