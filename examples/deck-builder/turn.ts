// A turn: play cards in any order, then buy one card or none.
import { CARDS, type Card, holds, kindsIn, remove, type Settings, subsetsOf } from './cards.js';
import { addToDiscards, type Draw, discard } from './piles.js';
import type { Move, Table, TurnAction } from './table.js';

/** Everything that the active seat may do. */
export function turnActions(table: Table, config: Settings): TurnAction[] {
  const { hand } = table.players[table.active]!;
  const actions: TurnAction[] = [];
  for (const card of kindsIn(hand)) if (card !== 'beacon' && card !== 'chart') actions.push({ type: 'play', card });
  for (const card of CARDS) if (!refuseBuy(table, card, config)) actions.push({ type: 'buy', card });
  actions.push({ type: 'end' });
  if (!hand.includes('chart')) return actions;
  const others = [...hand];
  remove(others, 'chart');
  return [...actions, ...subsetsOf(others).map((cards) => ({ type: 'chart' as const, cards }))];
}

/** Why the active seat may not do something. A chart's cards are checked without listing the subsets of the hand. */
export function refuseTurn(table: Table, action: TurnAction, config: Settings): string | undefined {
  const { hand } = table.players[table.active]!;
  if (action.type === 'buy') return refuseBuy(table, action.card, config);
  if (action.type === 'play' && !hand.includes(action.card)) return `You hold no ${action.card}.`;
  if (action.type === 'chart' && !holds(hand, ['chart', ...action.cards]))
    return 'You must hold a chart, and every card that you discard with it.';
  return undefined;
}

function refuseBuy({ market, coins }: Table, card: Card, config: Settings): string | undefined {
  const { cost } = config.cards[card];
  if (market[card] === 0) return `The last ${card} has been sold.`;
  return cost > coins ? `The ${card} costs ${cost}, and you have ${coins}.` : undefined;
}

/** Plays an action of the active seat. What a squall does to the rivals is left to the caller. */
export function takeTurn(table: Table, action: TurnAction, move: Move, draw: Draw): void {
  if (action.type === 'play') return play(table, action.card, move, draw);
  if (action.type === 'chart') return chart(table, action.cards, move, draw);
  if (action.type === 'buy') buy(table, action.card, move);
  const player = table.players[move.seat]!;
  discard(player, [...player.hand], move);
  clearTable(table);
  draw(player, move.config.handSize, move);
  passTurn(table, move);
}

function lay(table: Table, card: Card, { emit, seat }: Move): void {
  remove(table.players[seat]!.hand, card);
  table.played.push(card);
  emit({ type: 'played', seat, card });
}

function play(table: Table, card: Card, move: Move, draw: Draw): void {
  const { strength } = move.config.cards[card];
  lay(table, card, move);
  if (card === 'pilot') draw(table.players[move.seat]!, strength, move);
  else table.coins += strength;
}

function chart(table: Table, cards: readonly Card[], move: Move, draw: Draw): void {
  const player = table.players[move.seat]!;
  lay(table, 'chart', move);
  discard(player, cards, move);
  draw(player, cards.length + move.config.cards.chart.strength, move);
}

function buy(table: Table, card: Card, { config, emit, seat }: Move): void {
  const player = table.players[seat]!;
  table.market[card] -= 1;
  addToDiscards(player, [card]);
  if (card === 'beacon') player.renown += config.cards.beacon.strength;
  emit({ type: 'bought', seat, card });
}

/** The played cards go to their owner's discards, and unspent coins are lost. */
export function clearTable(table: Table): void {
  addToDiscards(table.players[table.active]!, table.played.splice(0));
  table.coins = 0;
}

/** The turn goes to the next seat that is still in the game. */
export function passTurn(table: Table, { config, emit }: Move): void {
  do {
    table.active = (table.active + 1) % config.seats;
    if (table.active === 0) table.round += 1;
  } while (table.players[table.active]!.resigned);
  if (table.round <= config.rounds) emit({ type: 'turn-began', seat: table.active, round: table.round });
}
