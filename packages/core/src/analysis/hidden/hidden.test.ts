// Games with secrets. Each value is published, or worked out by hand.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';

import kuhn, { policies } from '../../../../../examples/kuhn-poker.js';
import pig from '../../../../../examples/pig.js';
import { code } from '../../../../../test/errors.js';
import { firstAction, toy, tryOrWait } from '../../../../../test/known-games.js';
import { variant } from '../../../../../test/variant.js';
import { createRng, roll } from '../../index.js';
import { choose, loadMatch, play, saveMatch, startMatch } from '../../replay.js';
import { bestResponse, equilibrium, evaluate, randomPolicy, simulate, solve, strategyPolicy } from '../index.js';

const rng = createRng(1);
const holds = (value, width) =>
  expect.toSatisfy(({ lower, upper }) => lower <= value + 1e-12 && value - 1e-12 <= upper && upper - lower <= width);

/** Rock beats scissors for 2, and the other wins pay 1. Each seat's best mix is 1/4 rock, 1/2 paper and 1/4 scissors. */
const HANDS = ['rock', 'paper', 'scissors'];
const unevenStakes = (rounds) =>
  toy(
    { picks: [null, null], score: 0, left: rounds },
    {
      seats: 2,
      scoreRange: [-2 * rounds, 2 * rounds],
      actors: ({ picks }) => [0, 1].filter((seat) => picks[seat] === null),
      actions: () => HANDS,
      anytime: () => ['wave'],
      apply(state, action, { seat, emit }) {
        if (action === 'wave') return emit({ waved: seat });
        state.picks[seat] = action;
        emit({ picked: seat });
        if (state.picks.includes(null)) return;
        emit({ shown: state.picks });
        state.score += [
          [0, -1, 2],
          [1, 0, -1],
          [-2, 1, 0],
        ][HANDS.indexOf(state.picks[0])][HANDS.indexOf(state.picks[1])];
        [state.picks, state.left] = [[null, null], state.left - 1];
      },
      outcome: ({ score, left }) => (left > 0 ? null : { result: 'over', scores: [score, -score] }),
      hidden: {
        view: ({ picks, left }, seat) => ({ left, mine: picks[seat] ?? null, ready: picks.map(Boolean) }),
        viewEvent: (event) => event,
      },
    },
  );

describe('equilibrium', () => {
  const solved = equilibrium(kuhn);

  it('solves Kuhn poker', () => {
    expect(solved).toMatchObject({ converged: true, infoSets: 12, score: holds(-1 / 18, 1e-3) });
    expect(equilibrium(kuhn, { tolerance: 1e-5 })).toMatchObject({ converged: true, score: holds(-1 / 18, 1e-5) });
  });

  it('switches doors, though only an event told of the open one', () => {
    const montyHall = toy(null, {
      setup: ({ dice }) => ({ car: dice.int(0, 2), picked: null }),
      actions: () => [0, 1, 2],
      apply(state, door, { dice, emit }) {
        if (state.picked !== null) state.end = door === state.car ? 'won' : 'lost';
        else emit(dice.pick([0, 1, 2].filter((other) => other !== door && other !== state.car)));
        state.picked = door;
      },
      hidden: { view: () => ({}), viewEvent: (event) => event },
    });
    const { score, policy } = equilibrium(montyHall);
    expect([score, evaluate(montyHall, policy).score]).toEqual([holds(2 / 3, 0), holds(2 / 3, 0)]);
  });

  it('does not peek at a shuffled deck', () => {
    const guess = toy(null, {
      setup: ({ dice }) => ({ deck: dice.shuffle(['red', 'red', 'black', 'black']) }),
      actions: () => ['red', 'black'],
      apply: (state, colour) => void (state.end = state.deck[0] === colour ? 'won' : 'lost'),
      hidden: { view: () => ({}), viewEvent: () => null },
    });
    expect(equilibrium(guess)).toMatchObject({ score: holds(0.5, 0), infoSets: 1, converged: true });
  });

  it('agrees with solve where nothing is hidden', () => {
    const short = variant(pig.configure({ goal: 5 }), ({ apply, outcome }) => ({
      config: undefined,
      state: { safeParse: (data) => ({ success: true, data }) },
      setup: () => ({ banked: [0, 0], turn: 0, seat: 0, steps: 0 }),
      apply: (state, ...rest) => void [apply(state, ...rest), state.steps++],
      outcome: (state) =>
        outcome(state, { goal: 7 }) ?? (state.steps === 4 ? { result: 'draw', scores: [0.5, 0.5] } : null),
    }));
    expect(equilibrium(short).score).toEqual(holds(solve(short).score.lower, 1e-3));
  });

  it('names two histories that look alike and offer different actions', () => {
    const leaky = variant(kuhn, ({ actions }) => ({
      actions: (state, ...rest) => actions(state, ...rest).slice(state.cards[1] === 'king' ? 1 : 0),
    }));
    expect(() => equilibrium(leaky)).toThrow(
      code('broken-rule', /look the same to seat 0.*\n {2}setup, drawing .*\n {2}setup, drawing /),
    );
  });

  it.each([
    [tryOrWait, {}, /for ever|far more/],
    [toy({}, { apply() {} }), {}, /for ever/],
    [pig, {}, /far more than/],
    [kuhn, { maxStates: 10 }, /more than 10 histories/],
    [variant(pig, () => ({ seats: 3 })), {}, /3 seats/],
    [
      variant(kuhn, ({ outcome }) => ({
        outcome: (state) => outcome(state) && { result: 'tie', scores: [outcome(state).scores[0], 0] },
      })),
      {},
      /different sums/,
    ],
  ])('refuses what it cannot solve: %#', (game, options, message) => {
    expect(() => equilibrium(game, options)).toThrow(code('unsolvable', message));
  });
});

describe('simultaneous moves', () => {
  const mixOf = (policy, match, seat) => {
    const counts = { rock: 0, paper: 0, scissors: 0 };
    for (let seed = 0; seed < 600; seed++) counts[choose(match, policy, createRng(seed), { seat })]++;
    return Object.values(counts).map((count) => count / 600);
  };

  it('are mixed as worked out by hand', () => {
    const game = unevenStakes(1);
    const { score, strategy } = equilibrium(game, { tolerance: 1e-4 });
    expect(score).toEqual(holds(0, 1e-4));
    const { seats, actions } = strategy();
    for (const histories of seats) {
      const chances = Object.fromEntries(
        histories.at(-1)[3].map(([action, weight]) => [actions[action], weight / 1e8]),
      );
      const total = chances.rock + chances.paper + chances.scissors;
      expect(HANDS.map((hand) => chances[hand] / total)).toEqual(
        [0.25, 0.5, 0.25].map((chance) => expect.closeTo(chance, 3)),
      );
    }
    const live = play(startMatch(game, rng), 'rock', { seat: 1 }).match;
    expect(mixOf(strategyPolicy(game, strategy()), live, 0)).toEqual(
      [0.25, 0.5, 0.25].map((chance) => expect.closeTo(chance, 1)),
    );
  });

  it('may come in any order, with waves in between, and are remembered all the same', () => {
    const game = unevenStakes(3);
    // This one repeats its first hand, so the best response must recall the first round.
    const stubborn = (_, { history, dice, seat }) =>
      history()
        .flatMap(({ events }) => events)
        .find((event) => event.shown)?.shown[seat] ?? dice.pick(HANDS);
    for (const seat of [0, 1]) {
      const { policy } = bestResponse(game, stubborn, { seat });
      for (let seed = 0; seed < 30; seed++) {
        let match = startMatch(game, rng);
        const rounds = [];
        roll(createRng(seed), (dice) => {
          while (!game.outcome(match.state)) {
            if (dice.chance(1, 4)) match = play(match, 'wave', { seat: dice.int(0, 1) }).match;
            const mover = dice.pick(game.actors(match.state));
            match = play(match, choose(match, policy, createRng(seed), { seat: mover }), { seat: mover }).match;
            rounds.push(...match.events.filter((event) => event.shown).map(({ shown }) => shown));
          }
        });
        for (const shown of rounds.slice(1))
          expect(shown[seat], `seed ${seed}`).toBe(HANDS[(HANDS.indexOf(shown[1 - seat]) + 1) % 3]);
      }
    }
  });
});

describe('a stored strategy', () => {
  const { strategy, policy } = equilibrium(kuhn);
  const stored = JSON.parse(JSON.stringify(strategy()));

  it('of format 1 still opens, and is as hard to exploit as when it was solved', () => {
    const file = new URL('../../../../../test/golden/kuhn-poker-strategy.json', import.meta.url);
    const golden = strategyPolicy(kuhn, JSON.parse(readFileSync(file, 'utf8')));
    const [upper, minusLower] = [0, 1].map((seat) => bestResponse(kuhn, golden, { seat }).score.lower);
    expect({ lower: -minusLower, upper }).toEqual(holds(-1 / 18, 1e-3));
    expect([-minusLower, upper]).toEqual([expect.closeTo(-0.056028020946, 10), expect.closeTo(-0.055171166667, 10)]);
  });

  it('plays as the solved policy does', () => {
    const [ours, theirs] = [strategyPolicy(kuhn, stored), policy].map((bot) =>
      simulate(kuhn, { policy: bot, games: 300, rng }),
    );
    expect([ours.meanScores, ours.lengths]).toEqual([theirs.meanScores, theirs.lengths]);
  });

  it.each([
    [() => strategyPolicy(pig, stored), /for the game "kuhn-poker", not for pig/],
    [
      () =>
        strategyPolicy(
          variant(kuhn, () => ({ version: 2 })),
          stored,
        ),
      /version 1.*version 2/,
    ],
    [() => strategyPolicy(kuhn, { ...stored, config: { ante: 2 } }), /config\.ante is 2/],
    [() => strategyPolicy(kuhn, { ...stored, format: 2 }), /format 2/],
    [() => strategyPolicy(kuhn, { ...stored, seats: [stored.seats[1], stored.seats[0]] }), /damaged/],
    [() => strategyPolicy(kuhn, JSON.stringify(stored)), /parsed from its JSON/],
    [() => choose(loadMatch(kuhn, saveMatch(startMatch(kuhn, rng))).match, policy, rng), /back to the setup/],
    [() => simulate(kuhn, { policy, games: 1, rng, from: kuhn.init(rng).state }), /back to the setup/],
    [() => evaluate(kuhn, policy, { from: kuhn.init(rng).state }), /back to the setup/],
  ])('is refused where it does not belong: %#', (use, message) =>
    expect(use).toThrow(code('invalid-argument', message)),
  );
});

describe('bestResponse', () => {
  it('shows how exploitable a bot is, with a policy that gets that', () => {
    // Bluff with the jack (-1/2), check or bet the queen (0), and win 1 with the king: 1/6 in all.
    const { score, policy } = bestResponse(kuhn, policies.honest, { seat: 0 });
    expect([score, evaluate(kuhn, policy).score]).toEqual([holds(1 / 6, 0), holds(1 / 6, 0)]);
    expect([0, 1].map((seat) => bestResponse(kuhn, randomPolicy, { seat }).score)).toEqual([
      holds(1 / 2, 0),
      holds(5 / 12, 0),
    ]);
  });

  it('takes an open game with cycles', () => {
    const game = pig.configure({ goal: 10 });
    const { score, policy } = bestResponse(game, solve(game).policy, { seat: 1 });
    expect(score.lower).toBeCloseTo(1 - 0.7094243226, 9);
    expect(evaluate(game, policy).score.lower).toBeCloseTo(0.7094243226, 9);
  });

  it.each([undefined, { view: ({ named }) => ({ count: named.length }), viewEvent: () => null }])(
    'takes three seats: %#',
    (hidden) => {
      // The last seat wins by naming the sum of the others' numbers, which are 0 or 1.
      const game = toy(
        { named: [] },
        {
          seats: 3,
          actor: ({ named }) => named.length % 3,
          actions: ({ named }) => (named.length < 2 ? [0, 1] : [0, 1, 2]),
          apply: ({ named }, number) => void named.push(number),
          outcome: ({ named: [a, b, c] }) =>
            c === undefined ? null : { result: 'over', scores: [0, 0, Number(a + b === c)] },
          hidden,
        },
      );
      const remembering = (view, context) => context.history() && randomPolicy(view, context);
      for (const policy of [randomPolicy, remembering])
        expect(bestResponse(game, policy, { seat: 2 }).score).toEqual(holds(hidden ? 0.5 : 1, 0));
    },
  );

  it('refuses from where something is hidden, and a seat that there is not', () => {
    expect(() => bestResponse(kuhn, firstAction, { seat: 0, from: kuhn.init(rng).state })).toThrow(
      code('invalid-argument', /hidden.*from/),
    );
    expect(() => bestResponse(kuhn, firstAction, { seat: 2 })).toThrow(
      code('invalid-argument', /seat must be a seat from 0 to 1/),
    );
  });
});
