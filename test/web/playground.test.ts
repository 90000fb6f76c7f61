import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRng } from 'rollstep';
import { dragon } from 'rollstep/dragon';
import { duel } from 'rollstep/duel';
import { dungeon } from 'rollstep/dungeon';
import { play, replay, startMatch, stateAt, verify, writeLog } from 'rollstep/replay';
import { preview } from 'vite';
import { afterAll, afterEach, beforeEach, expect, it } from 'vitest';
import { root, start } from '../run.js';
import { launchChromium } from './browser.js';

const server = await preview({
  root: join(root, 'examples/web'),
  preview: { host: '127.0.0.1', port: 0 },
  logLevel: 'error',
});
const [address] = server.resolvedUrls.local;
const browser = await launchChromium();
afterAll(() => Promise.all([browser.close(), server.close()]));

let page;
let troubles;
beforeEach(async () => {
  page = await browser.newPage();
  page.setDefaultTimeout(15_000);
  troubles = [];
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('request', (request) => request.url().includes('//127.0.0.1:') || troubles.push(request.url()));
  await page.goto(address);
  // React draws after the page has loaded, and a Tab before that goes nowhere.
  await page.getByRole('main').waitFor();
});
afterEach(async () => {
  await page.close();
  if (troubles.length > 0) throw new Error(troubles.join('\n'));
});

const button = (name) => page.getByRole('button', { name });
const textOf = (locator) => expect.poll(() => locator.innerText(), { timeout: 60_000 });
const golden = (name) => readFileSync(join(root, `test/golden/${name}.jsonl`), 'utf8');
const open = (label, text, encoding) =>
  page
    .getByLabel(label)
    .setInputFiles({ name: 'file.txt', mimeType: 'text/plain', buffer: Buffer.from(text, encoding) });
const healthOf = async (name) => Number(await page.getByRole('meter', { name }).getAttribute('aria-valuenow'));

async function newGame(title, seed) {
  await page.getByLabel('Seed').fill(seed);
  await button(title).click();
}

async function savedLog() {
  const [download] = await Promise.all([page.waitForEvent('download'), button('Save log').click()]);
  return readFileSync(await download.path(), 'utf8');
}

it.each([
  ['Dragon', dragon],
  ['Duel', duel],
])('plays the %s to its end by mouse, and saves a log that verifies in Node', async (title, game) => {
  await newGame(title, '7');
  while ((await button('attack').getAttribute('aria-disabled')) === 'false') await button('attack').click();
  const { outcome, match } = verify(game, await savedLog(), { rng: createRng(7) });
  expect(await healthOf('You')).toBe(Math.max(0, match.state.player.health));
  await textOf(page.getByRole('status')).toMatch(
    outcome.result === 'won' ? /Player Won|you win/ : /Dragon Won|opponent wins/,
  );
  expect(await page.getByRole('listitem').count()).toBe(match.length);
});

it('plays the dungeon with the keyboard alone', async () => {
  for (const key of ['Tab', 'Tab', 'Enter', 'Tab', 'Tab', '5', 'Enter', 'Tab', 'ArrowUp', 'ArrowRight'])
    await page.keyboard.press(key);
  await page.keyboard.type('dddddddssddssddddssssssddddssssssaassddd');
  await textOf(page.getByRole('status')).toContain('You escaped');
  expect(verify(dungeon, await savedLog(), { rng: createRng(5) }).outcome.result).toBe('escaped');
});

it('shows exact odds where the solver converges, and marks estimates', async () => {
  await textOf(button('heal')).toContain('99.9999%');
  await textOf(page.getByRole('region', { name: 'Board' })).toContain('Exact');
  await button('Duel').click();
  await textOf(button('strengthen')).toMatch(/≈ \d+%/);
  await textOf(page.getByRole('region', { name: 'Board' })).toContain('Estimated');
  await button('Dungeon').click();
  await textOf(button('right')).toMatch(/\n65\.3%/);
});

it('opens a log from Node, and scrubs through its draws and changes', async () => {
  await open('Open log', `\ufeff${golden('dragon-compact').replaceAll('\n', '\r\n')}`, 'utf16le');
  await textOf(page.getByRole('status')).toBe('The Player Won!');
  await page.getByRole('slider').fill('4');
  await page.getByRole('slider').press('ArrowLeft');

  const { match } = replay(dragon, golden('dragon-full'));
  const [[label, value]] = JSON.parse(golden('dragon-full').split('\n')[3]).draws;
  await textOf(page.getByRole('region', { name: 'Timeline' })).toContain('Step 3 of 11');
  await textOf(page.getByRole('table', { name: 'Draws' })).toContain(`${label}\t${value}`);
  await textOf(page.getByRole('table', { name: 'Changes' })).toContain(
    `${stateAt(match, 2).player.health} → ${stateAt(match, 3).player.health}`,
  );
  expect(await healthOf('Dragon')).toBe(stateAt(match, 3).dragon.health);
  expect(await savedLog()).toBe(golden('dragon-full'));
});

it('shows where a log diverges, and keeps the game in play when one is unreadable', async () => {
  await open('Open log', golden('duel-full').replace('"health":78', '"health":99'));
  await textOf(page.getByRole('alert')).toContain('step 2: state.player.health was 99, now 78');
  await open('Open log', 'not a log');
  await textOf(page.getByRole('alert')).toContain('line 1');
  await textOf(page.getByRole('region', { name: 'Timeline' })).toContain('Step 1 of 1');
});

it("shows a map's errors in place, and plays on it once the places that were typed fit", async () => {
  await button('Dungeon').click();
  await open('Open map', '2 3\n0 0 0\n0 x 0\n');
  await textOf(page.getByRole('alert')).toMatch(/line 3, column 3.*\n0 x 0\n {2}\^/);
  await page.getByLabel('Exit column').fill('18');
  await button('Apply').click();
  await open('Open map', '0;0;0\r\n0;1;0\r\n');
  await textOf(page.getByRole('alert')).toContain('exit (row 18, column 18) is off the map');
  await page.getByLabel('Exit row').fill('0');
  await page.getByLabel('Exit column').fill('1');
  await page.getByLabel('Boss strategy').selectOption('none');
  await button('Apply').click();
  await button('right').click();
  await textOf(page.getByRole('status')).toContain('You escaped');
});

it('chooses places that fit each map that is opened, says so, and plays to the end', async () => {
  await newGame('Dungeon', '1');
  await open('Open map', '0.0 0.0\n1.0 0.0\n');
  await textOf(page.getByRole('alert')).toMatch(/exit .* is off the map, so it is at row 1, column 1/);
  await open('Open map', '0 0 0 0\n1 1 1 0\n');
  await textOf(page.getByRole('alert')).toMatch(/exit .* at row 1, column 3.*boss.start .* at row 0, column 2/);
  expect(await page.getByLabel('Exit column').inputValue()).toBe('3');
  await page.getByRole('heading', { level: 1 }).click();
  await page.keyboard.type('ddds');
  await textOf(page.getByRole('status')).toMatch(/You escaped|You were defeated/);
  expect(replay(dungeon, await savedLog()).match.game.config).toMatchObject({
    exit: { row: 1, col: 3 },
    boss: { start: { row: 0, col: 2 } },
  });
});

it('keeps text from a log as text, and fits a phone', async () => {
  const name = `<img src=x onerror="throw 1">${'W'.repeat(100)}`;
  const begun = startMatch(dungeon.configure({ boss: { name } }), createRng(1));
  await page.setViewportSize({ width: 360, height: 740 });
  await open('Open log', writeLog(play(begun, { type: 'move', direction: 'down' }).match));
  await textOf(page.getByRole('log')).toContain(name);
  expect(await page.locator('img').count()).toBe(0);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
});

it('is served by npm run web', async () => {
  const { until, stopGroup } = start('npm', ['run', 'web', '--', '--host', '127.0.0.1'], {
    detached: true,
    env: { ...process.env, NO_COLOR: '1' },
  });
  try {
    await page.goto(/http:\S+/.exec(await until('stdout', /http:\S+\s/))[0]);
    await textOf(button('heal')).toContain('99.9999%');
  } finally {
    stopGroup();
  }
});
