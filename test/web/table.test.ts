// Plays at the page of `rollstep serve`. If SHOTS names a folder, a picture of each screen is saved there.
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { commandInFolder } from '../rollstep.js';
import { launchChromium } from './browser.js';

vi.setConfig({ testTimeout: 120_000 });
const { startRollstep, write } = commandInFolder();
const MARKUP = '<img src=x onerror=alert(1)><b>hi</b>';

/** Two seats, each with a secret, take turns to say a word. Either may wave at any time. */
const chat = (more) => `import { defineGame } from 'rollstep';
  import * as z from 'zod';
  export default defineGame({
    id: 'chat', version: 1, state: z.any(), action: z.string(), event: z.any(), seats: 2,
    config: z.object({ turns: z.int().min(1).default(4) }),
    setup: () => ({ said: [], waves: 0, secrets: ['apple', 'pear'] }),
    actor: ({ said }) => said.length % 2,
    actions: () => ['hello', ${JSON.stringify(MARKUP)}],
    anytime: () => ['wave'],
    apply(state, word, { emit }) {
      if (word === 'wave') state.waves++;
      else state.said.push(word);
      emit({ type: 'heard', word });
    },
    outcome: ({ said }, { turns }) => (said.length < turns ? null : { result: 'seat 1 wins', scores: [0, 1] }),
    hidden: {
      view: ({ said, waves, secrets }, seat) => ({ said, waves, secret: secrets[seat] ?? null }),
      viewEvent: (event) => event,
      viewAction: (action) => action,
    },
  });
  ${more}`;
write('plain.mjs', chat(''));
write(
  'worded.mjs',
  chat(`export const text = {
    scene: ({ secret }, { turns }) => '<i>' + secret + '</i> in ' + turns,
    action: (word) => '<u>' + word + '</u>',
    event() { throw new Error('Lost for words.'); },
    outcome: () => '<script>alert(1)</script>',
  };`),
);

let browser;
beforeAll(async () => {
  browser = await launchChromium();
}, 60_000);
afterAll(() => browser.close());

async function serve(flags, port = 0) {
  const server = startRollstep(`serve ${flags} --port ${port}`);
  onTestFinished(() => void server.child.kill('SIGKILL'));
  const printed = await Promise.race([server.until('stdout', /\n/), server.done.then(({ stderr }) => stderr)]);
  expect(printed).toMatch(/^Serving/);
  return { ...server, url: /http\S+/.exec(printed)[0] };
}

/** Opens a page on a phone, in a new browser session unless one is given. An error on the page fails the test. */
async function visit(url, session?) {
  const context = session ?? (await browser.newContext({ viewport: { width: 360, height: 740 } }));
  const page = await context.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  await page.goto(url);
  return page;
}

const button = (page, name) => page.getByRole('button', { name, exact: true });
const shows = (page, text, selector = 'main') => page.locator(selector).filter({ hasText: text }).first().waitFor();
const reaches = (page, step) => page.locator(`main[data-step="${step}"]`).waitFor();

async function sit(page, name, way) {
  await page.getByLabel('Your name').fill(name);
  await button(page, way).click();
  await shows(page, 'you', '.players small');
}

/** Checks that a screen needs no sideways scrolling on a phone. */
async function fits(page, screen) {
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  if (!process.env.SHOTS) return;
  for (const width of [1100, 360])
    for (const colorScheme of ['dark', 'light']) {
      await page.setViewportSize({ width, height: 740 });
      await page.emulateMedia({ colorScheme });
      const path = join(process.env.SHOTS, `table-${screen}-${width}-${colorScheme}.png`);
      await page.screenshot({ path, fullPage: true });
    }
}

it('lets four sessions, one of them reloading, finish a deal of Hearts and meet again', async () => {
  const { url } = await serve('examples/hearts/index.ts --store memory --choice oneDeal --turn-seconds 600');
  const names = ['Ada', 'Ben', 'Cy', 'Di'];
  const ada = await visit(url);
  await ada.getByLabel('one deal').check();
  await sit(ada, 'Ada', 'Create a match');
  await shows(ada, 'Waiting for 3 more players');
  await fits(ada, 'waiting');
  const link = await ada.getByLabel('Share this link').inputValue();
  const pages = [ada, await visit(url), await visit(link), await visit(link)];
  await shows(pages[1], '1 of 4 seats taken · one deal');
  await fits(pages[1], 'lobby');
  for (const seat of [1, 2, 3]) await sit(pages[seat], names[seat], seat === 1 ? 'Join' : 'Take a seat');

  const handOf = (page) => page.getByRole('group', { name: 'hands · you' }).locator('.card').allTextContents();
  for (const page of pages) await shows(page, 'Your turn: pass three cards');
  const hands = await Promise.all(pages.map(handOf));
  expect(new Set(hands.flat()).size).toBe(52);
  // Everyone saw the whole pack being added to the deck, before it was dealt.
  const seenByAda = (await ada.locator('main').textContent()).replace(/(\S+ ){52}are added to deck/, '');
  expect(hands[1].filter((card) => seenByAda.includes(card))).toEqual([]);
  expect(seenByAda).not.toMatch(/asking|script|seat \d/);
  expect(await ada.getByRole('timer').first().textContent()).toMatch(/^(10:00|[89]:\d\d)$/);
  await fits(ada, 'pass');
  for (const [seat, page] of pages.entries()) {
    while ((await page.locator('.action').count()) === 0) await page.locator('.fact').first().click();
    await page.locator('.action').first().click();
    await reaches(page, seat + 1);
  }

  async function keepsHandOnReload(page, step) {
    const hand = await handOf(page);
    await page.reload();
    await reaches(page, step);
    expect(await handOf(page)).toEqual(hand);
  }
  for (let step = 4; step < 56; step++) {
    await Promise.all(pages.map((page) => reaches(page, step)));
    if (step % 20 === 10) await keepsHandOnReload(pages[2], step);
    const headlines = await Promise.all(pages.map((page) => page.locator('h2[role=status]').textContent()));
    const seat = headlines.indexOf('Your turn: play a card');
    expect(headlines[(seat + 1) % 4]).toBe(`Waiting for ${names[seat]}: play a card`);
    if (step === 22) await fits(pages[seat], 'trick');
    await pages[seat].locator('.action[aria-disabled=false]').first().press('Enter');
  }

  for (const page of pages) await shows(page, /^Game over: ((Ada|Ben|Cy|Di) wins|tie)\.$/, 'h2');
  const scores = (await ada.locator('.score').allTextContents()).map((text) => Number(text.replace('score', '')));
  expect([-26, -78]).toContain(scores.reduce((sum, score) => sum + score));
  await fits(ada, 'result');
  await button(pages[2], 'Show earlier steps').click();
  expect(await pages[2].locator('.story article').count()).toBe(57);
  for (const page of pages) await button(page, 'Rematch').click();
  await shows(ada, 'Your turn: pass three cards');
  expect(await ada.locator('.players b').allTextContents()).toEqual(names);
});

it("plays the dragon by keyboard in the game's own words, through a restart of the server", async () => {
  const first = await serve('dragon --store dragon.db');
  const page = await visit(first.url);
  await page.getByLabel('Your name').fill('Ada');
  await page.keyboard.press('Enter');
  await shows(page, 'Dragon Health');
  expect([await page.locator('h1').textContent(), await page.title()]).toEqual(['dragon', 'Your turn · dragon']);
  await button(page, 'attack').press('Enter');
  await shows(page, 'You attacked the dragon!', '.story');
  await fits(page, 'dragon');

  first.child.kill('SIGKILL');
  await first.done;
  await shows(page, 'Reconnecting… Your seat is kept.', '[role=alert]');
  expect(await button(page, 'attack').isDisabled()).toBe(true);
  await fits(page, 'lost');
  await serve('dragon --store dragon.db', new URL(first.url).port);
  await page.getByRole('alert').waitFor({ state: 'detached' });
  for (let step = 2; (await button(page, 'Rematch').count()) === 0; step++) {
    // After a move the focus stays beside the actions, so Tab reaches the first of them.
    await page.locator('.action[aria-disabled=false]').first().waitFor();
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await reaches(page, step);
  }
  await shows(page, /^The (Player|Dragon) Won!$/, 'h2');
});

it('seats two tabs apart in a game with no text, and shows presence, anytime actions and leaving', async () => {
  const { url } = await serve('plain.mjs --store memory --choice turns');
  const one = await visit(url);
  await one.getByLabel('Your name').fill('Ada');
  await one.getByLabel('turns').fill('0');
  await button(one, 'Create a match').click();
  await shows(one, 'turns', '[role=alert]');
  await one.getByLabel('turns').fill('3');
  await sit(one, MARKUP, 'Create a match');
  const two = await visit(one.url(), one.context());
  await button(two, `Return to your seat as ${MARKUP}`).waitFor();
  await fits(two, 'invited');
  await sit(two, 'W'.repeat(40), 'Take a seat');
  await one.reload();
  await shows(one, 'apple');
  await shows(two, 'pear');

  await button(two, 'wave').click();
  await shows(one, 'heard word="wave"', '.story');
  await button(one, MARKUP).click();
  await shows(two, `${MARKUP} · ${MARKUP}`, '.story');
  expect(await two.locator('img').count()).toBe(0);
  await fits(two, 'plain');

  await two.close();
  await shows(one, 'away', '.players');
  const again = await visit(one.url(), one.context());
  await shows(again, 'You are watching.');
  expect(await again.locator('main').textContent()).not.toMatch(/apple|pear/);
  await button(again, `Return to your seat as ${'W'.repeat(40)}`).click();
  again.once('dialog', (dialog) => dialog.accept());
  await button(again, 'Leave the match').click();
  await shows(again, 'You are watching.');
  await shows(one, 'left, a bot plays', '.players');
  await button(one, 'hello').click();
  await shows(one, `Game over: ${'W'.repeat(40)} wins.`, 'h2');
});

it("keeps a game's text as text, outlasts text that throws, and gives words only to their seat", async () => {
  const server = await serve('worded.mjs --store memory --choice turns');
  const page = await visit(server.url);
  await page.getByLabel('turns').fill('2');
  await sit(page, 'Ada', 'Create a match');
  await button(page, 'Fill empty seats with bots').click();
  await shows(page, '<i>apple</i> in 2');
  await button(page, '<u>hello</u>').click();
  await shows(page, '<script>alert(1)</script>', 'h2');
  await shows(page, 'heard word="hello"', '.story');
  await shows(page, 'Bot 2', '.story');
  expect(await page.locator('main :is(i, u, script, img)').count()).toBe(0);
  await server.until('stderr', /Lost for words/);

  const match = new URL(page.url()).searchParams.get('match');
  const words = (query, headers = {}) => fetch(`${server.url}/matches/${match}/words${query}`, { headers });
  expect(await (await words('?seat=0')).text()).not.toMatch(/apple|pear/);
  expect((await (await words('?from=2')).json()).story.map(({ step }) => step)).toEqual([2]);
  expect((await (await words('?from=99')).json()).story).toEqual([]);
  expect((await words('?from=-1')).status).toBe(400);
  expect((await words('', { authorization: 'Bearer wrong' })).status).toBe(401);

  const ticket = JSON.stringify({ match, seat: 0, token: 'wrong' });
  await page.evaluate(([key, value]) => sessionStorage.setItem(key, value), [`rollstep.ticket.${match}`, ticket]);
  await page.reload();
  await shows(page, 'Your ticket holds no seat', '[role=alert]');
  await button(page, 'Watch this match').click();
  await shows(page, 'You are watching.');
  await page.goto(`${server.url}/?match=nonsense`);
  await shows(page, 'There is no such match.', '[role=alert]');
  await fits(page, 'wrong');
});

it('tells each step in the words of the version that it was played under', async () => {
  const saying = (mark) => `export const text = { action: (word) => '${mark} ' + word };`;
  write('old.mjs', chat(saying('old')));
  write('new.mjs', chat(saying('new')).replace('version: 1,', 'version: 2, migrate: { 1: (saved) => saved },'));
  const first = await serve('old.mjs --store patched.db');
  const page = await visit(first.url);
  await sit(page, 'Ada', 'Create a match');
  await button(page, 'Fill empty seats with bots').click();
  await button(page, 'old hello').click();
  await reaches(page, 2);
  first.child.kill();
  await first.done;
  await serve('new.mjs --earlier old.mjs --store patched.db', new URL(first.url).port);
  await page.reload();
  await button(page, 'new hello').click();
  await reaches(page, 4);
  expect(await page.getByRole('log').textContent()).toMatch(/Ada · new hello.*Ada · old hello/s);
});
