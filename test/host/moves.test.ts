import { defineGame } from 'rollstep';
import { replay } from 'rollstep/replay';
import { defineScript } from 'rollstep/script';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { eventually, OK, refused, serve, skipTime, until, words, wordsWith } from './harness.js';

/** Gives a function that plays for a seat that has seen nothing since the start, and returns the refusal's code. */
async function withoutLooking(game) {
  const { seat, raw } = await serve({ games: [game] });
  const sockets = await Promise.all((await seat()).tickets.map((ticket) => raw(ticket)));
  const { revision } = sockets[0].frames[0].snapshot;
  let ids = 0;
  return async (by, action) =>
    (await sockets[by].ask({ type: 'play', id: `${ids++}`, revision, action })).error?.code ?? 'ok';
}

describe('stale actions', () => {
  // Seats 1 and 2 may act at first. `wait` changes nothing, `widen` adds an action, and `veto` lets seat 0 answer.
  const reactions = defineGame({
    id: 'reactions',
    version: 1,
    seats: 3,
    state: z.object({ asked: z.array(z.int()), isWide: z.boolean() }),
    action: z.string(),
    setup: () => ({ asked: [1, 2], isWide: false }),
    actors: ({ asked }) => asked,
    actions: ({ isWide }) => ['wait', 'pass', 'veto', 'widen', 'oust', ...(isWide ? ['more'] : [])],
    anytime: () => ['wave'],
    apply(state, action, { seat }) {
      if (action === 'pass') state.asked = state.asked.filter((other) => other !== seat);
      if (action === 'oust') state.asked = [seat];
      if (action === 'veto') state.asked = [0, 1, 2].filter((other) => other !== seat);
      if (action === 'widen') state.isWide = true;
    },
    outcome: ({ asked }) => (asked.length > 0 ? null : { result: 'done', scores: [0, 0, 0] }),
  });

  test.each([
    ['simultaneous moves all count', 'pass', 2, 'pass', 'ok'],
    ['the seat has acted', 'wait', 1, 'wait', 'stale'],
    ['the seat stopped being an actor', 'oust', 2, 'wait', 'stale'],
    ['its legal actions changed', 'widen', 2, 'wait', 'stale'],
    ['the second of two vetoes', 'veto', 2, 'veto', 'stale'],
    ['an anytime action', 'veto', 2, 'wave', 'ok'],
  ])('%s', async (_, first, seat, second, code) => {
    const play = await withoutLooking(reactions);
    expect([await play(1, first), await play(seat, second)]).toEqual(['ok', code]);
  });

  const scripted = (script) =>
    defineScript({
      id: 'scripted',
      version: 1,
      seats: 3,
      state: z.strictObject({}),
      action: z.string(),
      setup: () => ({}),
      script,
      anytime: { actions: () => ['wave'], apply() {} },
    });

  test('in a script, an open question stays fresh whoever else is asked, or waves', async () => {
    const play = await withoutLooking(
      scripted(function* (_, { ask, all }) {
        yield* all([1, 2], function* (seat) {
          yield* ask(seat, ['bid']);
          if (seat === 1) yield* ask(0, ['bid']);
        });
      }),
    );
    const codes = [await play(2, 'wave'), await play(1, 'bid'), await play(2, 'bid'), await play(0, 'bid')];
    expect(codes).toEqual(['ok', 'ok', 'ok', 'stale']);
  });

  test('in a script, a closed question is stale even if the same is asked again', async () => {
    const play = await withoutLooking(
      scripted(function* (_, { ask, race }) {
        yield* race([1, 2], (seat) => ask(seat, ['veto']));
      }),
    );
    const codes = [await play(1, 'veto'), await play(2, 'veto'), await play(1, 'veto'), await play(2, 'wave')];
    expect(codes).toEqual(['ok', 'stale', 'stale', 'ok']);
  });
});

test('a command that is sent again is carried out once, also after an undo and a restart', async () => {
  const { seat, raw, restart, entries } = await serve();
  const { id, tickets } = await seat();
  const move = { type: 'play', id: 'move', revision: 2, action: 'yes' };
  const undo = { type: 'undo', id: 'undo', revision: 3 };
  const before = await raw(tickets[0]);
  for (const command of [move, move, undo, move, undo]) expect(await before.ask(command)).toEqual({ id: command.id });
  await restart();
  const after = await raw(tickets[0]);
  expect(after.frames[0].snapshot).toMatchObject({ revision: 4, step: 0 });
  for (const command of [move, undo]) expect(await after.ask(command)).toEqual({ id: command.id });
  expect((await after.ask({ ...move, id: 'other' })).error.code).toBe('stale');
  expect((await entries(id)).slice(3).map(({ type }) => type)).toEqual(['played', 'undone']);
});

test("an undo restores the earlier deadline, and takes back neither dice nor another seat's step", async () => {
  const { start } = await serve({ turnSeconds: ({ said }) => 1000 * (1 + said.length) });
  const [ada, bo] = (await start()).tables;
  const { deadlines } = ada.get();
  expect(await ada.play('wave')).toEqual(OK);
  expect(ada.get().deadlines).toEqual(deadlines);
  await ada.play('yes');
  expect(ada.get().deadlines).toMatchObject([{ seat: 1 }]);
  expect(ada.get().deadlines[0].at - deadlines[0].at).toBeGreaterThanOrEqual(1_000_000);
  await until(bo, ({ step }) => step === 2);
  expect(await bo.undo()).toMatchObject(refused('not-your-turn'));
  expect(await ada.undo()).toEqual(OK);
  expect(ada.get()).toMatchObject({ step: 1, revision: 5, deadlines });
  await ada.play('draw');
  expect(await ada.undo()).toMatchObject(refused('would-preview'));
});

test('timers and bots go on after a restart, with nobody connected', async () => {
  const { seat, restart, entries } = await serve({ turnSeconds: 1000, bots: { words: () => new Promise(() => {}) } });
  const [timed, botFirst] = [await seat(), await seat({ bots: [0] })];
  await restart({ bots: { words: async ({ secret }) => `I hold ${secret}` } }, () => skipTime(1_001_000));
  for (const { id } of [timed, botFirst]) {
    const played = await eventually(async () => {
      const steps = (await entries(id)).filter(({ type }) => type === 'played');
      expect(steps).toMatchObject([{ seat: 0, action: 'I hold secret-0' }]);
      return steps[0];
    });
    expect(played.deadlines).toMatchObject([{ seat: 1 }]);
  }
});

test("a bot plays a late seat's whole turn, and the next seat then has its whole time", async () => {
  const threeEach = wordsWith({ actor: ({ said }) => Math.floor(said.length / 3) % 2 });
  const { seat, restart, entries } = await serve({ games: [threeEach], turnSeconds: 1000 });
  const { id } = await seat();
  await restart({}, () => skipTime(1_001_000));
  await eventually(async () => {
    const steps = (await entries(id)).filter(({ type }) => type === 'played');
    expect(steps).toMatchObject([{ seat: 0 }, { seat: 0 }, { seat: 0, deadlines: [{ seat: 1 }] }]);
    expect(steps[2].deadlines[0].at).toBeGreaterThan(Date.now() + 500_000);
  });
});

test("an action gives its own seat its whole time again, but another seat's or a refused one does not", async () => {
  const { start } = await serve({ games: [wordsWith({ actor: undefined, actors: () => [0, 1] })], turnSeconds: 1000 });
  const [ada] = (await start()).tables;
  const { deadlines } = ada.get();
  skipTime(600_000);
  expect(await ada.play('rude')).toMatchObject(refused('illegal-action'));
  expect(ada.get().deadlines).toEqual(deadlines);
  await ada.play('yes');
  expect(ada.get().deadlines[0].at).toBeGreaterThanOrEqual(deadlines[0].at + 600_000);
  expect(ada.get().deadlines[1]).toEqual(deadlines[1]);
});

describe('a patch', () => {
  const patched = (migration) => wordsWith({ version: 2, actions: () => ['aye', 'nay'], migrate: { 1: migration } });

  test('is tried again after each step, and gives a log for each version', async () => {
    const second = patched((saved) => {
      if (saved.state.said.length < 2) throw new Error('It is too early.');
      return saved;
    });
    const { start, restart, open, logs, problems } = await serve();
    const { id, tables, tickets } = await start();
    await tables[0].play('yes');
    await restart({ games: [words, second] });
    const bo = open(tickets[1]);
    expect(await until(bo)).toMatchObject({ version: 1, step: 1 });
    expect(problems).toHaveLength(1);
    expect(await bo.play('no')).toEqual(OK);
    expect(await until(tables[0], ({ version }) => version === 2)).toMatchObject({ step: 2, actions: ['aye', 'nay'] });
    await tables[0].play('aye');
    await restart();
    expect((await bo.history()).map(({ step, action }) => [step, action])).toEqual([
      [0, null],
      [1, 'yes'],
      [2, 'no'],
      [3, 'aye'],
    ]);
    const said = (await logs(id)).map((log, at) => replay([words, second][at], log).match.state.said);
    expect(said).toEqual([
      ['yes', 'no'],
      ['yes', 'no', 'aye'],
    ]);
  });

  test("is applied when a match is opened, but not by a host that lacks the match's version", async () => {
    const second = patched((saved) => saved);
    const { seat, restart, open, entries } = await serve();
    const { id, tickets } = await seat();
    const stored = await entries(id);
    await restart({ games: [second] });
    expect(await open(tickets[0]).play('yes')).toMatchObject(refused('unknown-version'));
    expect(await entries(id)).toEqual(stored);
    await restart({ games: [second, words] });
    expect(await until(open(tickets[0]))).toMatchObject({ version: 2, revision: 3, step: 0 });
  });
});
