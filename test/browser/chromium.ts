import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { findBrowser } from './find.js';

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

export const findChromium = (env = process.env): string => findBrowser('Chromium', NAMES, env);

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
