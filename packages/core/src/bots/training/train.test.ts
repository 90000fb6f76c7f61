import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { code } from '../../../../../test/errors.js';
import { evaluate, mergeSimulations, randomPolicy, simulate, train, trainedPolicy } from '../../analysis/index.js';
import { dragon } from '../../games/dragon/index.js';
import { duel } from '../../games/duel/index.js';
import { createRng, defineGame } from '../../index.js';
import { hashJson } from '../../json/hash.js';
import { defineScript } from '../../script/index.js';

const rng = createRng(1);
const meanOf = (game, policy, seat = 0) => simulate(game, { policy, games: 300, rng: createRng(2) }).meanScores[seat];

// Take one to three stones, and the last stone wins. The winning move leaves a multiple of four. A golden model needs these rules.
const stones = defineGame({
  id: 'stones',
  version: 1,
  seats: 2,
  config: z.object({ stones: z.int().default(14) }),
  state: z.object({ left: z.int(), turn: z.int(), taken: z.array(z.int()) }),
  action: z.object({ type: z.literal('take'), count: z.int() }),
  setup: ({ config }) => ({ left: config.stones, turn: 0, taken: [] }),
  actor: ({ turn }) => turn,
  actions: ({ left }) => [1, 2, 3].filter((count) => count <= left).map((count) => ({ type: 'take', count })),
  apply(state, { count }) {
    state.left -= count;
    state.turn = 1 - state.turn;
    state.taken = [...state.taken, count].slice(-2);
  },
  outcome: ({ left, turn }) => (left > 0 ? null : { result: 'taken', scores: [turn, 1 - turn] }),
});

describe('a trained bot', () => {
  it('finds the winning strategy of a game for two', () => {
    const { policy } = train(stones, { rng, games: 1500 });
    expect(evaluate(stones, [policy, randomPolicy]).score.lower).toBeCloseTo(1, 6);
  });

  it('gives up a small reward now for a larger one later, by what is earned', () => {
    // Each of four days, fish for 1, or mend the net once, after which a catch is 3. Mending first gives 9.
    const fishing = defineGame({
      id: 'fishing',
      version: 1,
      scoreRange: [0, Infinity],
      state: z.object({ day: z.int(), fish: z.int(), mended: z.boolean() }),
      action: z.enum(['fish', 'mend']),
      setup: () => ({ day: 0, fish: 0, mended: false }),
      actions: () => ['fish', 'mend'],
      apply(state, action) {
        state.day++;
        if (action === 'mend') state.mended = true;
        else state.fish += state.mended ? 3 : 1;
      },
      outcome: ({ day, fish }) => (day < 4 ? null : { result: 'done', scores: [fish] }),
      earned: ({ fish }) => [fish],
    });
    expect(meanOf(fishing, train(fishing, { rng, games: 500 }).policy)).toBe(9);
  });

  // Three seats at once each name a card: their own, or else the one in the box, which nobody sees.
  const naming = (whose) =>
    defineScript({
      id: 'naming',
      version: 1,
      seats: 3,
      state: z.object({}),
      action: z.string(),
      zones: { deck: 'nobody', box: 'nobody', hands: { each: 'owner' } },
      setup({ zones, add, draw }) {
        add(['a', 'b', 'c', 'd', 'e'], zones.deck);
        for (const zone of [zones.box, ...zones.hands]) draw(1, zones.deck, zone);
        return {};
      },
      *script({ hands, box }, { all, ask }) {
        const named = yield* all([0, 1, 2], (seat) => ask(seat, ['a', 'b', 'c', 'd', 'e']));
        return {
          result: 'named',
          scores: named.map((card, seat) => Number((whose === 'own' ? hands[seat] : box).includes(card))),
        };
      },
    });

  it('learns from its view in a script with secrets and simultaneous moves', () => {
    const game = naming('own');
    expect(meanOf(game, train(game, { rng, games: 1000 }).policy, 2)).toBe(1);
  });

  it('cannot learn what its view does not show', () => {
    const game = naming('box');
    // A fair guess is right one time in four. 0.33 is three standard errors above that.
    expect(meanOf(game, train(game, { rng, games: 1000 }).policy)).toBeLessThan(0.33);
  });

  it.each([1, 2, 3])('does not learn to stall against the dragon, from seed %i', (seed) => {
    const { policy } = train(dragon, { rng: createRng(seed), games: 1500 });
    const { cutOff, results } = simulate(dragon, { policy, games: 300, rng, maxSteps: 200 });
    expect(cutOff).toBe(0);
    // Always attacking wins 19%.
    expect(results.won.rate).toBeGreaterThan(0.8);
  });
});

describe('training a game with secrets', () => {
  // Eat a seed for 1 now, or bury it for 5 after twelve days. Nothing in the view tells which was done.
  const garden = defineGame({
    id: 'garden',
    version: 1,
    scoreRange: [0, 5],
    state: z.object({ day: z.int(), isBuried: z.boolean() }),
    action: z.enum(['eat', 'bury', 'sit', 'walk']),
    setup: () => ({ day: 0, isBuried: false }),
    actions: ({ day }) => (day === 0 ? ['eat', 'bury'] : ['sit', 'walk']),
    apply(state, action) {
      state.day++;
      if (action === 'bury') state.isBuried = true;
    },
    outcome: ({ day, isBuried }) => (day <= 12 ? null : { result: 'done', scores: [isBuried ? 5 : 1] }),
    earned: ({ day, isBuried }) => [day > 0 && !isBuried ? 1 : 0],
    hidden: { view: ({ day }) => ({ day }), viewEvent: () => null },
  });

  it.each([1, 2, 3])('learns the worth of an action that the view hides, from seed %i', (seed) => {
    const { policy, model } = train(garden, { rng: createRng(seed), games: 3000 });
    expect([meanOf(garden, policy), model().isRanking]).toEqual([5, true]);
  });

  it('goes on by the method that won, and the other does not take the lead back', () => {
    const from = JSON.parse(JSON.stringify(train(garden, { rng, games: 3000 }).model()));
    for (const games of [300, 3000]) expect(meanOf(garden, train(garden, { rng, games, from }).policy)).toBe(5);
  });

  it('gives the same model however it is stopped, in a match too', () => {
    const stopped = train(garden, { rng, shouldStop: (games) => games === 2451 });
    expect(stopped.model()).toEqual(train(garden, { rng, games: 2451 }).model());
  });
});

describe('training', () => {
  const trained = train(duel, { rng, games: 60 });

  it('gives the same model for the same Rng and games, however it is stopped', () => {
    expect(train(duel, { rng, shouldStop: (games) => games === 60 }).model()).toEqual(trained.model());
    expect(train(duel, { rng, onProgress: ({ games }) => games < 60 }).model()).toEqual(trained.model());
    expect(train(duel, { rng: createRng(2), games: 60 }).model()).not.toEqual(trained.model());
  });

  it('goes on from a model, under another config too', () => {
    const from = train(stones.configure({ stones: 10 }), { rng, games: 1000 }).model();
    const { policy, games, model } = train(stones.configure({ stones: 9 }), { rng, games: 5, from });
    expect([games, model().games]).toEqual([5, 1005]);
    const nine = stones.configure({ stones: 9 });
    expect(evaluate(nine, [policy, randomPolicy]).score.lower).toBeCloseTo(1, 6);
  });

  it('gives a model that plays as its policy does, after JSON', () => {
    const again = trainedPolicy(duel, JSON.parse(JSON.stringify(trained.model())));
    const [ours, theirs] = [trained.policy, again].map((policy) => simulate(duel, { policy, games: 50, rng }));
    expect(theirs).toEqual(ours);
  });

  it('gives policies whose runs do not merge with those of another model', () => {
    const policies = [trained.policy, train(duel, { rng, games: 5 }).policy];
    const parts = policies.map((policy, first) => simulate(duel, { policy, games: 1, first, rng }));
    expect(() => mergeSimulations(parts)).toThrow(/polic/);
  });
});

describe('a stored model', () => {
  const text = readFileSync(new URL('../../../../../test/golden/stones-model.json', import.meta.url), 'utf8');
  const golden = JSON.parse(text);
  const rehashed = ({ hash: _hash, ...contents }) => ({ ...contents, hash: hashJson(contents) });

  it('of format 1 still knows the winning strategy', () => {
    expect(evaluate(stones, [trainedPolicy(stones, golden), randomPolicy]).score.lower).toBeCloseTo(1, 6);
  });

  it.each([
    ['its text', text, /JSON.parse/],
    ['something else', { save: 'rollstep' }, /"model":"rollstep"/],
    ['a changed weight', { ...golden, output: golden.output.with(0, 1) }, /does not match its hash/],
    ['a short row', rehashed({ ...golden, rows: golden.rows.with(5, [1]) }), /rows\[5\]/],
    ['a missing row', rehashed({ ...golden, rows: golden.rows.slice(1) }), /do not match/],
    ['a newer format', { ...golden, format: 2 }, /Upgrade rollstep/],
    ["another game's", rehashed({ ...golden, game: 'pig' }), /"pig", not on "stones"/],
    ["another version's", rehashed({ ...golden, version: 2 }), /version 2 of stones/],
  ])('is refused if it is %s', (_, model, message) => {
    expect(() => trainedPolicy(stones, model)).toThrow(code('invalid-argument', message));
    expect(() => train(stones, { rng, from: model })).toThrow(code('invalid-argument', message));
  });
});
