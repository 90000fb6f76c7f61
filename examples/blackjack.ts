// Blackjack, one hand from one deck. Hit, stand, or double the bet on your first two cards and take just one more. There
// is no splitting. The dealer takes a second card after you have finished, and draws to any 17. A blackjack pays 3 to 2.
// For advice, run `npx rollstep solve examples/blackjack.ts --from examples/blackjack-hand.json`.
import { defineGame, type Policy, type Text, type TypesOf } from 'rollstep';
import * as z from 'zod';

/** An ace is 1, and a picture card is 10. Suits do not matter. */
const card = z.int().min(1).max(10);
const DECK = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10].flatMap((rank) => [rank, rank, rank, rank]);

const table = z.strictObject({
  deck: z.array(card),
  player: z.array(card).min(2),
  dealer: z.array(card).min(1),
  bet: z.literal([1, 2]),
  standing: z.boolean(),
});
const move = z.strictObject({ type: z.enum(['hit', 'stand', 'double', 'dealer-draws']) });
type State = z.infer<typeof table>;
type Move = z.infer<typeof move>;
type Hand = readonly number[];

const lowestFirst = (a: number, b: number): number => a - b;
const hardTotal = (hand: Hand): number => hand.reduce((sum, rank) => sum + rank, 0);
/** A hand is soft while an ace can count as 11. */
const isSoft = (hand: Hand): boolean => hand.includes(1) && hardTotal(hand) <= 11;
const total = (hand: Hand): number => hardTotal(hand) + (isSoft(hand) ? 10 : 0);
const isBlackjack = (hand: Hand): boolean => hand.length === 2 && total(hand) === 21;

const paid = (result: 'blackjack' | 'won' | 'push' | 'lost' | 'bust', bets: number) => ({ result, scores: [bets] });

const blackjack = defineGame({
  id: 'blackjack',
  version: 1,
  state: table,
  action: move,
  event: z.strictObject({ type: z.literal('dealt'), to: z.enum(['player', 'dealer']), cards: z.array(card) }),

  setup({ dice, emit }) {
    const deck = [...DECK];
    const player = dice.deal(deck, 2, 'hand');
    const dealer = [dice.take(deck, 'up card')];
    emit({ type: 'dealt', to: 'player', cards: player });
    emit({ type: 'dealt', to: 'dealer', cards: dealer });
    return { deck, player, dealer, bet: 1, standing: false };
  },

  // Each of the dealer's cards is a step, so that the same cards in another order meet in one state.
  actions({ player, standing }): Move[] {
    if (standing) return [{ type: 'dealer-draws' }];
    if (total(player) === 21) return [{ type: 'stand' }];
    if (player.length > 2) return [{ type: 'hit' }, { type: 'stand' }];
    return [{ type: 'hit' }, { type: 'stand' }, { type: 'double' }];
  },

  apply(state, { type }, { dice, emit }) {
    if (type === 'double') state.bet = 2;
    if (type !== 'hit') state.standing = true;
    if (type === 'stand') return;
    const to = type === 'dealer-draws' ? 'dealer' : 'player';
    const drawn = dice.take(state.deck, 'card');
    state[to] = [...state[to], drawn].sort(lowestFirst);
    emit({ type: 'dealt', to, cards: [drawn] });
  },

  outcome({ player, dealer, bet }) {
    const [mine, theirs] = [total(player), total(dealer)];
    if (mine > 21) return paid('bust', -bet);
    if (dealer.length < 2) return null;
    if (isBlackjack(player)) return isBlackjack(dealer) ? paid('push', 0) : paid('blackjack', 1.5);
    if (theirs < 17) return null;
    if (theirs > 21 || mine > theirs) return paid('won', bet);
    return mine < theirs || isBlackjack(dealer) ? paid('lost', -bet) : paid('push', 0);
  },

  scoreRange: [-2, 2],

  invariants: {
    'the deck and the hands hold the 52 cards': ({ deck, player, dealer }) =>
      [...deck, ...player, ...dealer].sort(lowestFirst).join() === DECK.join(),
    'the dealer has one card until the player stands': ({ dealer, standing }) => standing || dealer.length === 1,
    'a doubled hand stands on three cards': ({ bet, player, standing }) =>
      bet === 1 || (standing && player.length === 3),
  },
});

export default blackjack;

type Blackjack = TypesOf<typeof blackjack>;

const names = (hand: Hand): string => hand.map((rank) => (rank === 1 ? 'A' : rank)).join(' ');
const show = (hand: Hand): string => `${names(hand)} (${isSoft(hand) ? 'soft ' : ''}${total(hand)})`;

export const text: Text<Blackjack> = {
  scene: ({ player, dealer }) => `You hold ${show(player)}. The dealer shows ${names(dealer)}.`,
  automatic: () => true,
  action: ({ type }) => type.replace('-', ' '),
  event: ({ to, cards }) => `${to === 'player' ? 'You get' : 'The dealer gets'} ${names(cards)}.`,
  outcome: ({ result, scores }, { player, dealer }) =>
    `${show(player)} against ${show(dealer)}: ${result}, for ${scores[0]}.`,
};

/** A bot that hits for as long as `wantsCard` says so. */
const hitWhile =
  (wantsCard: (state: State) => boolean): Policy<Blackjack> =>
  (state) => ({ type: state.standing ? 'dealer-draws' : wantsCard(state) ? 'hit' : 'stand' });

export const policies: Record<'like-the-dealer' | 'watch-the-up-card', Policy<Blackjack>> = {
  'like-the-dealer': hitWhile(({ player }) => total(player) < 17),
  'watch-the-up-card': hitWhile(({ player, dealer }) => {
    const dealerMayWellBust = total(dealer) <= 6;
    return total(player) < (isSoft(player) ? 18 : dealerMayWellBust ? 12 : 17);
  }),
};

export const measures = {
  total: ({ player }: State): number => total(player),
  cards: ({ player }: State): number => player.length,
};
