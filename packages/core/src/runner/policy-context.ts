// A policy's second argument is its context. Listing the actions and rebuilding the history are the costly parts of a
// context, so this file provides them only to the policies that ask for them.

import type { Policy, PolicyContext, SeenMoment } from '../game/game.js';
import { type Rules, viewStep, type WholeStep } from '../game/rules.js';
import { runOnDraft, runSetup } from '../game/step.js';
import type { Dice } from '../random/dice.js';

// These patterns match only the plainest parameters: names and destructured names, with no defaults, rest or computed keys.
const NAME = String.raw`[\w$]+`;
const DESTRUCTURED = String.raw`\{(?:[\w$\s,:]|\{[\w$\s,:]*\})*\}`;
const PARAMETERS = String.raw`\(\s*(?:(?:${NAME}|${DESTRUCTURED})\s*(?:,\s*${DESTRUCTURED}\s*)?)?\)`;

/** Matches the start of a function that takes no second parameter, or that destructures it. */
const HEAD_WITHOUT_CONTEXT = new RegExp(String.raw`^(?:${NAME}\s*=>|(?:function\s+)?(?:${NAME}\s*)?${PARAMETERS})`);

/**
 * Returns `false` only if a policy's source shows that it cannot reach `context.actions`, as with `(view) => ...` and
 * `(view, { dice }) => ...`. Copying the actions takes about a quarter of a small game's step, and so does making
 * them lazy, so a playout does neither for such a policy.
 */
export function mayReadActions(policy: Policy): boolean {
  const source = Function.prototype.toString.call(policy);
  const head = HEAD_WITHOUT_CONTEXT.exec(source)?.[0];
  return head === undefined || head.includes('actions') || /\barguments\b|\beval\b|\\u|\[native code\]/.test(source);
}

/** A lazy context holds this placeholder as its `actions` until something asks for them. */
const UNLISTED = Symbol('actions that are listed when they are read');

/** The proxy handler of one lazy context. It lists the actions just before they are read, copied, assigned or frozen. */
class LazyActions implements ProxyHandler<object> {
  declare private readonly list: () => readonly unknown[];

  constructor(list: () => readonly unknown[]) {
    this.list = list;
  }

  get(context: Record<PropertyKey, unknown>, key: PropertyKey): unknown {
    return this.prepare(context, key)[key];
  }

  getOwnPropertyDescriptor(context: Record<PropertyKey, unknown>, key: PropertyKey): PropertyDescriptor | undefined {
    return Reflect.getOwnPropertyDescriptor(this.prepare(context, key), key);
  }

  defineProperty(context: Record<PropertyKey, unknown>, key: PropertyKey, descriptor: PropertyDescriptor): boolean {
    return Reflect.defineProperty(this.prepare(context, key), key, descriptor);
  }

  private prepare(context: Record<PropertyKey, unknown>, key: PropertyKey): Record<PropertyKey, unknown> {
    if (key === 'actions' && context.actions === UNLISTED) context.actions = this.list();
    return context;
  }
}

/**
 * Gives a new context `actions` that are listed only when they are read. A policy may keep, change or freeze the context.
 * It is a proxy because V8 takes several times as long to define a getter on each new object.
 */
export function withLazyActions(
  context: Omit<PolicyContext, 'actions'>,
  list: () => readonly unknown[],
): PolicyContext {
  (context as { actions?: unknown }).actions = UNLISTED;
  return new Proxy<object>(context, new LazyActions(list)) as PolicyContext;
}

/**
 * Makes a context's `history` non-enumerable, so that a policy can still call it but copies of the context leave it
 * out.
 */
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

const PARTIAL = Symbol.for('rollstep.partial');

/**
 * Marks a policy's `history` function as partial, which means that its step 0 is a given state and not the game's
 * setup.
 */
export function markPartialIf<History extends object>(partial: boolean, history: History): History {
  return partial ? Object.assign(history, { [PARTIAL]: true }) : history;
}

/** Returns whether a policy's `history` function starts from a given state, and not from the game's setup. */
export function isPartial(history: object): boolean {
  return PARTIAL in history;
}

/**
 * A playout's record of one step: the action's index among the legal actions, or else the action, which must not
 * change.
 */
export type RecordedAction = number | { readonly action: unknown };

/**
 * Rebuilds the history of a simulated game, which keeps no events or old states. When a policy first asks for its
 * history, the game is replayed from the same dice and the recorded actions. Later calls replay only the new steps.
 */
export class LazyHistory {
  private readonly steps: WholeStep[];
  private readonly seen: SeenMoment[][] = [];

  constructor(
    private readonly rules: Rules,
    private readonly dice: Dice,
    from: unknown,
  ) {
    const start = runSetup(rules, dice, from);
    this.steps = [{ step: 0, seat: null, action: null, ...start }];
  }

  /** Returns what the seat `viewer` has seen of the game's start and of its first `count` steps. */
  history(viewer: number, notes: readonly RecordedAction[], count: number): readonly SeenMoment[] {
    const { rules, steps } = this;
    while (steps.length <= count) {
      const { state, step } = steps.at(-1)!;
      const [seat, note] = [rules.actor(state), notes[step]!];
      const action = typeof note === 'number' ? rules.actions(state, seat)[note] : note.action;
      steps.push({ step: step + 1, seat, action, before: state, ...runOnDraft(rules, state, action, this.dice, seat) });
    }
    const seen = (this.seen[viewer] ??= []);
    while (seen.length <= count) seen.push(viewStep(rules, steps[seen.length]!, viewer));
    return Object.freeze([...seen]);
  }
}
