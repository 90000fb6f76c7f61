// Small games with secrets. Each takes changes to its rules, with which a test plants a leak.
import * as z from 'zod';
import { defineGame } from '../packages/core/src/index.js';

const common = { version: 1, seats: 2, state: z.any(), actor: (state) => state.turn % 2 };
const endAt = (turns) => (state) => (state.turn < turns ? null : { result: 'over', scores: [0, 0] });
const ascending = (cards) => [...cards].sort((a, b) => a - b);
const toOwner = (event, seat) => (event.owner === undefined || event.owner === seat ? event : null);

/** Kuhn poker. The third card stays in the state, and `secrets` does not name it. */
export const kuhn = {
  game: defineGame({
    ...common,
    id: 'kuhn',
    action: z.enum(['pass', 'bet', 'peek']),
    setup({ dice, emit }) {
      const [first, second, spare] = dice.shuffle([1, 2, 3]);
      for (const [owner, card] of [first, second].entries()) emit({ owner, card });
      return { cards: [first, second], spare, bets: [], turn: 0 };
    },
    actions: () => ['pass', 'bet'],
    apply(state, action, { emit }) {
      state.bets.push(action);
      state.turn++;
      emit({ action });
    },
    outcome({ bets, cards }) {
      if (bets.length < 2 || bets.join() === 'pass,bet') return null;
      const folded = bets.at(-2) === 'bet' && bets.at(-1) === 'pass';
      const winner = folded ? bets.length % 2 : Number(cards[1] > cards[0]);
      return { result: `seat ${winner}`, scores: [1 - winner, winner] };
    },
    hidden: { view: ({ cards, bets }, seat) => ({ bets, card: cards[seat] ?? null }), viewEvent: toOwner },
  }),
  secrets: (_, seat) => [`cards.${seat}`],
};

function drawHand(player, owner, { dice, emit }) {
  while (player.hand.length < 3) {
    if (player.deck.length === 0) [player.deck, player.discard] = [dice.shuffle(player.discard), []];
    player.hand.push(player.deck.pop());
    emit({ type: 'drew', owner, card: player.hand.at(-1) });
  }
}

/** A deck-builder with reshuffles. What each seat owns is public, and which of it is in the hand is not. */
export const builder = {
  game: defineGame({
    ...common,
    id: 'builder',
    action: z.object({ type: z.enum(['play', 'buy', 'trash']), card: z.int() }),
    setup(turn) {
      const players = [0, 1].map(() => ({ hand: [], deck: [], discard: [1, 1, 2, 2, 3, 4, 5, 6] }));
      for (const [owner, player] of players.entries()) drawHand(player, owner, turn);
      return { players, turn: 0 };
    },
    actions({ players, turn }) {
      const held = [...new Set(players[turn % 2].hand)];
      const each = (type, cards) => cards.map((card) => ({ type, card }));
      return [...each('play', held), ...each('buy', [5, 6]), ...each('trash', turn < 2 ? held : [])];
    },
    apply(state, { type, card }, turn) {
      const player = state.players[turn.seat];
      if (type !== 'buy') player.hand.splice(player.hand.indexOf(card), 1);
      if (type !== 'trash') player.discard.push(card);
      turn.emit({ type, card });
      drawHand(player, turn.seat, turn);
      state.turn++;
    },
    outcome: endAt(24),
    hidden: {
      view: ({ players }, seat) => ({
        hand: players[seat]?.hand ?? null,
        discards: players.map(({ discard }) => discard),
        lists: players.map(({ hand, deck, discard }) => ascending([...hand, ...deck, ...discard])),
      }),
      viewEvent: toOwner,
    },
  }),
  secrets: (_, seat) => [`players.${seat}.hand`, 'players.0.deck', 'players.1.deck'],
};

/** All see which face-down card a seat swaps with the deck's top, shows and throws away, or whether it sorts its row. */
export const swapper = {
  game: defineGame({
    ...common,
    id: 'swapper',
    action: z.object({ type: z.enum(['swap', 'show', 'sort', 'pass']), at: z.int() }),
    setup({ dice }) {
      const deck = dice.shuffle(Array.from({ length: 16 }, (_, card) => card % 4));
      return { rows: [deck.splice(0, 3), deck.splice(0, 3)], deck, turn: 0 };
    },
    actions: () => [
      ...['swap', 'show'].flatMap((type) => [0, 1, 2].map((at) => ({ type, at }))),
      ...['sort', 'pass'].map((type) => ({ type, at: 0 })),
    ],
    apply(state, { type, at }, { seat, emit }) {
      const row = state.rows[seat];
      emit({ type, at, card: type === 'show' ? row[at] : null });
      if (type === 'swap') state.deck.unshift(row[at]);
      if (type === 'swap' || type === 'show') row[at] = state.deck.pop();
      if (type === 'sort') state.rows[seat] = ascending(row);
      state.turn++;
    },
    outcome: endAt(8),
    hidden: { view: ({ deck }) => ({ left: deck.length }), viewEvent: toOwner },
  }),
  secrets: () => ['rows.0', 'rows.1', 'deck'],
};

const SIGNS = ['rock', 'paper', 'scissors'];

/** Rock, paper, scissors, in turn. Only the event's owner is told the sign. */
export const signs = {
  game: defineGame({
    ...common,
    id: 'signs',
    action: z.enum(SIGNS),
    setup: () => ({ signs: [null, null], turn: 0 }),
    actions: () => SIGNS,
    apply(state, sign, { seat, emit }) {
      state.signs[seat] = SIGNS.indexOf(sign);
      state.turn++;
      emit({ owner: seat, sign });
    },
    outcome: endAt(2),
    hidden: {
      view: (state, seat) => (state.turn === 2 ? state.signs : (state.signs[seat] ?? null)),
      viewEvent: toOwner,
    },
  }),
  secrets: ({ turn }, seat) => (turn < 2 ? [`signs.${seat}`] : []),
};

/** Both seats lay a card from a hidden hand, and the higher takes both into a hidden pile. The first lies as `faceUp` says. */
function laying(id, faceUp) {
  const game = defineGame({
    ...common,
    id,
    action: z.object({ card: z.int() }),
    setup({ dice }) {
      const deck = dice.shuffle([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
      return { hands: [deck.splice(0, 4), deck.splice(0, 4)], deck, laid: null, piles: [[], []], turn: 0 };
    },
    actor: ({ turn }) => [0, 1, 1, 0][turn % 4],
    actions: ({ hands, turn }) => hands[[0, 1, 1, 0][turn % 4]].map((card) => ({ card })),
    apply(state, { card }, { seat, emit }) {
      const { laid } = state;
      state.hands[seat] = state.hands[seat].filter((held) => held !== card);
      state.laid = laid === null ? card : null;
      state.turn++;
      if (laid === null) return emit(faceUp ? { card } : { owner: seat, card });
      state.piles[card > laid ? seat : 1 - seat].push(laid, card);
      emit({ laid, card });
    },
    outcome: endAt(8),
    hidden: { view: ({ hands, laid }, seat) => [hands[seat] ?? null, faceUp ? laid : null], viewEvent: toOwner },
  });
  const secrets = (state, seat) => [
    `hands.${seat}`,
    'deck',
    ...(faceUp ? [`piles.${seat}`] : []),
    ...(!faceUp && state.laid !== null && seat !== game.actor(state) ? ['laid'] : []),
  ];
  return { game, secrets };
}

/** Its piles are hidden, and yet everyone saw what went into them. */
export const tricks = laying('tricks', true);

/** The first card of each pair lies face down. */
export const sealed = laying('sealed', false);

const waiting = ({ bids }) => [0, 1, 2].filter((seat) => bids[seat] === null);

/** Three seats bid at once, in secret, for three rounds. A seat may first peek at the prize, and anyone may resign. */
export const auction = {
  game: defineGame({
    id: 'auction',
    version: 1,
    seats: 3,
    state: z.any(),
    action: z.union([z.enum(['peek', 'resign']), z.object({ type: z.literal('bid'), coins: z.int() })]),
    setup: ({ dice }) => ({ prize: dice.int(1, 6), peeked: [], bids: [null, null, null], turn: 0, resigned: null }),
    actors: waiting,
    actions: ({ peeked }, _, seat) => [
      ...[0, 1, 2].map((coins) => ({ type: 'bid', coins: coins + seat })),
      ...(peeked.includes(seat) ? [] : ['peek']),
    ],
    anytime: () => ['resign'],
    apply(state, action, { seat, emit }) {
      if (action === 'resign') state.resigned = seat;
      else if (action === 'peek') state.peeked.push(seat);
      else state.bids[seat] = action.coins;
      if (waiting(state).length > 0) return;
      emit({ bids: state.bids });
      state.bids = [null, null, null];
      state.turn++;
    },
    outcome: ({ turn, resigned }) =>
      turn < 3 && resigned === null ? null : { result: resigned === null ? 'over' : 'resigned', scores: [0, 0, 0] },
    hidden: {
      view: ({ prize, peeked, bids }, seat) => ({
        prize: peeked.includes(seat) ? prize : null,
        bid: bids[seat] ?? null,
      }),
      viewEvent: toOwner,
      viewAction: (action) => (action.type === 'bid' ? null : action),
    },
  }),
  secrets: ({ peeked }, seat) => [`bids.${seat}`, ...(peeked.length === 0 ? ['prize'] : [])],
};
