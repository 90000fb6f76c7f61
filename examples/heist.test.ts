import { createRng } from 'rollstep';
import { randomPolicy, simulate } from 'rollstep/analysis';
import { play, startMatch, viewTimeline } from 'rollstep/replay';
import { checkGame } from 'rollstep/testing';
import { describe, expect, it } from 'vitest';
import heist, { policies, text } from './heist.js';

function dealt(hands, turn = 0) {
  const fields = { turn, thieves: [...hands.keys()], robbery: null, guards: 0 };
  const from = { ...fields, deck: ['coin', 'coin', 'pearl'], hands, discards: [] };
  return startMatch(heist.configure({ thieves: hands.length }), createRng(1), { from });
}

function after(match, ...moves) {
  for (const [seat, action] of moves) {
    const result = play(match, typeof action === 'string' ? { type: action } : action, { seat });
    expect(result.error).toBeUndefined();
    match = result.match;
  }
  return match;
}

const robCrowns = { type: 'rob', rival: 1, loot: 'crown' };
const table = () => dealt([['guard'], ['coin', 'crown', 'crown', 'guard'], ['guard', 'pearl']]);

describe('Heist', () => {
  it('shows a cased hand to the thief alone, who draws a card', () => {
    const { state } = after(table(), [0, { type: 'case', rival: 1 }]);
    expect(state.hands[0]).toHaveLength(2);
    expect(heist.view(state, 0).hands[1]).toEqual(['coin', 'crown', 'crown', 'guard']);
    for (const other of [2, null]) expect(heist.view(state, other).hands[1]).toEqual([null, null, null, null]);
    expect(text.scene(heist.view(state, 0))).toContain('Seat 1: coin crown crown guard\nSeat 2: ? ?');
  });

  it.each([
    ['no guard', '1 pass, 2 pass', 2],
    ['one guard', '1 guard, 0 pass, 2 pass', 0],
    ['two guards', '1 guard, 0 guard, 1 pass, 2 pass', 2],
    ['three guards', '1 guard, 0 guard, 2 guard, 0 pass, 1 pass', 0],
  ])('settles a robbery that meets %s', (_, answers, crowns) => {
    const moves = answers.split(', ').map((answer) => [Number(answer[0]), answer.slice(2)]);
    const { state } = after(table(), [0, robCrowns], ...moves);
    expect(state.hands[0].filter((card) => card === 'crown')).toHaveLength(crowns);
    expect(state.discards).toHaveLength(moves.filter(([, type]) => type === 'guard').length);
    expect(heist.actors(state)).toEqual([1]);
  });

  it('does not tell a thief who holds a guard', () => {
    const seen = (...rivals) => viewTimeline(after(dealt([['coin'], ...rivals]), [0, robCrowns], [2, 'pass']), 0);
    expect([...seen(['guard'], ['pearl'])]).toEqual([...seen(['pearl'], ['guard'])]);
  });

  it('begins the turn again when a thief resigns among the guards, and ends when one thief is left', () => {
    const match = after(table(), [0, robCrowns], [1, 'guard'], [2, 'resign']);
    expect(match.state).toMatchObject({ turn: 0, robbery: null, guards: 0, discards: ['guard', 'guard', 'pearl'] });
    expect(new Set(heist.actionsOf(match.state, 0).map(({ rival }) => rival))).toEqual(new Set([1]));
    expect(heist.anytime(match.state, 2)).toEqual([]);
    expect(heist.outcome(after(match, [0, 'resign']).state)).toEqual({ result: 'seat 1 wins', scores: [0, 1, 0] });
  });

  it('skips the turn of a thief who has resigned', () => {
    expect(heist.actors(after(table(), [0, 'resign']).state)).toEqual([1]);
  });

  it.each([
    [['pearl', 'pearl'], { result: 'seat 0 wins', scores: [1, 0] }],
    [['coin', 'pearl', 'pearl'], { result: 'tie', scores: [0.5, 0.5] }],
  ])('ends after four rounds, comparing a crown with %j', (hand, outcome) => {
    const { game, state } = after(
      dealt([['crown'], hand], 7),
      [1, { type: 'rob', rival: 0, loot: 'coin' }],
      [0, 'pass'],
    );
    expect(game.outcome(state)).toEqual(outcome);
  });

  it.each([2, 3, 4])('keeps every law with %i thieves', (thieves) => {
    expect(checkGame(heist.configure({ thieves }), { runs: 5 })).toMatchObject({ runs: 5, cutOff: 0 });
  });

  it.each([2, 3, 4])('is won by the careful bot far more often than by chance, among %i', (thieves) => {
    const seats = [policies.careful, ...Array(thieves - 1).fill(randomPolicy)];
    const report = simulate(heist.configure({ thieves }), { policy: seats, games: 300, rng: createRng(1) });
    expect(report.cutOff).toBe(0);
    expect(report.scoreIntervals[0].lower).toBeGreaterThan(1 / thieves + 0.1);
  });
});
