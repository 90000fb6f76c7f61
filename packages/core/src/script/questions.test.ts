import { describe, expect, it } from 'vitest';
import { code } from '../../../../test/errors.js';
import { ended, matchAfter, playAll, SEATS, scriptGame, throughJson } from '../../../../test/script-games.js';
import { loadMatch, play, saveMatch, undo } from '../replay.js';

const actors = ({ game, state }) => game.actors(state);
const outcome = ({ game, state }) => game.outcome(state);

/** A game that ends as soon as `body` does, and keeps what it returned in `state.got`. */
const returning = (body, rules = {}) =>
  scriptGame({
    setup: () => ({ notes: [] }),
    *script(state, context) {
      state.got = yield* body(context, state);
      return ended();
    },
    ...rules,
  });

function* mayVeto({ ask }, seat) {
  return (yield* ask(seat, ['veto', 'pass'], { label: 'veto?' })) === 'veto' ? 'vetoed' : null;
}

function* survivesVetoes(context, by) {
  const rivals = SEATS.filter((seat) => seat !== by);
  const veto = yield* context.race(rivals, (seat) => mayVeto(context, seat));
  return !veto || !(yield* survivesVetoes(context, veto.seat));
}

/** A script that asks nothing. */
function* atOnce(value) {
  yield* [];
  return value;
}

describe('all', () => {
  const bids = returning(({ all, ask }) => all([2, 0, 1], (seat) => ask(seat, [1, 2, 3])));

  it('gives the results in the order of its seats, whoever answers first', () => {
    expect(actors(matchAfter(bids, [1, 3]))).toEqual([0, 2]);
    expect(matchAfter(bids, [1, 3], [0, 2], [2, 1]).state.got).toEqual([1, 2, 3]);
    expect(matchAfter(bids, [2, 1], [0, 2], [1, 3]).state.got).toEqual([1, 2, 3]);
  });

  it('refuses a second answer, and one that was not offered', () => {
    const match = matchAfter(bids, [1, 3]);
    expect(play(match, 2, { seat: 1 }).error.code).toBe('not-your-turn');
    expect(play(match, 4, { seat: 0 }).error.code).toBe('illegal-action');
  });

  it('goes on at once when nobody is eligible, or everybody is done', () => {
    expect(matchAfter(returning(({ all }) => all([], atOnce))).state.got).toEqual([]);
    expect(matchAfter(returning(({ all }) => all(SEATS, atOnce))).state.got).toEqual(SEATS);
  });

  it('lets each seat go through its questions at its own pace', () => {
    const game = returning(({ all, ask }) =>
      all(SEATS, function* (seat) {
        return seat === 1 ? 'out' : (yield* ask(seat, ['a'])) + (yield* ask(seat, ['b', 'c']));
      }),
    );
    const match = matchAfter(game, [2, 'a']);
    expect(SEATS.map((seat) => game.actionsOf(match.state, seat))).toEqual([['a'], [], ['b', 'c']]);
    expect(playAll(match, [2, 'c'], [0, 'a'], [0, 'b']).state.got).toEqual(['ab', 'out', 'ac']);
  });

  it('keeps a list as it was when it was asked', () => {
    const game = returning(({ all, ask }) => {
      const offers = [{ price: 1 }, { price: 2 }];
      return all([0, 1], function* (seat) {
        const taken = yield* ask(seat, offers);
        offers.pop();
        offers.forEach((offer) => (offer.price += 10));
        return ++taken.price;
      });
    });
    const match = matchAfter(game, [0, { price: 1 }]);
    expect(game.actionsOf(throughJson(match.state), 1)).toEqual([{ price: 1 }, { price: 2 }]);
    expect(playAll(match, [1, { price: 1 }]).state.got).toEqual([2, 2]);
  });
});

describe('race', () => {
  const window = returning((context) => context.race(SEATS, (seat) => mayVeto(context, seat)));

  it('gives the first value and withdraws the other questions, or gives null', () => {
    expect(matchAfter(window, [0, 'pass'], [2, 'veto']).state.got).toEqual({ seat: 2, value: 'vetoed' });
    expect(matchAfter(window, [0, 'pass'], [2, 'pass'], [1, 'pass']).state.got).toBeNull();
    expect(matchAfter(returning(({ race }) => race([], atOnce))).state.got).toBeNull();
  });

  it.each([0, false, ''])('is won by %j, even before the later seats have started', (value) => {
    const game = returning(({ race, ask }, { notes }) =>
      race(SEATS, (seat) => (notes.push(seat) === 2 ? atOnce(value) : ask(seat, ['wait']))),
    );
    expect(matchAfter(game).state).toMatchObject({ got: { seat: 1, value }, notes: [0, 1], script: { asking: [] } });
  });

  it('counters a counter by recursion', () => {
    const game = returning((context) => survivesVetoes(context, 0));
    expect(actors(matchAfter(game, [2, 'veto']))).toEqual([0, 1]);
    expect(matchAfter(game, [2, 'veto'], [0, 'pass'], [1, 'pass']).state.got).toBe(false);
    expect(matchAfter(game, [2, 'veto'], [0, 'veto'], [1, 'pass'], [2, 'pass']).state.got).toBe(true);
  });

  it('ends the game from inside, withdrawing nested questions and running their finally blocks once', () => {
    const game = returning(({ race, all, ask }, { notes }) =>
      race([0, 1], function* (side) {
        try {
          if (side === 0) return yield* ask(0, ['win']);
          return yield* all([1, 2], function* (seat) {
            try {
              yield* ask(seat, ['work']);
            } finally {
              notes.push(`seat ${seat}`);
            }
          });
        } finally {
          notes.push(`side ${side}`);
        }
      }),
    );
    const match = matchAfter(game, [2, 'work'], [0, 'win']);
    expect(match.state.notes).toEqual(['seat 2', 'side 0', 'seat 1', 'side 1']);
    expect([actors(match), outcome(match)]).toEqual([[], ended()]);
  });

  it('refuses a question in the finally block of a withdrawn script', () => {
    const game = returning(({ race, ask }) =>
      race([0, 1], function* (seat) {
        try {
          return yield* ask(seat, ['go']);
        } finally {
          if (seat === 1) yield* ask(seat, ['again']);
        }
      }),
    );
    expect(() => matchAfter(game, [0, 'go'])).toThrow(code('broken-rule', /finally block asked.*after the race/));
  });
});

describe('anytime', () => {
  const game = scriptGame({
    setup: () => ({ playing: SEATS, bids: [], notes: [] }),
    *script(state, { all, ask }) {
      try {
        yield* all(state.playing, function* (seat) {
          state.bids.push(yield* ask(seat, [1, 2]));
        });
      } finally {
        state.notes.push('closed');
      }
    },
    anytime: {
      actions: ({ playing }, _, seat) => (playing.includes(seat) ? ['wave', 'leave', 'resign', 'muddle'] : []),
      apply(state, action, { seat }) {
        state.notes.push(`${action} ${seat}`);
        if (action === 'wave') return undefined;
        state.playing = state.playing.filter((other) => other !== seat);
        return { leave: 'restart', resign: ended('resigned'), muddle: true }[action];
      },
    },
  });

  it('leaves the questions open, and is played in order among the answers', () => {
    const match = matchAfter(game, [0, 1], [0, 'wave'], [1, 'wave']);
    expect(actors(match)).toEqual([1, 2]);
    expect(playAll(match, [1, 2], [2, 2]).state.notes).toEqual(['wave 0', 'wave 1', 'closed']);
  });

  it('drops a seat in mid-round, keeping the state and asking the others afresh', () => {
    const match = matchAfter(game, [0, 2], [1, 'leave']);
    expect(match.state).toMatchObject({ playing: [0, 2], bids: [2], notes: ['leave 1', 'closed'] });
    expect(actors(match)).toEqual([0, 2]);
    expect(play(match, 'wave', { seat: 1 }).ok).toBe(false);
  });

  it('lets a seat that has answered resign while the others wait', () => {
    const match = matchAfter(game, [0, 2], [0, 'resign']);
    expect([actors(match), outcome(match)]).toEqual([[], ended('resigned')]);
    expect(play(match, 1, { seat: 1 }).error.code).toBe('game-over');
    expect(actors(undo(match).match)).toEqual([1, 2]);
  });

  it('is a broken rule if it returns anything else', () => {
    expect(() => matchAfter(game, [0, 'muddle'])).toThrow(code('broken-rule', /anytime's apply must return nothing/));
  });
});

describe('in the middle of nested questions', () => {
  const game = returning((context) => context.all([0], () => survivesVetoes(context, 0)));
  const before = matchAfter(game, [2, 'veto'], [0, 'veto']);
  const match = playAll(before, [1, 'pass']);

  it('a save goes on where it was', () => {
    const loaded = loadMatch(game, throughJson(saveMatch(match))).match;
    expect(loaded.state.script.asking).toEqual([{ seat: 2, label: 'veto?' }]);
    expect(playAll(loaded, [2, 'pass']).state.got).toEqual([true]);
  });

  it('an undo opens the question again, and leaves the first future as it was', () => {
    const undone = undo(match).match;
    expect(undone.state).toEqual(before.state);
    expect(playAll(undone, [1, 'veto'], [0, 'pass'], [2, 'pass']).state.got).toEqual([false]);
    expect(playAll(match, [2, 'pass']).state.got).toEqual([true]);
  });
});
