import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { startView, type View } from '../../../test/browser/view.js';

export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true };

/** Far from any node_modules. */
const folder = mkdtempSync(join(tmpdir(), 'anyphys view '));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

export function file(name: string, content: string | Uint8Array): string {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
  return name;
}

/** Runs `anyphys view` until the test ends, and opens its page. */
export function visit(page: Page, ...args: string[]): Promise<View> {
  return visitAt(page, '', ...args);
}

export async function visitAt(page: Page, query: string, ...args: string[]): Promise<View> {
  const view = await startView(args, folder);
  onTestFinished(view.stop);
  await page.goto(view.url + query);
  return view;
}

/** A crate of 2 m, with its centre at that height over a floor whose top is at y = 0. */
export function level(dimensions: 2 | 3, height: number, crate = {}, rest = {}): string {
  const bodies = [
    { name: 'floor', type: 'static', shape: { type: 'box', size: [40, 1, 40] }, position: [0, -0.5, 0] },
    { name: 'crate', shape: { type: 'box', size: [2, 2, 2] }, position: [0, height, 0], ...crate },
  ];
  return JSON.stringify({ format: 'anyphys-scene', version: 1, settings: { dimensions }, bodies, ...rest });
}

export function pane(page: Page, backend: string): Locator {
  return page.getByRole('region', { name: backend }).first();
}

export function press(page: Page, name: string): Promise<void> {
  return page.getByRole('button', { name, exact: true }).click();
}

export function paneStates(page: Page): Promise<string[]> {
  return page.locator('.pane').evaluateAll((panes) => panes.map((each) => `${each.ariaLabel} ${each.dataset.status}`));
}

export async function expectRunning(page: Page, backends: string[]): Promise<void> {
  await expect.poll(() => paneStates(page)).toEqual(backends.map((name) => `${name} running`));
}

export async function currentStep(page: Page): Promise<number> {
  return Number(await page.getByLabel('Timeline').inputValue());
}

/** Waits until every pane has drawn that step. */
export async function expectStep(page: Page, step: number): Promise<void> {
  const steps = () => page.locator('.pane').evaluateAll((panes) => panes.map(({ dataset }) => Number(dataset.step)));
  await expect.poll(async () => [...new Set(await steps())]).toEqual([step]);
  await nextFrame(page);
}

export async function nextFrame(page: Page): Promise<void> {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}

/** With the keys that are down now. */
export async function takeSteps(page: Page, count: number): Promise<void> {
  const goal = (await currentStep(page)) + count;
  await page.locator('#step').evaluate((button: HTMLElement, count) => {
    for (let step = 0; step < count; step++) button.click();
  }, count);
  await expectStep(page, goal);
}

/** The text of whatever runs off the side of the window, or is clipped by its own box or by one around it. */
export function cutOff(page: Page): Promise<string[]> {
  return page.locator('body *:visible').evaluateAll((all) =>
    all.flatMap((each) => {
      const hasText = [...each.childNodes].some((node) => node instanceof Text && node.data.trim());
      if (!hasText && !each.matches('select, canvas')) return [];
      const { left, right } = each.getBoundingClientRect();
      const frame = (each.closest('.pane, dialog') ?? document.documentElement).getBoundingClientRect();
      const isOutside = left < frame.left - 1 || right > frame.right + 1;
      const isClipped = hasText && each.scrollWidth > each.clientWidth + 1 && each.clientWidth > 0;
      return isOutside || isClipped || right - left < 4 ? [each.textContent || each.tagName] : [];
    }),
  );
}

/** Pauses at the very start. */
export async function holdAtStart(page: Page): Promise<void> {
  await press(page, 'Pause');
  await press(page, 'Reset');
}

export function drop(page: Page, files: Record<string, string | Uint8Array>): Promise<void> {
  const contents = Object.entries(files).map(([name, content]) => ({ name, bytes: [...Buffer.from(content)] }));
  return page.evaluate((contents) => {
    const dataTransfer = new DataTransfer();
    for (const { name, bytes } of contents) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, contents);
}

/** Where a pane's picture is vivid, as awake bodies are and scenery is not: how many pixels, and their centre in it. */
export async function vividPixels(pane: Locator): Promise<{ count: number; x: number; y: number }> {
  const clip = (await pane.locator('.viewport').boundingBox()) ?? undefined;
  const png = await pane.page().screenshot({ clip });
  return pane.page().evaluate(async (base64) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext(
      '2d',
    ) as OffscreenCanvasRenderingContext2D;
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    let [count, x, y] = [0, 0, 0];
    for (let at = 0; at < data.length / 4; at++) {
      const rgb = data.subarray(4 * at, 4 * at + 3);
      if (Math.max(...rgb) - Math.min(...rgb) < 90) continue;
      [count, x, y] = [count + 1, x + (at % image.width), y + Math.floor(at / image.width)];
    }
    return { count, x: x / count, y: y / count };
  }, png.toString('base64'));
}
