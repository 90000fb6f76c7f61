// Tree search's proofs of wins and losses, and its early stop.
import { describe, expect, it } from 'vitest';
import { toy } from '../../../../../test/known-games.js';
import { MAX, MIN, randomTable } from '../../../../../test/random-games.js';
import { simulate, solve, treeSearch } from '../../analysis/index.js';
import { createRng, roll } from '../../index.js';

function choice(game, state, seat, actions, options, seed = 1) {
  const policy = treeSearch(game, options);
  return roll(createRng(seed), (dice) => policy(state, { actions, config: game.config, dice, seat }))[0];
}

/** A game on a map of places, each `[seat, ...targets]`. A target is a place, an end's scores, or a function of the dice. */
function onMap(places, seats, rules) {
  const game = toy(
    { at: 'start' },
    {
      seats,
      actor: ({ at }) => places[at][0],
      actions: ({ at }) => places[at].slice(1).map((_, pick) => pick),
      apply(state, pick, { dice }) {
        const target = places[state.at][pick + 1];
        state.at = typeof target === 'function' ? target(dice) : target;
      },
      outcome: ({ at }) => (Array.isArray(at) ? { result: 'over', scores: at } : null),
      ...rules,
    },
  );
  const [seat, ...targets] = places.start;
  return { game, choose: (options, seed) => choice(game, { at: 'start' }, seat, [...targets.keys()], options, seed) };
}

/** How many iterations a search of 200 uses. It ends early only by a proof. */
function iterationsOf({ choose }, options) {
  let used = 1;
  choose({ iterations: 200, shouldStop: () => ++used < 0, ...options });
  return used;
}

describe('tree search with proofs', () => {
  it.each([13, 14, 15, 17, 18, 19])('leaves a multiple of four in Nim from %i', (left) => {
    const nim = toy(
      { left, seat: 0 },
      {
        seats: 2,
        actor: ({ seat }) => seat,
        actions: (state) => [1, 2, 3].filter((take) => take <= state.left),
        apply: (state, take) => void Object.assign(state, { left: state.left - take, seat: 1 - state.seat }),
        outcome: (state) => (state.left > 0 ? null : { result: 'over', scores: [state.seat, 1 - state.seat] }),
      },
    );
    for (let seed = 0; seed < 10; seed++)
      expect(choice(nim, { left, seat: 0 }, 0, [1, 2, 3], { iterations: 100 }, seed)).toBe(left % 4);
  });

  it('shuns a trap that one reply in twenty springs, with three seats', () => {
    const blunders = Array.from({ length: 19 }, () => [1, 0, 0]);
    const { choose } = onMap({ start: [0, 'trap', [0.3, 0.3, 0.3]], trap: [2, ...blunders, [0, 0, 1]] }, 3);
    expect(choose({ iterations: 40 })).toBe(1);
  });

  it('does not count on a seat to give up its own score to make another lose', () => {
    const { choose } = onMap({ start: [0, 'trust', [0.2, 0.2, 0.2]], trust: [1, [0, 0, 1], [0.9, 0.9, 0]] }, 3);
    expect(choose({ iterations: 100 })).toBe(0);
  });

  it('takes the shortest win, though a longer one is proven first', () => {
    const losses = Array.from({ length: 20 }, () => [0]);
    const { choose } = onMap({ start: [0, 'a', 'door'], a: [0, 'b'], b: [0, [1]], door: [0, ...losses, [1]] }, 1);
    expect(choose({ iterations: 20 })).toBe(1);
  });

  it('puts off a loss', () => {
    expect(onMap({ start: [0, [0, 1], 'later'], later: [1, [0, 1]] }, 2).choose()).toBe(1);
  });

  it('proves nothing through dice, a cycle, a sample, or a reply that it does not try', () => {
    const won = { start: [0, 'reply', [0.5, 0.5]], reply: [1, [1, 0]] };
    expect(iterationsOf(onMap(won, 2))).toBeLessThan(10);
    for (const used of [
      iterationsOf(onMap({ ...won, reply: [1, (dice) => (dice.chance(1, 1e6) ? [0, 1] : [1, 0])] }, 2)),
      iterationsOf(onMap({ ...won, reply: [1, [1, 0], 'start'] }, 2), { maxSteps: 10 }),
      iterationsOf(onMap(won, 2), { sample: (view) => view }),
      iterationsOf(onMap(won, 2, { anytime: ({ at }) => (at === 'reply' ? ['object'] : []) })),
      iterationsOf(onMap(won, 2, { refuse: () => undefined })),
    ])
      expect(used).toBe(200);
  });

  it.each([1, 2])('agrees with solve on every action that it proves, in random games for %i', (seats) => {
    const scoresOf = (to) => [[MIN, 1, MAX].at(to), 1 - [MIN, 1, MAX].at(to)].slice(0, seats);
    const placeOf = ({ to }) => (to < 0 ? scoresOf(to) : to);
    const targetOf = (edges) => (edges.length < 3 ? placeOf(edges[0]) : (dice) => placeOf(dice.pick(edges)));
    // Wide exploration gives an action the tries that its proof needs, even beside a sure draw.
    const options = { iterations: 200, maxSteps: 10, exploration: 10 };
    const proven = [];
    for (let seed = 0; seed < 60; seed++) {
      const [table] = roll(createRng(seed), (dice) => randomTable(dice, seats, 7));
      const places = Object.fromEntries(table.map(({ seat, choices }, at) => [at, [seat, ...choices.map(targetOf)]]));
      const [seat, ...targets] = places[0];
      for (const target of targets) {
        // Beside a loss, the search ends early if it proves this action to be won or lost.
        const loss = seat === 0 ? scoresOf(-3) : scoresOf(-1);
        const played = onMap({ ...places, start: [seat, target, loss] }, seats, { scoreRange: [MIN, MAX] });
        if (iterationsOf(played, options) === 200) continue;
        const { lower, upper } = solve(played.game).score;
        const end = lower > 0 ? MAX : MIN;
        expect([lower, upper], `seed ${seed}`).toEqual([expect.closeTo(end), expect.closeTo(end)]);
        const beside = onMap({ ...places, start: [seat, scoresOf(-2), target] }, seats, { scoreRange: [MIN, MAX] });
        const isWon = (end === MAX) === (seat === 0);
        expect(beside.choose(options), `seed ${seed}`).toBe(isWon ? 1 : 0);
        proven.push(isWon);
      }
    }
    expect(new Set(proven).size).toBe(2);
  });
});

describe('shouldStop', () => {
  const toss = (dice) => [dice.int(0, 1)];
  const { game, choose } = onMap({ start: [0, toss, toss] }, 1);

  it('is told the iterations so far, and ends the search', () => {
    const told = [];
    choose({ shouldStop: (iterations) => told.push(iterations) === 3 });
    expect(told).toEqual([1, 2, 3]);
  });

  it('makes a run differ from one of fixed length', () => {
    const runOf = (options) => simulate(game, { policy: treeSearch(game, options), rng: createRng(1), games: 1 }).run;
    expect(runOf({ shouldStop: () => true })).not.toBe(runOf({}));
  });
});
