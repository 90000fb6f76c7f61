import { describe, expect, it } from 'vitest';
import { craps, firstAction, lake, longShot, piglet, toy, tryOrWait } from '../../../../../../test/known-games.js';
import { evaluate, randomPolicy, solve } from '../../index.js';

const fractions = true;
const ending = (isOver, scoreOf) => (state) => (isOver(state) ? { result: 'over', scores: [scoreOf(state)] } : null);
const because = (words) =>
  expect.arrayContaining([expect.stringMatching(`^There is no exact fraction, because .*${words}`)]);

describe('published fractions', () => {
  it('gives the pass line at craps', () => {
    expect(evaluate(craps, firstAction, { fractions }).fractions).toEqual({
      score: '244/495',
      results: { won: '244/495', lost: '251/495' },
    });
  });

  it.each([
    ['craps', craps, '244/495'],
    ['Piglet', piglet, '4/7'],
    ['FrozenLake', lake(['SFFF', 'FHFH', 'FFFH', 'HFFG']), '14/17'],
    ['try or wait', tryOrWait, '3/4'],
    ['a chain that takes 2^100 steps', longShot(100), '7/10'],
  ])('solves %s', (_, game, fraction) => {
    expect(solve(game, { fractions })).toMatchObject({ fraction, warnings: [] });
  });

  it.each([
    ['with', { earned: ({ purse }) => [purse], key: ({ red, black }) => [red, black] }],
    ['without', {}],
  ])('solves red or black %s earned', (_, more) => {
    const game = toy(
      { red: 26, black: 26, purse: 0, stopped: false },
      {
        scoreRange: [-26, 26],
        actions: () => ['draw', 'stop'],
        apply(state, action, { dice }) {
          if (action === 'stop') return void (state.stopped = true);
          const isRed = dice.chance(state.red, state.red + state.black);
          state[isRed ? 'red' : 'black']--;
          state.purse += isRed ? 1 : -1;
        },
        outcome: ending(
          ({ red, black, stopped }) => stopped || red + black === 0,
          ({ purse }) => purse,
        ),
        ...more,
      },
    );
    expect(solve(game, { fractions }).fraction).toBe('41984711742427/15997372030584');
  });
});

describe('a fraction', () => {
  const paying = (score) =>
    toy(
      { over: false },
      {
        scoreRange: [-Infinity, Infinity],
        apply: (state) => void (state.over = true),
        outcome: ending(
          ({ over }) => over,
          () => score,
        ),
      },
    );

  it('is absent unless it is asked for', () => {
    expect(solve(craps)).not.toHaveProperty('fraction');
    expect(evaluate(craps, firstAction)).not.toHaveProperty('fractions');
    expect(() => solve(craps, { fractions: 'yes' })).toThrow('true or false');
  });

  it.each([
    [0.1, '1/10'],
    [-2.5, '-5/2'],
    [3, '3'],
    [-0, '0'],
    [1.5e-7, '3/20000000'],
    [1e23, `1${'0'.repeat(23)}`],
  ])('reads the score %d as %s', (score, fraction) => {
    expect(solve(paying(score), { fractions }).fraction).toBe(fraction);
    expect(evaluate(paying(score), firstAction, { fractions }).fractions).toEqual({
      score: fraction,
      results: { over: '1' },
    });
  });

  it('starts at from', () => {
    expect(solve(craps, { fractions, from: { point: 4 } }).fraction).toBe('1/3');
    expect(evaluate(craps, firstAction, { fractions, from: { point: 5 } }).fractions.score).toBe('2/5');
  });

  const threeCalls = toy(
    { calls: 0, heads: 0 },
    {
      scoreRange: [0, 3],
      actions: () => [0, 1],
      apply: (state, call) => void Object.assign(state, { calls: state.calls + 1, heads: state.heads + call }),
      outcome: ending(
        ({ calls }) => calls === 3,
        ({ heads }) => heads,
      ),
    },
  );

  it("counts the policy's own dice", () => {
    expect(evaluate(threeCalls, randomPolicy, { fractions }).fractions.score).toBe('3/2');
    expect(evaluate(threeCalls, (_, { dice }) => Number(dice.int(1, 7) < 3), { fractions }).fractions.score).toBe(
      '6/7',
    );
  });

  it('follows a policy that reads its history', () => {
    const repeats = (_, { dice, history }) => history().at(-1).action ?? Number(dice.chance(1, 7));
    expect(evaluate(threeCalls, repeats, { fractions }).fractions.score).toBe('3/7');
    expect(evaluate(threeCalls, repeats, { fractions, from: { calls: 1, heads: 1 } }).fractions.score).toBe('9/7');
  });

  /** Won by `length` heads in a row. The bounds meet long before that. */
  const streak = (length) =>
    toy(
      { heads: 0 },
      {
        apply(state, _, { dice }) {
          if (dice.chance(1, 2)) state.end = 'lost';
          else if (++state.heads === length) state.end = 'won';
        },
      },
    );
  const bothOf = (game, options) => {
    const [solution, evaluation] = [
      solve(game, { fractions, ...options }),
      evaluate(game, firstAction, { fractions, ...options }),
    ];
    return [
      [solution.fraction, solution.warnings],
      [evaluation.fractions && evaluation.fractions.score, evaluation.warnings],
    ];
  };
  const twice = (...expected) => [expected, expected];

  it('takes in the states that the bounds did not need', () => {
    expect(solve(streak(2500)).states).toBeLessThan(2500);
    expect(bothOf(streak(2500))).toEqual(twice(`1/${2n ** 2500n}`, []));
  });

  it('is null where exploring is cut short', () => {
    expect(bothOf(streak(2500), { maxStates: 2200 })).toEqual(twice(null, because('maxStates')));
    expect(bothOf(streak(2500), { onProgress: () => false })).toEqual(twice(null, because('onProgress')));
  });

  it('is null for a loop that rerolls', () => {
    const game = toy(
      {},
      {
        apply(state, _, { dice }) {
          let die = 6;
          while (die === 6) die = dice.int(1, 6);
          state.end = die === 1 ? 'won' : 'lost';
        },
      },
    );
    expect(bothOf(game)).toEqual(twice(null, because('loop')));
  });

  it('is null where endless play has no single finite score', () => {
    const stuck = (more) => toy({ purse: 5 }, { apply() {}, ...more });
    const swinging = {
      scoreRange: [0, 9],
      earned: ({ purse }) => [purse],
      apply: (state) => void (state.purse = 9 - state.purse),
    };
    expect(bothOf(stuck({ scoreRange: [-0.5, 1] }))).toEqual(twice('-1/2', []));
    expect(bothOf(stuck({ scoreRange: [0, 9], earned: ({ purse }) => [purse] }))).toEqual(twice('5', []));
    for (const more of [{ scoreRange: [-Infinity, 1] }, { seats: 2, actor: () => 0 }, swinging])
      expect(bothOf(stuck(more))).toEqual(twice(null, because('never ends')));
  });

  it('is null where its numbers grow too long', () => {
    const game = toy(
      { left: 2500 },
      {
        apply(state, _, { dice }) {
          if (dice.chance(1, 1e15 - 1)) state.end = 'lost';
          else if (--state.left === 0) state.end = 'won';
        },
      },
    );
    expect(solve(game, { fractions })).toMatchObject({ fraction: null, warnings: because('digits'), converged: true });
  });

  it('is null where a key merges running scores that were rounded', () => {
    const tolls = (scoreOf) =>
      toy(
        { paid: 0, at: 0 },
        {
          scoreRange: [-Infinity, 0],
          apply: (state, _, { dice }) =>
            void Object.assign(state, { paid: state.paid + 1, at: state.at + dice.int(0, 1) }),
          outcome: ending(({ at }) => at === 4, scoreOf),
          earned: (state) => [scoreOf(state)],
          key: ({ at }) => at,
        },
      );
    expect(
      solve(
        tolls(({ paid }) => -paid / 10),
        { fractions },
      ).fraction,
    ).toBe('-4/5');
    expect(
      solve(
        tolls(({ paid }) => paid * -0.1),
        { fractions },
      ),
    ).toMatchObject({ fraction: null, warnings: because('rounded') });
  });
});
