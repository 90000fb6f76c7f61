// Importing this serves the built playground, and gives each test a visitor with a browser of their own.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { preview } from 'vite';
import { afterAll, afterEach, beforeEach, expect } from 'vitest';
import { root } from '../run.js';
import { launchChromium } from './browser.js';

const server = await preview({
  root: join(root, 'examples/web'),
  preview: { host: '127.0.0.1', port: 0 },
  logLevel: 'error',
});
export const [address] = server.resolvedUrls.local;
const browser = await launchChromium();
afterAll(() => Promise.all([browser.close(), server.close()]));

let hasOdds = true;
/** A file whose tests read no odds calls this, since the solver would take most of their time. */
export function withoutOdds() {
  hasOdds = false;
}

export let page;
let troubles;
beforeEach(async () => {
  const context = await browser.newContext();
  context.setDefaultTimeout(15_000);
  troubles = [];
  context.on('weberror', (trouble) => troubles.push(trouble.error().message));
  context.on('request', (request) => request.url().includes('//127.0.0.1:') || troubles.push(request.url()));
  if (!hasOdds)
    await context.route('**/worker-*', (route) => route.fulfill({ contentType: 'text/javascript', body: '' }));
  page = await context.newPage();
  await page.goto(address);
  // React draws after the page has loaded, and a Tab before that goes nowhere.
  await page.getByRole('main').waitFor();
});
afterEach(async () => {
  await page.context().close();
  if (troubles.length > 0) throw new Error(troubles.join('\n'));
});

export const button = (name) => page.getByRole('button', { name });
export const region = (name) => page.getByRole('region', { name });
export const alert = () => page.getByRole('alert');
export const textOf = (locator) => expect.poll(() => locator.innerText(), { timeout: 60_000 });
export const golden = (name) => readFileSync(join(root, `test/golden/${name}.jsonl`), 'utf8');
export const seed = () => page.getByLabel('Seed').inputValue();
export const healthOf = async (name) => Number(await page.getByRole('meter', { name }).getAttribute('aria-valuenow'));

export const open = (label, text, encoding, name = 'file.txt') =>
  page.getByLabel(label).setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text, encoding) });

export const openMap = (text, name) => open('Open map', text, 'utf8', name);

/** Presses each key, and after each the one that fights to the end. */
export const walk = (keys) => page.keyboard.type(keys.replaceAll(/./g, '$&e'));

export async function newGame(title, typed) {
  await button(title).click();
  await page.getByLabel('Seed').fill(typed);
  await page.keyboard.press('Enter');
}

export async function reload() {
  await page.reload();
  await page.getByRole('main').waitFor();
}

export async function saved() {
  const [download] = await Promise.all([page.waitForEvent('download'), button('Save log').click()]);
  return { name: download.suggestedFilename(), log: readFileSync(await download.path(), 'utf8') };
}

export const savedLog = async () => (await saved()).log;

/** Whether all of an element is on the screen, with no scrolling. */
export async function isInView(locator) {
  const [{ x, y, width, height }, screen] = [await locator.boundingBox(), page.viewportSize()];
  return x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height;
}
