// The values are published, from separate programs, or worked out by hand.
import { describe, expect, it } from 'vitest';
import { code } from '../../../../../test/errors.js';
import { chutesAndLadders, craps, firstAction, longShot, toy } from '../../../../../test/known-games.js';
import { distribution } from '../index.js';

const DONE = { result: 'done', scores: [0] };
const chanceOf = ({ values }, holds) => values.reduce((sum, { value, chance }) => sum + (holds(value) ? chance : 0), 0);
const oneDraw = (draw) =>
  toy(
    { drawn: null },
    {
      scoreRange: [0, Infinity],
      apply: (state, _, { dice }) => void (state.drawn = draw(dice)),
      outcome: ({ drawn }) => (drawn === null ? null : DONE),
    },
  );
const drawnIn = (game, options) => distribution(game, firstAction, { of: ({ drawn }) => drawn, ...options });
const d3 = oneDraw((dice) => dice.int(1, 3));

describe('of the last state', () => {
  it('takes the best three of 8d6', () => {
    const found = drawnIn(
      oneDraw((dice) =>
        dice
          .pool(8, 6)
          .slice(0, 3)
          .reduce((a, b) => a + b),
      ),
    );
    expect(found).toMatchObject({ converged: true, missing: 0, mean: expect.closeTo(15.388804941129411, 12) });
    expect(found.values[0]).toEqual({ value: 3, chance: expect.closeTo(6 ** -8, 18) });
  });

  it('counts poker hands by their ranks', () => {
    const game = oneDraw((dice) =>
      dice.deal(
        Array.from({ length: 52 }, (_, card) => card % 13),
        5,
      ),
    );
    const of = ({ drawn }) =>
      [...new Set(drawn)]
        .map((rank) => drawn.filter((card) => card === rank).length)
        .sort((a, b) => b - a)
        .join('');
    const hands = drawnIn(game, { of }).values.map(({ value, chance }) => [value, Math.round(chance * 2_598_960)]);
    expect(Object.fromEntries(hands)).toEqual({
      41: 624,
      32: 3744,
      311: 54_912,
      221: 123_552,
      2111: 1_098_240,
      11111: 1_317_888,
    });
  });

  it('follows an exploding die in a loop', () => {
    const explode = (dice, die = dice.int(1, 6)) => (die === 6 ? 6 + explode(dice) : die);
    const found = drawnIn(oneDraw(explode));
    expect(found).toMatchObject({ converged: true, mean: expect.closeTo(4.2, 12) });
    expect(chanceOf(found, (total) => total >= 15)).toBeCloseTo(1 / 54, 14);
    expect(found.values.slice(4, 10).map(({ value }) => value)).toEqual([5, 7, 8, 9, 10, 11]);
    expect(found.missing).toSatisfy((missing) => missing > 0 && missing < 1e-18);
  });

  const exploding = toy(
    { drawn: 0 },
    {
      scoreRange: [0, Infinity],
      apply: (state, _, { dice }) => void (state.drawn += dice.int(1, 6)),
      setup: ({ dice }) => ({ drawn: dice.int(1, 6) }),
      outcome: ({ drawn }) => (drawn % 6 === 0 ? null : { result: 'done', scores: [drawn] }),
    },
  );

  it('converges in a game with no end of states, and no highest score', () => {
    expect(drawnIn(exploding)).toMatchObject({ converged: true, mean: expect.closeTo(4.2, 12) });
  });

  it('gives lower bounds when the budget runs out, or when told to stop', () => {
    const found = drawnIn(exploding, { maxStates: 1 });
    expect(found).toMatchObject({ converged: false, missing: expect.closeTo(1 / 36, 15) });
    expect(found.values[0].chance).toBeCloseTo(1 / 6, 15);
    expect(found.mean).toBeCloseTo((15 / 6 + 45 / 36) / (35 / 36), 14);

    const counting = toy({ drawn: 0 }, { apply: (state) => void state.drawn++ });
    const stopped = drawnIn(counting, { onProgress: () => false });
    expect(stopped).toEqual({ values: [], missing: 1, mean: null, converged: false });
  });

  it('agrees with a recurrence on a Risk campaign', () => {
    const campaign = toy(
      { attackers: 4, defenders: 3 },
      {
        apply(state, _, { dice }) {
          const attack = dice.pool(Math.min(3, state.attackers), 6);
          const defence = dice.pool(Math.min(2, state.defenders), 6);
          for (const [at, die] of defence.slice(0, attack.length).entries())
            state[attack[at] > die ? 'defenders' : 'attackers']--;
        },
        outcome: ({ attackers, defenders }) => (attackers && defenders ? null : DONE),
      },
    );
    // For each pair of dice counts, the ways for the attacker to lose 0, 1 or 2 armies.
    const WAYS = {
      11: [15, 21],
      21: [125, 91],
      31: [855, 441],
      12: [55, 161],
      22: [295, 420, 581],
      32: [2890, 2611, 2275],
    };
    function chanceToKeep(kept, attackers, defenders) {
      if (!attackers || !defenders) return Number(attackers === kept);
      const ways = WAYS[`${Math.min(3, attackers)}${Math.min(2, defenders)}`];
      const after = (lost) => chanceToKeep(kept, attackers - lost, defenders - (ways.length - 1 - lost));
      return ways.reduce((sum, way, lost) => sum + way * after(lost), 0) / ways.reduce((a, b) => a + b);
    }
    expect(distribution(campaign, firstAction, { of: ({ attackers }) => attackers }).values).toEqual(
      [0, 1, 2, 3, 4].map((value) => ({ value, chance: expect.closeTo(chanceToKeep(value, 4, 3), 13) })),
    );
  });

  it('sorts numbers by size and the rest by their JSON, and merges equal trees', () => {
    const faces = [10, 'b', { x: 1, y: 2 }, 9, -0, { y: 2, x: 1 }, '9', 0];
    const found = distribution(
      oneDraw((dice) => dice.int(0, 7)),
      firstAction,
      { of: ({ drawn }) => faces[drawn] },
    );
    expect(found.values.map(({ value }) => value)).toEqual([0, 9, 10, '9', 'b', { x: 1, y: 2 }]);
    expect(found.values.map(({ chance }) => 8 * chance)).toEqual([2, 1, 1, 1, 1, 2]);
    expect(found).toMatchObject({ mean: null, missing: 0, converged: true });
  });

  it('gives a policy its history, and a measure the bare state', () => {
    const game = toy(
      { drawn: 0 },
      {
        actions: () => [1, 10],
        apply: (state, action) => void (state.drawn += action),
        outcome: ({ drawn }) => (drawn > 10 ? DONE : null),
      },
    );
    const policy = (_, { history }) => (history().length < 3 ? 1 : 10);
    expect(distribution(game, policy, { of: ({ drawn }) => drawn }).values).toEqual([{ value: 12, chance: 1 }]);
  });

  it('is not harmed by a measure that changes its state', () => {
    const game = toy(
      { scores: null },
      {
        apply: (state, _, { dice }) => void (state.scores = [dice.int(0, 1)]),
        outcome: ({ scores }) => scores && { result: 'done', scores },
      },
    );
    expect(distribution(game, firstAction, { of: ({ scores }) => scores.pop() }).mean).toBe(0.5);
  });

  it('refuses a measure that is not JSON', () => {
    const cyclic = [];
    cyclic.push(cyclic);
    for (const value of [undefined, Number.NaN, [Infinity], new Set(), Promise.resolve(1), 1n, cyclic])
      expect(() => drawnIn(d3, { of: () => value })).toThrow(code('invalid-argument', /of returns.*JSON/));
  });

  it('checks its options', () => {
    for (const options of [undefined, {}, { of: 'step' }, { of: 'steps', tolerence: 1 }, { of: 'steps', maxStates: 0 }])
      expect(() => distribution(d3, firstAction, options)).toThrow(code('invalid-argument'));
  });
});

describe('of steps', () => {
  const lengthsOf = (game, options) => distribution(game, firstAction, { of: 'steps', ...options });

  it('times Chutes and Ladders', () => {
    const found = lengthsOf(chutesAndLadders);
    expect(found.values[0]).toEqual({ value: 7, chance: expect.closeTo(0.0015110596707818933, 15) });
    expect(found.values[15]).toEqual({ value: 22, chance: expect.closeTo(0.024972188626349742, 15) });
    expect(found).toMatchObject({ converged: true, mean: expect.closeTo(39.225122, 6) });
    expect(chanceOf(found, () => true) + found.missing).toBeCloseTo(1, 13);
  });

  it('times craps, and takes no step from a finished state', () => {
    expect(lengthsOf(craps).mean).toBeCloseTo(557 / 165, 8);
    expect(lengthsOf(craps, { from: { end: 'won' } }).values).toEqual([{ value: 0, chance: 1 }]);
  });

  it('leaves play that never ends missing', () => {
    const game = toy(
      { end: null },
      { apply: (state, _, { dice }) => void (state.end ??= dice.pick(['won', 'stuck'])) },
    );
    expect(lengthsOf(game)).toEqual({ values: [{ value: 1, chance: 0.5 }], missing: 0.5, mean: 1, converged: true });
  });

  it('does not converge on a game too long to count', () => {
    const found = lengthsOf(longShot(60), { onProgress: ({ states }) => states < 0 });
    expect(found).toMatchObject({ converged: false, missing: expect.closeTo(1, 9) });
  });
});
