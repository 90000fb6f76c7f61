// The slower checks of games with secrets, whose values are published or follow from symmetry.
import { describe, expect, it } from 'vitest';
import deckBuilder from '../../../../../examples/deck-builder/index.js';
import kuhn from '../../../../../examples/kuhn-poker.js';
import liarsDice from '../../../../../examples/liars-dice.js';
import { code } from '../../../../../test/errors.js';
import { toy } from '../../../../../test/known-games.js';
import { createRng } from '../../index.js';
import { bestResponse, equilibrium, evaluate, simulate, strategyPolicy } from '../index.js';

const rng = createRng(1);
const holds = (value, width = 1e-3, slack = 1e-12) =>
  expect.toSatisfy(({ lower, upper }) => lower <= value + slack && value - slack <= upper && upper - lower <= width);

describe('Kuhn poker', () => {
  const solved = equilibrium(kuhn);

  it('plays itself to a score within its bounds', () => {
    const { lower } = evaluate(kuhn, solved.policy).score;
    expect(solved.score).toEqual(holds(lower));
    // A hand's standard deviation is under 1.5.
    expect(Math.abs(simulate(kuhn, { policy: solved.policy, games: 10_000, rng }).meanScores[0] - lower)).toBeLessThan(
      0.045,
    );
  });

  it.each([0, 1, 2, 4])('has bounds that every pure reply confirms, when stopped after %i checks', (checks) => {
    let left = checks;
    const { score, policy, converged } = equilibrium(kuhn, { tolerance: 1e-9, onProgress: () => left-- > 0 });
    // A pure strategy is a choice for each card at each of the seat's two places: six bits.
    const pure =
      (bits) =>
      ({ card, moves }, { actions }) =>
        actions[(bits >> (2 * ['jack', 'queen', 'king'].indexOf(card) + Number(moves.includes('bet')))) & 1];
    const against = (seat) =>
      Array.from(
        { length: 64 },
        (_, bits) => evaluate(kuhn, seat === 0 ? [pure(bits), policy] : [policy, pure(bits)]).score.lower,
      );
    expect(converged).toBe(false);
    expect(score).toEqual({
      lower: expect.closeTo(Math.min(...against(1)), 12),
      upper: expect.closeTo(Math.max(...against(0)), 12),
    });
    expect(-bestResponse(kuhn, policy, { seat: 1 }).score.lower).toBeCloseTo(score.lower, 12);
  });
});

describe("Liar's Dice with one die each", () => {
  const game = liarsDice.configure({ dice: 1 });

  it('is worth 4/9, and its policy plays itself to that', () => {
    const { policy, ...solved } = equilibrium(game);
    expect(solved).toMatchObject({ converged: true, infoSets: 24_576, score: holds(4 / 9) });
    const { lower } = evaluate(game, policy).score;
    expect(solved.score).toEqual(holds(lower));
    // Three standard errors.
    expect(Math.abs(simulate(game, { policy, games: 10_000, rng }).meanScores[0] - lower)).toBeLessThan(0.015);
  });

  it('claims nothing when stopped while its tree is built, and still plays', () => {
    const { score, converged, iterations, strategy } = equilibrium(game, { onProgress: () => false });
    expect({ score, converged, iterations }).toEqual({
      score: { lower: 0, upper: 1 },
      converged: false,
      iterations: 0,
    });
    const { results } = simulate(game, { policy: strategyPolicy(game, strategy()), games: 100, rng });
    expect(Object.keys(results).sort()).toEqual(['seat 0 wins', 'seat 1 wins']);
  });
});

/** Leduc poker: ante 1, a card each, bets of 2, a shared card, bets of 4. A round has at most two bets, and a pair wins. */
const leduc = (deck) =>
  toy(null, {
    seats: 2,
    scoreRange: [-13, 13],
    setup({ dice }) {
      const pile = [...deck];
      return { cards: [dice.take(pile), dice.take(pile)], pile, board: null, paid: [1, 1], moves: [], winner: null };
    },
    actor: ({ moves }) => moves.length % 2,
    actions({ moves }) {
      const bets = moves.filter((move) => move === 'raise').length;
      return ['call', ...(bets > 0 ? ['fold'] : []), ...(bets < 2 ? ['raise'] : [])];
    },
    apply(state, move, { dice, seat }) {
      state.moves.push(move);
      if (move === 'fold') return void (state.winner = 1 - seat);
      state.paid[seat] = state.paid[1 - seat] + (move === 'call' ? 0 : state.board ? 4 : 2);
      if (move === 'raise' || state.moves.length === 1) return;
      if (!state.board) return void Object.assign(state, { board: dice.take(state.pile), moves: [] });
      const [first, second] = state.cards.map(([rank]) => (rank === state.board[0] ? 3 : 'JQK'.indexOf(rank)));
      state.winner = first === second ? 'neither' : Number(second > first);
    },
    outcome({ winner, paid }) {
      const won = winner === 0 ? paid[1] : winner === 1 ? -paid[0] : 0;
      return winner === null ? null : { result: 'over', scores: [won, 0 - won] };
    },
    hidden: {
      view: ({ cards, board, moves }, seat) => ({ card: cards[seat] ?? null, board, moves }),
      viewEvent: () => null,
    },
  });

it.each([
  [936, ['Jh', 'Js', 'Qh', 'Qs', 'Kh', 'Ks']],
  [288, ['J', 'J', 'Q', 'Q', 'K', 'K']],
])('solves Leduc poker with %i information sets', (infoSets, deck) => {
  const game = leduc(deck);
  const { policy, ...solved } = equilibrium(game);
  expect(solved).toMatchObject({ converged: true, infoSets, score: holds(-0.0856, 1e-3, 5e-5) });
  expect(solved.score).toEqual(holds(evaluate(game, policy).score.lower));
  expect(bestResponse(game, policy, { seat: 0 }).score.upper).toBeCloseTo(solved.score.upper, 9);
  expect(bestResponse(game, policy, { seat: 1 }).score.upper).toBeCloseTo(-solved.score.lower, 9);
});

/** Goofspiel: both seats bid a card in secret for each prize, and the higher bid takes it. The score is the lead. */
const CARDS = [1, 2, 3, 4];
const goofspiel = toy(null, {
  seats: 2,
  scoreRange: [-10, 10],
  setup({ dice }) {
    const pile = [...CARDS];
    return { prize: dice.take(pile), pile, hands: [[...CARDS], [...CARDS]], bids: [null, null], lead: 0 };
  },
  actors: ({ bids }) => [0, 1].filter((seat) => bids[seat] === null),
  actions: ({ hands }, _, seat) => hands[seat],
  apply(state, card, { dice, seat }) {
    state.bids[seat] = card;
    if (state.bids.includes(null)) return;
    state.lead += state.prize * Math.sign(state.bids[0] - state.bids[1]);
    state.hands = state.hands.map((hand, owner) => hand.filter((held) => held !== state.bids[owner]));
    [state.bids, state.prize] = [[null, null], state.pile.length > 0 ? dice.take(state.pile) : null];
  },
  outcome: ({ prize, lead }) => (prize === null ? { result: 'over', scores: [lead, 0 - lead] } : null),
  hidden: { view: ({ bids, ...open }, seat) => ({ ...open, bid: bids[seat] ?? null }), viewEvent: () => null },
});

it('finds Goofspiel fair, and that matching the prize beats random bids by the most', () => {
  const { policy, score, converged } = equilibrium(goofspiel, { tolerance: 0.05 });
  expect([converged, score]).toEqual([true, holds(0, 0.05)]);
  expect(score).toEqual(holds(evaluate(goofspiel, policy).score.lower, 0.05));
  // Against random bids, it is best to bid the prize. Prize p then gains p (2p - 5) / 4, which sums to 2.5.
  const random = (_, { actions, dice }) => dice.pick(actions);
  for (const seat of [0, 1]) expect(bestResponse(goofspiel, random, { seat }).score).toEqual(holds(2.5, 0));
});

it.each([liarsDice, deckBuilder])('refuses $id before building its tree', (game) => {
  const onProgress = () => expect.unreachable('the tree is being built');
  expect(() => equilibrium(game, { onProgress })).toThrow(code('unsolvable'));
});
