// Guesses where the hidden cards lay at the start of a run, and which unseen moves carried the cards that were seen later.
//
// The moves that a viewer saw form a flow network. A source is a set of cards that the viewer knows, and a pool is a
// hidden zone just before cards leave it. Each card that was seen to leave a pool is traced back to a source, along a
// path that is chosen by its probability given the paths before it. This is sequential importance sampling. All other
// cards are then dealt at random, so however many cards were seen, no deal is wasted on lacking one of them.
import { frozenCopy } from '../json/copy.js';
import type { Dice } from '../random/dice.js';
import { type Card, compareCards, removeCard } from './cards.js';
import { isLibraryEvent } from './context.js';
import type { SeenRun } from './views.js';
import { type Layout, type Place, sees } from './zones.js';

/** A source has `cards`, and a pool has `inputs`. Cards are frozen, which makes them quick to compare. */
interface Node {
  readonly cards: readonly Card[];
  readonly inputs: readonly Edge[];
}

/** So many of a node's cards, which stay together until they reach a pool. */
interface Edge {
  readonly index: number;
  readonly from: number;
  readonly count: number;
}

/** What a viewer saw of the hidden cards in one run. */
export interface Network {
  /** Each node comes after all that lead to it. The first ones are the viewer's groups at the start of the run. */
  readonly nodes: readonly Node[];
  readonly edges: readonly Edge[];
  /** The edges from those groups, each with the place where its cards lay. */
  readonly starts: readonly { readonly edge: Edge; readonly place: Place }[];
  /** The cards that were seen to leave a pool. */
  readonly sightings: readonly { readonly card: Card; readonly pool: number }[];
  /** For the event of each unseen move, the edges of the cards that moved and of those that stayed. */
  readonly unseenMoves: ReadonlyMap<unknown, { readonly from: Place; readonly moved: Edge; readonly stayed: Edge }>;
}

/** Builds the network of a run as a seat saw it. */
export function networkOf({ places }: Layout, seat: number, { groups, steps }: SeenRun): Network {
  const nodes: Node[] = [];
  const edges: Edge[] = [];
  const starts: Network['starts'][number][] = [];
  const sightings: Network['sightings'][number][] = [];
  const unseenMoves = new Map<unknown, { from: Place; moved: Edge; stayed: Edge }>();
  /** For each hidden place, the edges whose cards now lie there. */
  const held = places.map((): Edge[] => []);
  const hiddenPlace = (name: string | null): Place | undefined =>
    places.find((place) => place.name === name && !sees(seat, place));

  function flow(from: number, count: number, to: Place): Edge {
    const edge = { index: edges.length, from, count };
    edges.push(edge);
    held[to.index]!.push(edge);
    return edge;
  }

  /** Pools the cards of a place, and returns the edge of those that stay when `count` leave. */
  function leave(place: Place, count: number): Edge {
    const inputs = held[place.index]!.splice(0);
    const size = inputs.reduce((total, edge) => total + edge.count, 0);
    return flow(nodes.push({ cards: [], inputs }) - 1, size - count, place);
  }

  for (const { cards, zones } of groups) {
    const source = nodes.push({ cards: cards.map(frozenCopy), inputs: [] }) - 1;
    for (const place of places)
      if (zones[place.name]) starts.push({ edge: flow(source, zones[place.name]!, place), place });
  }
  for (const event of steps.flatMap(({ events }) => events)) {
    if (!isLibraryEvent(event) || event.type === 'told') continue;
    const [from, to] = (event.type === 'shown' ? [event.zone, event.zone] : [event.from, event.to]).map(hiddenPlace);
    const cards = event.cards.map(frozenCopy);
    if (sees(seat, event)) {
      if (from) {
        const pool = leave(from, cards.length).from;
        for (const card of cards) sightings.push({ card, pool });
      }
      if (to) flow(nodes.push({ cards: [...cards].sort(compareCards), inputs: [] }) - 1, cards.length, to);
    } else if (from !== to) {
      const stayed = leave(from!, cards.length);
      unseenMoves.set(event, { from: from!, moved: flow(stayed.from, cards.length, to!), stayed });
    }
  }
  return { nodes, edges, starts, sightings, unseenMoves };
}

/** A hidden card that was never seen, and so may change places with any other of its group. */
export interface LooseCard {
  readonly card: Card;
  readonly place: Place;
  readonly group: number;
}

/** One way in which the hidden cards may have lain and moved. */
export interface Deal {
  /** For each edge of the network, the cards on it that were seen later. */
  readonly routed: readonly (readonly Card[])[];
  /** All other hidden cards, as they lay at the start of the run. */
  readonly loose: readonly LooseCard[];
}

/** Where cards could take several paths, one routing is chosen from this many, in proportion to its likelihood. */
const ROUTINGS = 16;

/** Makes a random deal that fits the network. Returns `undefined` if each routing that it tried ran out of room. */
export function randomDeal(network: Network, dice: Dice): Deal | undefined {
  const routings = [route(network, dice)];
  while (routings[0]!.hadChoice && routings.length < ROUTINGS) routings.push(route(network, dice));
  const most = Math.max(...routings.map(({ logLikelihood }) => logLikelihood));
  if (most === -Infinity) return undefined;
  const weights = routings.map(({ logLikelihood }) => Math.exp(logLikelihood - most));
  const { routed, left } = routings[weightedIndex(weights, dice)]!;

  const loose: LooseCard[] = [];
  for (const { edge, place } of network.starts) {
    const pile = left[edge.from]!;
    for (let count = routed[edge.index]!.length; count < edge.count; count++) {
      const at = dice.int(0, pile.length - 1);
      loose.push({ card: pile[at], place, group: edge.from });
      pile[at] = pile.at(-1);
      pile.pop();
    }
  }
  return { routed, loose };
}

interface Routing {
  readonly routed: Card[][];
  /** For each source, the cards that no path has taken. */
  readonly left: Card[][];
  logLikelihood: number;
  hadChoice: boolean;
}

function route({ nodes, edges, sightings }: Network, dice: Dice): Routing {
  const routed = edges.map((): Card[] => []);
  const left = nodes.map(({ cards }) => [...cards]);
  const routing: Routing = { routed, left, logLikelihood: 0, hadChoice: false };
  const room = ({ index, count }: Edge): number => count - routed[index]!.length;

  for (const { card, pool } of sightings) {
    // For each node, the chance that one of its cards that is not yet routed is this card.
    const chances: number[] = [];
    const weightOf = (edge: Edge): number => room(edge) * chances[edge.from]!;
    for (let node = 0; node <= pool; node++) {
      let [matches, size] = [0, left[node]!.length];
      for (const other of left[node]!) if (isSameCard(other, card)) matches++;
      for (const edge of nodes[node]!.inputs) [matches, size] = [matches + weightOf(edge), size + room(edge)];
      chances.push(size > 0 ? matches / size : 0);
    }
    routing.logLikelihood += Math.log(chances[pool]!);
    if (chances[pool] === 0) break;

    let node = pool;
    while (nodes[node]!.inputs.length > 0) {
      const possible = nodes[node]!.inputs.filter((edge) => weightOf(edge) > 0);
      routing.hadChoice ||= possible.length > 1;
      const edge = possible[weightedIndex(possible.map(weightOf), dice)]!;
      routed[edge.index]!.push(card);
      node = edge.from;
    }
    removeCard(left[node]!, card);
  }
  return routing;
}

/** Whether two cards are equal. */
export const isSameCard = (a: Card, b: Card): boolean => a === b || (typeof a === 'object' && compareCards(a, b) === 0);

/** Like `dice.weighted`, for weights that need not be whole numbers. */
function weightedIndex(weights: readonly number[], dice: Dice): number {
  if (weights.length === 1) return 0;
  const most = Math.max(...weights);
  return dice.weighted(weights.map((weight) => Math.ceil((weight / most) * 2 ** 20)));
}
