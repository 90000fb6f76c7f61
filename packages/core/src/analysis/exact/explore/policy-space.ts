import type { Policy, SeenMoment } from '../../../game/game.js';
import { type Emit, viewStep, type WholeStep } from '../../../game/rules.js';
import { validateMove } from '../../../game/step.js';
import { canonical } from '../../../json/canonical.js';
import { equal } from '../../../json/compare.js';
import { copy, frozenCopy } from '../../../json/copy.js';
import { createBranches } from '../../../random/branches.js';
import { admitChoice, requireActions } from '../../../runner/policies.js';
import { allowingClones, partialIf, withHiddenHistory, withLazyActions } from '../../../runner/policy-context.js';
import { checkedFrom, type Runner } from '../../../runner/runner.js';
import { TreeSet } from '../../../runner/tree-store.js';
import { type ExactOptions, limitsOf } from '../options.js';
import { type Needs, shortfallIn, withShortfall } from '../warnings.js';
import { type Choices, StateSpace } from './state-space.js';

/** What the work is for: a measure that keeps finished states apart, and what it needs in order to converge. */
interface Purpose {
  readonly labelOf?: ((lastState: unknown) => unknown) | undefined;
  readonly needs?: Needs;
}

/**
 * Does some work on the states that policies reach. If one of them reads its history, equal states may no longer be
 * merged, so the work starts again on states that include their histories. `inner` gives the game's own state.
 */
export function onPolicySpace<Result extends { readonly converged: boolean }>(
  runner: Runner,
  policies: readonly Policy[],
  options: ExactOptions,
  work: (space: StateSpace, inner: (state: unknown) => unknown) => Result,
  { labelOf, needs = 'score' }: Purpose = {},
): Result {
  function explained(space: StateSpace, inner: (state: unknown) => unknown): Result {
    const result = work(space, inner);
    return withShortfall(result, result.converged ? undefined : shortfallIn(space, needs));
  }

  const from = checkedFrom(runner, options.from);
  const limits = limitsOf(options);
  let wanted = false;
  try {
    const choices = policyChoices(runner, policies, () => {
      wanted = true;
      throw new Error('This policy reads its history, so it will be asked again with one.');
    });
    // The policy may catch that error itself.
    const space = new StateSpace(runner, (state) => stopIf(choices(state), wanted), limits, labelOf && { labelOf });
    space.start(from);
    return explained(space, (state) => state);
  } catch (thrown) {
    if (!wanted) throw thrown;
  }

  const inner = (own: unknown): unknown => (own as { state: unknown }).state;
  const histories = withHistories(runner);
  const choices = policyChoices(histories.runner, policies, histories.historyOf, from !== undefined);
  const space = new StateSpace(
    histories.runner,
    choices,
    { ...limits, otherBytes: histories.bytes },
    labelOf && { labelOf: (own) => labelOf(inner(own)) },
  );
  space.start(from === undefined ? from : histories.startAt(from));
  return explained(space, inner);
}

function stopIf<Value>(value: Value, wanted: boolean): Value {
  if (wanted) throw new Error('A policy read its history.');
  return value;
}

/** A state, with the number of the history that led to it. */
interface Remembering {
  state: unknown;
  history: number;
}

/** A step as each seat saw it, after the history of that number, or -1. */
type Link = [parent: number, seen: SeenMoment[]];

const MAX_UNPACKED = 10_000;

/** A game whose states include their histories, so that the exact tools merge only those that are equal. */
export interface WithHistories {
  readonly runner: Runner;
  /** The start that stands for a state of the game. */
  readonly startAt: (state: unknown) => unknown;
  readonly historyOf: (state: unknown, seat: number) => readonly SeenMoment[];
  /** The memory that the histories take. */
  readonly bytes: () => number;
}

/** Histories are kept once each, as a tree in which a step points to the one before. */
export function withHistories(game: Runner): WithHistories {
  const links = new TreeSet(game.createCodec());
  const lengths: number[] = [];
  const inner = (state: unknown): unknown => (state as Remembering).state;

  function extend(parent: number, step: Omit<WholeStep, 'step'>): number {
    const whole = { ...step, step: lengths[parent] ?? 0 };
    const id = links.intern([parent, Array.from({ length: game.seats }, (_, seat) => viewStep(game, whole, seat))]);
    lengths[id] = whole.step + 1;
    return id;
  }

  function startWith(make: (emit: Emit) => unknown): Remembering {
    const events: unknown[] = [];
    const state = make((event) => void events.push(copy(event)));
    return { state, history: extend(-1, { seat: null, action: null, events, state }) };
  }

  const runner: Runner = {
    ...game,
    start: (dice) => startWith((emit) => game.start(dice, emit)),
    apply(own, action, dice, seat) {
      const { state, history } = own as Remembering;
      const events: unknown[] = [];
      game.apply(state, copy(action), dice, seat, (event) => void events.push(copy(event)));
      if (!game.outcome(state)) (own as Remembering).history = extend(history, { seat, action, events, state });
    },
    copy: { run: (own) => ({ ...own, state: game.copy.run(inner(own)) }) },
    outcome: (own) => game.outcome(inner(own)),
    earned: game.earned && ((own) => game.earned!(inner(own))),
    actor: (own) => game.actor(inner(own)),
    actors: (own) => game.actors(inner(own)),
    actions: (own, seat) => game.actions(inner(own), seat),
    anytime: (own, seat) => game.anytime(inner(own), seat),
    refusal: (own, action, seat) => game.refusal(inner(own), action, seat),
    view: (own, seat) => game.view(inner(own), seat),
  };

  // A walk over the tree asks for the same early steps again and again, so the latest are kept unpacked.
  const unpacked = new Map<number, Link>();

  function historyOf(own: unknown, seat: number): readonly SeenMoment[] {
    const moments: SeenMoment[] = [];
    if (unpacked.size > MAX_UNPACKED) unpacked.clear();
    for (let id = (own as Remembering).history; id !== -1; ) {
      if (!unpacked.has(id)) unpacked.set(id, frozenCopy(links.get(id) as Link));
      const [parent, seen] = unpacked.get(id)!;
      moments.push(seen[seat]!);
      id = parent;
    }
    return Object.freeze(moments.reverse());
  }

  return { runner, startAt: (state) => startWith(() => state), historyOf, bytes: () => links.bytes };
}

/** A list of actions this long is not copied or searched whole for each branch of a policy's dice. */
const LONG = 64;

/** A policy's one choice in each state: every action that its dice can lead to, with its chance. */
export function policyChoices(
  runner: Runner,
  policies: readonly Policy[],
  historyOf: (state: unknown, seat: number) => readonly SeenMoment[],
  fromState = false,
): Choices {
  const branches = createBranches(undefined, 'Have the policy draw once, among the results that it would keep.');
  const contexts = { hidesHistory: false };

  const choicesIn: Choices = (state) => {
    const seat = runner.actor(state);
    const history = partialIf(fromState, (): readonly SeenMoment[] => historyOf(state, seat));
    const mix = new Map<unknown, number>();
    let list: ActionList | undefined;
    const listOnce = (): ActionList => (list ??= shortList(runner, requireActions(runner, state, seat)));
    const lend = (): readonly unknown[] => {
      const { listed, isLong } = listOnce();
      if (mix.size > 0 && !isLong && listed.length > LONG) list = longList(listed);
      return listOnce().lend();
    };

    function admitted(chosen: unknown): unknown {
      const unlisted = runner.refuses && !list && validateMove(runner, state, chosen, seat);
      if (unlisted && unlisted.ok) return unlisted.value;
      const known = listOnce().find(chosen);
      return known === undefined ? admitChoice(runner, state, seat, chosen) : known;
    }

    branches.forEach(() => {
      const { dice } = branches;
      const { config } = runner;
      const context = runner.refuses
        ? withLazyActions({ dice, config, seat, history }, lend)
        : { actions: lend(), dice, config, seat, history };
      if (contexts.hidesHistory) withHiddenHistory(context);
      const action = admitted(policies[seat]!(runner.view(runner.copy.run(state), seat), context));
      mix.set(action, (mix.get(action) ?? 0) + branches.probability());
    });
    return [[...mix]];
  };
  return (state) => allowingClones(contexts, () => choicesIn(state));
}

interface ActionList {
  readonly listed: readonly unknown[];
  readonly isLong: boolean;
  /** The actions, for a policy to do with as it likes. */
  lend(): readonly unknown[];
  /** The listed action that is equal to this one. */
  find(action: unknown): unknown;
}

function shortList({ copyActions }: Runner, listed: readonly unknown[]): ActionList {
  return {
    listed,
    isLong: false,
    lend: () => copyActions.run(listed),
    find: (action) => listed.find((other) => equal(other, action)),
  };
}

/** Lends one copy again and again, and mends only the items that the last borrower touched. */
function longList(listed: readonly unknown[]): ActionList {
  const byText = new Map(listed.map((action) => [canonical(action), action]));
  const lent = copy(listed) as unknown[];
  let read: number[] = [];
  let rewritten = false;
  const watched = new Proxy(lent, {
    get(items, key) {
      if (typeof key === 'string' && Number(key) >= 0) read.push(Number(key));
      return Reflect.get(items, key) as unknown;
    },
    defineProperty(items, key, property) {
      rewritten = true;
      return Reflect.defineProperty(items, key, property);
    },
    deleteProperty(items, key) {
      rewritten = true;
      return Reflect.deleteProperty(items, key);
    },
  });
  return {
    listed,
    isLong: true,
    lend() {
      // A borrower that froze the copy has kept it for good.
      if (!Object.isExtensible(lent)) return copy(listed);
      for (const index of rewritten ? listed.keys() : read) lent[index] = copy(listed[index]);
      [lent.length, read, rewritten] = [listed.length, [], false];
      return watched;
    },
    find: (action) => byText.get(canonical(action)),
  };
}
