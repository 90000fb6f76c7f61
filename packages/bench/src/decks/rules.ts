// A deck-builder for two, with a state of about 1.7 kB. Play your hand for coins and damage, buy from a row of five,
// then end the turn and draw five. The first to lose all health loses. Every engine runs these same rules.

const KINDS = {
  scout: { cost: 0, coins: 1, damage: 0 },
  archer: { cost: 0, coins: 0, damage: 1 },
  trader: { cost: 2, coins: 2, damage: 0 },
  raider: { cost: 3, coins: 1, damage: 2 },
  knight: { cost: 4, coins: 0, damage: 4 },
  baron: { cost: 6, coins: 3, damage: 4 },
};

type Kind = keyof typeof KINDS;
type Card = { id: number; kind: Kind };
type Player = { health: number; deck: Card[]; hand: Card[]; played: Card[]; discards: Card[] };

/** The whole state of a game. */
export type Table = { players: Player[]; supply: Card[]; row: Card[]; coins: number; seat: number };

/** Play or buy the card at that index, or end the turn. */
export type Move = { type: 'play' | 'buy'; index: number } | { type: 'end' };

/** A new array of the cards, in a random order. */
export type Shuffle = (cards: Card[]) => Card[];

/** The first state. */
export function deal(shuffle: Shuffle): Table {
  let id = 0;
  const cards = (kind: Kind, count: number): Card[] => Array.from({ length: count }, () => ({ id: id++, kind }));
  const players = [0, 1].map(() => {
    const deck = shuffle([...cards('scout', 8), ...cards('archer', 2)]);
    return { health: 50, deck: deck.slice(5), hand: deck.slice(0, 5), played: [], discards: [] };
  });
  const supply = shuffle([
    ...cards('trader', 12),
    ...cards('raider', 12),
    ...cards('knight', 10),
    ...cards('baron', 6),
  ]);
  return { players, supply: supply.slice(5), row: supply.slice(0, 5), coins: 0, seat: 0 };
}

/** The legal moves. */
export function movesOf({ players, row, coins, seat }: Table): Move[] {
  const moves: Move[] = [];
  for (let index = 0; index < players[seat]!.hand.length; index++) moves.push({ type: 'play', index });
  for (let index = 0; index < row.length; index++)
    if (KINDS[row[index]!.kind].cost <= coins) moves.push({ type: 'buy', index });
  moves.push({ type: 'end' });
  return moves;
}

/** The first legal move, which is what every benchmark plays. */
export function firstMove({ players, row, coins, seat }: Table): Move {
  if (players[seat]!.hand.length > 0) return { type: 'play', index: 0 };
  const index = row.findIndex(({ kind }) => KINDS[kind].cost <= coins);
  return index < 0 ? { type: 'end' } : { type: 'buy', index };
}

/** Plays a move in place. */
export function applyMove(table: Table, move: Move, shuffle: Shuffle): void {
  const player = table.players[table.seat]!;
  if (move.type === 'play') {
    const card = player.hand.splice(move.index, 1)[0]!;
    player.played.push(card);
    table.coins += KINDS[card.kind].coins;
    table.players[1 - table.seat]!.health -= KINDS[card.kind].damage;
  } else if (move.type === 'buy') {
    const card = table.row.splice(move.index, 1)[0]!;
    player.discards.push(card);
    table.coins -= KINDS[card.kind].cost;
    if (table.supply.length > 0) table.row.push(table.supply.pop()!);
  } else {
    player.discards.push(...player.played.splice(0), ...player.hand.splice(0));
    if (player.deck.length < 5) player.deck.push(...shuffle(player.discards.splice(0)));
    player.hand = player.deck.splice(0, 5);
    table.coins = 0;
    table.seat = 1 - table.seat;
  }
}

/** True once a player has fallen. */
export const hasLoser = ({ players }: Table): boolean => players[0]!.health <= 0 || players[1]!.health <= 0;

/** What a seat may see. The decks, the supply and the other hand are emptied, and only their sizes are given. */
export function viewOf(
  { players, supply, row, coins, seat }: Table,
  viewer: number | null,
): Table & { supplySize: number } {
  const seen = players.map(({ health, deck, hand, played, discards }, owner) => ({
    health,
    deck: [],
    deckSize: deck.length,
    hand: owner === viewer ? hand : [],
    handSize: hand.length,
    played,
    discards,
  }));
  return { players: seen, supply: [], supplySize: supply.length, row, coins, seat };
}
