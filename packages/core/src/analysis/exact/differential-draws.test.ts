// Random games of pools and piles, against brute force over the plain `int` draws that each call stands for.

import { expect, it } from 'vitest';
import * as z from 'zod';
import { createRng, defineGame, roll } from '../../index.js';
import { evaluate, solve } from '../index.js';

const SEEDS = Number(process.env.SEEDS ?? 40);
const ITEMS = [2, 10, 'a', { n: 1, m: 2 }, { m: 2, n: 1 }, [2]];
const TURNS = 2;

const textOf = (item) => JSON.stringify(item, ['m', 'n']);
const rankOf = (item) => [2, 10, 'a', [2], ITEMS[3]].map(textOf).indexOf(textOf(item));

function byHand(int) {
  function take(pile) {
    const drawn = textOf(pile[int(0, pile.length - 1)]);
    return pile.splice(pile.map(textOf).indexOf(drawn), 1)[0];
  }
  return {
    take,
    deal: (pile, count) => Array.from({ length: count }, () => take(pile)).sort((a, b) => rankOf(a) - rankOf(b)),
    pool: (count, sides) => Array.from({ length: count }, () => int(1, sides)).sort((a, b) => b - a),
  };
}

/** The mean over every sequence of `int` draws. `use` makes the draws, and returns a function that values them. */
function meanOf(use, script = []) {
  let [at, open] = [0, undefined];
  const int = (min, max) => {
    if (at < script.length) return script[at++];
    open ??= [min, max];
    return min;
  };
  const later = use(byHand(int));
  if (!open) return later();
  const values = Array.from({ length: open[1] - open[0] + 1 }, (_, step) => meanOf(use, [...script, open[0] + step]));
  return values.reduce((a, b) => a + b) / values.length;
}

/** A game whose score depends on what was drawn, on its order, and on the order of the pile that is left. */
function randomRules(random) {
  const pile = Array.from({ length: random.int(4, 6) }, () => random.pick(ITEMS));
  const [count, sides, dealt, salt] = [random.int(0, 3), random.int(1, 3), random.int(0, 2), random.int(1, 96)];
  const moves = {
    pool: (dice) => dice.pool(count, sides),
    take: (dice, state) => [rankOf(dice.take(state.pile))],
    deal: (dice, state) => dice.deal(state.pile, dealt).map(rankOf),
  };
  return {
    setup: () => ({ pile: structuredClone(pile), turn: 0, mark: 0 }),
    actions: () => Object.keys(moves),
    apply(state, action, { dice }) {
      const seen = [...moves[action](dice, state), ...state.pile.map(rankOf)];
      state.mark = seen.reduce((mark, part) => (mark * salt + part + 1) % 97, state.mark);
      state.turn++;
    },
    outcome: ({ turn, mark }) => (turn < TURNS ? null : { result: 'over', scores: [mark / 96] }),
  };
}

function bruteForce(rules, state, actionsIn) {
  const end = rules.outcome(state);
  if (end) return end.scores[0];
  const worth = (action) =>
    meanOf((dice) => {
      const next = JSON.parse(JSON.stringify(state));
      rules.apply(next, action, { dice });
      return () => bruteForce(rules, next, actionsIn);
    });
  return Math.max(...actionsIn(state).map(worth));
}

it('solve and evaluate agree with brute force', () => {
  for (let seed = 0; seed < SEEDS; seed++) {
    const [rules] = roll(createRng(seed), randomRules);
    const game = defineGame({ id: 'draws', version: 1, state: z.any(), action: z.string(), ...rules });
    const policy = ({ mark }) => rules.actions()[(mark + seed) % 3];
    const exactly = (actionsIn) => {
      const value = expect.closeTo(bruteForce(rules, rules.setup(), actionsIn), 11);
      return { lower: value, upper: value };
    };
    expect(solve(game).score, `seed ${seed}`).toEqual(exactly(rules.actions));
    expect(evaluate(game, policy).score, `seed ${seed}`).toEqual(exactly((state) => [policy(state)]));
  }
});
