// Who may know what. A seat's hand, deck and discards are its own secret.
import type { Card } from './cards.js';
import type { Action } from './schemas.js';
import type { Phase } from './squall.js';
import type { Event, Table } from './table.js';

/** What a seat sees. Of each player's piles it sees the sizes; `hand` and `discards` are its own, or a spectator's none. */
export interface View extends Omit<Table, 'players'> {
  seat: number | null;
  phase: Phase;
  hand: Card[];
  discards: Card[];
  players: { hand: number; deck: number; discards: number; renown: number; resigned: boolean }[];
}

/** Names each public field, so that one added to the state stays hidden until it is added here. */
export function viewTable(table: Table, phase: Phase, seat: number | null): View {
  const { market, round, active, played, coins } = table;
  const own = seat === null ? { hand: [], discards: [] } : table.players[seat]!;
  const players = table.players.map(({ hand, deck, discards, renown, resigned }) => ({
    hand: hand.length,
    deck: deck.length,
    discards: discards.length,
    renown,
    resigned,
  }));
  return { seat, phase, hand: own.hand, discards: own.discards, players, market, round, active, played, coins };
}

/** Others learn how many cards were drawn or discarded, and not which. */
export function viewEvent(event: Event, seat: number | null): Event {
  return 'count' in event && event.seat !== seat ? { type: event.type, seat: event.seat, count: event.count } : event;
}

/** Others see every action but those that name cards discarded face down. */
export function viewAction<Played extends Action>(action: Played): Played | null {
  return action.type === 'discard' || action.type === 'chart' ? null : action;
}

/** A step may be taken back if its seat learnt nothing by it. A pilot shows it new cards, in version 1 with no dice. */
export function undoable(action: Action): boolean {
  return action.type === 'discard' || (action.type === 'play' && action.card !== 'pilot' && action.card !== 'squall');
}

/** What no other seat may learn, for `rollstep check`. A pile has no order, so its owner can work it out. */
export function secrets(_table: Table, seat: number): string[] {
  return [`players.${seat}.hand`, `players.${seat}.discards`, `players.${seat}.deck`];
}

/**
 * Who may learn of a secret from an action. An anchor is shown on its way from one secret pile to another, and a chart
 * tells how many cards it discards. Both are done in the open, before every seat and a spectator (`null`).
 */
export function reveals(action: Action, table: Table): (number | null)[] {
  return action.type === 'anchor' || action.type === 'chart' ? [...table.players.keys(), null] : [];
}
