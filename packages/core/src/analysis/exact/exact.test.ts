import { describe, expect, it } from 'vitest';
import liarsDice from '../../../../../examples/liars-dice.js';
import pig from '../../../../../examples/pig.js';
import { code } from '../../../../../test/errors.js';
import { around, UNDER_BEST_PLAY } from '../../../../../test/exact-values.js';
import { chutesAndLadders, firstAction, ruin, toy, tryOrWait } from '../../../../../test/known-games.js';
import { variant } from '../../../../../test/variant.js';
import { dragon, policies } from '../../games/dragon/index.js';
import { duel } from '../../games/duel/index.js';
import { evaluate, randomPolicy, solve, transitions } from '../index.js';

const start = { player: { health: 10 }, dragon: { health: 20 } };

describe('transitions', () => {
  const fractionsOf = (apply) =>
    transitions(toy({}, { apply }), {}, 'go').map(({ state, fraction }) => [state.n, fraction]);

  it('merges equal states, with fractions that sum to exactly 1', () => {
    const all = transitions(dragon, start, { type: 'attack' });
    expect(all.find(({ state }) => state.player.health === 10 && state.dragon.health === 20)).toMatchObject({
      fraction: '1/18',
      probability: 1 / 18,
    });
    // A claw for 3 and a tail for 3 are one state: 1/6 × (1/9 + 1/9).
    expect(all.find(({ state }) => state.player.health === 7 && state.dragon.health === 20).fraction).toBe('1/27');
    const [top, bottom] = all
      .map(({ fraction }) => fraction.split('/').map(BigInt))
      .reduce(([a, b], [c, d]) => [a * d + c * b, b * d]);
    expect(top).toBe(bottom);
  });

  it('enumerates each call, and no branch that cannot happen', () => {
    expect(fractionsOf((state, _, { dice }) => void (state.n = dice.sum(2, 3)))).toEqual([
      [2, '1/9'],
      [3, '2/9'],
      [4, '1/3'],
      [5, '2/9'],
      [6, '1/9'],
    ]);
    expect(fractionsOf((state, _, { dice }) => void (state.n = dice.weighted([0, 1, 0, 3])))).toEqual([
      [1, '1/4'],
      [3, '3/4'],
    ]);
    expect(fractionsOf((state, _, { dice }) => void (state.n = [dice.chance(0, 5), dice.chance(5, 5)]))).toEqual([
      [[false, true], '1/1'],
    ]);
    expect(fractionsOf((state, _, { dice }) => void (state.n = dice.shuffle(['a', 'a', 'b']).join('')))).toEqual([
      ['aab', '1/3'],
      ['aba', '1/3'],
      ['baa', '1/3'],
    ]);
    expect(fractionsOf((state, _, { dice }) => void (state.n = dice.sum(100, 6) === 600))[1]).toEqual([
      true,
      `1/${6n ** 100n}`,
    ]);
  });

  it('takes states that differ only in key order for one, and keeps all others apart', () => {
    const lookalikes = [
      { a: 1, b: 2 },
      { b: 2, a: 1 },
      { a: 2, b: 1 },
      [1, 2],
      [[1], 2],
      '1',
      1,
      1.5,
      2 ** 40,
      2 ** 28,
      -(2 ** 28),
      null,
      false,
      0,
      -0,
      '',
      [],
      {},
    ];
    expect(fractionsOf((state, _, { dice }) => void (state.n = dice.pick(lookalikes))).map(([n]) => n)).toEqual(
      lookalikes.filter((_, at) => at !== 1 && at !== 14),
    );
    // Among 300,000 states, some pairs share a 32-bit hash.
    expect(
      fractionsOf((state, _, { dice }) => void (state.n = [dice.int(1, 300), dice.int(1, 1000) / 7])),
    ).toHaveLength(300_000);
  });
});

describe('evaluate', () => {
  it('gives each result and the expected length', () => {
    const { results, meanSteps } = evaluate(dragon, policies.attack);
    expect(results.lost.lower).toBeCloseTo(1 - 0.1942322703624074, 13);
    expect(meanSteps).toBeCloseTo(5.37553671681944, 12);
    expect(evaluate(chutesAndLadders, firstAction).meanSteps).toBeCloseTo(39.225122, 6);
    expect(evaluate(ruin(300, 1000), firstAction).meanSteps).toBeCloseTo(300 * 700, 4);
  });

  it("enumerates the policy's own dice", () => {
    const { score, meanSteps } = evaluate(tryOrWait, randomPolicy);
    expect([score.lower, meanSteps]).toEqual([expect.closeTo(0.75, 14), expect.closeTo(5, 13)]);
  });

  it('gives endless play the lowest score with one seat, and leaves it open with two', () => {
    expect(evaluate(tryOrWait, firstAction)).toMatchObject({
      score: { lower: 0, upper: 0 },
      converged: true,
      meanSteps: null,
    });
    const idle = toy({}, { seats: 2, scoreRange: [-1, 1], apply() {} });
    expect(evaluate(idle, firstAction)).toMatchObject({ score: { lower: -1, upper: 1 }, converged: false });
  });

  it('refuses a rule or a policy whose chance does not come from its dice', () => {
    let calls = 0;
    const fickle = variant(dragon, () => ({ apply: (state) => void (state.dragon.health -= 1 + (calls++ % 5)) }));
    const refusal = code('broken-rule', /same dice led two ways.*Math\.random/);
    expect(() => solve(fickle)).toThrow(refusal);
    expect(() => evaluate(dragon, (_, { actions }) => actions[calls++ % 2])).toThrow(refusal);
  });

  it('refuses an illegal action', () =>
    expect(() => evaluate(dragon, () => ({ type: 'fly' }))).toThrow(code('illegal-action', /fly/)));
});

describe('solve', () => {
  it.each(UNDER_BEST_PLAY)('%s, with a policy that really gets there', (_, game, value) => {
    const solution = solve(game);
    expect(solution).toMatchObject(around(value));
    expect(evaluate(game, solution.policy)).toMatchObject(around(value));
  });

  it('ranks actions for the actor, with the one that makes progress before a free loop that ties', () => {
    expect(
      solve(tryOrWait)
        .advise({ end: null })
        .map(({ action }) => action),
    ).toEqual(['try', 'wait']);
    const [first, second] = solve(pig.configure({ goal: 10 })).advise({ banked: [9, 0], turn: 8, seat: 1 });
    expect([first.action.type, second.action.type]).toEqual(['roll', 'hold']);
    // After holding, seat 0 wins unless it rolls a 1, and so does seat 1: 5/6 ÷ (1 − 1/36).
    expect(second.score.lower).toBeCloseTo(6 / 7, 9);
  });

  it('acts, and advises, in a state that it never explored', () => {
    const { policy, advise } = solve(dragon, { from: { player: { health: 1 }, dragon: { health: 1 } } });
    const far = { player: { health: 5 }, dragon: { health: 9 } };
    expect(dragon.actions(far)).toContainEqual(policy(far));
    const [best] = advise(far);
    expect(best.action).toEqual({ type: 'heal' });
    expect(best.score.upper - best.score.lower).toBeLessThanOrEqual(1e-9);
  });

  it('merges states by key, also where their actions go by other names', () => {
    const doors = toy(null, {
      setup: ({ dice }) => ({ doors: dice.shuffle(['won', 'lost', 'lost']), end: null }),
      actions: () => [0, 1, 2],
      apply: (state, door) => void (state.end = state.doors[door]),
      key: ({ end }) => end,
    });
    const { states, policy } = solve(doors);
    expect(states).toBe(1);
    expect(evaluate(doors, policy)).toMatchObject(around(1));
  });

  it('gives honest bounds when the states run out, or when told to stop', () => {
    // Each budget must hold the published value, and give tighter bounds than the one before.
    const cuts = [30, 60, 100].map((maxStates) => solve(pig.configure({ goal: 10 }), { maxStates }));
    expect(cuts.map(({ converged, states }) => [converged, states])).toEqual(
      [30, 60, 100].map((states) => [false, states]),
    );
    for (const { score } of cuts)
      expect([score.lower < 0.7094243226, score.upper > 0.7094243226]).toEqual([true, true]);
    const [wide, middling, narrow] = cuts.map(({ score }) => score.upper - score.lower);
    expect([wide < 0.5, middling < wide / 2, narrow < 0.1]).toEqual([true, true, true]);
    const cut = solve(duel, { maxStates: 5000 });
    expect(cut).toMatchObject({ converged: false, states: 5000 });
    expect(cut.score.upper).toBeGreaterThan(0.6970995612);
    expect(solve(pig, { onProgress: ({ states }) => states < 5000 })).toMatchObject({
      converged: false,
      states: 10_000,
      score: expect.toSatisfy(({ lower, upper }) => lower < 0.5305927253 && upper > 0.5305927253),
    });
  });

  it.each([
    [liarsDice, /hidden information.*simulate/],
    [variant(pig, () => ({ seats: 3 })), /3 seats.*simulate/],
    [
      toy(
        {},
        {
          seats: 2,
          apply: (state, _, { dice }) => void (state.n = dice.int(0, 1)),
          outcome: ({ n }) => (n >= 0 ? { result: 'end', scores: [n, n] } : null),
        },
      ),
      /different sums/,
    ],
  ])('refuses what has no best play: %#', (game, message) =>
    expect(() => solve(game)).toThrow(code('unsolvable', message)),
  );

  it.each([{ tolerance: -1 }, { maxStates: 0 }, { from: { player: 1 } }])('throws on the options %j', (options) => {
    expect(() => solve(dragon, options)).toThrow(code('invalid-argument', Object.keys(options)[0]));
  });
});
