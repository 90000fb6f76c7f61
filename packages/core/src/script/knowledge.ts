// Tracks what one viewer knows about the cards in the zones that it cannot see.
//
// Knowledge is a partition of those cards into groups, each saying "these cards lie in these zones, so many in each".
// A card that the viewer sees leaves its group, and a move that it does not see joins the groups that the move could
// have mixed. This is sound, in that the truth always fits the groups and they depend only on what the viewer saw. It
// is not complete: joining groups forgets how few cards could have crossed between them.
import { equal } from '../json/compare.js';
import { frozenCopy } from '../json/copy.js';
import { type Card, compareCards, findCard, insertCards, removeCard } from './cards.js';
import { type Layout, type Place, sees, type Viewer, type ZoneChange } from './zones.js';

/** A group as JSON: its cards in sorted order, and how many of them lie in each zone. */
export interface StoredGroup {
  readonly cards: readonly Card[];
  readonly zones: Readonly<Record<string, number>>;
}

/** A group whose `counts` are indexed like the layout's places. */
interface Group {
  readonly cards: Card[];
  readonly counts: number[];
}

/** One viewer's knowledge at one moment. */
export class Knowledge {
  /** For each place, the sorted cards that are known to lie there. It stays empty for a place that the viewer sees. */
  readonly certain: Card[][];
  /** The groups that span several places and hold cards that differ. */
  private uncertain: Group[] = [];

  /** Starts with no cards in the game. */
  constructor(
    private readonly layout: Layout,
    private readonly viewer: Viewer,
  ) {
    this.certain = layout.places.map(() => []);
  }

  /**
   * Rebuilds knowledge from what `toStored` returned and from the true cards. Returns `undefined` if the groups do not
   * fit the cards. With no groups, the viewer knows only which cards are hidden from it.
   */
  static fromStored(
    layout: Layout,
    viewer: Viewer,
    groups: readonly StoredGroup[],
    cards: readonly (readonly Card[])[],
  ): Knowledge | undefined {
    const knowledge = new Knowledge(layout, viewer);
    const { places } = layout;
    const hidden = places.map((place) => (sees(viewer, place) ? [] : cards[place.index]!));
    const rest: Group = { cards: hidden.flat().sort(compareCards), counts: hidden.map(({ length }) => length) };
    for (const { cards: named, zones } of groups) {
      const group = {
        cards: named.map(frozenCopy).sort(compareCards),
        counts: places.map(({ name }) => zones[name] ?? 0),
      };
      const inItsZones = hidden.filter((_, index) => group.counts[index]! > 0).flat();
      inItsZones.sort(compareCards);
      const fits =
        group.counts.reduce((total, count) => total + count, 0) === named.length &&
        group.cards.every((card) => removeCard(inItsZones, card) && removeCard(rest.cards, card)) &&
        group.counts.every((count, index) => (rest.counts[index]! -= count) >= 0);
      if (!fits) return undefined;
      knowledge.keep(group);
    }
    knowledge.keep(rest);
    return knowledge;
  }

  /** Lists every group, largest first, in an order that depends only on the groups themselves. */
  groups(): StoredGroup[] {
    const { places } = this.layout;
    const certain = places.flatMap((place) =>
      this.certain[place.index]!.length > 0 ? [this.certainGroup(place)] : [],
    );
    return [...certain, ...this.uncertain].sort(compareGroups).map(({ cards, counts }) => ({
      cards: [...cards],
      zones: Object.fromEntries(places.flatMap(({ index, name }) => (counts[index] ? [[name, counts[index]]] : []))),
    }));
  }

  /** Lists the groups that a state stores. The largest is left out, since it is all the hidden cards that remain. */
  toStored(): StoredGroup[] {
    return this.groups().slice(1);
  }

  /** Takes in one call on the zones, as far as the viewer saw it. */
  observe(change: ZoneChange): void {
    const { from, to, cards } = change;
    if (sees(this.viewer, change)) {
      if (from && !sees(this.viewer, from)) for (const card of cards) this.seeLeave(card, from);
      if (!sees(this.viewer, to)) insertCards(this.certain[to.index]!, cards);
    } else if (from !== to) {
      this.missMove(cards.length, from!, to);
    }
  }

  /** The viewer sees a card come out of a place that is hidden from it. */
  private seeLeave(card: Card, { index }: Place): void {
    // Equal cards are interchangeable, so if one is known to lie there, that one can be taken to have left.
    if (removeCard(this.certain[index]!, card)) return;
    const group = join(this.takeGroups(({ cards, counts }) => counts[index]! > 0 && findCard(cards, card) >= 0));
    removeCard(group.cards, card);
    group.counts[index]!--;
    this.keep(group);
  }

  /** Some cards move between two hidden places, and the viewer sees only how many. */
  private missMove(count: number, from: Place, to: Place): void {
    const groups = [...this.takeGroups(({ counts }) => counts[from.index]! > 0), this.certainGroup(from)];
    this.certain[from.index] = [];
    const movesAll = groups.reduce((size, { counts }) => size + counts[from.index]!, 0) === count;
    for (const group of movesAll ? groups : [join(groups)]) {
      const moved = movesAll ? group.counts[from.index]! : count;
      group.counts[from.index]! -= moved;
      group.counts[to.index]! += moved;
      this.keep(group);
    }
  }

  private certainGroup({ index }: Place): Group {
    const cards = this.certain[index]!;
    return { cards, counts: this.certain.map((_, other) => (other === index ? cards.length : 0)) };
  }

  /** Removes the uncertain groups that pass a test, and returns them. */
  private takeGroups(test: (group: Group) => boolean): Group[] {
    const [taken, left]: [Group[], Group[]] = [[], []];
    for (const group of this.uncertain) (test(group) ? taken : left).push(group);
    this.uncertain = left;
    return taken;
  }

  /** Adds a group. If it lies in one place, or all of its cards are equal, its cards become certain. */
  private keep(group: Group): void {
    const { cards, counts } = group;
    if (!counts.includes(cards.length) && !equal(cards[0], cards.at(-1))) this.uncertain.push(group);
    else for (const [index, count] of counts.entries()) insertCards(this.certain[index]!, cards.slice(0, count));
  }
}

/** Merges one or more groups into the first. */
function join([first, ...others]: Group[]): Group {
  for (const { cards, counts } of others) {
    insertCards(first!.cards, cards);
    for (const [index, count] of counts.entries()) first!.counts[index]! += count;
  }
  return first!;
}

function compareGroups(a: Group, b: Group): number {
  let order = b.cards.length - a.cards.length;
  for (let at = 0; order === 0 && at < a.counts.length; at++) order = b.counts[at]! - a.counts[at]!;
  for (let at = 0; order === 0 && at < a.cards.length; at++) order = compareCards(a.cards[at], b.cards[at]);
  return order;
}

/**
 * Works out knowledge only when it is asked for, from a journal of the calls on the zones. A playout in which no policy
 * looks at a view therefore pays only for the journal.
 */
export class LazyKnowledge {
  /** For the spectator and then each seat, its knowledge after the first `read` entries of the journal. */
  private readonly latest: ({ readonly knowledge: Knowledge; read: number } | undefined)[] = [];

  constructor(
    private readonly journal: readonly ZoneChange[],
    private readonly initial: (viewer: Viewer) => Knowledge,
  ) {}

  /** Returns what a viewer knew when the journal had this length. The next call may change the result. */
  at(viewer: Viewer, length: number): Knowledge {
    const slot = viewer === null ? 0 : viewer + 1;
    let entry = this.latest[slot];
    if (!entry || entry.read > length) entry = this.latest[slot] = { knowledge: this.initial(viewer), read: 0 };
    while (entry.read < length) entry.knowledge.observe(this.journal[entry.read++]!);
    return entry.knowledge;
  }
}
