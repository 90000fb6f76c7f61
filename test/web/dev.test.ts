import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { commandInFolder } from '../rollstep.js';
import { launchChromium } from './browser.js';

const { startRollstep, write } = commandInFolder();

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

const MARKUP = '<img src=x onerror=alert(1)><b id=injected>bold</b>';

/** A game with no `text`: add rolls of a die to a total. The rule is on line 10, and the invariant on line 13. */
const tally = ({ add = 'state.total += roll;', limit = 'Infinity' } = {}) => `import { defineGame } from 'rollstep';
import * as z from 'zod';
export default defineGame({
  id: 'tally', version: 1, state: z.any(), action: z.enum(['roll', 'rest']), scoreRange: ({ turns }) => [0, 12 * turns],
  config: z.object({ turns: z.int().default(4) }),
  setup: () => ({ total: 0, turn: 0, name: 'tally' }),
  actions: () => ['roll', 'rest'],
  apply(state, action, { dice }) {
    const roll = action === 'roll' ? dice.int(1, 6, 'die') : 0;
    ${add}
    state.turn++;
  },
  invariants: { 'the total stays low': ({ total }) => total <= ${limit} },
  outcome: ({ total, turn }, { turns }) => (turn < turns ? null : { result: 'done', scores: [total] }),
});`;

/** Starts the command on a game, and opens its page in a window the size of a laptop's. */
async function inspect(line) {
  const server = startRollstep(`dev ${line} --port 0`);
  onTestFinished(() => void server.child.kill('SIGKILL'));
  const printed = await Promise.race([server.until('stdout', /http\S+\s/), server.done.then(({ stderr }) => stderr)]);
  expect(printed).toMatch(/http:/);
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  page.setDefaultTimeout(40_000);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  await page.goto(/http\S+/.exec(printed)[0]);
  const region = (name) => page.getByRole('region', { name, exact: true });
  await region('State').waitFor();
  const button = (name) => page.getByRole('button', { name });
  const isAt = async (step, length = step) => {
    await shows(region('Timeline').getByRole('status'), new RegExp(`^Step ${step} of ${length}$`));
    await shows(region('State').getByRole('heading', { level: 2 }), new RegExp(`step ${step}$`));
  };
  const enter = async (label, text) => {
    await page.getByLabel(label, { exact: true }).fill(text);
    await page.keyboard.press('Enter');
  };
  const [notices, steps] = [page.locator('.notices'), page.getByRole('listbox').getByRole('option')];
  return { server, page, region, button, isAt, enter, notices, steps };
}

const shows = (locator, words) => expect.poll(() => locator.innerText(), { timeout: 40_000 }).toMatch(words);

/** Saves the screen in light and dark, if the SCREENSHOTS variable names a folder. */
async function screenshot(page, name) {
  if (!process.env.SCREENSHOTS) return;
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/dev-${name}-${colorScheme}.png` });
  }
}

describe('the inspector', () => {
  it('shows a deal of Hearts from every seat, and plays it by hand and by bots', async () => {
    const { page, region, button, isAt, enter, notices, steps } = await inspect(
      'examples/hearts/index.ts --seed 1 --set oneDeal=true',
    );
    expect(await page.title()).toContain('hearts');
    await shows(page.getByRole('heading', { level: 1 }), 'hearts');
    const faces = (panel, zone) =>
      region(panel).getByRole('group', { name: zone }).locator('.card:not(.back, .empty)').allInnerTexts();
    const hand = await faces('State', 'hands · seat 2');
    expect(hand).toHaveLength(13);
    expect((await faces('Seat 2’s view', 'hands · seat 2')).toSorted()).toEqual(hand.toSorted());
    for (const other of ['Seat 0', 'Seat 1', 'Seat 3', 'Spectator'])
      expect(await faces(`${other}’s view`, 'hands · seat 2')).toEqual([]);

    // Any of the four may pass first. There are 13 × 12 × 11 / 6 ways to do it.
    await button('Seat 2 may act').click();
    await shows(region('Actions'), '286 actions');
    await screenshot(page, 'hearts-pass');
    await enter('Type an action', JSON.stringify({ type: 'play', card: hand[0] }));
    await shows(notices, /Refused\s+\S+/);
    for (const card of hand.slice(0, 2)) await page.getByRole('button', { name: card, exact: true }).click();
    expect(await page.locator('.action').count()).toBe(11);
    await page.locator('.action', { hasText: hand[2] }).click();
    await isAt(1);
    expect(await notices.innerText()).toBe('');
    expect((await faces('State', 'passed · seat 2')).toSorted()).toEqual(hand.slice(0, 3).toSorted());
    expect(await region('State').locator('.card.new').count()).toBe(3);
    await shows(steps.nth(1), 'Seat 2');

    for (const seat of [0, 1, 2, 3]) await page.getByLabel(`Bot for seat ${seat}`).selectOption('cautious');
    await button('One step').click();
    await isAt(2);
    await button('To the end').click();
    await isAt(4 + 52);
    await shows(region('Actions'), 'Game over');
    await shows(steps.last(), 'scored');
    await screenshot(page, 'hearts-over');

    await page.getByRole('slider').fill('52');
    await isAt(52, 56);
    await button('Odds').click();
    await shows(region('Actions').locator('.tag'), 'Estimated');
    await shows(page.locator('.action small').first(), /\d/);
    await screenshot(page, 'hearts-odds');
    // Only the columns scroll, so the actions and the timeline never leave the window.
    expect(await page.evaluate('document.documentElement.scrollHeight')).toBe(768);
  });

  it('plays the dragon by keyboard, with its text, exact odds, chosen draws, branches and logs', async () => {
    const { page, region, button, isAt, enter, notices, steps } = await inspect(
      'dragon --seed 1 --set dragon.health=30 --set player.health=50 --set player.maxHealth=60',
    );
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await shows(region('Seat 0’s view'), 'Health Banner');

    // An attack roll of 1 misses, and a move of 1 makes the dragon laugh.
    await enter('Next draws', '1, 1');
    await shows(region('Draws'), 'The next step draws 1,1');
    await press('Escape', 'a', 'Enter');
    await isAt(1);
    await shows(steps.nth(1), /Seat 0 attack\s+attack roll 1 \(chosen\) · dragon move 1 \(chosen\).*missed.*laughs/s);
    expect(await region('State').locator('.tree mark').count()).toBe(0);
    await press('/', 'h', 'Enter');
    await isAt(2);
    await shows(steps.nth(2), 'heal');
    await press('Escape', 'b');
    await isAt(3);
    await press('t', 'Home');
    await isAt(0, 3);
    await press('ArrowDown', ']', '[');
    await isAt(1, 3);

    await page.getByText('Change a draw').press('Enter');
    await page.getByLabel('Value of dragon move').press('ArrowDown');
    await press('Tab', 'Enter');
    await shows(steps.nth(1), 'swings its tail');
    await shows(region('State').locator('del'), /^\d+$/);
    await press('o');
    await shows(region('Actions').locator('.tag'), 'Exact');
    // This player is all but sure to win. A long enough run of misses would still lose, so it is not 100%.
    expect(await page.locator('.action small').allInnerTexts()).toEqual(Array(3).fill('over 99.9999%'));
    await screenshot(page, 'dragon');
    await press('o');

    await page.getByLabel('Branch').selectOption({ index: 0 });
    await isAt(3);
    const state = await region('State').innerText();
    await page.reload();
    await isAt(3);
    expect(await region('State').innerText()).toBe(state);

    await enter('Seed', '5');
    await isAt(0);
    await button('To the end').press('Enter');
    await shows(region('Actions'), /The (Player|Dragon) Won!/);
    const ended = await region('State').innerText();
    const [download] = await Promise.all([page.waitForEvent('download'), button('Save log').press('Enter')]);
    await enter('Seed', '6');
    await isAt(0);
    const open = (buffer) => page.getByLabel('Open log').setInputFiles({ name: 'log', mimeType: 'text/plain', buffer });
    await open(Buffer.from('not a log'));
    await shows(notices, 'Refused');
    await open(readFileSync(await download.path()));
    await shows(region('State'), ended);
  });

  it('plays a game again when its rules are saved, and loses nothing to a fault', async () => {
    write('tally.mjs', tally());
    const { server, page, region, button, isAt, enter, notices } = await inspect('tally.mjs --seed 1');
    await button('rest').click();
    await isAt(1);
    for (const [at, face] of [2, 5].entries()) {
      await enter('Next draws', String(face));
      await shows(region('Draws'), `draws ${face}`);
      await button(/^"?roll/).click();
      await isAt(at + 2);
    }
    await shows(region('State'), /total 7/);
    expect(await region('State').locator('.tree mark').allInnerTexts()).toEqual(['7', '3']);

    write('tally.mjs', tally({ add: 'state.total += 2 * roll;' }));
    await shows(notices, 'Step 2 is the first that goes differently');
    await shows(region('State'), /total 14/);
    await isAt(3);
    await screenshot(page, 'difference');

    write('tally.mjs', tally({ add: 'state.total += ;' }));
    await shows(notices, /tally\.mjs:10\s+state\.total \+= ;/);
    await isAt(3);
    write('tally.mjs', tally({ add: "if (roll === 5) throw new Error('No fives.'); state.total += roll;" }));
    await shows(notices, /Step 3 does not play.*No fives\..*tally\.mjs:10/s);
    await isAt(2, 3);
    await screenshot(page, 'error');
    write('tally.mjs', tally({ limit: 6 }));
    await shows(notices, /the total stays low.*tally\.mjs:13/s);
    write('tally.mjs', tally());
    await shows(notices, 'The rules were reloaded');
    await isAt(3);
    await shows(region('State'), /total 7/);

    await button('Check the game').click();
    await shows(notices, 'The check passed');
    await screenshot(page, 'passed');
    write('tally.mjs', tally({ limit: 8 }));
    await expect.poll(() => notices.innerText(), { timeout: 40_000 }).not.toMatch('The check passed');
    await button('Check the game').click();
    await shows(notices, /The check failed.*the total stays low/s);
    await button('Open on the timeline').click();
    await expect.poll(() => page.getByLabel('Branch').locator('option').count()).toBe(2);
    await shows(notices, /Step \d breaks the invariant/);
    expect(Number(await region('State').locator('.tree mark').first().innerText())).toBeGreaterThan(8);
    await screenshot(page, 'check');

    server.child.kill('SIGTERM');
    await page.getByText('The server is gone').waitFor();
    await screenshot(page, 'gone');
  });

  it('shows markup from a game as text', async () => {
    write(
      'markup.mjs',
      `import { defineGame } from 'rollstep';
      import * as z from 'zod';
      const words = ${JSON.stringify(MARKUP)};
      export default defineGame({
        id: 'markup', version: 1, state: z.any(), action: z.any(), event: z.any(),
        setup: () => ({ [words]: words, isOver: false }),
        actions: () => [words],
        apply(state, _, { dice, emit }) { dice.int(1, 2, words); emit(words); state.isOver = true; },
        outcome: ({ isOver }) => (isOver ? { result: words, scores: [0] } : null),
      });
      export const text = { prompt: '', action: () => words, event: () => words, status: () => words, outcome: () => words };`,
    );
    const { page, region, isAt } = await inspect('markup.mjs');
    await page.locator('.action', { hasText: MARKUP }).click();
    await isAt(1);
    for (const name of ['State', 'Actions', 'Timeline']) await shows(region(name), MARKUP);
    await shows(region('Seat 0’s view').locator('pre'), MARKUP);
    expect(await page.locator('img, #injected').count()).toBe(0);
  });

  it('draws few rows of a timeline of 5,000 steps', async () => {
    write('long.mjs', tally());
    const { page, region, button, isAt, steps } = await inspect('long.mjs --seed 1 --set turns=5000');
    await button('To the end').click();
    await isAt(5000);
    await shows(steps.last(), /^5000 Seat 0/);
    expect(await steps.count()).toBeLessThan(60);

    await page.getByRole('slider').fill('2500');
    await isAt(2500, 5000);
    await shows(region('State'), 'turn 2500');
    await shows(page.getByRole('listbox').getByRole('option', { selected: true }), /^2500 Seat 0/);
    expect(await steps.count()).toBeLessThan(60);
    await screenshot(page, 'long');
    await page.getByRole('listbox').evaluate((list) => list.scrollTo(0, 0));
    await shows(steps.first(), '0 Setup');
  });

  it('stops bots that are playing', async () => {
    const slow =
      "export const policies = { slow() { for (const end = Date.now() + 50; Date.now() < end; ); return 'rest'; } };";
    write('slow.mjs', tally() + slow);
    const { page, region, button } = await inspect('slow.mjs --set turns=5000');
    await page.getByLabel('Bot for seat 0').selectOption('slow');
    await button('To the end').click();
    await shows(region('State'), /step [1-9]/);
    await button('Stop').click();
    await button('To the end').waitFor();
    expect(await region('Actions').innerText()).not.toContain('Game over');
  });
});
