// A playout keeps a script's generators alive, and a step runs them again from JSON. Both must play the same game.
import { expect, it } from 'vitest';
import { ended, SEATS, scriptGame, throughJson } from '../../../../test/script-games.js';
import { simulate } from '../analysis/index.js';
import { createRng, derive } from '../index.js';

/** Makes every kind of draw, from piles that are unsorted and hold equal items, and uses what is left of the piles. */
function everyDraw(dice) {
  const items = [{ n: 2 }, { n: 1 }, { n: 2 }, { n: 3 }, { n: 1 }];
  const [pile, letters] = [[...items], ['b', 'a', 'b', 'c', 'a', 'b']];
  const taken = dice.take(pile);
  return [
    [dice.int(1, 6), dice.chance(1, 3), dice.weighted([1, 2, 3]), dice.sum(2, 6), dice.pool(3, 4)],
    [items.indexOf(dice.pick(items)), dice.pick(letters), dice.shuffle(items), dice.shuffle(letters)],
    [taken, items.indexOf(taken), dice.deal(pile, 2), pile.map((item) => items.indexOf(item))],
    [dice.take(letters), dice.deal(letters, 3), letters],
  ];
}

const busyGame = (seenBy) =>
  scriptGame({
    zones: { deck: seenBy.deck, table: 'everyone', hands: { each: seenBy.hands } },
    setup({ zones, add, draw }) {
      add(
        [1, 1, 2, 2, 3, 3, 4, 5, 6].map((rank) => ({ rank })),
        zones.deck,
      );
      for (const hand of zones.hands) draw(2, zones.deck, hand);
      return { round: 0, rolls: null, notes: [] };
    },
    *script(state, { dice, ask, all, race, move, draw, show }) {
      const { deck, table, hands } = state;
      if (++state.round > 3) return ended();
      state.rolls = everyDraw(dice);
      const winner = yield* race([0, 1], function* (side) {
        try {
          const cards = yield* all(side === 0 ? [0] : [2, 1], function* (seat) {
            const card = yield* ask(seat, hands[seat], { open: seat === 1, label: 'play' });
            move([card], hands[seat], dice.chance(1, 2) ? table : deck);
            draw(1, deck.length > 0 ? deck : table, hands[seat]);
            if ((yield* ask(seat, ['show', 'keep'])) === 'show') show(hands[seat], { to: [(seat + 1) % 3] });
            return card.rank;
          });
          return cards[0] % 2 === 0 ? side : null;
        } finally {
          state.notes.push(dice.int(1, 9));
        }
      });
      if (winner) state.winner = winner.seat;
      else delete state.winner;
      state.rolls = everyDraw(dice);
      yield* all(SEATS, (seat) => ask(seat, ['ready']));
    },
    anytime: {
      actions: () => ['fidget', 'fidget more', 'restart', 'resign'],
      apply(state, action, { dice, draw }) {
        state.notes.push(dice.pool(2, 6));
        draw(Math.min(1, state.table.length), state.table, state.deck);
        return { restart: 'restart', resign: ended('resigned') }[action];
      },
    },
  });

it.each([
  ['with secrets', { deck: 'nobody', hands: 'owner' }],
  ['with none', { deck: 'everyone', hands: 'everyone' }],
])('plays the same game %s through JSON as in a live playout', (_, seenBy) => {
  const game = busyGame(seenBy);
  const rng = createRng(1);
  const results = new Set();
  for (let index = 0; index < 12; index++) {
    const steps = [];
    let last;
    const policy = (view, { actions, dice, seat }) => {
      const action = dice.chance(1, 6) ? dice.pick(game.anytime(view, seat)) : dice.pick(actions);
      // Some views are read at once, and the others only when the game is over.
      steps.push({ seat, action, view: index % 2 === 0 ? throughJson(view) : view });
      return action;
    };
    const groupBy = (state) => (last = JSON.stringify(state));
    simulate(game, { policy, groupBy, rng, first: index, games: 1, maxSteps: index % 5 === 0 ? 7 : 100 });

    let position = game.init(derive(rng, index));
    for (const { seat, action, view } of steps) {
      const { state, rng: next } = throughJson(position);
      expect(JSON.stringify(view)).toBe(JSON.stringify(game.view(state, seat)));
      position = game.step(state, action, next, { seat });
    }
    expect(last).toBe(JSON.stringify(position.state));
    expect(game.parseState(JSON.parse(last)).error).toBeUndefined();
    results.add(game.outcome(position.state)?.result ?? 'cut off');
  }
  expect(results).toEqual(new Set(['over', 'resigned', 'cut off']));
});

it.each([100, 1000])('runs a script of %i questions only once in a playout', (length) => {
  let asked = 0;
  const game = scriptGame({
    hidden: true,
    *script(_, { ask }) {
      for (let count = 0; count < length; count++) yield* ask(++asked % 3, ['go']);
      return ended();
    },
  });
  const before = asked;
  simulate(game, { policy: (view, { actions }) => view.script.asking && actions[0], rng: createRng(1), games: 1 });
  expect(asked - before).toBe(length);
});
