// The analysis tools on games where several seats act at once, and with policies that remember or list nothing.
import { describe, expect, it } from 'vitest';
import { code } from '../../../../test/errors.js';
import { firstAction, toy } from '../../../../test/known-games.js';
import { createRng } from '../index.js';
import { viewTimeline } from '../replay.js';
import { evaluate, prove, randomPolicy, simulate, simulatedMatch, solve } from './index.js';

const rng = createRng(1);

const pennies = (more) =>
  toy(
    { picks: [null, null], first: null, quitter: null },
    {
      seats: 2,
      actors: ({ picks }) => [1, 0].filter((seat) => picks[seat] === null),
      actions: (_state, _config, seat) => [`heads ${seat}`, `tails ${seat}`],
      anytime: () => ['resign'],
      apply(state, action, { seat }) {
        state.first ??= seat;
        if (action === 'resign') state.quitter = seat;
        else state.picks[seat] = action[0];
      },
      outcome({ picks, quitter }) {
        if (quitter === null && picks.includes(null)) return null;
        const winner = quitter === null ? Number(picks[0] === picks[1]) : 1 - quitter;
        return { result: `seat ${winner}`, scores: [1 - winner, winner] };
      },
      ...more,
    },
  );

describe('several actors', () => {
  const game = pennies();
  const { state } = game.init(rng);

  it('act in any order, and with no seat given the lowest acts', () => {
    expect([game.actors(state), game.actor(state), game.actions(state)[0]]).toEqual([[0, 1], 0, 'heads 0']);
    const next = game.step(state, 'tails 1', rng, { seat: 1 }).state;
    expect([game.actors(next), game.actionsOf(next, 1), game.anytime(next, 1)]).toEqual([[0], [], ['resign']]);
    expect(game.step(next, 'heads 1', rng, { seat: 1 }).error.code).toBe('not-your-turn');
    expect(game.step(next, 'heads 1', rng).error.code).toBe('illegal-action');
    const over = game.step(next, 'resign', rng, { seat: 1 }).state;
    expect([game.outcome(over).result, game.actors(over), game.anytime(over, 0)]).toEqual(['seat 0', [], []]);
    expect(game.step(over, 'heads 1', rng, { seat: 1 }).error.code).toBe('game-over');
    expect(() => game.step(state, 'heads 1', rng, { Seat: 1 })).toThrow(code('invalid-argument', /seat/));
  });

  it('are all tried by prove, with what they may do out of turn', () => {
    const stepsTo = (invariant) => prove(game, { invariants: { invariant } }).counterexample.steps;
    expect(stepsTo(({ first }) => first !== 1)).toEqual([{ seat: 1, action: 'heads 1', draws: [] }]);
    expect(
      stepsTo(({ picks, quitter }) => quitter !== 0 || picks[0] === null).map(({ seat, action }) => [seat, action]),
    ).toEqual([
      [0, 'heads 0'],
      [0, 'resign'],
    ]);
  });

  it('are solved in order, with a warning', () => {
    expect(solve(game)).toMatchObject({
      score: { lower: 0, upper: 0 },
      warnings: [expect.stringMatching(/several actors/)],
    });
  });
});

describe("a policy's history", () => {
  /** A coin is shown in an event and then forgotten by the view. Two steps later it is to be named. */
  const memory = toy(null, {
    setup: () => ({ step: 0, coin: null }),
    actions: () => ['heads', 'tails'],
    apply(state, action, { dice, emit }) {
      if (state.step === 0) emit((state.coin = dice.pick(['heads', 'tails'])));
      if (state.step++ === 2) state.end = action === state.coin ? 'won' : 'lost';
    },
    hidden: { view: ({ step }) => ({ step }), viewEvent: (event) => event },
  });
  const remembers = ({ step }, context) => (step === 2 ? { ...context }.history()[1].events[0] : 'heads');

  it('is there in simulation and in exact odds', () => {
    expect(simulate(memory, { policy: remembers, rng, games: 200 }).results.won.count).toBe(200);
    expect(evaluate(memory, remembers)).toMatchObject({ score: { lower: 1, upper: 1 }, converged: true });
    expect(evaluate(memory, firstAction).score.lower).toBe(0.5);
  });

  it('keeps apart equal states that were reached in different ways', () => {
    const game = toy(
      { step: 0 },
      {
        actions: () => [0, 1],
        apply(state, action, { dice, emit }) {
          if (state.step++ === 0) emit(Number(dice.chance(1, 4)));
          else state.end = action === 1 ? 'won' : 'lost';
        },
      },
    );
    function cautious(_, { history }) {
      try {
        return history()[1]?.events[0] ?? 0;
      } catch {
        return 0;
      }
    }
    expect(evaluate(game, cautious).score).toEqual({ lower: 0.25, upper: 0.25 });
  });

  it.each([{}, { refuse: () => undefined }])("is the seat's timeline of that game: %o", (more) => {
    const game = pennies({
      ...more,
      hidden: { view: ({ picks }, seat) => ({ mine: picks[seat] }), viewEvent: () => null },
    });
    const seen = [];
    const policy = [randomPolicy, (_, { history }) => seen.push(history()) && 'tails 1'];
    simulate(game, { policy, rng, games: 30 });
    expect(seen[29]).toEqual(viewTimeline(simulatedMatch(game, 29, { policy, rng }), 1).slice(0, 2));
    expect(seen[29][1]).toEqual({ step: 1, seat: 0, action: null, events: [], view: { mine: null } });
  });
});

it('never lists the subsets of 25 cards for a policy that does not look at them', () => {
  const game = toy(
    { hand: [...Array(25).keys()] },
    {
      actions() {
        throw new Error('33 million subsets were listed');
      },
      refuse: ({ hand }, cards) => (cards.every((card) => hand.includes(card)) ? undefined : 'not in hand'),
      apply(state, cards, { dice }) {
        state.hand = state.hand.filter((card) => !cards.includes(card));
        state.end = dice.chance(state.hand.length, 25) ? 'won' : 'lost';
      },
    },
  );
  const policy = ({ hand }) => hand.filter((card) => card % 5 === 0);
  expect(simulate(game, { policy, rng, games: 2000 }).results.won.rate).toBeCloseTo(0.8, 1);
  expect(evaluate(game, policy).score.lower).toBeCloseTo(0.8, 12);
});
