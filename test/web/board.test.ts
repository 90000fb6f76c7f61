import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRng } from 'rollstep';
import { dungeon } from 'rollstep/dungeon';
import { play, startMatch, writeLog } from 'rollstep/replay';
import { expect, it } from 'vitest';
import { root } from '../run.js';
import {
  alert,
  button,
  healthOf,
  isInView,
  newGame,
  open,
  page,
  region,
  reload,
  savedLog,
  textOf,
  walk,
} from './page.js';

const isOn = async (name) => (await button(name).getAttribute('aria-disabled')) === 'false';
const draws = () => page.getByRole('table', { name: 'Draws' });

async function openDungeon(settings, ...actions) {
  const begun = startMatch(dungeon.configure(settings), createRng(1));
  await open('Open log', writeLog(actions.reduce((match, action) => play(match, action).match, begun)));
  await textOf(alert()).toContain('Opened');
}

it.each([
  ['Dragon', 'aa', /dragon’s health to 0/],
  ['Dungeon', 'ddddd', /Reach the exit/],
  ['Duel', 'ssw', /opponent’s health to 0/],
  ['Liar’s Dice', '', /Whoever is right wins/],
])('shows the goal of %s on a phone, with every action and what the last one did', async (title, keys, goal) => {
  await page.setViewportSize({ width: 390, height: 664 });
  await newGame(title, '5');
  // From an earlier step, so that a notice takes room too.
  await page.keyboard.type(keys.slice(0, 1));
  await page.getByRole('slider').fill('0');
  await page.keyboard.type(keys);
  await page.evaluate('scrollTo(0, 0)');

  await textOf(region('Board')).toMatch(goal);
  const told = keys ? await page.getByRole('listitem').last().innerText() : 'You roll';
  expect(await isInView(region('Board').getByText(told))).toBe(true);
  const actions = await page.getByRole('group', { name: 'Actions' }).getByRole('button').all();
  expect(actions.length).toBeGreaterThan(2);
  for (const action of actions) {
    expect(await isInView(action)).toBe(true);
    expect(await action.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
  }
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
});

it.each([
  [664, 340],
  [844, 390],
  [320, 664],
])('shows the seed and every action on a screen of %i by %i', async (width, height) => {
  await page.setViewportSize({ width, height });
  for (const title of ['Dragon', 'Dungeon', 'Duel', 'Liar’s Dice']) {
    await button(title).click();
    const actions = await page.getByRole('group', { name: 'Actions' }).getByRole('button').all();
    expect(await Promise.all(actions.map(isInView)), title).toEqual(actions.map(() => true));
    expect(await page.getByLabel('Seed').evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
  }
});

it("gives the duel's odds near the truth, with the play that they assume", async () => {
  await button('Duel').click();
  // Best play is proved to win at least 97.2%.
  await textOf(button('strengthen')).toMatch(/≈ (9[5-9]|100)%/);
  await textOf(region('Board')).toContain('if you then strengthen while that saves turns');
});

it.each([
  ['Kobold', { creature: { percent: 100 } }, 70 - 35],
  ['BlightDragon', { boss: { start: { row: 0, col: 1 }, health: 105 } }, 105 - 35],
])('shows a fight with the %s on the board, round by round or to its end', async (enemy, settings, afterRound) => {
  await openDungeon({ ...settings, fight: { hitPercent: 100 } });
  expect(await isOn('fight')).toBe(false);
  await page.keyboard.press('d');
  await textOf(region('Board')).toMatch(new RegExp(`Fighting the ${enemy}.*${enemy} attacks!`, 's'));
  expect([await healthOf('You'), await isOn('fight'), await isOn('right')]).toEqual([400, true, false]);
  await page.keyboard.press('d');
  await textOf(region('Board')).toContain('Fight first');
  await button('fight').click();
  await textOf(region('Board')).toContain(`The ${enemy} hits you for`);
  expect(await healthOf(enemy)).toBe(afterRound);
  await button('finish').click();
  await textOf(region('Board')).toContain(`The ${enemy} is dead`);
  expect(await region('Board').innerText()).not.toContain('Fighting');
});

it('accounts for all the health that a finished fight cost', async () => {
  await openDungeon({ boss: { start: { row: 0, col: 1 }, health: 105 }, fight: { hitPercent: 100 } });
  await walk('d');
  // Three blows of 35 kill the boss.
  await textOf(region('Board')).toContain('In 3 rounds');
  expect(await healthOf('You')).toBeLessThan(400);
  await textOf(region('Board')).toContain(`you lost ${400 - (await healthOf('You'))} health`);
});

it('marks a spent heal, from the step that spent it', async () => {
  await newGame('Duel', '42');
  await page.keyboard.type('ah');
  await textOf(button('heal')).toContain('spent');
  await button('Previous step').click();
  await textOf(button('heal')).not.toContain('spent');
});

it('has room in the story for the number of step 1,000', async () => {
  const paces = Array.from({ length: 1000 }, (_, n) => ({ type: 'move', direction: n % 2 ? 'left' : 'right' }));
  await openDungeon({ boss: null, creature: { percent: 0 } }, ...paces);
  const { room, needed } = await page.getByRole('list').evaluate((list) => {
    const { ownerDocument } = list;
    const { font, paddingLeft } = ownerDocument.defaultView.getComputedStyle(list);
    const pen = Object.assign(ownerDocument.createElement('canvas').getContext('2d'), { font });
    return { room: Number.parseFloat(paddingLeft), needed: pen.measureText('1000. ').width };
  });
  expect(room).toBeGreaterThanOrEqual(needed);
});

it('gives the dungeon a legend', async () => {
  await button('Dungeon').click();
  await textOf(region('Board')).toMatch(/you\s+exit\s+boss\s+fight\s+wall/);
});

it('shows no negative health', async () => {
  await openDungeon({ player: { health: 1 }, creature: { percent: 100 }, fight: { hitPercent: 100 } });
  await walk('d');
  await textOf(page.getByRole('status')).toBe('You were defeated.');
  expect(await savedLog()).toContain('"health":-19');
  await textOf(page.getByRole('table', { name: 'Changes' })).toContain('player health\t1 → 0');
  expect(await page.locator('body').innerText()).not.toMatch(/-\d/);
});

it('names draws in words', async () => {
  await page.keyboard.press('a');
  await textOf(draws()).toMatch(/attack roll\t\d+, a (miss|hit|weak point).*dragon move\t(laugh|tail|claw)/s);
  await button('Duel').click();
  await page.keyboard.press('w');
  await textOf(draws()).toMatch(/weaken\t(works|is resisted)\s+opponent move\t(attack|harden|poison)/);
  await openDungeon({ boss: { strategy: 'random' } }, { type: 'move', direction: 'down' });
  await textOf(draws()).toMatch(/boss move\t(up|down|left|right)\s+creature attacks\t(yes|no)/);
});

it('scrolls the story with the arrow keys, and leaves the player still', async () => {
  await newGame('Dungeon', '5');
  await walk('sswsswsswssw');
  const [log, story] = [await savedLog(), page.getByRole('log')];
  const scrolled = () => story.evaluate(({ scrollTop }) => scrollTop);
  const bottom = await scrolled();
  await story.press('ArrowUp');
  await expect.poll(scrolled).toBeLessThan(bottom);
  expect(await savedLog()).toBe(log);
});

it.each([
  ['a picture', readFileSync(join(root, 'docs/images/playground.png')), 'file.txt: this is not a text file.'],
  ['a drawing', '<svg xmlns="http://www.w3.org/2000/svg"/>', 'file.txt is not a rollstep log.'],
  ['an empty file', '', 'file.txt is not a rollstep log.'],
])('refuses %s as a log in plain words', async (_, bytes, message) => {
  await page.keyboard.press('h');
  await open('Open log', bytes);
  await textOf(alert()).toContain(message);
  expect(await alert().innerText()).not.toMatch(/JSON|token|line/);
  await textOf(region('Timeline')).toContain('Step 1 of 1');
});

it('says when a worker fails to load, and tries again', async () => {
  await page.context().route('**/worker-*', (route) => route.abort());
  await reload();
  await textOf(region('Board')).toContain('works out the odds could not be loaded');
  await page.context().unrouteAll();
  await button('Try again').click();
  await textOf(button('heal')).toContain('99.9999%');
});
