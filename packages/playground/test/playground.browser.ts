import { expect, onTestFinished, test } from 'vitest';
import { useChromium } from '../../../test/browser/chromium.js';
import { startView } from '../../../test/browser/view.js';

const newPage = useChromium();

test('every backend loads in the served page', async () => {
  const view = await startView();
  onTestFinished(view.stop);
  const page = await newPage();
  await page.goto(view.url);
  await expect.poll(() => page.innerText('body')).toMatch(/awake/);
});
