import { describe, expect, it } from 'vitest';
import { code } from '../../../../../test/errors.js';
import { firstAction, ruin, toy } from '../../../../../test/known-games.js';
import { visits } from '../index.js';

const walk = (move, rules) =>
  toy({ at: 0 }, { apply: (state, _, { dice }) => void (state.at = move(state.at, dice)), ...rules });
const placesIn = (game, options) => visits(game, firstAction, { of: ({ at }) => at, ...options });
const shares = (byValue, digits = 12) =>
  byValue.flatMap((chance, value) => (chance ? [{ value, chance: expect.closeTo(chance, digits) }] : []));

describe('where play ends', () => {
  it("shares out a gambler's ruin", () => {
    // From 1 of 4, the purses 1, 2 and 3 are visited 3/2, 1 and 1/2 times.
    const found = visits(ruin(1, 4), firstAction, { of: ({ purse }) => purse });
    expect(found).toEqual({
      values: shares([0, 1 / 2, 1 / 3, 1 / 6]),
      missing: 0,
      mean: expect.closeTo(5 / 3, 12),
      converged: true,
    });
  });

  it('only estimates a game with no end of states', () => {
    const game = walk((at, dice) => (dice.chance(1, 2) ? at + 1 : -1), {
      scoreRange: [0, Infinity],
      outcome: ({ at }) => (at < 0 ? { result: 'done', scores: [1] } : null),
    });
    const { values, converged } = placesIn(game);
    expect([values.slice(0, 3), converged]).toEqual([shares([1 / 2, 1 / 4, 1 / 8]), false]);
    expect(placesIn(game, { maxStates: 1 })).toMatchObject({
      values: shares([2 / 3]),
      missing: expect.closeTo(1 / 3, 12),
    });
  });

  it('has no values if no seat ever acts', () => {
    expect(placesIn(ruin(0, 4))).toEqual({ values: [], missing: 1, mean: null, converged: true });
  });

  it('checks its options and its measure', () => {
    const game = walk(() => 0);
    expect(() => placesIn(game, { of: 'steps' })).toThrow(code('invalid-argument', /of must be a function/));
    expect(() => placesIn(game, { of: ({ typo }) => typo })).toThrow(code('invalid-argument', /JSON/));
  });
});

describe('where play may never end', () => {
  it('weighs each closed class by the chance of entering it, given that play goes on', () => {
    const next = { 1: 2, 2: 3, 3: 1, 4: 4 };
    const game = walk((at, dice) => next[at] ?? [1, 4, 9][dice.weighted([3, 1, 96])], {
      outcome: ({ at }) => (at === 9 ? { result: 'done', scores: [1] } : null),
    });
    expect(placesIn(game)).toMatchObject({
      values: shares([0, 1 / 4, 1 / 4, 1 / 4, 1 / 4]),
      missing: 0,
      converged: true,
    });
  });

  it('agrees with power iteration on a board with a jail', () => {
    function after({ at, doubles }, a, b) {
      const square = (at + a + b) % 40;
      if (square === 30 || (a === b && doubles === 2)) return { at: 10, doubles: 0 };
      return { at: square, doubles: a === b ? doubles + 1 : 0 };
    }
    const board = toy(
      { at: 0, doubles: 0 },
      { apply: (state, _, { dice }) => void Object.assign(state, after(state, dice.int(1, 6), dice.int(1, 6))) },
    );
    let chances = Array.from({ length: 120 }, (_, place) => Number(place === 0));
    for (let turn = 0; turn < 300; turn++) {
      const moved = chances.map(() => 0);
      for (const [place, chance] of chances.entries()) {
        for (let roll = 0; roll < 36; roll++) {
          const { at, doubles } = after(
            { at: place % 40, doubles: Math.floor(place / 40) },
            1 + (roll % 6),
            1 + Math.floor(roll / 6),
          );
          moved[at + 40 * doubles] += chance / 36;
        }
      }
      chances = moved;
    }
    const squares = chances.slice(0, 40).map((chance, at) => chance + chances[at + 40] + chances[at + 80]);
    expect(placesIn(board)).toMatchObject({ values: shares(squares), converged: true });
  });

  it('takes a drift that makes the start all but impossible', () => {
    const game = walk((at, dice) => (dice.chance(3, 4) ? Math.min(1500, at + 1) : Math.max(0, at - 1)));
    const { values, converged } = placesIn(game);
    expect([values.at(-1), converged]).toEqual([{ value: 1500, chance: expect.closeTo(2 / 3, 12) }, true]);
  });

  it('iterates where a class is too tangled to solve', () => {
    // The place is the last six rolls, of which the newest is 0, 1, 2 or 3 with odds of 1 to 2 to 3 to 4.
    const game = walk((at, dice) => (4 * at + dice.weighted([1, 2, 3, 4])) % 4 ** 6);
    expect(placesIn(game, { of: ({ at }) => at % 4 })).toMatchObject({
      values: shares([0.1, 0.2, 0.3, 0.4]),
      converged: true,
    });
  });

  it('is not misled by the branches of a loop that it cannot follow', () => {
    const heads = (dice) => (dice.chance(1, 2) ? 1 + heads(dice) : 0);
    // The class of 1 and 2 has a loop, and that of 3 has none.
    const game = walk((at, dice) => (at === 0 ? dice.pick([1, 3]) : at === 3 ? 3 : 1 + (heads(dice) % 2)));
    expect(placesIn(game)).toMatchObject({ values: shares([0, 1 / 3, 1 / 6, 1 / 2]), converged: false });
  });
});
