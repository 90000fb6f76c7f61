// Solved bots away from the play that they expect. Each right move is known by hand, or by plain backward induction.

import { describe, expect, it } from 'vitest';
import kuhn from '../../../../../examples/kuhn-poker.js';
import pig from '../../../../../examples/pig.js';
import { code } from '../../../../../test/errors.js';
import { toy } from '../../../../../test/known-games.js';
import { createRng, roll } from '../../index.js';
import { choose, play, startMatch } from '../../replay.js';
import { warningsOf } from '../../runner/policies.js';
import { bestResponse, equilibrium, evaluate, randomPolicy, solve, strategyPolicy, treeSearch } from '../index.js';

const rng = createRng(1);
const OPEN = { view: (state) => state, viewEvent: (event) => event, viewAction: (action) => action };
const after = (game, actions) => actions.reduce((match, action) => play(match, action).match, startMatch(game, rng));
const over = (score) => ({ result: 'over', scores: [score, 0 - score] });

/** The bounds that best responses put on a policy. */
function boundsOf(game, policy) {
  const [upper, lower] = [0, 1].map((seat) => bestResponse(game, policy, { seat }).score.lower);
  return { lower: expect.closeTo(-lower, 10), upper: expect.closeTo(upper, 10) };
}

/** Take 1 to 3 stones, and the last one wins. The winning move leaves a multiple of 4. */
const stones = (left, hidden) =>
  toy(
    { left, turn: 0 },
    {
      seats: 2,
      actor: ({ turn }) => turn,
      actions: (state) => [1, 2, 3].filter((taken) => taken <= state.left),
      apply: (state, taken) => void Object.assign(state, { left: state.left - taken, turn: 1 - state.turn }),
      scoreRange: [-1, 1],
      outcome: (state) => (state.left > 0 ? null : over(2 * state.turn - 1)),
      hidden,
    },
  );

function* unfinished(game, match = startMatch(game, rng)) {
  if (game.outcome(match.state)) return;
  yield match;
  for (const action of game.actions(match.state)) yield* unfinished(game, play(match, action).match);
}

const winnable = (game) => [...unfinished(game)].filter(({ state }) => state.left % 4 > 0);

describe('an equilibrium', () => {
  it('wins at stones after any number of blunders by either seat, and so does its stored strategy', () => {
    const game = stones(10, OPEN);
    const { policy, strategy, score } = equilibrium(game);
    for (const bot of [policy, strategyPolicy(game, strategy())])
      for (const match of winnable(game)) expect(choose(match, bot, rng)).toBe(match.state.left % 4);
    expect(score).toEqual(boundsOf(game, policy));
  });

  it.each([1, 2, 3, 4, 5, 6])('plays the best move everywhere in a random tree: %i', (seed) => {
    const leaf = (path) => roll(createRng(`${seed} ${path}`), (dice) => dice.int(-9, 9))[0];
    const worth = (path) =>
      path.length === 5 ? leaf(path) : Math[path.length % 2 ? 'min' : 'max'](...[0, 1, 2].map((n) => worth(path + n)));
    const game = toy(
      { path: '' },
      {
        seats: 2,
        scoreRange: [-9, 9],
        actor: ({ path }) => path.length % 2,
        actions: () => [0, 1, 2],
        apply: (state, action) => void (state.path += action),
        outcome: ({ path }) => (path.length === 5 ? over(leaf(path)) : null),
        hidden: OPEN,
      },
    );
    const { policy, score, converged } = equilibrium(game);
    for (const match of unfinished(game))
      expect(worth(match.state.path + choose(match, policy, rng))).toBe(worth(match.state.path));
    expect([converged, score]).toEqual([true, boundsOf(game, policy)]);
  });

  it('mixes well in a secret choice that only a blunder leads to', () => {
    // Seat 0 should stay out. Inside, it loses 5, but wins back 3 if both pick heads and 1 if both pick tails.
    const game = toy(
      { moves: [] },
      {
        seats: 2,
        scoreRange: [-5, 5],
        actor: ({ moves }) => Number(moves.length === 2),
        actions: ({ moves }) => (moves.length === 0 ? ['out', 'in'] : ['heads', 'tails']),
        apply: ({ moves }, action) => void moves.push(action),
        outcome: ({ moves: [first, a, b] }) =>
          first === 'out' ? over(0) : b ? over(a === b ? { heads: -2, tails: -4 }[a] : -5) : null,
        hidden: { view: ({ moves }) => moves.length, viewEvent: () => null },
      },
    );
    const { policy } = equilibrium(game);
    for (const pick of ['heads', 'tails']) {
      const blunderer = (made) => (made === 0 ? 'in' : pick);
      expect(evaluate(game, [blunderer, policy]).score.lower).toBeCloseTo(-4.25, 1);
    }
  });
});

describe('a best response', () => {
  it('rolls on in Pig, whatever the rival has banked', () => {
    const game = pig.configure({ goal: 15 });
    const { policy } = bestResponse(game, ({ turn }) => ({ type: turn >= 8 ? 'hold' : 'roll' }), { seat: 1 });
    for (let rival = 0; rival < 15; rival++) {
      const from = { ...game.init(rng).state, banked: [rival, 0], turn: 2, seat: 1 };
      expect(choose(startMatch(game, rng, { from }), policy, rng)).toEqual({ type: 'roll' });
    }
  });

  it.each([
    ['in the open', undefined, false],
    ['against a policy that reads its history', undefined, true],
    ['with hidden', OPEN, false],
  ])('beats a perfect rival that has slipped: %s', (_, hidden, remembers) => {
    const game = stones(9, hidden);
    const perfect = ({ left }, { history }) => (remembers && history().length === 0) || left % 4 || 1;
    const { policy } = bestResponse(game, perfect, { seat: 1 });
    for (const match of winnable(game).filter(({ state }) => state.turn === 1))
      expect(choose(match, policy, rng)).toBe(match.state.left % 4);
  });

  it.each([undefined, OPEN])('copes with a rival policy that has no answer off its own path: %#', (hidden) => {
    const game = stones(9, hidden);
    const byRote = ({ left }) => ({ 9: 1, 7: 3, 6: 2, 5: 1, 3: 3, 2: 2, 1: 1 })[left];
    const { policy } = bestResponse(game, byRote, { seat: 1 });
    expect(choose(after(game, [3, 1, 2]), policy, rng)).toBe(3);
    expect(choose(after(game, [2]), policy, rng)).toBe(3);
  });

  it('calls with the king and folds the jack when a rival that never bets does', () => {
    const timid = (_, { actions }) => actions.find(({ type }) => type === 'check' || type === 'fold');
    const { policy } = bestResponse(kuhn, timid, { seat: 1 });
    for (let seed = 0; seed < 40; seed++) {
      const { match } = play(startMatch(kuhn, createRng(seed)), { type: 'bet' });
      const right = { king: 'call', jack: 'fold' }[match.state.cards[1]];
      if (!right) continue;
      expect(choose(match, policy, createRng(seed))).toEqual({ type: right });
    }
  });
});

it('solve explores a position that its start did not need', () => {
  const game = stones(30);
  const { policy } = solve(game, { from: { left: 3, turn: 0 } });
  for (const left of [30, 9, 27]) expect(policy({ left, turn: 1 })).toBe(left % 4);
});

describe('of several actors', () => {
  // Each picks a job, and then seat 0 has a last word that changes nothing. Seat 0 does best to farm, and seat 1 to fish.
  const GAIN = [
    { farm: 2, mine: 1, fish: 0 },
    { farm: 0, mine: 1, fish: 2 },
  ];
  const jobs = (hidden) =>
    toy(
      { jobs: [null, null], first: null, done: false },
      {
        seats: 2,
        scoreRange: [-2, 2],
        actors: (state) => (state.jobs.includes(null) ? [0, 1].filter((seat) => state.jobs[seat] === null) : [0]),
        actions: () => ['mine', 'farm', 'fish'],
        apply(state, job, { seat }) {
          state.done = !state.jobs.includes(null);
          state.jobs[seat] ??= job;
          state.first ??= seat;
        },
        outcome: (state) => (state.done ? over(GAIN[0][state.jobs[0]] - GAIN[1][state.jobs[1]]) : null),
        hidden,
      },
    );
  const SECRET = { view: (state, seat) => ({ mine: state.jobs[seat] ?? null }), viewEvent: () => null };

  it.each([
    ['solve', undefined, (game) => solve(game).policy],
    ['treeSearch', undefined, (game) => treeSearch(game)],
    ['equilibrium', SECRET, (game) => equilibrium(game).policy],
    ['an open best response', undefined, (game, seat) => bestResponse(game, () => 'mine', { seat }).policy],
    ['a hidden best response', SECRET, (game, seat) => bestResponse(game, () => 'mine', { seat }).policy],
  ])('%s answers for the seat that is asked, in either order', (_, hidden, botOf) => {
    const game = jobs(hidden);
    for (const [seat, best] of ['farm', 'fish'].entries()) {
      const start = startMatch(game, rng);
      for (const match of [start, play(start, 'farm', { seat: 1 - seat }).match])
        expect(choose(match, botOf(game, seat), rng, { seat })).toBe(best);
    }
  });

  it('solve refuses a seat that cannot act', () => {
    const state = { jobs: ['farm', null], first: 0, done: false };
    expect(() => solve(jobs()).policy(state, { seat: 0 })).toThrow(code('invalid-argument', /turn of seat 1/));
  });
});

it('a half-solved policy is marked, and a solved one is not', () => {
  const game = pig.configure({ goal: 10 });
  const stopped = equilibrium(kuhn, { onProgress: () => false });
  for (const [policy, mend] of [
    [solve(game, { maxStates: 20 }).policy, 'maxStates'],
    [bestResponse(game, randomPolicy, { seat: 0, maxStates: 20 }).policy, 'maxStates'],
    [stopped.policy, 'onProgress'],
    [strategyPolicy(kuhn, stopped.strategy()), 'onProgress'],
  ])
    expect(warningsOf(policy)).toEqual([expect.stringMatching(`half-solved.* [\\d.]+ apart.*${String(mend)}`)]);
  for (const { policy } of [solve(game), equilibrium(kuhn), bestResponse(kuhn, randomPolicy, { seat: 0 })])
    expect(warningsOf(policy)).toEqual([]);
});
