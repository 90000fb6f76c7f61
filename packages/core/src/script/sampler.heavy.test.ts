import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { hearts } from '../../../../examples/hearts/rules.js';
import heist from '../../../../examples/heist.js';
import { ended, matchAfter, SEATS, scriptGame, throughJson } from '../../../../test/script-games.js';
import { rulesOf } from '../game/rules.js';
import { createRng, defineGame, roll } from '../index.js';
import { loadMatch, saveMatch } from '../replay.js';

/** Returns a function that samples a state from nothing but the JSON of a seat's view and its actions. */
function samplerOf(game, state, seat, dice) {
  const context = { seat, dice, config: game.config, actions: game.actionsOf(state, seat) };
  const view = throughJson(game.view(state, seat));
  return () => rulesOf(game).sample(view, context);
}

const samplesOf = (game, state, length) => withDice((dice) => Array.from({ length }, samplerOf(game, state, 0, dice)));

/** Returns a sample as it comes back from JSON, which only a state that its script reproduces does. */
function parsedSample(game, state, seat, dice) {
  const parsed = game.parseState(throughJson(samplerOf(game, state, seat, dice)()));
  if (!parsed.ok) throw new Error(parsed.error.message);
  return parsed.value;
}

const seenOf = (game, state, seat) => [game.view(state, seat), game.actionsOf(state, seat)];

const withDice = (use) => roll(createRng(7), use)[0];

/** Cards are objects, with duplicates. They are dealt, passed, laid face down, shown and reshuffled, all in one run. */
const market = scriptGame({
  zones: { deck: 'nobody', hands: { each: 'owner' }, down: { each: 'nobody' }, pile: 'everyone' },
  setup({ zones, add }) {
    add(
      Array.from({ length: 15 }, (_, at) => ({ rank: at % 7 })),
      zones.deck,
    );
    return { round: 0 };
  },
  *script(state, { ask, all, draw, move, show }) {
    const { deck, hands, down, pile } = state;
    for (const hand of hands) draw(3, deck, hand);
    show(hands[1], { to: [0] });
    const passed = yield* all(SEATS, (seat) => ask(seat, hands[seat]));
    for (const seat of SEATS) move([passed[seat]], hands[seat], hands[(seat + 1) % 3]);
    yield* all(SEATS, function* (seat) {
      move([yield* ask(seat, hands[seat])], hands[seat], down[seat]);
    });
    for (const zone of down) move(zone, zone, pile);
    yield* ask(0, ['shuffle']);
    move(pile, pile, deck);
    for (const seat of SEATS) {
      draw(1, deck, hands[seat]);
      move([yield* ask(seat, hands[seat], { open: true })], hands[seat], pile);
    }
    for (const hand of hands) move(hand, hand, deck);
    if (++state.round === 2) return ended();
  },
});

/** Sealed bids are revealed within the run, after races inside `all`. */
const auction = scriptGame({
  hidden: true,
  *script(state, { ask, all, race, emit, dice }) {
    const bids = yield* all(SEATS, (seat) => ask(seat, [...Array(30).keys()]));
    emit({ omen: dice.int(1, 100) }, { to: [1] });
    state.total = bids[0] + bids[1] + bids[2];
    const mayCall = function* (seat) {
      return (yield* ask(seat, ['call', 'pass'])) === 'call' ? seat : null;
    };
    state.calls = yield* all([0, 2], (seat) => race(seat === 0 ? [0, 1] : [2], mayCall));
    state.bids = bids;
    yield* ask(2, [null, 'end'], { open: true });
    yield* ask(1, ['end']);
    return ended();
  },
});

/** One run has dozens of public draws, some of which have too many results to hit by chance. */
const casino = scriptGame({
  hidden: true,
  *script(state, { ask, emit, dice }) {
    state.order = dice.shuffle(['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h']);
    state.ticket = dice.int(1, 1_000_000);
    for (let turn = 0; turn < 9; turn++) {
      yield* ask(turn % 3, ['roll']);
      for (let die = 0; die < 3; die++) emit({ rolled: dice.int(1, 6) });
      state.faces = dice.pool(8, 6);
    }
    return ended();
  },
});

describe('a derived sampler', () => {
  it.each([
    ['Hearts', hearts.configure({ oneDeal: true }), 2],
    ['Heist', heist, 4],
    ['a market', market, 1],
    ['an auction', auction, 2],
    ['a casino', casino, 1],
  ])('fits every view in random games of %s', (_name, game, games) => {
    withDice((dice) => {
      for (let seed = 0; seed < games; seed++) {
        let { state, rng } = game.init(createRng(seed));
        while (!game.outcome(state)) {
          const seat = dice.pick(game.actors(state));
          for (const viewer of new Set([seat, dice.int(0, game.seats - 1)]))
            expect(seenOf(game, parsedSample(game, state, viewer, dice), viewer)).toEqual(seenOf(game, state, viewer));
          const anytime = dice.chance(1, 20) ? game.anytime(state, seat) : [];
          ({ state, rng } = game.step(state, anytime[0] ?? dice.pick(game.actionsOf(state, seat)), rng, { seat }));
        }
      }
    });
  });

  it('plays again an anytime action that left the run going, in a match that was loaded', () => {
    const game = scriptGame({
      zones: { deck: 'nobody', hands: { each: 'owner' } },
      setup: ({ add, zones }) => (add([1, 2, 3, 4, 5, 6], zones.deck), {}),
      *script(_state, { ask }) {
        yield* ask(0, ['end']);
        return ended();
      },
      anytime: {
        actions: () => ['draw'],
        apply: ({ deck, hands }, _action, { seat, draw }) => void draw(2, deck, hands[seat]),
      },
    });
    const loaded = loadMatch(game, throughJson(saveMatch(matchAfter(game, [1, 'draw'], [0, 'draw']))));
    const sample = withDice((dice) => parsedSample(game, loaded.match.state, 0, dice));
    expect(seenOf(game, sample, 0)).toEqual(seenOf(game, loaded.match.state, 0));
  });

  /** Returns the total variation distance between 1,500 samples and equal shares of the `expected` values. */
  function distanceFromUniform(game, state, read, expected) {
    const samples = samplesOf(game, state, 1500).map((sample) => `${read(sample)}`);
    expect(new Set(samples)).toEqual(new Set(expected.map(String)));
    const shareOf = (value) => samples.filter((sample) => sample === `${value}`).length / samples.length;
    return expected.reduce((sum, value) => sum + Math.abs(shareOf(value) - 1 / expected.length), 0) / 2;
  }

  const pairsOf = (cards) => cards.flatMap((first, at) => cards.slice(at + 1).map((second) => [first, second]));

  // With 18 equal shares, chance alone gives a distance of about 0.04.
  it('deals evenly among the hands that would not have had to follow suit', () => {
    const game = scriptGame({
      zones: { deck: 'nobody', hands: { each: 'owner' }, trick: 'everyone' },
      setup({ add, zones: { deck, hands }, move }) {
        add(['a1', 'a2', 'b1', 'b2', 'b3', 'b4'], deck);
        move(['b1', 'b2'], deck, hands[1]);
        move(['a1', 'b3'], deck, hands[2]);
        return {};
      },
      *script({ hands, trick }, { ask, move }) {
        const suit = hands[1].filter((card) => card[0] === 'a');
        move([yield* ask(1, suit.length > 0 ? suit : hands[1], { open: true })], hands[1], trick);
        yield* ask(0, ['end']);
        return ended();
      },
    });
    const unseen = ['a1', 'a2', 'b2', 'b3', 'b4'];
    const deals = ['b2', 'b3', 'b4'].flatMap((kept) =>
      pairsOf(unseen.filter((card) => card !== kept)).map((pair) => [kept, pair]),
    );
    const { state } = matchAfter(game, [1, 'b1']);
    expect(distanceFromUniform(game, state, ({ hands }) => [hands[1], hands[2]], deals)).toBeLessThan(0.07);
  });

  it('chooses evenly among the sealed bids that have the total that was told', () => {
    const bids = [...Array(12).keys()];
    const game = scriptGame({
      hidden: true,
      *script(state, { ask }) {
        state.total = (yield* ask(1, bids)) + (yield* ask(2, bids));
        yield* ask(0, ['end']);
        return ended();
      },
    });
    const { state } = matchAfter(game, [1, 2], [2, 5]);
    const firstBid = ({ script }) => script.run.answers[0].action;
    expect(distanceFromUniform(game, state, firstBid, [0, 1, 2, 3, 4, 5, 6, 7])).toBeLessThan(0.06);
  });

  it('weighs where a seen card came from, when it could have come from two decks', () => {
    const game = scriptGame({
      zones: { left: 'nobody', right: 'nobody', bag: 'nobody', table: 'everyone' },
      setup: ({ add, zones }) => (add([1, 2], zones.left), add([1, 3, 4, 5], zones.right), {}),
      *script({ left, right, bag, table }, { ask, draw }) {
        draw(1, left, bag);
        draw(1, right, bag);
        draw(1, bag, table);
        yield* ask(0, ['end']);
        return ended();
      },
    });
    const states = Array.from({ length: 20 }, (_, seed) => game.init(createRng(seed)).state);
    const state = states.find(({ table }) => table[0] === 1);
    // Six equally likely games show a 1: the left one with any of four cards, or the right one with either of two.
    const samples = samplesOf(game, state, 1200).map(({ bag }) => bag[0]);
    for (const [card, games] of [2, 1, 1, 1, 1].entries())
      expect(Math.abs(samples.filter((left) => left === card + 1).length - 200 * games)).toBeLessThan(50);
  });

  it('says to make the run shorter when it finds nothing', () => {
    const game = scriptGame({
      hidden: true,
      *script(state, { ask, dice }) {
        state.code = `#${dice.int(1, 1e9)}`;
        yield* ask(0, ['end']);
      },
    });
    expect(() => samplesOf(game, matchAfter(game).state, 1)).toThrow(/Make the run shorter/);
  });

  it('asks for hidden.sample when hidden.view hides a field', () => {
    const game = scriptGame({
      state: z.object({ code: z.int() }),
      hidden: { view: (view) => ({ ...view, code: null }) },
      setup: () => ({ code: 4 }),
      *script(_state, { ask }) {
        yield* ask(0, ['end']);
      },
    });
    expect(() => samplesOf(game, matchAfter(game).state, 1)).toThrow(
      /hidden.view hides cannot be guessed, so give the script hidden.sample/,
    );
  });
});

describe('hidden.sample', () => {
  const sample = () => ({ code: 1 });
  function* script(_state, { ask }) {
    yield* ask(0, ['end']);
  }

  it('takes the place of the derived sampler, which a script with no secrets lacks', () => {
    expect(rulesOf(scriptGame({ script, hidden: { sample } })).sample).toBe(sample);
    expect(rulesOf(scriptGame({ script })).sample).toBeUndefined();
  });

  it('is a function, in any game that has it', () => {
    const rules = { id: 'code', version: 1, state: z.json(), action: z.json(), setup: sample };
    const gameWith = (given) =>
      defineGame({
        ...rules,
        apply() {},
        actions: () => [1],
        outcome: () => null,
        hidden: { view: () => ({}), viewEvent: () => null, sample: given },
      });
    expect(rulesOf(gameWith(sample)).sample).toBe(sample);
    expect(() => gameWith('random')).toThrow(/functions viewAction, undoable and sample/);
  });
});
