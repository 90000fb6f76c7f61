// What tree search knows and does not know, and how it treats its rollout policy. Each game's values are worked by hand.
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { toy } from '../../../../../test/known-games.js';
import { simulate, treeSearch } from '../../analysis/index.js';
import { createRng } from '../../index.js';
import { choose, play, startMatch } from '../../replay.js';
import { withWarnings } from '../../runner/policies.js';
import { defineScript } from '../../script/index.js';

const rng = createRng(1);
const scored = ({ scores }) => (scores ? { result: 'over', scores } : null);

/** How many of 20 searches, each of a game with its own seed, open with this action. */
function timesChosen(game, options, action) {
  const bot = treeSearch(game, options);
  const seeds = Array.from({ length: 20 }, (_, seed) => seed);
  return seeds.filter((seed) => choose(startMatch(game, createRng(seed)), bot, createRng(seed + 50)) === action).length;
}

/** A game of one choice among `count` numbers. */
const oneChoice = (count, scoreOf) =>
  toy(
    {},
    {
      actions: () => [...Array(count).keys()],
      apply: (state, pick, { dice }) => void (state.scores = [scoreOf(pick, dice)]),
      outcome: scored,
    },
  );

describe('a rare prize', () => {
  // The chest is worth 10, which beats both the wage of 1 beside it and the 2 for staying at home.
  const chest = (at) =>
    toy(
      { at },
      {
        scoreRange: [0, 100],
        actions: (state) => (state.at === 'home' ? ['stay', 'go'] : ['wage', 'chest']),
        apply(state, action, { dice }) {
          if (action === 'go') state.at = 'cave';
          else state.scores = [{ stay: 2, wage: 1 }[action] ?? (dice.chance(1, 10) ? 100 : 0)];
        },
        outcome: scored,
      },
    );

  it.each([
    ['cave', 'chest', undefined],
    ['home', 'go', undefined],
    ['cave', 'chest', (_, { actions }) => actions[0]],
    ['home', 'go', (_, { actions }) => actions[0]],
  ])('is found from the %s', (at, best, rollout) =>
    expect(timesChosen(chest(at), { iterations: 5000, rollout }, best)).toBeGreaterThanOrEqual(19),
  );
});

describe('a rollout policy', () => {
  const rollout = () => 3;

  it('keeps its action among actions that are as good', () => {
    const game = oneChoice(8, (_, dice) => dice.int(1, 9) / 10);
    expect(timesChosen(game, { rollout, iterations: 100 }, 3)).toBe(20);
  });

  it.each([undefined, (done) => done >= 200])(
    'gives way to an action that is a little better on the same dice',
    (stop) => {
      const game = oneChoice(8, (pick, dice) => dice.int(1, 9) / 10 + (pick === 6 ? 0.01 : 0));
      expect(timesChosen(game, { rollout, iterations: stop ? 1e6 : 100, shouldStop: stop }, 6)).toBe(20);
    },
  );

  it('answers a question that is too wide to rate, unless an action wins at once', () => {
    const options = { rollout, iterations: 100 };
    const noisy = oneChoice(80, (pick, dice) => ((dice.int(0, 79) + pick) % 80) / 80);
    expect(timesChosen(noisy, options, 3)).toBe(20);
    expect(
      timesChosen(
        oneChoice(80, (pick) => (pick === 70 ? 1 : 0.5)),
        options,
        70,
      ),
    ).toBe(20);
  });

  it('is held to the budget', () => {
    let playouts = 0;
    const game = oneChoice(7, (_, dice) => (playouts++, dice.int(1, 9) / 10));
    const bot = treeSearch(game, { rollout, iterations: 101 });
    playouts = 0;
    choose(startMatch(game, rng), bot, rng);
    expect(playouts).toBe(101);
  });

  it('passes on its warnings', () => {
    const game = oneChoice(4, () => 0.5);
    const policy = treeSearch(game, { rollout: withWarnings(() => 3, ['It is half-solved.']), iterations: 20 });
    expect(simulate(game, { policy, rng, games: 1 }).warnings).toEqual(['It is half-solved.']);
  });
});

describe('a rival inside the search', () => {
  // Seat 0 takes 0.4, or dares seat 1 to find its coin under four cups. That is worth 0.75 if seat 1 is blind, or else 0.
  const cups = (tells) =>
    toy(null, {
      seats: 2,
      setup: ({ dice }) => ({ cup: dice.int(0, 3), turn: 0 }),
      actor: ({ turn }) => turn,
      actions: ({ turn }) => (turn ? [0, 1, 2, 3] : ['cash', 'dare']),
      apply(state, action, { emit }) {
        const score = action === 'cash' ? 0.4 : Number(action !== state.cup);
        if (action === 'dare') state.turn = 1;
        else state.scores = [score, 1 - score];
        if (tells === 'an event') emit(state.cup);
      },
      outcome: scored,
      hidden: {
        view: ({ cup, turn }, seat) => ({ turn, cup: seat === 0 || tells === 'its view' ? cup : null }),
        viewEvent: (event) => event,
        sample: ({ cup, turn }, { dice }) => ({ cup: cup ?? dice.int(0, 3), turn }),
      },
    });

  it("cannot read the searcher's hand", () => expect(timesChosen(cups(), {}, 'dare')).toBe(20));

  it.each(['its view', 'an event'])('uses what %s tells it', (tells) =>
    expect(timesChosen(cups(tells), {}, 'cash')).toBe(20),
  );

  it('plays at random if the sampler serves only the searcher', () => {
    const sample = (view, { history }) => history().at(-1).view;
    expect(timesChosen(cups(), { sample }, 'dare')).toBe(20);
  });

  it.each([
    [true, 'cash'],
    [false, 'dare'],
  ])("sees an answer of a script's only if it is open: %s", (open, best) => {
    const game = defineScript({
      id: 'cups',
      version: 1,
      seats: 2,
      state: z.object({}),
      action: z.any(),
      hidden: true,
      setup: () => ({}),
      *script(_, { ask, dice }) {
        if ((yield* ask(0, ['cash', 'dare'])) === 'cash') return { result: 'over', scores: [0.4, 0.6] };
        const cup = yield* ask(0, [dice.int(0, 3)], { open });
        const score = Number((yield* ask(1, [0, 1, 2, 3])) !== cup);
        return { result: 'over', scores: [score, 1 - score] };
      },
    });
    expect(timesChosen(game, { iterations: 600 }, best)).toBeGreaterThanOrEqual(19);
  });
});

describe('what the searcher was told', () => {
  // Leaving is worth 0.7. Looking is worth 1 to a seat that remembers what it saw a step later, and 0.5 to any other.
  const doors = (by) =>
    toy(null, {
      setup: ({ dice }) => ({ door: dice.int(0, 1), at: 0 }),
      actions: ({ at }) => [['leave', 'look'], ['wait'], [0, 1]][at],
      apply(state, action, { emit }) {
        if (action === 'look' && by === 'an event') emit(state.door);
        if (action === 'leave') state.scores = [0.7];
        else if (state.at++ === 2) state.scores = [Number(action === state.door)];
      },
      outcome: scored,
      hidden: {
        view: ({ at, door }) => ({ at, door: by === 'a view' && at === 1 ? door : null }),
        viewEvent: (event) => event,
        sample: ({ at }, { dice }) => ({ at, door: dice.int(0, 1) }),
      },
    });

  it.each([
    ['an event', 'look'],
    ['a view', 'look'],
    ['nothing', 'leave'],
  ])('by %s is remembered', (by, best) => {
    for (const rollout of [undefined, (_, { actions }) => actions[0]])
      expect(timesChosen(doors(by), { rollout }, best)).toBeGreaterThanOrEqual(19);
  });
});

describe('a sample', () => {
  const game = toy(
    { top: 1, next: 2, most: 3 },
    {
      state: z.object({ top: z.int(), next: z.int(), most: z.int(), end: z.string().optional() }),
      actions: ({ most }) => [1, 2, 3].slice(0, most),
      apply: (state, guess, { dice }) => void (state.end = guess === state.next && dice.chance(1, 2) ? 'won' : 'lost'),
      hidden: { view: ({ top }) => ({ top }), viewEvent: () => null },
    },
  );

  it.each([
    [{ top: 2 }, /sample.*does not fit the view of seat 0: view\.top is 1, but in the sample it would be 2/],
    [{ next: 'two' }, /sample.*not valid.*next/],
    [{ most: 2 }, /sample.*seat 0 could not play 3/],
    [{ end: 'won' }, /sample.*over/],
  ])('is refused if now and then it has %j', (mistake, message) => {
    const sample = (_, { dice }) => ({ top: 1, next: 2, most: 3, ...(dice.chance(1, 20) && mistake) });
    expect(() => choose(startMatch(game, rng), treeSearch(game, { sample }), rng)).toThrow(message);
  });

  describe('of a script', () => {
    // The seat is shown a card, which is then laid face down, and must name it.
    const memory = defineScript({
      id: 'memory',
      version: 1,
      state: z.object({ shown: z.boolean() }),
      action: z.int(),
      zones: { deck: 'nobody', down: 'nobody' },
      setup({ zones, add }) {
        add([1, 2, 3], zones.deck);
        return { shown: false };
      },
      *script(state, { ask, draw }) {
        if (state.shown) return { result: 'named', scores: [Number((yield* ask(0, [1, 2, 3])) === state.down[0])] };
        yield* ask(0, [0]);
        draw(1, state.deck, state.down, { open: true });
        state.shown = true;
      },
    });
    const match = play(startMatch(memory, rng), 0).match;
    const { script, ...bare } = match.state;
    const swapped = { shown: true, down: [bare.deck[0]], deck: [bare.deck[1], ...bare.down].sort((a, b) => a - b) };
    const named = (sample) => choose(match, treeSearch(memory, { sample, iterations: 20 }), rng);

    it('is derived', () => expect(named()).toBe(bare.down[0]));
    it('starts a run if it has no script', () => expect(named(() => bare)).toBe(bare.down[0]));
    it('must keep the cards that the seat knows', () => expect(() => named(() => swapped)).toThrow(/not fit the view/));
    it('must be one that its script reproduces', () =>
      expect(() => named(() => ({ ...swapped, script }))).toThrow(/sample.*does not reproduce/));
  });
});

it('proves a win in a script with no secrets, where only a variable tells two states apart', () => {
  const game = defineScript({
    id: 'lock',
    version: 1,
    state: z.object({}),
    action: z.int(),
    setup: () => ({}),
    *script(_, { ask }) {
      let code = 0;
      for (let digit = 0; digit < 3; digit++) code = 10 * code + (yield* ask(0, [1, 2, 3]));
      return { result: 'tried', scores: [Number(code === 231)] };
    },
  });
  expect(simulate(game, { policy: treeSearch(game, { iterations: 100 }), rng, games: 5 }).meanScores).toEqual([1]);
});

describe('a shuffled deck in an open state', () => {
  const guess = (setup) =>
    toy(null, {
      setup,
      actions: ({ deck }) => (deck ? [0, 1, 2] : ['shuffle']),
      apply(state, action, { dice }) {
        if (state.deck) state.end = state.deck[0] === action ? 'won' : 'lost';
        else state.deck = dice.shuffle([0, 1, 2]);
      },
    });
  const shuffled = ({ dice }) => ({ deck: dice.shuffle([0, 1, 2]) });
  const warningsWith = (game, sample) =>
    simulate(game, { policy: treeSearch(game, { sample, iterations: 10 }), rng, games: 2 }).warnings;

  it.each([shuffled, () => ({})])('brings a warning', (setup) =>
    expect(warningsWith(guess(setup))).toEqual([expect.stringMatching(/shuffle.*tree search sees/)]),
  );

  it('brings none if a sampler shuffles it again, or if it was never shuffled', () => {
    expect(warningsWith(guess(shuffled), (_, context) => shuffled(context))).toBeUndefined();
    expect(warningsWith(guess(() => ({ deck: [0, 1, 2] })))).toBeUndefined();
  });
});
