import { readFileSync } from 'node:fs';
import { createRng } from 'rollstep';
import { dragon } from 'rollstep/dragon';
import { duel } from 'rollstep/duel';
import { play, startMatch, writeLog } from 'rollstep/replay';
import { describe, expect, it } from 'vitest';
import {
  address,
  alert,
  button,
  golden,
  newGame,
  open,
  openMap,
  page,
  region,
  reload,
  saved,
  savedLog,
  seed,
  textOf,
  walk,
  withoutOdds,
} from './page.js';

withoutOdds();

const duelLog = (from, ...types) =>
  writeLog(types.reduce((match, type) => play(match, { type }).match, startMatch(duel, createRng(from))));
const THREE_ROUNDS = duelLog(42, 'strengthen', 'attack', 'attack');

async function playThreeRounds() {
  await newGame('Duel', '42');
  await page.keyboard.type('saa');
}

async function secondTab() {
  const other = await page.context().newPage();
  await other.goto(address);
  await other.getByRole('main').waitFor();
  return other;
}

const earlierGames = () => region('Earlier games').locator('.row > span').allInnerTexts();

it('opens whole the games that the released playground stored', async () => {
  // The playground of release 4840c20 wrote these values, and saved these logs of the same games.
  const { local, session, games } = JSON.parse(readFileSync(new URL('stored-4840c20.json', import.meta.url), 'utf8'));
  await page.evaluate(`localStorage.clear(); sessionStorage.clear();
    Object.assign(localStorage, ${JSON.stringify(local)}); Object.assign(sessionStorage, ${JSON.stringify(session)}); 0`);
  await reload();
  expect(await savedLog()).toBe(games.at(-1).log);
  expect(await earlierGames()).toEqual(['Unfinished at step 1, seed 1']);
  for (const { title, step, ...file } of games) {
    await button(title).click();
    await textOf(region('Timeline')).toContain(step);
    expect(await saved()).toEqual(file);
  }
  await button('Dungeon').click();
  await textOf(region('The map')).toContain('hall.txt');
});

describe('two tabs', () => {
  it.each([
    ['a played', 'saa', THREE_ROUNDS],
    ['an untouched', '', duelLog(42)],
  ])('each come back to their own match, for %s one', async (_, keys, log) => {
    await newGame('Duel', '42');
    await page.keyboard.type(keys);
    const other = await secondTab();
    await other.getByRole('button', { name: 'New game' }).click();
    await other.keyboard.press('w');
    await textOf(region('Earlier games')).toContain('at step 1');
    for (const name of ['Dragon', 'Duel', 'Dragon']) await button(name).click();
    await other.getByRole('button', { name: 'New game' }).click();
    await reload();
    await button('Duel').click();
    expect(await savedLog()).toBe(log);
  });

  it('scrub apart at the same match', async () => {
    await playThreeRounds();
    const other = await secondTab();
    await page.getByRole('slider').fill('1');
    await other.keyboard.press('a');
    await textOf(region('Timeline')).toContain('Step 1 of 4');
    await reload();
    await textOf(region('Timeline')).toContain('Step 1 of 4');
    await textOf(other.getByRole('region', { name: 'Timeline' })).toContain('Step 4 of 4');
  });

  /** Two tabs show one match. The first plays a move that storage has no room for, and then room is made. */
  async function missAMove() {
    await playThreeRounds();
    const other = await secondTab();
    await page.evaluate(`for (let size = 2 ** 23; size >= 1; size /= 2)
      try { localStorage.setItem('filler ' + size, 'x'.repeat(size)); } catch {}`);
    await page.keyboard.press('w');
    await textOf(page.getByRole('note')).toContain('cannot keep this game');
    await page.evaluate(
      `Object.keys(localStorage).forEach((key) => key.startsWith('filler') && localStorage.removeItem(key))`,
    );
    return other;
  }
  const afterThreeRounds = (...types) => duelLog(42, 'strengthen', 'attack', 'attack', ...types);

  it('catch up with a move that storage had no room for', async () => {
    const other = await missAMove();
    await page.keyboard.press('w');
    await textOf(other.getByRole('region', { name: 'Timeline' })).toContain('Step 5 of 5');
    await other.keyboard.press('h');
    await textOf(region('Timeline')).toContain('Step 6 of 6');
    await reload();
    expect(await savedLog()).toBe(afterThreeRounds('weaken', 'weaken', 'heal'));
  });

  it('keep both games when one plays on without that move', async () => {
    const other = await missAMove();
    await other.keyboard.press('h');
    await page.keyboard.press('w');
    await textOf(region('Earlier games')).toContain('at step 4');
    await reload();
    expect(await savedLog()).toBe(afterThreeRounds('weaken', 'weaken'));
    await button('Resume').click();
    expect(await savedLog()).toBe(afterThreeRounds('heal'));
  });
});

describe('earlier games', () => {
  it('lead back to the log that play went on from', async () => {
    await page.keyboard.press('h');
    await open('Open log', THREE_ROUNDS);
    await textOf(alert()).toContain('Opened');
    await page.getByRole('slider').fill('1');
    await page.keyboard.press('w');
    await textOf(alert()).toContain('from step 1 of 3');
    await button('Back to my game').click();
    expect(await savedLog()).toBe(THREE_ROUNDS);
  });

  it('gain nothing from settings that were never played', async () => {
    await button('Dungeon').click();
    for (const column of ['1', '2', '3', '4', '5']) {
      await page.getByLabel('Start column').fill(column);
      await button('Apply').click();
      await textOf(alert()).toContain('new game with your settings');
    }
    expect(await earlierGames()).toEqual([]);
  });

  it('gain no copy from a repeated action or game, and say where two games part', async () => {
    await playThreeRounds();
    await page.getByRole('slider').fill('1');
    await page.keyboard.press('a');
    await textOf(region('Timeline')).toContain('Step 2 of 3');
    expect(await earlierGames()).toEqual([]);
    for (const key of 'waw') {
      await page.getByRole('slider').fill('2');
      await page.keyboard.press(key);
    }
    await playThreeRounds();
    await button('New game').click();
    expect(await earlierGames()).toEqual([
      'Unfinished at step 3, seed 42, attack at step 3',
      'Unfinished at step 3, seed 42, weaken at step 3',
    ]);
  });
});

describe('a reload', () => {
  it('keeps the game, the seed and the step, and the dice go on as they would have', async () => {
    await playThreeRounds();
    await button('Previous step').click();
    await reload();
    await textOf(region('Timeline')).toContain('Step 2 of 3');
    expect(await seed()).toBe('42');
    await button('Latest step').click();
    await page.keyboard.press('w');
    await reload();
    expect(await savedLog()).toBe(duelLog(42, 'strengthen', 'attack', 'attack', 'weaken'));
  });

  it('keeps the other games when one that was stored is damaged, and says so once', async () => {
    await page.keyboard.press('h');
    await playThreeRounds();
    await page.evaluate(`for (const [key, log] of Object.entries(localStorage))
      if (log.includes('"dragon"')) localStorage.setItem(key, log.slice(0, 50))`);
    await reload();
    await textOf(alert()).toContain('A game that this browser kept cannot be read');
    await reload();
    expect(await alert().count()).toBe(0);
    expect(await savedLog()).toBe(THREE_ROUNDS);
  });

  it.each([
    ['full', `Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }`],
    [
      'off',
      `Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } })`,
    ],
  ])('is warned against when storage is %s, and play goes on', async (_, script) => {
    await page.addInitScript(script);
    await reload();
    await playThreeRounds();
    await textOf(page.getByRole('note')).toContain('cannot keep this game');
    const asked = page.waitForEvent('dialog');
    await page.evaluate('setTimeout(() => location.reload())');
    await (await asked).dismiss();
    expect(await savedLog()).toBe(THREE_ROUNDS);
  });
});

it('loses no move when two windows play', async () => {
  await newGame('Duel', '42');
  const other = await page.context().newPage();
  await other.goto(address);
  await other.getByRole('button', { name: 'strengthen' }).click();
  await textOf(region('Timeline')).toContain('Step 1 of 1');
  await other.getByRole('button', { name: 'Dragon' }).click();
  await other.keyboard.press('h');
  await page.keyboard.type('aa');
  await other.keyboard.press('h');
  await other.close();
  await reload();
  expect(await savedLog()).toBe(THREE_ROUNDS);
  await button('Dragon').click();
  await textOf(page.getByRole('log')).toContain('You restored');
});

it("keeps the match and the map through a game's tab, and through Apply with nothing changed", async () => {
  await newGame('Dungeon', '3');
  await openMap('0 0 0 0 0 0\n'.repeat(5), 'hall.txt');
  await textOf(alert()).toContain('Playing on hall.txt');
  await walk('d');
  const log = await savedLog();
  expect(log).toContain('"direction":"right"');
  for (const name of ['Dungeon', 'Apply', 'Duel', 'Dungeon', 'Apply']) await button(name).click();
  await textOf(alert()).toContain('Nothing has changed');
  await reload();
  expect(await savedLog()).toBe(log);
  await button('New game').click();
  await textOf(region('The map')).toContain('hall.txt');
});

it.each([
  ['is cut', golden('duel-full').slice(0, -20), 'the log ends in the middle of this line'],
  ['diverges', golden('duel-full').replace('"health":78', '"health":99'), 'parts from the rules at step 2'],
  ['is damaged', golden('dragon-full').replace('\n{', '\n?'), 'line 2: this line is damaged'],
  ['is whole', golden('dungeon-full'), 'Opened file.txt'],
])('offers the way back to my game after a log that %s', async (_, log, message) => {
  await playThreeRounds();
  await open('Open log', log);
  await textOf(alert()).toContain(message);
  await button('Back to my game').click();
  expect(await savedLog()).toBe(THREE_ROUNDS);
  expect(await seed()).toBe('42');
});

it('leads back to my game past several logs', async () => {
  await playThreeRounds();
  for (const [name, log] of Object.entries({
    a: golden('duel-full').slice(0, -20),
    b: golden('dragon-full'),
    c: '?',
  })) {
    await open('Open log', log, 'utf8', `${name}.jsonl`);
    await textOf(alert()).toContain(`${name}.jsonl`);
  }
  await button('Back to my game').click();
  expect(await savedLog()).toBe(THREE_ROUNDS);
});

it("starts a new game without a log's settings, which the page has no form for", async () => {
  await open('Open log', writeLog(startMatch(duel.configure({ player: { health: 5 } }), createRng(1))));
  await textOf(alert()).toContain('Opened');
  await newGame('Duel', '42');
  expect(await savedLog()).toBe(duelLog(42));
});

it('stores a game that found no room, once another is deleted', async () => {
  await newGame('Duel', '1');
  await page.keyboard.press('a');
  await page.evaluate(`for (let size = 2 ** 23; size >= 1; size /= 2)
    try { localStorage.setItem('filler ' + size, 'x'.repeat(size)); } catch {}`);
  await newGame('Duel', '2');
  await page.keyboard.press('a');
  await button('Resume').click();
  await textOf(region('Earlier games')).toContain('seed 2 Not stored');
  await button('Resume').click();
  await button('New game').click();
  await page.evaluate(
    `Object.keys(localStorage).forEach((key) => key.startsWith('filler') && localStorage.removeItem(key))`,
  );
  page.once('dialog', (dialog) => dialog.accept());
  await button('Delete').last().click();
  await reload();
  await button('Resume').click();
  expect(await savedLog()).toBe(duelLog(2, 'attack'));
});

it('plays on from an earlier step, with a way back', async () => {
  await playThreeRounds();
  await page.getByRole('slider').fill('1');
  await page.keyboard.type('ww');
  expect(await savedLog()).toBe(duelLog(42, 'strengthen', 'weaken', 'weaken'));
  await button('Back to my game').click();
  expect(await savedLog()).toBe(THREE_ROUNDS);
  await button('Resume').click();
  await textOf(page.getByRole('log')).toContain('You chose weaken');
});

it('keeps a game that New game replaced, until it is deleted', async () => {
  await playThreeRounds();
  await button('New game').click();
  await button('New game').click();
  await reload();
  await textOf(region('Earlier games')).toMatch(/games\s+Unfinished at step 3, seed 42\s+Resume\s+Delete\s+This/);
  page.once('dialog', (dialog) => dialog.accept());
  await button('Delete').click();
  await reload();
  expect(await region('Earlier games').count()).toBe(0);
});

it('keeps 20 finished games, and an older one that is unfinished', async () => {
  await page.keyboard.press('h');
  for (let game = 0; game < 22; game++) {
    let match = startMatch(dragon, createRng(game));
    while (!dragon.outcome(match.state)) match = play(match, { type: 'wait' }).match;
    // A log that is opened twice is one game.
    for (const name of [`${game}.jsonl`, `${game} again.jsonl`]) {
      await open('Open log', writeLog(match), 'utf8', name);
      await textOf(alert()).toContain(`Opened ${name}`);
    }
  }
  await reload();
  const listed = await region('Earlier games').innerText();
  expect([listed.match(/Lost at/g).length, listed.match(/Unfinished at/g).length]).toEqual([20, 1]);
});

describe('the seed', () => {
  it('is used by an untouched game at its first action', async () => {
    await button('Duel').click();
    await page.getByLabel('Seed').fill('42');
    await button('attack').click();
    expect([await seed(), await savedLog(), await earlierGames()]).toEqual(['42', duelLog(42, 'attack'), []]);
  });

  it.each(['attack', 'Dragon'])('is said to be unused when %s leads to a game that has begun', async (name) => {
    await page.keyboard.press('h');
    await playThreeRounds();
    await page.getByLabel('Seed').fill('777');
    await button(name).click();
    await textOf(alert()).toContain('Seed 777 was not used');
  });

  it('is shown for a log that was saved with it, under any name', async () => {
    await playThreeRounds();
    const { name, log } = await saved();
    await open('Open log', log, 'utf8', 'renamed.jsonl');
    await textOf(alert()).toBe('Opened renamed.jsonl.');
    expect(await seed()).toBe('42');
    await page.evaluate('localStorage.clear()');
    await reload();
    await open('Open log', log, 'utf8', name);
    await textOf(alert()).toBe('Opened duel-seed-42.jsonl.');
    expect(await seed()).toBe('42');
  });

  it('may be words, and is not left on show if it was typed after the game began', async () => {
    await newGame('Duel', 'a (b) & 1.5');
    await button('attack').click();
    const { name, log } = await saved();
    await page.getByLabel('Seed').fill('777');
    await button('attack').click();
    expect(await seed()).toBe('a (b) & 1.5');
    await page.evaluate('localStorage.clear()');
    await reload();
    await open('Open log', log, 'utf8', name.replace('.jsonl', ' (1).jsonl'));
    await textOf(alert()).toContain('Opened');
    expect(await seed()).toBe('a (b) & 1.5');
  });

  it('is said to be unknown where no guess gives the dice of the log', async () => {
    await open('Open log', THREE_ROUNDS, 'utf8', 'duel-seed-41.jsonl');
    await textOf(alert()).toContain('Its seed is unknown');
    expect([await seed(), await page.getByLabel('Seed').getAttribute('placeholder')]).toEqual(['', 'unknown']);
  });

  it('is fresh for each new game, unless it is typed', async () => {
    await newGame('Duel', '42');
    const seeds = new Set(['42']);
    for (let game = 0; game < 3; game++) {
      await button('New game').click();
      seeds.add(await seed());
    }
    expect(seeds.size).toBe(4);
    const last = await seed();
    expect(await savedLog()).toBe(duelLog(Number(last)));
    await page.getByLabel('Seed').fill(last);
    await button('New game').click();
    expect(await seed()).toBe(last);
  });

  it('gives the keyboard back after Enter', async () => {
    await playThreeRounds();
    expect(await seed()).toBe('42');
    expect(await savedLog()).toBe(THREE_ROUNDS);
  });
});
