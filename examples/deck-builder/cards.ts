// The cards, and the settings that a designer may tune.
import * as z from 'zod';

/** Every kind of card. What each does is told at the top of index.ts. */
export const CARDS = ['anchor', 'barge', 'beacon', 'chart', 'pilot', 'skiff', 'squall'] as const;

/** A card is its name: two of a kind are alike. */
export const card = z.enum(CARDS);
export type Card = z.infer<typeof card>;

const upTo = (max: number, usual: number) => z.int().min(0).max(max).default(usual);

/** `dealt` copies start in each seat's deck, and `stock` more are for sale. */
function kind(usual: { cost: number; strength: number; dealt: number; stock: number }) {
  return z
    .strictObject({
      cost: upTo(30, usual.cost),
      strength: upTo(30, usual.strength),
      dealt: upTo(30, usual.dealt),
      stock: upTo(99, usual.stock),
    })
    .prefault({});
}

/** The settings of every version. */
export const settings = z.strictObject({
  seats: z.int().min(2).max(4).default(2),
  rounds: z.int().min(1).max(50).default(8),
  handSize: z.int().min(1).max(30).default(5),
  cards: z
    .strictObject({
      anchor: kind({ cost: 2, strength: 1, dealt: 1, stock: 6 }),
      barge: kind({ cost: 3, strength: 2, dealt: 0, stock: 12 }),
      beacon: kind({ cost: 6, strength: 3, dealt: 0, stock: 12 }),
      chart: kind({ cost: 2, strength: 1, dealt: 1, stock: 6 }),
      pilot: kind({ cost: 3, strength: 2, dealt: 0, stock: 6 }),
      skiff: kind({ cost: 1, strength: 1, dealt: 5, stock: 12 }),
      squall: kind({ cost: 4, strength: 2, dealt: 1, stock: 6 }),
    })
    .prefault({}),
});
export type Settings = z.infer<typeof settings>;

/** Whether `cards` are all in `pile`, counting copies. */
export function holds(pile: readonly Card[], cards: readonly Card[]): boolean {
  return kindsIn(cards).every((wanted) => copies(cards, wanted) <= copies(pile, wanted));
}

/** How many of a kind are in a pile. */
export function copies(pile: readonly Card[], wanted: Card): number {
  let found = 0;
  for (const held of pile) if (held === wanted) found += 1;
  return found;
}

/** The kinds in a pile, each once. */
export function kindsIn(pile: readonly Card[]): Card[] {
  return CARDS.filter((name) => pile.includes(name));
}

/** Every different choice of cards from a pile, from none to all. */
export function subsetsOf(pile: readonly Card[]): Card[][] {
  let subsets: Card[][] = [[]];
  for (const name of kindsIn(pile)) {
    let longest = subsets;
    for (let left = copies(pile, name); left > 0; left--) {
      longest = longest.map((subset) => [...subset, name]);
      subsets = subsets.concat(longest);
    }
  }
  return subsets;
}

/** Takes one copy of a card out of a pile that holds it. */
export function remove(pile: Card[], taken: Card): void {
  pile.splice(pile.indexOf(taken), 1);
}
