import { createRng } from 'rollstep';
import { evaluate, solve } from 'rollstep/analysis';
import { describe, expect, it } from 'vitest';
import yahtzee, { policies, text } from './yahtzee.js';

const near = (value) => ({ lower: expect.closeTo(value, 9), upper: expect.closeTo(value, 9) });
const rolled = (dice, more) => ({ dice, rolls: 1, open: yahtzee.config.boxes, upper: 0, lower: 0, ...more });
const play = (state, action) => yahtzee.step(state, action, createRng(1));

describe('Yahtzee', () => {
  it.each([
    ['chance', 70 / 3],
    ['yahtzee', 2.3014321262849475],
    // Each die has three tries at a six.
    ['sixes', 30 * (1 - (5 / 6) ** 3)],
  ])('is solved with the box %s alone', (box, value) => {
    expect(solve(yahtzee.configure({ boxes: [box] }))).toMatchObject({ converged: true, score: near(value) });
  });

  it.each([
    ['threes', [6, 3, 3, 2, 1], 6],
    ['three-of-a-kind', [5, 5, 5, 5, 1], 21],
    ['three-of-a-kind', [5, 5, 4, 4, 1], 0],
    ['four-of-a-kind', [6, 2, 2, 2, 2], 14],
    ['four-of-a-kind', [6, 6, 2, 2, 2], 0],
    ['full-house', [6, 6, 2, 2, 2], 25],
    ['full-house', [2, 2, 2, 2, 2], 0],
    ['small-straight', [5, 4, 4, 3, 2], 30],
    ['small-straight', [6, 5, 3, 2, 1], 0],
    ['large-straight', [6, 5, 4, 3, 2], 40],
    ['large-straight', [6, 4, 3, 2, 1], 0],
  ])('scores %s with %j as %i', (box, dice, points) => {
    expect(play(rolled(dice), { type: 'score', box }).events).toEqual([{ type: 'scored', box, points }]);
  });

  it('lists each different keep once, and none after the third roll', () => {
    const keeps = (state) => yahtzee.actions(state).flatMap(({ keep }) => (keep ? [keep.join('')] : []));
    expect(keeps(rolled([6, 6, 6, 6, 1]))).toEqual(['', '1', '6', '61', '66', '661', '666', '6661', '6666']);
    expect(keeps(rolled([6, 6, 6, 6, 1], { rolls: 3 }))).toEqual([]);
  });

  it.each([
    [{ dice: [], rolls: 0 }, { type: 'score', box: 'chance' }, /Roll first/],
    [{ open: ['ones'] }, { type: 'score', box: 'chance' }, /not open/],
    [{ rolls: 3 }, { type: 'roll', keep: [] }, /three rolls/],
    [{}, { type: 'roll', keep: [6, 6] }, /on the table/],
  ])('with %j, says why it refuses %j', (more, action, why) => {
    expect(play(rolled([6, 5, 4, 2, 1], more), action).error.message).toMatch(why);
  });

  it('counts the bonus from 63, and solves for it', () => {
    // From 62, one 1 in fifteen tries earns it.
    const from = { dice: [], rolls: 0, open: ['ones'], upper: 62, lower: 100 };
    expect(solve(yahtzee, { from }).score).toEqual(near(162 + 5 * (1 - (5 / 6) ** 3) + 35 * (1 - (5 / 6) ** 15)));
  });

  it('has bots that take the first roll, or chase a Yahtzee', () => {
    const game = yahtzee.configure({ boxes: ['yahtzee'] });
    expect(evaluate(game, policies['one-roll']).score).toEqual(near(50 / 1296));
    expect(evaluate(game, policies['most-alike']).score).toEqual(near(2.3014321262849475));
  });

  it('reads dice in any order, and a box by its name', () => {
    expect(['1 6, 6', 'roll', ' Full House'].map((line) => text.read(line).actions[0])).toEqual([
      { type: 'roll', keep: [6, 6, 1] },
      { type: 'roll', keep: [] },
      { type: 'score', box: 'full-house' },
    ]);
    expect(['', '7', '66666'].map((line) => text.read(line).kind)).toEqual(['mistake', 'mistake', 'mistake']);
  });

  it('refuses a card with a box twice', () => {
    expect(() => yahtzee.configure({ boxes: ['chance', 'chance'] })).toThrow(/only once/);
  });
});
