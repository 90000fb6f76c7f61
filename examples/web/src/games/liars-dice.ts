import type { TypesOf } from 'rollstep';
import liarsDice from '../../../liars-dice.js';
import { VISITOR } from '../state/table.js';
import { exhibit } from './exhibit.js';

export type LiarsDice = TypesOf<typeof liarsDice>;

const COUNTS = ['no', 'one', 'two', 'three', 'four', 'five', 'six'];

/** Such as "two 5s". */
export function bidInWords({ count, face }: { readonly count: number; readonly face: number }): string {
  return `${COUNTS[count] ?? count} ${face}${count === 1 ? '' : 's'}`;
}

const does = (seat: number, verb: string): string => (seat === VISITOR ? `You ${verb}` : `The bot ${verb}s`);

export default exhibit<LiarsDice>({
  title: 'Liar’s Dice',
  // With two dice each, the game is far too large to solve.
  game: liarsDice.configure({ dice: 1 }),
  goal: 'Bid on how many of a face there are in both hands. Then raise in turn, or call a lie. Whoever is right wins.',
  text: {
    action: (action) => (action.type === 'call' ? 'call it a lie' : bidInWords(action)),
    event(event) {
      if (event.type === 'dealt') return `${does(event.seat, 'roll')} ${event.hand.join(' and ')}.`;
      if (event.type === 'bid') return `${does(event.seat, 'bid')} ${bidInWords(event)}.`;
      return `${does(event.seat, 'call')} it a lie. The dice are ${event.hands.flat().join(' and ')}.`;
    },
    outcome: ({ scores }) => (scores[VISITOR] ? 'You win!' : 'You lose.'),
  },
  refusal: 'There is no bid to call yet.',
  controls: ({ seats, dice }) => [
    ...Array.from({ length: seats * dice * 6 }, (_, n) => ({
      action: { type: 'bid' as const, count: 1 + Math.floor(n / 6), face: 1 + (n % 6) },
      keys: [],
    })),
    { action: { type: 'call' }, keys: ['c'] },
  ],
});
