import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRng, derive } from 'rollstep';
import { bestResponse, strategyPolicy } from 'rollstep/analysis';
import { choose, play, startMatch, writeLog } from 'rollstep/replay';
import { expect, it } from 'vitest';
import liarsDice from '../../examples/liars-dice.js';
import { root } from '../run.js';
import { button, newGame, open, page, region, reload, savedLog, textOf, withoutOdds } from './page.js';

withoutOdds();

const game = liarsDice.configure({ dice: 1 });
const bot = strategyPolicy(
  game,
  JSON.parse(readFileSync(join(root, 'examples/web/generated/liars-dice.json'), 'utf8')),
);
const ONE_1 = { type: 'bid', count: 1, face: 1 };
const starts = Array.from({ length: 200 }, (_, n) => startMatch(game, createRng(n)));
// A bot that holds a 1 knows that this bid is true, and so must raise.
const SEED = starts.findIndex(({ state }) => String(state.hands) === '4,1');

it("ships a bot that concedes no more than the game's value, 4/9, and the tolerance", () => {
  expect(bestResponse(game, bot, { seat: 0 }).score.upper).toBeLessThan(4 / 9 + 0.001);
});

it('plays a round against that bot, through a reload', async () => {
  const opened = play(starts[SEED], ONE_1).match;
  const answered = play(opened, choose(opened, bot, derive(opened.rng, 'bot'))).match;
  const ended = play(answered, { type: 'call' }).match;
  const [[own], [other]] = ended.state.hands;

  await newGame('Liar’s Dice', String(SEED));
  await page.keyboard.press('c');
  await textOf(region('Board')).toContain('There is no bid to call yet.');
  await button('one 1').click();
  await reload();
  await textOf(region('Board')).toMatch(new RegExp(`You\\s+${own}\\s+The bot\\s+\\?.*The bot bids`, 's'));
  await button('call it a lie').click();
  await textOf(page.getByRole('status')).toBe(ended.state.winner === 0 ? 'You win!' : 'You lose.');
  await textOf(region('Board')).toMatch(new RegExp(`The bot\\s+${other}`));
  expect(await savedLog()).toBe(writeLog(ended));
});

it("draws the same page, at every step before the call, whatever the bot's die is", async () => {
  const pages = new Set();
  for (const face of [1, 4, 6]) {
    const start = starts.find(({ state }) => String(state.hands) === `2,${face}`);
    await open('Open log', writeLog(play(play(start, ONE_1).match, { ...ONE_1, face: 5 }).match));
    await textOf(region('Timeline')).toContain('Step 2 of 2');
    let drawn = '';
    for (const step of ['2', '1', '0']) {
      await page.getByRole('slider').fill(step);
      for (const part of [page.getByRole('main'), region('Timeline'), page.getByRole('log')])
        drawn += await part.innerHTML();
    }
    pages.add(drawn);
  }
  expect(pages.size).toBe(1);
});

it('says when the bot fails to load, and tries again', async () => {
  await page.route('**/liars-dice-*', (route) => route.abort());
  await newGame('Liar’s Dice', String(SEED));
  await button('one 1').click();
  await textOf(region('Board')).toContain('The bot could not be loaded');
  await page.unrouteAll();
  await button('Try again').click();
  await textOf(page.getByRole('log')).toContain('The bot bids');
});

it('says that the bot cannot play on in a log with more dice', async () => {
  await open('Open log', writeLog(play(startMatch(liarsDice, createRng(1)), ONE_1).match));
  await textOf(region('Board')).toContain('solved only for a whole round with one die each');
});
