import { statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];

/** No GPU, and none of the browser's own network traffic. */
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** The CHROMIUM setting is a path, or a name on PATH. */
export function findChromium({ CHROMIUM, PATH = '' } = process.env): string {
  const onPath = (name: string): string[] => PATH.split(delimiter).map((folder) => join(folder, name));
  const candidates = CHROMIUM ? [CHROMIUM, ...onPath(CHROMIUM)] : NAMES.flatMap(onPath);
  const found = candidates.find((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
  if (found) return found;
  throw new Error(
    CHROMIUM
      ? `CHROMIUM is "${CHROMIUM}", but there is no such program.`
      : 'The browser tests need Chromium. Install it (on Debian: apt-get install chromium), or set CHROMIUM to its path.',
  );
}

export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: findChromium(), args: FLAGS });
}

/**
 * Gives a test file one browser. The function it returns opens a blank page for the running test. That page closes
 * with the test, and fails it if a script threw.
 */
export function useChromium(): (options?: BrowserContextOptions) => Promise<Page> {
  let browser: Browser | undefined;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  return async (options) => {
    const page = await (browser as Browser).newPage({ viewport: { width: 800, height: 450 }, ...options });
    const uncaught: string[] = [];
    page.setDefaultTimeout(60_000);
    page.on('pageerror', (error) => uncaught.push(error.stack ?? error.message));
    onTestFinished(async () => {
      await page.close();
      expect(uncaught).toEqual([]);
    });
    return page;
  };
}
