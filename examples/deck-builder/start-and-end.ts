// How a game is set up, how a seat leaves it, and who wins.
import type { Outcome } from 'rollstep';
import { CARDS, type Card, type Settings } from './cards.js';
import type { Draw } from './piles.js';
import type { Deal, Move, Table } from './table.js';
import { clearTable, passTurn } from './turn.js';

/** Every seat starts with the same cards, and draws a hand. */
export function setTable(deal: Deal, draw: Draw): Table {
  const { seats, cards, handSize } = deal.config;
  const players = Array.from({ length: seats }, (_, seat) => {
    const discards = CARDS.flatMap((card) => Array.from({ length: cards[card].dealt }, () => card));
    const player = { hand: [], deck: [], discards, renown: 0, resigned: false };
    draw(player, handSize, { ...deal, seat });
    return player;
  });
  const market = Object.fromEntries(CARDS.map((card) => [card, cards[card].stock])) as Record<Card, number>;
  deal.emit({ type: 'turn-began', seat: 0, round: 1 });
  return { players, market, round: 1, active: 0, played: [], coins: 0 };
}

/** A seat that is still in the game may resign at any moment. */
export function resignation({ players }: Table, _config: Settings, seat: number): { type: 'resign' }[] {
  return players[seat]!.resigned ? [] : [{ type: 'resign' }];
}

/** The seat takes no more turns, and cannot win. Its cards stay face down. */
export function resign(table: Table, move: Move): void {
  table.players[move.seat]!.resigned = true;
  move.emit({ type: 'resigned', seat: move.seat });
  if (move.seat !== table.active || seatsLeft(table).length === 1) return;
  clearTable(table);
  passTurn(table, move);
}

/** The seats that have not resigned. */
export function seatsLeft({ players }: Table): number[] {
  return [...players.keys()].filter((seat) => !players[seat]!.resigned);
}

/** After the last round, or with one seat left, the most renown wins. Seats that tie share the point. */
export function outcome(table: Table, { rounds }: Settings): Outcome | null {
  const left = seatsLeft(table);
  if (table.round <= rounds && left.length > 1) return null;
  const most = Math.max(...left.map((seat) => table.players[seat]!.renown));
  const winners = left.filter((seat) => table.players[seat]!.renown === most);
  return {
    result: winners.length === 1 ? `seat ${winners[0]} wins` : 'tie',
    scores: table.players.map((_, seat) => (winners.includes(seat) ? 1 / winners.length : 0)),
  };
}
