// What holds in every state. `rollstep check` tests these, and `loadMatch` refuses a save that breaks one.
import { CARDS, copies, type Settings } from './cards.js';
import type { State } from './schemas.js';
import { rivalsWithCards } from './squall.js';
import { seatsLeft } from './start-and-end.js';
import type { Table } from './table.js';

/** The invariants of every version. */
export const tableInvariants = {
  'every seat has a player': ({ players }: Table, { seats }: Settings): boolean => players.length === seats,

  'no card is made or lost': ({ players, played, market }: Table, { cards, seats }: Settings): boolean => {
    const owned = played.concat(...players.flatMap(({ hand, deck, discards }) => [hand, deck, discards]));
    return CARDS.every((card) => copies(owned, card) + market[card] === cards[card].dealt * seats + cards[card].stock);
  },

  'the turn is with a seat that is still in the game': (table: Table, { seats }: Settings): boolean =>
    table.active < seats && (seatsLeft(table).includes(table.active) || seatsLeft(table).length === 1),

  'no round begins after the last': ({ round }: Table, { rounds }: Settings): boolean => round <= rounds + 1,
};

/** Whether a squall may wait for these seats. */
export function areRivalsWithCards(table: Table, waiting: readonly number[]): boolean {
  return new Set(waiting).size === waiting.length && waiting.every((seat) => rivalsWithCards(table).includes(seat));
}

/** The invariants of version 2. */
export const invariants = {
  ...tableInvariants,
  'a squall waits only for rivals with cards, and for each once': (state: State): boolean =>
    areRivalsWithCards(state, [...state.squall.asked, ...state.squall.exposed]),
};
