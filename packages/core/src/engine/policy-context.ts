import type { Dice } from '../random/dice.js';
import type { PolicyContext } from './game.js';

/** Where a context's `actions` come from when a policy reads them, and go if it assigns to them. */
export interface Lender {
  lend(): readonly unknown[];
  keep(actions: readonly unknown[]): void;
}

export type OwnContext = { -readonly [Key in keyof PolicyContext]: PolicyContext[Key] };

const LENDER = Symbol('lender');

/** One getter for all contexts: V8 keeps an object that has a getter of its own as a slow dictionary. */
const ACTIONS: PropertyDescriptor & ThisType<{ [LENDER]: Lender }> = {
  get() {
    return this[LENDER].lend();
  },
  set(actions: readonly unknown[]) {
    this[LENDER].keep(actions);
  },
  enumerable: true,
};

/** A context whose `actions` cost nothing until they are read. Making one is slow, so use it for many calls. */
export function lazyContext(lender: Lender, dice: Dice, config: unknown): OwnContext {
  const context = { dice, config, seat: 0, history: undefined };
  return Object.defineProperties(context, { [LENDER]: { value: lender }, actions: ACTIONS }) as unknown as OwnContext;
}
