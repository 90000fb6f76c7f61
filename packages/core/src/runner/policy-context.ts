import type { Policy, PolicyContext, SeenMoment } from '../game/game.js';
import { type Rules, viewStep, type WholeStep } from '../game/rules.js';
import { runOnDraft, runSetup, type StateAndEvents } from '../game/step.js';
import type { Dice } from '../random/dice.js';

// These patterns match only the plainest parameters: names and destructured names, with no defaults, rest or computed keys.
const NAME = String.raw`[\w$]+`;
const DESTRUCTURED = String.raw`\{(?:[\w$\s,:]|\{[\w$\s,:]*\})*\}`;
const PARAMETERS = String.raw`\(\s*(?:(?:${NAME}|${DESTRUCTURED})\s*(?:,\s*${DESTRUCTURED}\s*)?)?\)`;

/** Matches the start of a function that takes no second parameter, or that destructures it. */
const HEAD_WITHOUT_CONTEXT = new RegExp(String.raw`^(?:${NAME}\s*=>|(?:function\s+)?(?:${NAME}\s*)?${PARAMETERS})`);

/**
 * Returns `false` only if a policy's source shows that it cannot reach `context.actions`, as with `(view) => ...` and
 * `(view, { dice }) => ...`. Copying the actions takes about a quarter of a small game's step, and defining a lazy getter on
 * each new context takes longer still, so a playout does neither for such a policy.
 */
export function mayReadActions(policy: Policy): boolean {
  const source = Function.prototype.toString.call(policy);
  const head = HEAD_WITHOUT_CONTEXT.exec(source)?.[0];
  return head === undefined || head.includes('actions') || /\barguments\b|\beval\b|\\u|\[native code\]/.test(source);
}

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

const PARTIAL = Symbol.for('rollstep.partial');

/** Marks a policy's `history` if its step 0 is some given state, and not the setup. */
export function partialIf<History extends object>(partial: boolean, history: History): History {
  return partial ? Object.assign(history, { [PARTIAL]: true }) : history;
}

export function isPartial(history: object): boolean {
  return PARTIAL in history;
}

/** What a playout notes of a step: the action's place in the list, or else the action, which nothing may change. */
export type Note = number | { readonly action: unknown };

/**
 * A simulated game keeps no events and no old states. When a policy asks for its history, this plays the game again
 * beside it, from the same dice and the notes of its actions, and from then on keeps up.
 */
export class LazyHistory {
  private readonly steps: WholeStep[];
  private readonly seen: SeenMoment[][] = [];

  constructor(
    private readonly rules: Rules,
    private readonly dice: Dice,
    from: unknown,
  ) {
    const start: StateAndEvents = from === undefined ? runSetup(rules, dice) : { state: from, events: [] };
    this.steps = [{ step: 0, seat: null, action: null, ...start }];
  }

  /** What a seat has seen of the start and of the first `count` steps. */
  history(viewer: number, notes: readonly Note[], count: number): readonly SeenMoment[] {
    const { rules, steps } = this;
    while (steps.length <= count) {
      const { state, step } = steps.at(-1)!;
      const [seat, note] = [rules.actor(state), notes[step]!];
      const action = typeof note === 'number' ? rules.actions(state, seat)[note] : note.action;
      steps.push({ step: step + 1, seat, action, ...runOnDraft(rules, state, action, this.dice, seat) });
    }
    const seen = (this.seen[viewer] ??= []);
    while (seen.length <= count) seen.push(viewStep(rules, steps[seen.length]!, viewer));
    return Object.freeze([...seen]);
  }
}
