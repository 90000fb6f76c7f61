// Running scores, ranges without limit, and loops of dice. The values are from separate programs, or worked out by hand.
import { describe, expect, it } from 'vitest';
import { code } from '../../../../../test/errors.js';
import { firstAction, pigAlone, toy } from '../../../../../test/known-games.js';
import { evaluate, prove, solve, transitions } from '../index.js';

const near = (value) => ({
  converged: true,
  score: { lower: expect.closeTo(value, 9), upper: expect.closeTo(value, 9) },
});
const ending = (isOver, scoreOf) => (state) => (isOver(state) ? { result: 'done', scores: [scoreOf(state)] } : null);

describe('earned', () => {
  it('solves for the fewest turns, and advises with whole scores', () => {
    const solution = solve(pigAlone);
    expect(solution).toMatchObject(near(-12.545232351955356));
    expect(solution.advise({ banked: 0, turn: 0, turns: 8 })[0]).toMatchObject({
      action: 'roll',
      score: near(-19.545232351955356).score,
    });
    // With 99 banked, each turn wins 5 times in 6.
    expect(solution.advise({ banked: 99, turn: 0, turns: 3 })[0].score).toEqual(near(-3.2).score);
  });

  it('solves red or black', () => {
    const game = toy(
      { red: 26, black: 26, purse: 0, stopped: false },
      {
        scoreRange: [-26, 26],
        actions: () => ['draw', 'stop'],
        apply(state, action, { dice }) {
          if (action === 'stop') state.stopped = true;
          else if (dice.chance(state.red, state.red + state.black))
            [state.red, state.purse] = [state.red - 1, state.purse + 1];
          else [state.black, state.purse] = [state.black - 1, state.purse - 1];
        },
        outcome: ending(
          ({ red, black, stopped }) => stopped || red + black === 0,
          ({ purse }) => purse,
        ),
        earned: ({ purse }) => [purse],
        key: ({ red, black }) => [red, black],
      },
    );
    expect(solve(game)).toMatchObject(near(41984711742427 / 15997372030584));
  });

  const purse = (actions, more) =>
    toy(
      { purse: 5, over: false },
      {
        scoreRange: [-Infinity, Infinity],
        actions: () => actions,
        apply: (state, action) =>
          void (action === 'quit'
            ? Object.assign(state, { purse: state.purse - 2, over: true })
            : (state.purse += action)),
        outcome: ending(
          ({ over }) => over,
          (state) => state.purse,
        ),
        earned: (state) => [state.purse],
        key: () => 0,
        ...more,
      },
    );

  it('lets endless play keep what it has, or lose without limit, and refuses endless gain', () => {
    expect(solve(purse([0, -1, 'quit']))).toMatchObject(near(5));
    expect(evaluate(purse([0]), firstAction)).toMatchObject(near(5));
    expect(solve(purse([-1, 'quit']))).toMatchObject(near(3));
    expect(solve(purse([-1]))).toMatchObject({ converged: true, score: { lower: -Infinity, upper: -Infinity } });
    expect(() => solve(purse([1, 'quit']))).toThrow(code('unsolvable', /for ever at a gain.*purse/));
  });

  it('is checked with the key', () => {
    expect(() => solve(purse([-1, 'quit'], { earned: (state) => [2 * state.purse] }))).toThrow(
      code('broken-rule', /same key/),
    );
    expect(() => solve(purse([0], { earned: () => 3 }))).toThrow(code('broken-rule', /earned must give/));
  });

  it('gives an infinite bound while states are left', () => {
    expect(solve(pigAlone, { maxStates: 50 })).toMatchObject({ converged: false, score: { lower: -Infinity } });
    const { score, converged, states } = evaluate(pigAlone, ({ turn }) => (turn < 50 ? 'roll' : 'hold'));
    expect([score.lower, score.upper < -12.6, converged, states < 500_000]).toEqual([-Infinity, true, false, true]);
  });
});

it('shares equal lists of outcomes without changing an answer', () => {
  // Keep a d30, or reroll it, twice at most: 15.5, then 19.25, then (19 × 19.25 + 275) / 30.
  const game = toy(null, {
    scoreRange: [1, 30],
    setup: ({ dice }) => ({ die: dice.int(1, 30), left: 2 }),
    actions: ({ left }) => (left > 0 ? ['reroll', 'keep'] : ['keep']),
    apply: (state, action, { dice }) =>
      void Object.assign(state, action === 'keep' ? { left: -1 } : { die: dice.int(1, 30), left: state.left - 1 }),
    outcome: ending(
      ({ left }) => left < 0,
      ({ die }) => die,
    ),
  });
  const solution = solve(game);
  expect(solution).toMatchObject({ ...near((19 * 19.25 + 275) / 30), states: 90 });
  expect([19, 20].map((die) => solution.advise({ die, left: 2 })[0].action)).toEqual(['reroll', 'keep']);
  expect(evaluate(game, solution.policy)).toMatchObject(near((19 * 19.25 + 275) / 30));
});

describe('a loop that rerolls', () => {
  const exploding = (most, lowest = 6, sides = 6) =>
    toy(
      {},
      {
        scoreRange: [1, most],
        apply(state, _, { dice }) {
          state.total = 0;
          for (let die = sides; die >= lowest; state.total += die) die = dice.int(1, sides, 'die');
        },
        outcome: ending(
          ({ total }) => total > 0,
          ({ total }) => total,
        ),
      },
    );

  it('converges within a finite range', () => {
    expect(solve(exploding(1e6))).toMatchObject({ ...near(4.2), warnings: [] });
    expect(evaluate(exploding(1e6), firstAction)).toMatchObject({ ...near(4.2), meanSteps: null });
  });

  it('has no upper bound in an infinite one', () => {
    const open = {
      converged: false,
      score: { lower: expect.closeTo(4.2, 12), upper: Infinity },
      warnings: [expect.stringMatching(/'die'.*step of its own/)],
    };
    expect(solve(exploding(Infinity))).toMatchObject(open);
    expect(evaluate(exploding(Infinity), firstAction)).toMatchObject(open);
  });

  it('is named, and not the draws before or after it', () => {
    const game = toy(
      {},
      {
        scoreRange: [0, Infinity],
        apply(state, _, { dice }) {
          state.total = dice.int(1, 2, 'aim') + dice.int(1, 2, 'aim');
          while (dice.chance(1, 6, 'explode')) state.total++;
          while (dice.chance(1, 10, 'echo')) state.total++;
          state.total += dice.int(1, 4, 'bonus');
        },
        outcome: ending(
          ({ total }) => total > 0,
          ({ total }) => total,
        ),
      },
    );
    const [warning] = solve(game).warnings;
    expect(warning.match(/'\w+'/g).sort()).toEqual(["'echo'", "'explode'"]);
    expect(() => transitions(game, {}, 'go')).toThrow(code('too-many-branches', /'echo'/));
  });

  it('is not blamed when it is the states that ran out', () => {
    const game = toy(
      { round: 0 },
      {
        apply(state, _, { dice }) {
          while (dice.chance(1, 6));
          if (++state.round === 10) state.end = 'won';
        },
      },
    );
    expect(solve(game, { maxStates: 3 })).toMatchObject({ converged: false, warnings: [] });
  });

  it('is mended as the warning says', () => {
    const stepwise = (most, more) =>
      toy(
        { total: 0, over: false },
        {
          scoreRange: [1, most],
          apply(state, _, { dice }) {
            const die = dice.int(1, 6);
            Object.assign(state, { total: Math.min(most, state.total + die), over: die < 6 });
          },
          outcome: ending(
            ({ over }) => over,
            ({ total }) => total,
          ),
          ...more,
        },
      );
    expect(evaluate(stepwise(200), firstAction)).toMatchObject(near(4.2));
    expect(prove(stepwise(200))).toMatchObject({ holds: true, complete: true });
    const keyed = stepwise(Infinity, { earned: ({ total }) => [total], key: ({ over }) => over });
    expect(solve(keyed)).toMatchObject(near(4.2));
  });

  it('is refused by transitions, and leaves a proof incomplete', () => {
    expect(() => transitions(exploding(1e6), {}, 'go')).toThrow(code('too-many-branches'));
    expect(prove(exploding(1e6))).toMatchObject({ holds: true, complete: false });
    const { counterexample } = prove(exploding(1e6), { invariants: { low: ({ total = 0 }) => total < 19 } });
    expect(counterexample.steps[0].draws).toEqual([6, 6, 6, 1]);
  });
});
