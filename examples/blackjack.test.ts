import { solve } from 'rollstep/analysis';
import { describe, expect, it } from 'vitest';
import blackjack from './blackjack.js';
import sample from './blackjack-hand.json' with { type: 'json' };

const RANKS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const left = (rank, seen) => (rank === 10 ? 16 : 4) - seen.filter((card) => card === rank).length;

function dealt(player, up) {
  const deck = RANKS.flatMap((rank) => Array(left(rank, [...player, up])).fill(rank));
  return { deck, player, dealer: [up], bet: 1, standing: false };
}

// A second method, which shares nothing with the rules: recursion over the cards that are left.
function points(hand) {
  const sum = hand.reduce((a, b) => a + b);
  return hand.includes(1) && sum < 12 ? sum + 10 : sum;
}
const overNextCard = (seen, value) =>
  RANKS.reduce((mean, rank) => mean + (left(rank, seen) && (left(rank, seen) / (52 - seen.length)) * value(rank)), 0);

function stand(mine, theirs) {
  if (points(mine) > 21) return -1;
  if (points(theirs) < 17) return overNextCard([...mine, ...theirs], (card) => stand(mine, [...theirs, card]));
  if (points(theirs) > 21) return 1;
  return points(theirs) === 21 && theirs.length === 2 ? -1 : Math.sign(points(mine) - points(theirs));
}
const hit = (mine, up) =>
  overNextCard([...mine, up], (card) => {
    const hand = [...mine, card];
    return points(hand) > 20 ? stand(hand, [up]) : Math.max(stand(hand, [up]), hit(hand, up));
  });
const double = (mine, up) => 2 * overNextCard([...mine, up], (card) => stand([...mine, card], [up]));

const near = (value) => ({ lower: expect.closeTo(value, 9), upper: expect.closeTo(value, 9) });

describe('blackjack', () => {
  it.each([
    [[6, 10], 10, 'hit'],
    [[3, 10], 6, 'stand'],
    [[5, 6], 9, 'double'],
    [[1, 8], 1, 'stand'],
  ])('values %j against %i as a plain recursion does, and advises: %s', (hand, up, best) => {
    const from = dealt(hand, up);
    const advice = solve(blackjack, { from }).advise(from);
    expect(advice[0].action.type).toBe(best);
    expect(Object.fromEntries(advice.map(({ action, score }) => [action.type, score]))).toEqual({
      hit: near(hit(hand, up)),
      stand: near(stand(hand, [up])),
      double: near(double(hand, up)),
    });
  });

  it('pays 3 to 2 for a blackjack, unless the dealer makes one too', () => {
    // Against an ace, 15 of the 49 cards that are left are tens.
    expect(solve(blackjack, { from: dealt([1, 10], 1) }).score).toEqual(near(1.5 * (34 / 49)));
  });

  it('has a sample hand of 16 against a 10', () => {
    expect(blackjack.parseState(sample)).toEqual({ ok: true, value: dealt([6, 10], 10) });
  });
});
