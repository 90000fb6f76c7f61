// Games that tempt a solver into a confident wrong answer. Each value is worked out by hand.

import { describe, expect, it } from 'vitest';
import { code } from '../../../../../test/errors.js';
import { firstAction, toy } from '../../../../../test/known-games.js';
import { createRng } from '../../index.js';
import * as analysis from '../index.js';

const { estimate, evaluate, prove, randomPolicy, simulate, simulatedMatch, solve, transitions, treeSearch } = analysis;
const rng = createRng(1);
const exactly = (value) => ({
  converged: true,
  score: { lower: expect.closeTo(value, 12), upper: expect.closeTo(value, 12) },
});
const scored = ({ score }) => (score === undefined ? null : { result: 'done', scores: [score] });

describe('what a rule or a policy changes', () => {
  it('does not reach a draw that was made before', () => {
    const chest = toy(
      { weights: [1, 1, 2] },
      {
        apply(state, _, { dice }) {
          state.end = dice.weighted(state.weights) === 2 ? 'won' : 'lost';
          state.weights.fill(0).pop();
        },
      },
    );
    expect(solve(chest)).toMatchObject(exactly(0.5));
    expect(prove(chest, { invariants: { 'never wins': ({ end }) => end !== 'won' } }).holds).toBe(false);
  });

  it.each([2, 200])('does not make an action legal, or change the rules, in a list of %i', (count) => {
    const bets = Array.from({ length: count }, (_, at) => ({ n: at + 1 }));
    const game = toy(
      {},
      {
        actions: () => bets,
        apply: (state, { n }, { dice }) => void (state.end = dice.chance(n, 1000) ? 'won' : 'lost'),
      },
    );
    const raise = (_, { actions }) => Object.assign(actions.at(-1), { n: 1000 });
    const refusal = code('illegal-action', /1000/);
    expect(() => evaluate(game, raise)).toThrow(refusal);
    expect(() => simulate(game, { policy: raise, rng, games: 1 })).toThrow(refusal);
    expect(() => simulatedMatch(game, 0, { policy: raise, rng })).toThrow(refusal);

    const vandal = (_, { actions, dice }) => {
      const { n } = dice.pick(actions);
      if (n % 2 === 0) actions.reverse().pop();
      else actions[n % count].n = -1;
      return { n };
    };
    expect(evaluate(game, vandal)).toMatchObject(exactly((count + 1) / 2000));
    expect(bets.at(-1)).toEqual({ n: count });
  });

  it('does not hide a fault from the next invariant', () => {
    const game = toy({ hand: [2, 1] }, { apply: (state) => void (state.end = 'won') });
    const invariants = {
      'has a 1': ({ hand }) => hand.sort((a, b) => a - b)[0] === 1,
      sorted: ({ hand }) => hand[0] < hand[1],
    };
    expect(prove(game, { invariants }).counterexample.law).toBe('sorted');
  });
});

it('answers as before after advise has thrown', () => {
  const game = toy(
    { at: 'start' },
    {
      apply(state, _, { dice }) {
        if (state.at === 'huge' && dice.chance(1, 4)) dice.shuffle([...Array(52).keys()]);
        if (state.at === 'near') state.at = dice.pick(['near', 'start', 'far']);
        else state.end = dice.chance(1, 4) ? 'won' : 'lost';
      },
    },
  );
  const { advise } = solve(game);
  expect(() => advise({ at: 'huge' })).toThrow(code('too-many-branches'));
  expect(advise({ at: 'near' })[0].score).toEqual(exactly(0.25).score);
});

it('enumerates a lopsided step that is within the limit', () => {
  const apply = (state, _, { dice }) => {
    for (let miss = 0; miss < 16; miss++) if (dice.chance(1, 4)) return;
    state.total = Array.from({ length: 6 }, () => dice.int(1, 6)).reduce((a, b) => a + b);
  };
  expect(transitions(toy({}, { apply }), {}, 'go')).toHaveLength(1 + 31);
});

it.each([
  [50, 2],
  [8, 100],
  [300, 2],
])('sees that a free try at %i in a row on a d%i beats cashing out', (length, sides) => {
  const streak = toy(
    { run: 0 },
    {
      actions: () => ['cash', 'try'],
      apply(state, action, { dice }) {
        state.run = action === 'try' && dice.chance(1, sides) ? state.run + 1 : 0;
        if (action === 'cash' || state.run === length) state.score = action === 'cash' ? 0.25 : 1;
      },
      outcome: scored,
    },
  );
  const solution = solve(streak);
  expect(solution).toMatchObject(exactly(1));
  expect(evaluate(streak, solution.policy)).toMatchObject(exactly(1));
});

describe('a wide range of scores', () => {
  const dieOr3 = (most) =>
    toy(
      {},
      {
        scoreRange: [-most, most],
        actions: () => ['safe', 'die'],
        apply(state, action, { dice }) {
          if (dice.chance(1, 3)) state.waited = !state.waited;
          else state.score = action === 'safe' ? 3 : dice.int(1, 6);
        },
        outcome: scored,
      },
    );

  it.each([1e9, 1e18, Number.MAX_VALUE])('costs no digits, up to %d', (most) => {
    const game = dieOr3(most);
    expect(solve(game)).toMatchObject(exactly(3.5));
    expect(solve(game).policy({})).toBe('die');
    expect(evaluate(game, () => 'die')).toMatchObject(exactly(3.5));
    expect(estimate(game, {}, { rng, policies: [() => 'die'] })[0]).toMatchObject({
      action: 'die',
      score: expect.closeTo(3.5, 0),
    });
    const run = simulate(game, { policy: treeSearch(game, { rollout: () => 'die' }), rng, games: 40 });
    expect(run.meanScores[0]).toBeGreaterThan(3.1);
  });

  it('converges once the game is explored', () => {
    for (let sides = 2; sides < 22; sides++) {
      const apply = (state, _, { dice }) => {
        state.run = dice.chance(1, sides) ? state.run + 1 : 0;
        if (state.run === 2) state.score = 1e6;
      };
      const game = toy({ run: 0 }, { scoreRange: [-1e6, 1e6], apply, outcome: scored });
      expect(evaluate(game, firstAction)).toMatchObject(exactly(1e6));
      expect(solve(game)).toMatchObject(exactly(1e6));
    }
  });

  it('keeps the bounds apart where huge scores cancel', () => {
    const apply = (state, _, { dice }) => void (state.score = dice.pick([1e18, 9, -1e18]));
    const game = toy({}, { scoreRange: [-1e18, 1e18], apply, outcome: scored });
    for (const { score, converged } of [solve(game), evaluate(game, firstAction)])
      expect([score.lower < 3, score.upper > 3, converged]).toEqual([true, true, false]);
  });
});

it('gives a mean length only where it is known', () => {
  const rareAndLong = (counts) =>
    toy(
      { n: 0 },
      {
        apply(state, _, { dice }) {
          if (state.n === 0 ? !dice.chance(1, 1e10) : dice.chance(1, 1e12)) state.end = 'won';
          else state.n = counts ? state.n + 1 : 1 + (state.n % 2);
        },
      },
    );
  expect(evaluate(rareAndLong(true), firstAction)).toMatchObject({ converged: true, meanSteps: null });
  expect(evaluate(rareAndLong(false), firstAction).meanSteps).toBeCloseTo(101, 9);
});

describe('a key that leaves out too much', () => {
  it.each([
    ['the running score', 1, { apply: (state, _, { dice }) => void (state.total += dice.int(1, 6)) }],
    ['what only tells 30 steps later', 30, { apply: (state, _, { dice }) => void (state.total ||= dice.int(1, 2)) }],
  ])('is refused: %s', (_, wait, { apply }) => {
    const game = toy(
      { step: 0, total: 0 },
      {
        scoreRange: [0, 12],
        apply: (state, ...rest) => void [apply(state, ...rest), state.step++],
        outcome: ({ step, total }) => scored(step > wait ? { score: total } : {}),
        key: ({ step }) => step,
      },
    );
    expect(() => solve(game)).toThrow(
      code('broken-rule', /"total":1\} and .*"total":\d\} have the same key.*state\.total/),
    );
  });

  it('is refused: whose turn it is', () => {
    const nim = toy(
      { left: 7, seat: 0 },
      {
        seats: 2,
        actor: ({ seat }) => seat,
        actions: ({ left }) => [1, 2].filter((take) => take <= left),
        apply: (state, take) => void Object.assign(state, { left: state.left - take, seat: 1 - state.seat }),
        outcome: ({ left, seat }) => (left > 0 ? null : { result: 'over', scores: [seat, 1 - seat] }),
        key: ({ left }) => left,
      },
    );
    expect(() => solve(nim)).toThrow(code('broken-rule', /same key.*state\.seat/));
  });
});

it('warns that best play sees a shuffled deck, and only then', () => {
  const guess = (draw) =>
    toy(null, {
      setup: ({ dice }) => ({ top: draw(dice) }),
      actions: () => ['red', 'black'],
      apply: (state, colour) => void (state.end = state.top === colour ? 'won' : 'lost'),
    });
  expect(solve(guess((dice) => dice.shuffle(['red', 'black'], 'deck')[0])).warnings).toEqual([
    expect.stringMatching(/'deck', shuffle/),
  ]);
  expect(solve(guess(() => 'red')).warnings).toEqual([]);
});

it.each([
  ['gathers for ever', (coins) => coins + 1, 1],
  ['walks in a ring', (coins) => (coins + 1) % 7, 1],
  ['gathers, and the win is a toss', (coins) => Math.min(40, coins + 1), 2],
])('finishes at once where the other action only %s', (_, next, odds) => {
  const game = toy(
    { coins: 0 },
    {
      actions: () => ['gather', 'finish'],
      apply(state, action, { dice }) {
        if (action === 'gather') state.coins = next(state.coins);
        else state.end = dice.chance(1, odds) ? 'won' : 'lost';
      },
    },
  );
  const { policy, advise } = solve(game);
  expect(evaluate(game, policy).meanSteps).toBe(1);
  expect(advise({ coins: 0 })[0].action).toBe('finish');
  expect(estimate(game, { coins: 0 }, { rng, policies: [() => 'finish'] })[0].action).toBe('finish');
  expect(simulate(game, { policy: treeSearch(game), rng, games: 5, maxSteps: 20 }).meanSteps).toBeLessThan(odds * 2);
});

it('lists the actions a fixed number of times for a policy that picks among them', () => {
  let lists = 0;
  const actions = () => Array.from({ length: 3000, lists: lists++ }, (_, n) => ({ n }));
  const game = toy({}, { actions, apply: (state, { n }) => void (state.end = n < 750 ? 'won' : 'lost') });
  expect(evaluate(game, randomPolicy)).toMatchObject(exactly(0.25));
  expect(lists).toBeLessThan(5);
});

describe('options', () => {
  const game = toy({}, { apply: (state) => void (state.end = 'won') });
  const never = { never: () => false };
  const run = { policy: firstAction, rng, games: 2 };

  it.each([
    [() => prove(game, { invariant: never }), /"invariant" is unknown. Did you mean invariants/],
    [() => prove(game, { invariants: () => false }), /invariants must be an object of functions/],
    [() => prove(game, { invariants: { late: async () => false } }), /"late" returned a promise/],
    [() => prove(game, { invariants: { late: ({ end }) => !end || Promise.resolve(false) } }), /promise/],
    [() => evaluate(game, firstAction, { form: {} }), /Did you mean from/],
    [() => solve(game, { maxstates: 5 }), /Did you mean maxStates/],
    [() => solve(game, { onProgress: true }), /onProgress must be a function/],
    [() => solve(game, null), /must be an object/],
    [() => simulate(game, { ...run, max_steps: 1 }), /Did you mean maxSteps/],
    [() => simulate(game), /must be an object/],
    [() => simulatedMatch(game, 0, { ...run, maxSteps: '9' }), /maxSteps must be/],
    [() => estimate(game, {}, { rng, policies: firstAction }), /policies must be a list/],
    [() => treeSearch(game, { rolout: firstAction }), /Did you mean rollout/],
    [() => analysis.sweep(game, { ...run, vary: { a: [1] }, result: 1 }), /result must be a string/],
    [() => analysis.tune(game, { ...run, path: 'a', min: '1', max: 2, target: 0.5 }), /min must be/],
    [() => createRng(1, { algoritm: 'python' }), /algoritm/],
  ])('are refused: %s', (call, message) =>
    expect((async () => call())()).rejects.toEqual(code('invalid-argument', message)),
  );

  it('may be shared between functions, and hold keys of their own', () => {
    const shared = { ...run, game, name: 'nightly', maxStates: 10, maxSteps: 10, policies: [firstAction], runs: 3 };
    expect([simulate(game, shared).games, solve(game, shared).states, estimate(game, {}, shared).length]).toEqual([
      2, 1, 1,
    ]);
  });
});

it('does not hurry to lose where every playout loses', () => {
  const game = toy(
    { step: 0 },
    {
      actions: ({ step }) => (step === 0 ? ['fight on', 'give up'] : ['fight on']),
      apply(state, action, { dice }) {
        if (action === 'give up' && dice.chance(1, 1)) state.end = 'lost';
        else if (++state.step === 5) state.end = dice.chance(1, 1e6) ? 'won' : 'lost';
      },
    },
  );
  expect(simulate(game, { policy: treeSearch(game, { iterations: 50 }), rng, games: 5 }).meanSteps).toBe(5);
});
