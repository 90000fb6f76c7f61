// The zones of one game in play, and the four calls that rules use on them: `add`, `move`, `draw` and `show`.
//
// Rules hold the zones as plain arrays, so nothing stops a rule from changing one by hand. A private copy of each zone
// is kept, and a difference from that copy is reported as a broken rule.
import { brokenRule, type RollstepError } from '../api/errors.js';
import { equal } from '../json/compare.js';
import { frozenCopy } from '../json/copy.js';
import { show } from '../json/show.js';
import type { Dice } from '../random/dice.js';
import { type Card, compareCards, findCard, insertCards } from './cards.js';
import type { SeenBy, Visibility } from './definition.js';

/** A seat, or `null` for a spectator. */
export type Viewer = number | null;

/** One zone of a game. A zone that is declared with `each` has one `Place` for each seat. */
export interface Place {
  /** Its position in the game's list of places. */
  readonly index: number;
  /** Its path in the state, such as `deck` or `hands.2`. */
  readonly name: string;
  /** The name under which it was declared, and its seat if it was declared with `each`. */
  readonly key: string;
  readonly seat: number | null;
  readonly seenBy: SeenBy;
}

/** All the zones of a game under one config. */
export interface Layout {
  readonly id: string;
  readonly seats: number;
  readonly places: readonly Place[];
  /** The names under which the zones were declared. */
  readonly keys: ReadonlySet<string>;
  /** Whether some zone is not seen by everyone. */
  readonly hasSecrets: boolean;
}

/** One call on the zones. `add` has no `from`, and `show` has the same place as `from` and `to`. */
export interface ZoneChange {
  readonly from: Place | null;
  readonly to: Place;
  readonly cards: readonly Card[];
  readonly seenBy: SeenBy;
  readonly isShow: boolean;
}

/** Lists the places that a game's `zones` declare. */
export function layoutOf(id: string, zones: Readonly<Record<string, Visibility>>, seats: number): Layout {
  const places: Place[] = [];
  for (const [key, declared] of Object.entries(zones)) {
    const [visibility, owners] =
      typeof declared === 'string' ? [declared, [null]] : [declared.each, [...Array(seats).keys()]];
    for (const seat of owners) {
      const seenBy = visibility === 'everyone' ? visibility : visibility === 'owner' ? [seat!] : [];
      places.push({ index: places.length, name: seat === null ? key : `${key}.${seat}`, key, seat, seenBy });
    }
  }
  const hasSecrets = places.some(({ seenBy }) => seenBy !== 'everyone');
  return { id, seats, places, keys: new Set(Object.keys(zones)), hasSecrets };
}

/** Whether a viewer is among those who see a zone or an event. */
export function sees(viewer: Viewer, { seenBy }: { readonly seenBy: SeenBy }): boolean {
  return seenBy === 'everyone' || (viewer !== null && seenBy.includes(viewer));
}

/** Writes each declared zone into `state`, with the cards that `cardsOf` gives for its places, and returns `state`. */
export function writeZones(
  { places }: Layout,
  state: Record<string, unknown>,
  cardsOf: (place: Place) => unknown,
): Record<string, unknown> {
  let each: unknown[] = [];
  for (const place of places) {
    if (place.seat === null) state[place.key] = cardsOf(place);
    else if (place.seat === 0) state[place.key] = each = [cardsOf(place)];
    else each.push(cardsOf(place));
  }
  return state;
}

/** Returns what a state holds at a place. */
export function heldAt(state: Readonly<Record<string, unknown>>, { key, seat }: Place): unknown {
  return seat === null ? state[key] : (state[key] as unknown[] | undefined)?.[seat];
}

/** Reads the cards of every place from a state, in the order of the layout's places. Secret zones come back sorted. */
export function readZones(layout: Layout, state: Readonly<Record<string, unknown>>): Card[][] {
  return layout.places.map((place) => {
    const cards = heldAt(state, place);
    if (!Array.isArray(cards)) throw brokenRule(layout, `the zone ${place.name} must be an array; got ${show(cards)}`);
    const own = [...(cards as Card[])].map(frozenCopy);
    return place.seenBy === 'everyone' ? own : own.sort(compareCards);
  });
}

/** The cards in every zone of one game in play. */
export class Zones {
  /** The cards of each place. A change replaces the list, so a list that was read earlier stays as it was. */
  readonly cards: (readonly Card[])[];
  /** The zones as the rules hold them, by name. */
  readonly byName: Readonly<Record<string, unknown>>;
  /** Whether any card in the game is an object or an array. */
  hasObjectCards: boolean;
  private readonly arrays: Card[][];

  constructor(
    private readonly layout: Layout,
    cards: readonly (readonly Card[])[],
    private readonly onChange: (change: ZoneChange) => void,
  ) {
    this.cards = [...cards];
    this.hasObjectCards = cards.some((list) => list.some(isObject));
    this.arrays = cards.map((list) => [...list]);
    this.byName = writeZones(layout, {}, ({ index }) => this.arrays[index]);
  }

  add(cards: readonly Card[], zone: unknown): void {
    const to = this.placeOf('add', zone);
    if (!Array.isArray(cards) || [...(cards as Card[])].some((card) => card === null || card === undefined))
      throw this.broken(`add takes a list of cards, none of which is null or undefined; got ${show(cards)}`);
    this.hasObjectCards ||= cards.some(isObject);
    this.put(null, to, cards.map(frozenCopy), 'everyone');
  }

  move(cards: readonly Card[], fromZone: unknown, toZone: unknown, open: boolean): void {
    const [from, to] = [this.placeOf('move', fromZone), this.placeOf('move', toZone)];
    if (!Array.isArray(cards))
      throw this.broken(`move takes a list of cards first, such as [card]; got ${show(cards)}`);
    this.put(from, to, this.take(cards, from), open ? 'everyone' : either(from.seenBy, to.seenBy));
  }

  draw(dice: Dice, count: number, fromZone: unknown, toZone: unknown, open: boolean): Card[] {
    const [from, to] = [this.placeOf('draw', fromZone), this.placeOf('draw', toZone)];
    const pile = [...this.cards[from.index]!];
    if (!Number.isInteger(count) || count < 0)
      throw this.broken(`draw takes a whole number of cards first; got ${show(count)}`);
    if (count > pile.length) {
      const mend = `Refill it first, or draw Math.min(${count}, zone.length)`;
      throw this.broken(`draw cannot take ${count} from ${from.name}, which holds ${pile.length}. ${mend}`);
    }
    if (count === 0) return [];
    const drawn = this.take(dice.deal(pile, count, `${from.name} to ${to.name}`), from);
    this.put(from, to, [...drawn], open ? 'everyone' : either(from.seenBy, to.seenBy));
    return drawn;
  }

  show(zone: unknown, to: SeenBy): void {
    const place = this.placeOf('show', zone);
    const cards = this.cards[place.index]!;
    this.onChange({ from: place, to: place, cards, seenBy: either(place.seenBy, to), isShow: true });
  }

  /** Throws if a rule has changed or replaced any zone of `state` by hand. */
  checkUnchanged(state: Readonly<Record<string, unknown>>): void {
    const { places, seats } = this.layout;
    for (const place of places) {
      const { key, seat } = place;
      if (seat === 0 && (state[key] !== this.byName[key] || (state[key] as unknown[]).length !== seats))
        throw this.changedByHand(key);
      this.checkPlace(place, heldAt(state, place));
    }
  }

  private checkPlace({ index, name }: Place, held: unknown): void {
    const array = this.arrays[index]!;
    const cards = this.cards[index]!;
    let isSame = held === array && array.length === cards.length;
    for (let at = 0; isSame && at < cards.length; at++) isSame = array[at] === cards[at];
    if (!isSame) throw this.changedByHand(name);
  }

  private placeOf(call: string, zone: unknown): Place {
    const place = this.layout.places[this.arrays.indexOf(zone as Card[])];
    if (!place) {
      const mend = 'Pass the zone itself, such as state.deck or state.hands[seat], and not its name or a copy';
      throw this.broken(`${call} was given ${show(zone)} where it needs a zone. ${mend}`);
    }
    this.checkPlace(place, zone);
    return place;
  }

  /** Removes cards from a place, and returns the place's own objects for them. Of equal cards, the last one leaves. */
  private take(cards: readonly Card[], from: Place): Card[] {
    const array = this.arrays[from.index]!;
    const taken: Card[] = [];
    if (cards === array) {
      this.cards[from.index] = [];
      return array.splice(0);
    }
    for (const card of cards) {
      const index = from.seenBy === 'everyone' ? lastIndexOf(array, card) : findCard(array, card);
      if (index === -1) {
        const problem = `move cannot find ${show(card)} in ${from.name}, which holds ${show(this.cards[from.index])}`;
        throw this.broken(`${problem}. Move only cards that are in the zone, and each only once`);
      }
      taken.push(array.splice(index, 1)[0]);
    }
    this.cards[from.index] = array.slice();
    return taken;
  }

  private put(from: Place | null, to: Place, cards: Card[], seenBy: SeenBy): void {
    if (cards.length === 0) return;
    const array = this.arrays[to.index]!;
    // The order in which a rule listed the cards could tell a secret, so only an open zone keeps it.
    if (to.seenBy === 'everyone') for (const card of cards) array.push(card);
    else insertCards(array, cards.sort(compareCards));
    this.cards[to.index] = array.slice();
    this.onChange({ from, to, cards, seenBy, isShow: false });
  }

  private changedByHand(name: string): RollstepError {
    const mend = 'Change a zone only with add, move and draw, and copy it before you sort it or deal from it';
    return this.broken(`the zone ${name} was changed by hand. ${mend}`);
  }

  private broken(problem: string): RollstepError {
    return brokenRule(this.layout, problem);
  }
}

const isObject = (card: Card): boolean => typeof card === 'object';

function lastIndexOf(cards: readonly Card[], card: Card): number {
  let index = cards.length - 1;
  while (index >= 0 && !equal(cards[index], card)) index--;
  return index;
}

/** Returns the seats that are in either of two sets, in ascending order. */
export function either(some: SeenBy, others: SeenBy): SeenBy {
  if (some === 'everyone' || others === 'everyone') return 'everyone';
  if (some.length + others.length <= 1) return [...some, ...others];
  return [...new Set([...some, ...others])].sort((a, b) => a - b);
}
