import type { PolicyContext } from './game.js';

/** The actions of one context: how to list them, and the list once it has been read or assigned. */
interface LazyActions {
  readonly list: () => readonly unknown[];
  actions?: readonly unknown[];
}

const LAZY = Symbol('lazy actions');

/** One getter for all contexts: V8 keeps an object that has a getter of its own as a slow dictionary. */
const ACTIONS: PropertyDescriptor & ThisType<{ [LAZY]: LazyActions }> = {
  get() {
    return (this[LAZY].actions ??= this[LAZY].list());
  },
  set(actions: readonly unknown[]) {
    this[LAZY].actions = actions;
  },
  enumerable: true,
};

/** Gives a new context `actions` that are listed only when they are read. A policy may keep, change or freeze it. */
export function withLazyActions(context: Omit<PolicyContext, 'actions'>, list: LazyActions['list']): PolicyContext {
  Object.defineProperty(context, LAZY, { value: { list } });
  return Object.defineProperty(context, 'actions', ACTIONS) as PolicyContext;
}

/** The context with a `history` that can be called, and that copies leave out. */
export function withHiddenHistory(context: PolicyContext): PolicyContext {
  return Object.defineProperty(context, 'history', { enumerable: false });
}

/**
 * Runs `attempt`, which asks policies and must be able to start again from the beginning.
 *
 * A policy that passes `{ ...context }` on needs `history` in the copy, and one that hands such a copy to `structuredClone`
 * needs it left out, since a function cannot be cloned. So copies have it until a clone fails, and from then on they do not.
 */
export function allowingClones<Value>(contexts: { hidesHistory: boolean }, attempt: () => Value): Value {
  try {
    return attempt();
  } catch (thrown) {
    if (contexts.hidesHistory || (thrown as Error | undefined)?.name !== 'DataCloneError') throw thrown;
    contexts.hidesHistory = true;
    return attempt();
  }
}
