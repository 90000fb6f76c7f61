import { dungeon } from 'rollstep/dungeon';
import { replay } from 'rollstep/replay';
import { beforeEach, expect, it } from 'vitest';
import {
  alert,
  button,
  isInView,
  newGame,
  openMap,
  page,
  region,
  reload,
  savedLog,
  textOf,
  walk,
  withoutOdds,
} from './page.js';

withoutOdds();

const hall = (rows, cols) => `${Array(cols).fill(0).join(' ')}\n`.repeat(rows);
const configInPlay = async () => replay(dungeon, await savedLog()).match.game.config;

beforeEach(() => newGame('Dungeon', '1'));

it('plays on a valid 6 by 5 map, whatever places were typed for another', async () => {
  await page.getByLabel('Exit column').fill('18');
  await button('Apply').click();
  await openMap('6 5\n0 0 0 0 0\n1 1 1 1 0\n0 0 0 0 0\n0 1 1 1 1\n0 0 0 0 0\n1 1 1 1 0\n');
  await textOf(alert()).toMatch(
    /Playing on file.txt.* Exit \(row 18, column 18\) is off the map, so it is at row 5, column 4/,
  );
  expect(await isInView(alert())).toBe(true);
  await walk('ddddssaaaassdddds');
  await textOf(page.getByRole('status')).toMatch(/You escaped|You were defeated/);
});

it('keeps a typed place that fits the next map', async () => {
  await page.getByLabel('Exit row').fill('0');
  await page.getByLabel('Exit column').fill('1');
  await page.getByLabel('Boss strategy').selectOption('none');
  await button('Apply').click();
  await reload();
  await openMap('0;0;0\r\n0;1;0\r\n');
  await textOf(alert()).toBe('Playing on file.txt.');
  await button('right').click();
  await textOf(page.getByRole('status')).toContain('You escaped');
});

it('chooses places that fit each map that is opened, says so, and plays to the end', async () => {
  await openMap('0.0 0.0\n1.0 0.0\n');
  await textOf(alert()).toMatch(/Exit .* is off the map, so it is at row 1, column 1/);
  await openMap('0 0 0 0\n1 1 1 0\n');
  await textOf(alert()).toMatch(/Exit .* at row 1, column 3.*Boss .* at row 0, column 2/);
  expect(await page.getByLabel('Exit column').inputValue()).toBe('3');
  await walk('ddds');
  await textOf(page.getByRole('status')).toMatch(/You escaped|You were defeated/);
  expect(await configInPlay()).toMatchObject({ exit: { row: 1, col: 3 }, boss: { start: { row: 0, col: 2 } } });
  await button('Built-in map').click();
  expect(await configInPlay()).toEqual(dungeon.config);
});

it.each([
  ['2 3\n0 0 0\n0 x 0\n', /bad.txt was not opened: line 3, column 3.*\n0 x 0\n {2}\^/],
  ['0 1\n1 0\n', /bad.txt was not opened: the map has no two open cells/],
])('applies settings to the map on screen after %j is refused', async (text, message) => {
  await openMap(hall(4, 4), 'good.txt');
  await textOf(alert()).toContain('Playing on good.txt');
  await openMap(text, 'bad.txt');
  await textOf(alert()).toMatch(message);
  expect(await isInView(alert())).toBe(true);
  await page.getByLabel('Exit row').fill('1');
  await button('Apply').click();
  expect(await configInPlay()).toMatchObject({ exit: { row: 1 }, map: Array.from({ length: 4 }, () => [0, 0, 0, 0]) });
  await textOf(region('The map')).toContain('good.txt');
  expect(await page.locator('body').innerText()).not.toContain('bad.txt');
});

it.each([
  [{ 'Start row': '50' }, /^Not applied: Start \(row 50, column 0\) is off the map .* set Start to an open cell\.$/],
  [{ 'Boss row': '1', 'Boss column': '1' }, /^Not applied: Boss \(row 1, column 1\) is in a wall; set Boss to an open/],
  [{ 'Exit row': '0', 'Exit column': '0' }, /^Not applied: the player starts on Exit .*; move Start or Exit\.$/],
])("words a refusal of %j by the page's labels", async (fields, message) => {
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label).fill(value);
  await button('Apply').click();
  await textOf(alert()).toMatch(message);
});

it("shows the game's places again at New game, after a place was refused", async () => {
  for (const label of ['Start row', 'Start column']) await page.getByLabel(label).fill('1');
  await button('Apply').click();
  await textOf(alert()).toContain('is in a wall');
  await button('New game').click();
  expect(await page.getByLabel('Start row').inputValue()).toBe('0');
  await openMap(hall(4, 4));
  await textOf(alert()).toContain('Playing on');
  expect((await configInPlay()).player.start).toEqual({ row: 0, col: 0 });
});

it('names the choice that mends a map too large for the recursive boss', async () => {
  await page.getByLabel('Boss strategy').selectOption('recursive');
  await openMap(hall(60, 60));
  await textOf(alert()).toMatch(/“Boss: recursive” takes at most 2500 .* choose “Boss: chase”/);
});

it('shows an overview of a 100 by 100 map, with the exit and the boss', async () => {
  for (const label of ['Exit row', 'Exit column', 'Boss row']) await page.getByLabel(label).fill('99');
  await openMap(hall(100, 100));
  await textOf(alert()).toContain('Playing on');
  const overview = page.getByRole('img', { name: /^Overview.*exit: row 99, column 99; boss: row 99, column 10/ });
  const frame = await overview.boundingBox();
  for (const kind of ['you', 'exit', 'boss']) {
    const mark = overview.locator(`.${kind}`);
    const { x, y, width, height } = await mark.boundingBox();
    expect(await isInView(mark)).toBe(true);
    expect(width).toBeGreaterThan(8);
    expect(x >= frame.x && x + width <= frame.x + frame.width, kind).toBe(true);
    expect(y >= frame.y && y + height <= frame.y + frame.height, kind).toBe(true);
  }
});
