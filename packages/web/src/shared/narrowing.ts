// Narrows a long list of actions one field at a time, so that hundreds of them can be chosen from with a few buttons.
import { inWords, isTree } from './values.js';

/**
 * One thing that is true of an action: that a field has a value, or that a list of it holds an item. An item's place in its
 * list is not part of the fact, so that the cards of a pass can be chosen in any order.
 */
export interface Fact {
  readonly field: string;
  readonly words: string;
  /** Tells this fact from every other. */
  readonly key: string;
}

/** Lists an action's facts, in the order of its fields. */
export function factsOf(value: unknown, field = ''): Fact[] {
  const fact = (part: unknown, copy = 0): Fact => ({
    field: field || 'action',
    words: inWords(part) + (copy > 0 ? ` ×${copy + 1}` : ''),
    key: JSON.stringify([field, part, copy]),
  });
  if (!isTree(value)) return [fact(value)];
  if (!Array.isArray(value))
    return Object.entries(value).flatMap(([key, part]) => factsOf(part, field ? `${field}.${key}` : key));
  const texts = value.map((item) => JSON.stringify(item));
  return value.map((item, at) => fact(item, texts.slice(0, at).filter((text) => text === texts[at]).length));
}

/** What is left to choose from, after some facts were chosen. */
export interface Narrowed {
  /** The indices of the actions that have all the chosen facts. */
  readonly left: readonly number[];
  /** The facts of the first field in which those actions differ. There are none if no field tells them apart. */
  readonly next: readonly Fact[];
  /** Those of `left` that no fact of `next` leads to, because they lack the field or have only the chosen items. */
  readonly rest: readonly number[];
}

export function narrow(actions: readonly (readonly Fact[])[], chosen: readonly Fact[]): Narrowed {
  const left = [...actions.keys()].filter((at) =>
    chosen.every(({ key }) => actions[at]!.some((own) => own.key === key)),
  );
  const counted = new Map<string, { fact: Fact; count: number }>();
  for (const at of left)
    for (const fact of actions[at]!) counted.set(fact.key, { fact, count: (counted.get(fact.key)?.count ?? 0) + 1 });
  const telling = [...counted.values()].filter(({ count }) => count < left.length).map(({ fact }) => fact);
  const next = telling.filter(({ field }) => field === telling[0]!.field);
  const keys = new Set(next.map(({ key }) => key));
  return { left, next, rest: left.filter((at) => !actions[at]!.some(({ key }) => keys.has(key))) };
}
