// What a designer may ask of a finished game, with `rollstep simulate`. Each is about seat 0.
import { type Card, copies, type Settings } from './cards.js';
import type { Table } from './table.js';

/** No card leaves a deck, so those that were not dealt were bought. */
function bought(card: Card): (table: Table, config: Settings) => number {
  return ({ players, active, played }, { cards }) => {
    const { hand, deck, discards } = players[0]!;
    return copies([...hand, ...deck, ...discards, ...(active === 0 ? played : [])], card) - cards[card].dealt;
  };
}

/** Seat 0's renown, and how many it bought of each card. */
export const measures = {
  renown: ({ players }: Table): number => players[0]!.renown,
  anchors: bought('anchor'),
  barges: bought('barge'),
  beacons: bought('beacon'),
  charts: bought('chart'),
  pilots: bought('pilot'),
  skiffs: bought('skiff'),
  squalls: bought('squall'),
};
