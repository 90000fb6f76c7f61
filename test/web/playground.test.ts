import { createRng } from 'rollstep';
import { dragon } from 'rollstep/dragon';
import { duel } from 'rollstep/duel';
import { dungeon } from 'rollstep/dungeon';
import { play, replay, startMatch, stateAt, verify, writeLog } from 'rollstep/replay';
import { expect, it } from 'vitest';
import { start } from '../run.js';
import { button, golden, healthOf, newGame, open, page, region, savedLog, textOf, walk } from './page.js';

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
  for (const key of ['Tab', 'Tab', 'Enter', 'Tab', 'Tab', 'Tab', '5', 'Enter', 'ArrowUp', 'ArrowRight', 'e'])
    await page.keyboard.press(key);
  await walk('dddddddssddssddddssssssddddssssssaassddd');
  await textOf(page.getByRole('status')).toContain('You escaped');
  expect(verify(dungeon, await savedLog(), { rng: createRng(5) }).outcome.result).toBe('escaped');
});

it('shows exact odds where the solver converges, and marks estimates', async () => {
  await textOf(button('heal')).toContain('99.9999%');
  await textOf(region('Board')).toContain('Exact');
  await button('Duel').click();
  await textOf(button('strengthen')).toMatch(/≈ \d+%/);
  await textOf(region('Board')).toContain('Estimated');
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
  await textOf(region('Timeline')).toContain('Step 3 of 11');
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
  await textOf(page.getByRole('alert')).toContain('file.txt is not a rollstep log');
  await textOf(region('Timeline')).toContain('Step 1 of 1');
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
    // The first load waits for Vite to bundle the dependencies.
    await page.goto(/http:\S+/.exec(await until('stdout', /http:\S+\s/))[0], { timeout: 60_000 });
    await textOf(button('heal')).toContain('99.9999%');
    await button('Liar’s Dice').click();
    await button('two 6s').click();
    await textOf(page.getByRole('log')).toContain('The bot calls');
  } finally {
    stopGroup();
  }
});
