// A squall. First every rival answers, all at once. Then those who dropped no anchor discard, all at once.
import type { Turn } from 'rollstep';
import { type Card, kindsIn, remove } from './cards.js';
import { addToDiscards, discard } from './piles.js';
import type { Action, Config, State } from './schemas.js';
import { seatsLeft } from './start-and-end.js';
import type { Event, Move, Table } from './table.js';

/** What the game waits for: the active seat, answers to a squall, or discards. */
export type Phase = 'turn' | 'answer' | 'discard';

/** Nobody discards until everyone has answered. */
export function phaseOf({ squall }: State): Phase {
  if (squall.asked.length > 0) return 'answer';
  return squall.exposed.length > 0 ? 'discard' : 'turn';
}

/** The seats that the game waits for. */
export function actors(state: State): number[] {
  return { turn: [state.active], answer: state.squall.asked, discard: state.squall.exposed }[phaseOf(state)];
}

/** Every rival with a card. Who may act is public, so to ask only those with an anchor would show their hands. */
export function rivalsWithCards(table: Table): number[] {
  return seatsLeft(table).filter((seat) => seat !== table.active && table.players[seat]!.hand.length > 0);
}

/** A rival may always pass, even with an anchor in hand. */
export function answers(hand: readonly Card[]): Action[] {
  return hand.includes('anchor') ? [{ type: 'anchor' }, { type: 'pass' }] : [{ type: 'pass' }];
}

/** Why a rival may not answer a squall so. */
export function refuseAnswer(hand: readonly Card[], action: Action): string | undefined {
  if (action.type === 'anchor') return hand.includes('anchor') ? undefined : 'You hold no anchor.';
  return action.type === 'pass' ? undefined : 'A squall is coming. Drop an anchor, or pass.';
}

/** A rival may give up any one card. */
export function discards(hand: readonly Card[]): { type: 'discard'; card: Card }[] {
  return kindsIn(hand).map((card) => ({ type: 'discard', card }));
}

/** Why a rival that must discard may not do something. */
export function refuseDiscard(hand: readonly Card[], action: Action): string | undefined {
  if (action.type !== 'discard') return 'The squall has hit you. Discard a card.';
  return hand.includes(action.card) ? undefined : `You hold no ${action.card}.`;
}

/** The anchor is shown and discarded. Its owner gains renown, and is out of the squall. */
export function dropAnchor(state: State, { config, emit, seat }: Turn<Config, Event>): void {
  const player = state.players[seat]!;
  remove(player.hand, 'anchor');
  addToDiscards(player, ['anchor']);
  player.renown += config.anchorRenown;
  leaveSquall(state, seat);
  emit({ type: 'anchored', seat });
}

/** The seat will have to discard. The list is sorted, so that it does not depend on who answered first. */
export function pass(state: State, { emit, seat }: Move): void {
  leaveSquall(state, seat);
  state.squall.exposed = [...state.squall.exposed, seat].sort((a, b) => a - b);
  emit({ type: 'passed', seat });
}

/** The seat discards its one card, and is out of the squall. */
export function loseCard(state: State, card: Card, move: Move): void {
  discard(state.players[move.seat]!, [card], move);
  leaveSquall(state, move.seat);
}

/** The squall waits for this seat no longer. If the seat that played it leaves, it is over for everyone. */
export function leaveSquall({ squall, active }: State, seat: number): void {
  const stays = (other: number): boolean => other !== seat && seat !== active;
  squall.asked = squall.asked.filter(stays);
  squall.exposed = squall.exposed.filter(stays);
}
