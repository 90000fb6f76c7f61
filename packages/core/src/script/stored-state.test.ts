import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { code } from '../../../../test/errors.js';
import { ended, matchAfter, playAll, SEATS, scriptGame, throughJson } from '../../../../test/script-games.js';
import { evaluate, simulate, solve } from '../analysis/index.js';
import { createRng, defineGame, roll } from '../index.js';
import { loadMatch, play, replay, saveMatch, startMatch, verify, writeLog } from '../replay.js';
import { defineScript } from './index.js';

/** The golden files were written by these rules, so they must never change. */
const PASSING = {
  id: 'passing',
  state: z.strictObject({ round: z.int(), luck: z.array(z.json()) }),
  card: z.int(),
  zones: { deck: 'nobody', box: 'nobody', prize: 'nobody', table: 'everyone', hands: { each: 'owner' } },
  setup({ zones, add, draw }) {
    add([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12], zones.deck);
    for (const hand of zones.hands) draw(2, zones.deck, hand);
    add([31, 32, 33], zones.box);
    draw(1, zones.box, zones.prize);
    return { round: 0, luck: [] };
  },
  *script(state, { dice, emit, all, ask, move, draw, show }) {
    const { deck, table, hands } = state;
    const letters = ['b', 'a', 'c', 'd'];
    state.luck = [dice.int(1, 6), dice.chance(1, 2), dice.weighted([1, 2]), dice.sum(2, 6), dice.pool(2, 6)];
    state.luck.push(dice.pick(letters), dice.shuffle(letters), dice.take(letters), dice.deal(letters, 2));
    yield* all(SEATS, function* (seat) {
      const card = yield* ask(seat, hands[seat], { label: 'pass', open: seat === 2 });
      move([card], hands[seat], hands[(seat + 1) % 3]);
      if (seat === 0) draw(1, deck, table);
    });
    show(hands[1], { to: [2] });
    emit('peeked', { to: [2] });
    if (++state.round === 2) return ended();
  },
  anytime: { actions: () => ['wave'], apply: () => undefined },
};
const passing = scriptGame(PASSING);

const passLowest = (match, ...seats) =>
  seats.reduce((at, seat) => playAll(at, [seat, at.game.actionsOf(at.state, seat)[0]]), match);
const secondRun = passLowest(matchAfter(passing), 0, 1, 2);
const midRun = passLowest(playAll(secondRun, [1, 'wave']), 0);
const finished = passLowest(midRun, 2, 1);
const withoutScript = (state) => Object.fromEntries(Object.entries(state).filter(([key]) => key !== 'script'));

describe('the stored format', () => {
  const golden = (name) => readFileSync(new URL(`../../../../test/golden/script-${name}`, import.meta.url), 'utf8');

  it.each(['full', 'compact'])('replays the golden %s log, and writes it the same today', (form) => {
    const text = golden(`${form}.jsonl`);
    expect(replay(passing, text).match.state).toEqual(finished.state);
    expect(verify(passing, text, { rng: createRng(1) }).outcome).toEqual(ended());
    expect(writeLog(finished, { compact: form === 'compact' })).toBe(text);
  });

  it('replays the golden log that starts in mid-run, and writes it the same today', () => {
    const resumed = passLowest(loadMatch(passing, saveMatch(midRun)).match, 2);
    expect(replay(passing, golden('resumed.jsonl')).match.state).toEqual(resumed.state);
    expect(writeLog(resumed)).toBe(golden('resumed.jsonl'));
  });

  it('loads the golden save from mid-run, and writes it the same today', () => {
    const save = JSON.parse(golden('save.json'));
    expect(Object.keys(save.state.script.run)).toEqual(['start', 'known', 'draws', 'answers']);
    expect(passLowest(loadMatch(passing, save).match, 2, 1).state).toEqual(finished.state);
    expect(saveMatch(midRun)).toEqual(save);
  });
});

describe('parseState', () => {
  it('takes a state from any point of a game', () => {
    for (const { state } of [secondRun, midRun, finished])
      expect(passing.parseState(throughJson(state))).toEqual({ ok: true, value: state });
  });

  it.each([
    ['a field', (state) => state.round++, /does not reproduce it: state.round is 2.*leave out its "script"/],
    ['a zone', (state) => state.table.push(state.deck.pop()), /does not reproduce it: state.(deck|table)/],
    ['an answer', ({ script }) => (script.run.answers[1].action = 99), /seat 0 played 99/],
    ['a draw', ({ script }) => (script.run.draws[0] = 7), /cannot give the 7/],
    ['a question', ({ script }) => script.asking.pop(), /state.script.asking/],
    ['what a seat knows', ({ script }) => (script.run.known[3][0].cards[0] = 99), /seat 2 knows does not fit/],
    ['the start', ({ script }) => delete script.run.start, /does not reproduce it/],
    ['the hands', ({ hands }) => hands.pop(), /a zone for each of 3 seat/],
    ['a card', ({ deck }) => deck.push('joker'), /state.deck/],
    ['everything under script', (state) => delete state.script, /has no "script"/],
  ])('refuses an edit of %s', (_, edit, message) => {
    const state = throughJson(midRun.state);
    edit(state);
    expect(passing.parseState(state).error.message).toMatch(message);
  });
});

describe('from', () => {
  // A run rolls a die, and offers to stake it or a 2. Two runs make a game, which scores their total out of 16.
  const game = scriptGame({
    seats: 1,
    setup: () => ({ runs: 0, total: 0 }),
    *script(state, { ask, dice }) {
      const die = dice.int(1, 4);
      state.total += (yield* ask(0, ['die', 'two'], { label: String(die) })) === 'die' ? die : 2;
      if (++state.runs === 2) return { result: 'scored', scores: [state.total / 16] };
    },
  });
  const rng = createRng(1);
  const policy = () => 'die';
  const bare = { runs: 1, total: 10 };
  const started = startMatch(game, rng, { from: bare });
  const [die] = roll(rng, (dice) => dice.int(1, 4));

  it('starts a run in a state with no script', () => {
    expect(started.state.script.asking).toEqual([{ seat: 0, label: String(die) }]);
    expect(evaluate(game, policy, { from: bare }).score.lower).toBeCloseTo(12.5 / 16, 9);
    expect(solve(game, { from: bare }).score.lower).toBeCloseTo((10 + (2 + 2 + 3 + 4) / 4) / 16, 9);
    const { measures } = simulate(game, { policy, from: bare, rng, games: 60, measures: { total: (s) => s.total } });
    expect(measures.total).toMatchObject({ min: 11, max: 14 });
  });

  it('goes on with the run of a state that has one', () => {
    const from = throughJson(started.state);
    expect(startMatch(game, createRng(2), { from }).state).toEqual(from);
    expect(evaluate(game, policy, { from }).score.lower).toBeCloseTo((10 + die) / 16, 9);
    expect(solve(game, { from }).score.lower).toBeCloseTo((10 + Math.max(2, die)) / 16, 9);
    const { measures } = simulate(game, { policy, from, rng, games: 9, measures: { total: (s) => s.total } });
    expect(measures.total).toMatchObject({ min: 10 + die, max: 10 + die });
  });

  it.each([
    ['startMatch', (from) => startMatch(game, rng, { from })],
    ['simulate', (from) => simulate(game, { policy, from, rng, games: 1 })],
    ['solve', (from) => solve(game, { from })],
    ['evaluate', (from) => evaluate(game, policy, { from })],
  ])('is refused by %s if it was edited', (_, tool) => {
    expect(() => tool({ ...started.state, total: 3 })).toThrow(code('invalid-argument', /does not reproduce it/));
  });

  it.each([false, true])('with no script is logged and replayed (compact: %s)', (compact) => {
    const match = playAll(started, [0, 'die']);
    expect(replay(game, writeLog(match, { compact })).match.state).toEqual(match.state);
  });

  it('with no script leaves each seat knowing only what it sees', () => {
    const { state } = startMatch(passing, rng, { from: withoutScript(secondRun.state) });
    expect(passing.view(secondRun.state, 2).hands[1]).toEqual(secondRun.state.hands[1]);
    expect(passing.view(state, 2).hands).toEqual([[null, null], [null, null], state.hands[2]]);
  });
});

describe('a migration', () => {
  const migrated = (match, migrate, rules = {}) =>
    loadMatch(scriptGame({ ...PASSING, version: 2, migrate: { 1: migrate }, ...rules }), throughJson(saveMatch(match)));
  const unchanged = (saved) => saved;

  it('gets the state at the start of the run, and the answers and draws since are played again', () => {
    let given;
    const { match } = migrated(midRun, ({ state, config }) => {
      given = state;
      return { state: { ...state, round: -5 }, config };
    });
    expect(Object.keys(given)).not.toContain('script');
    expect(given).toMatchObject({ round: 1, hands: secondRun.state.hands, table: secondRun.state.table });
    expect(withoutScript(match.state)).toEqual({ ...withoutScript(midRun.state), round: -5 });
    expect([match.rng, match.game.actors(match.state)]).toEqual([midRun.rng, [1, 2]]);
  });

  it('keeps what the seats know, unless it changes the zones', () => {
    expect(migrated(midRun, unchanged).match.state).toEqual(midRun.state);
    const { match } = migrated(secondRun, (saved) => {
      saved.state.deck.push(13);
      return saved;
    });
    expect(match.game.view(match.state, 2).hands[1]).toEqual([null, null]);
  });

  it('deals the same cards again from a deck that it has changed', () => {
    const { match } = migrated(midRun, (saved) => {
      saved.state.deck.push(-1, 0);
      return saved;
    });
    expect([match.state.table, match.state.deck]).toEqual([midRun.state.table, [-1, 0, ...midRun.state.deck]]);
  });

  it('takes a finished game, and keeps its outcome', () => {
    expect(migrated(finished, unchanged).match.state).toEqual(finished.state);
  });

  it.each([
    ['an answer', (state) => (state.hands[0] = [20, 21]), /seat 0 played/],
    ['a draw', (state) => (state.deck = [20]), /can no longer draw/],
  ])('fails if %s no longer fits', (_, edit, message) => {
    const { error } = migrated(midRun, (saved) => {
      edit(saved.state);
      return saved;
    });
    expect(error).toEqual(code('migration-failed', message));
  });

  describe('to another script', () => {
    const asking = (count, then = () => undefined) => ({
      *script(state, { ask, dice }) {
        for (let asked = 0; asked < count; asked++) {
          yield* ask(0, ['go']);
          then(state, dice);
        }
        return ended();
      },
    });
    const old = matchAfter(scriptGame(asking(3)), [0, 'go'], [0, 'go']);
    const load = (rules) => loadMatch(scriptGame({ ...rules, version: 2, migrate: { 1: unchanged } }), saveMatch(old));

    it("makes further draws with the save's Rng", () => {
      const { match } = load(asking(3, (state, dice) => (state.dice = [...(state.dice ?? []), dice.int(1, 1000)])));
      expect([match.state.dice, match.rng]).toEqual(roll(old.rng, (dice) => [dice.int(1, 1000), dice.int(1, 1000)]));
    });

    it('may end the run with the last move, but never drops one', () => {
      expect(load(asking(2)).match.state.script.outcome).toEqual(ended());
      expect(load(asking(1)).error).toEqual(code('migration-failed', /ends after 1 of the 2 actions/));
    });
  });

  it('starts a run in a save from before the game was a script', () => {
    const reducer = defineGame({
      id: 'passing',
      version: 1,
      seats: 3,
      state: z.object({ cards: z.array(z.array(z.int())) }),
      action: z.int(),
      setup: () => ({ cards: [[2, 1], [3], [4]] }),
      actor: () => 0,
      actions: () => [1],
      apply: () => undefined,
      outcome: () => null,
    });
    const { match } = migrated(matchAfter(reducer), ({ state, config }) => ({
      state: { round: 1, luck: [], deck: [5], box: [], prize: [], table: [], hands: state.cards },
      config,
    }));
    expect(match.game.view(match.state, 0).hands).toEqual([[1, 2], [null], [null]]);
    expect(passLowest(match, 0, 1, 2).state).toMatchObject({ hands: [[2, 4], [1], [3]], table: [5], round: 2 });
  });
});

it('opens the save of a game whose setup leaves out a field that has a default', () => {
  const game = defineScript({
    id: 'defaults',
    version: 1,
    state: z.object({ said: z.int(), bonus: z.int().default(3) }),
    action: z.int(),
    setup: () => ({ said: 0 }),
    *script(state, { ask }) {
      state.said = yield* ask(0, [1, 2]);
      yield* ask(0, [1, 2]);
    },
  });
  const { match } = play(startMatch(game, createRng(1)), 2);
  expect(loadMatch(game, saveMatch(match)).match.state).toMatchObject({ said: 2, bonus: 3 });
  expect(game.parseState(match.state).ok).toBe(true);
});
