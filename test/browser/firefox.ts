// Puppeteer drives a stock Firefox, where Playwright needs a build of its own.
import { type Browser, launch, type Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { findBrowser } from './find.js';

/** With no name lookups, it reaches nothing but the tests' own servers. */
const PREFERENCES = { 'network.dns.disabled': true, 'network.proxy.type': 0 };

/** As `useChromium`. */
export function useFirefox(): () => Promise<Page> {
  let browser: Browser | undefined;
  beforeAll(async () => {
    const executablePath = findBrowser('Firefox', ['firefox-esr', 'firefox', 'firefox.exe']);
    browser = await launch({ browser: 'firefox', executablePath, extraPrefsFirefox: PREFERENCES });
  });
  afterAll(() => browser?.close());

  return async () => {
    const page = await (browser as Browser).newPage();
    const uncaught: unknown[] = [];
    page.on('pageerror', (error) => uncaught.push(error));
    onTestFinished(async () => {
      await page.close();
      expect(uncaught).toEqual([]);
    });
    return page;
  };
}
