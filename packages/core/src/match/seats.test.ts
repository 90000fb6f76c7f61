import { describe, expect, it, vi } from 'vitest';
import * as z from 'zod';
import { auction, botsPlay, played } from '../../../../test/auction.js';
import { code } from '../../../../test/errors.js';
import { definitionOf, variant } from '../../../../test/variant.js';
import { createRng, derive, roll } from '../index.js';
import { choose, play, startMatch, undo, viewTimeline } from '../replay.js';

const rng = createRng(1);
const start = startMatch(auction, rng);
const match = played([
  [2, { bid: 3 }],
  [0, { bid: 1 }],
]);

describe('startMatch with from', () => {
  it('starts at a copy of the state, and draws nothing', () => {
    const from = structuredClone(match.state);
    const started = startMatch(auction, rng, { from });
    from.gains[0] = 9;
    expect(started).toMatchObject({ state: match.state, rng, events: [], length: 0 });
    expect(Object.isFrozen(started.state.gains)).toBe(true);
  });

  it.each([
    [null, /state/],
    [{ ...match.state, worth: 0.5 }, /state\.worth/],
    [{ ...match.state, gains: [0, -1, 0] }, /no gain is negative/],
    [{ ...match.state, bids: [1, 1, 1] }, /actors must return/],
  ])('throws on bad state %#', (from, message) => {
    expect(() => startMatch(auction, rng, { from })).toThrow(code('invalid-argument', message));
  });

  it("fills in a schema's defaults, and lets it change no value", () => {
    const game = variant(auction, ({ state }) => ({ state: state.extend({ gold: z.int().catch(0).default(5) }) }));
    expect(startMatch(game, rng, { from: match.state }).state.gold).toBe(5);
    expect(() => startMatch(game, rng, { from: { ...match.state, gold: 'x' } })).toThrow(/state\.gold is "x"/);
  });

  it('is what a match edited by hand is told to use', () => {
    expect(() => play({ ...start, state: match.state }, 'resign')).toThrow(/startMatch\(game, rng, \{ from/);
  });
});

it('play refuses a seat that has acted, but lets it resign', () => {
  expect(play(match, { bid: 9 }, { seat: 2 }).error.code).toBe('not-your-turn');
  expect(play(match, 'resign', { seat: null }).error.code).toBe('not-your-turn');
  expect(play(match, 'resign', { seat: 2 }).match.state.resigned).toBe(2);
});

describe('undo', () => {
  it("takes back only the seat's own step, even with force", () => {
    expect(undo(match, { seat: 0 }).match.state.bids).toEqual([null, null, 3]);
    for (const seat of [2, null]) expect(undo(match, { seat, force: true }).error.code).toBe('not-your-turn');
  });

  it('needs force for a step that drew dice or is not undoable', () => {
    const sold = played([[1, { bid: 0 }]], match);
    for (const late of [sold, played([[1, { bid: 0 }]], sold), played([[1, 'resign']], match)]) {
      expect(undo(late, { seat: 1 }).error.code).toBe('would-preview');
      expect(undo(late, { seat: 1, force: true }).match.length).toBe(late.length - 1);
    }
  });
});

describe('viewTimeline', () => {
  it('shows a seat its own actions, and of the others what the rules allow', () => {
    const ended = played([[2, 'resign']], match);
    const seen = (viewer) =>
      viewTimeline(ended, viewer).map(({ step, seat, action, events, view }) => [step, seat, action, events, view.bid]);
    expect(seen(0)).toEqual([
      [0, null, null, [], null],
      [1, 2, null, [], null],
      [2, 0, { bid: 1 }, [{ seat: 0, bid: 1 }], 1],
      [3, 2, 'resign', [], 1],
    ]);
    expect(JSON.stringify(seen(null))).not.toMatch(/bid/);
  });

  it('does not play again the steps long before from', () => {
    const apply = vi.fn<() => void>(definitionOf(auction).apply);
    const long = botsPlay(startMatch(variant(auction, () => ({ apply })).configure({ lots: 200 }), rng));
    const whole = viewTimeline(long, 1);
    apply.mockClear();
    expect(viewTimeline(long, 1, 590)).toEqual(whole.slice(590));
    expect(apply.mock.calls.length).toBeLessThan(64);
    expect(viewTimeline(long, 1, 601)).toEqual([]);
  });

  it.each([[undefined], [3], ['0'], [0, -1], [0, 4]])('throws on the seat %j from %j', (...given) => {
    expect(() => viewTimeline(match, ...given)).toThrow(code('invalid-argument'));
  });
});

describe('choose', () => {
  const contextOf = (at, options) => {
    let kept;
    choose(
      at,
      (view, context) => (kept = { ...context, view, drew: context.dice.int(0, 1e9) }).actions[0],
      rng,
      options,
    );
    return kept;
  };

  it("gives a policy its seat's view and history, and dice of the step", () => {
    const { view, seat, history, drew } = contextOf(match);
    expect([seat, view, history()]).toEqual([1, auction.view(match.state, 1), viewTimeline(match, 1)]);
    expect(drew).toBe(roll(derive(rng, 2), (dice) => dice.int(0, 1e9))[0]);
  });

  it('gives seats that choose at once different dice', () => {
    expect(new Set([0, 1, 2].map((seat) => contextOf(start, { seat }).drew)).size).toBe(3);
  });

  it('builds neither the actions nor the history for a policy that ignores them', () => {
    const [actions, viewEvent] = [vi.fn<() => void>(), vi.fn<() => void>()];
    const game = variant(auction, ({ hidden }) => ({
      actions,
      refuse: () => undefined,
      hidden: { ...hidden, viewEvent },
    }));
    expect(choose(played([[0, { bid: 1 }]], startMatch(game, rng)), () => ({ bid: 2 }), rng)).toEqual({ bid: 2 });
    expect([...actions.mock.calls, ...viewEvent.mock.calls]).toEqual([]);
  });

  it('lets a policy change nothing', () => {
    const { view, actions, config, history } = contextOf(match);
    expect([view.gains, actions, actions[0], config, history(), history()[1].view].every(Object.isFrozen)).toBe(true);
  });

  it('throws on an illegal move, a seat that cannot act and a finished game', () => {
    const bid = (amount) => () => ({ bid: amount });
    expect(() => choose(match, bid(9), rng)).toThrow(code('illegal-action', /policy of seat 1/));
    expect(() => choose(match, bid(1), rng, { seat: 0 })).toThrow(code('illegal-action', /not of seat 0/));
    expect(() => choose(botsPlay(match), bid(1), rng)).toThrow(code('illegal-action', /over/));
  });
});
