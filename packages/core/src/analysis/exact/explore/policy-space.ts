// Builds the Markov chain of a game whose seats all play given policies. Each policy is run once for every outcome of
// its own dice, which gives the exact chance of each action. If a policy reads its history, the history becomes part of
// the state.

import type { Policy, SeenMoment } from '../../../game/game.js';
import { viewStep, type WholeStep } from '../../../game/rules.js';
import { validateMove } from '../../../game/step.js';
import { canonical } from '../../../json/canonical.js';
import { equal } from '../../../json/compare.js';
import { copy, frozenCopy } from '../../../json/copy.js';
import { createBranches } from '../../../random/branches.js';
import { requireActions, validateChoice } from '../../../runner/policies.js';
import { allowingClones, markPartialIf, withHiddenHistory, withLazyActions } from '../../../runner/policy-context.js';
import { checkedStartState, type Runner } from '../../../runner/runner.js';
import { TreeSet } from '../../../runner/tree-store.js';
import { type ExactOptions, limitsOf } from '../options.js';
import { type Needs, shortfallIn, withShortfall } from '../warnings.js';
import { type Choices, StateSpace } from './state-space.js';

/** What the calling tool needs: a label that keeps finished states apart, and what must be known for it to converge. */
interface Purpose {
  readonly labelOf?: ((lastState: unknown) => unknown) | undefined;
  readonly needs?: Needs;
}

/**
 * Runs `work` on the space of states that the policies reach. If a policy reads its history, equal states can no longer
 * be merged, so `work` is run again on states that include their histories. Its argument `inner` extracts the game's
 * own state from a state of the space.
 */
export function onPolicySpace<Result extends { readonly converged: boolean }>(
  runner: Runner,
  policies: readonly Policy[],
  options: ExactOptions,
  work: (space: StateSpace, inner: (state: unknown) => unknown) => Result,
  { labelOf, needs = 'score' }: Purpose = {},
): Result {
  function workWithShortfall(space: StateSpace, inner: (state: unknown) => unknown): Result {
    const result = work(space, inner);
    return withShortfall(result, result.converged ? undefined : shortfallIn(space, needs));
  }

  const from = checkedStartState(runner, options.from);
  const limits = limitsOf(options);
  let readsHistory = false;
  try {
    const choices = policyChoices(runner, policies, () => {
      readsHistory = true;
      throw new Error('This policy reads its history, so it will be asked again with one.');
    });
    // A policy may catch the error that `history` throws, so the flag is checked after every call too.
    const space = new StateSpace(
      runner,
      (state) => throwIfHistoryRead(choices(state), readsHistory),
      limits,
      labelOf && { labelOf },
    );
    space.start(from);
    return workWithShortfall(space, (state) => state);
  } catch (thrown) {
    if (!readsHistory) throw thrown;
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
  space.start(from);
  return workWithShortfall(space, inner);
}

function throwIfHistoryRead<Value>(value: Value, readsHistory: boolean): Value {
  if (readsHistory) throw new Error('A policy read its history.');
  return value;
}

/** A state of the game, with the id of the history that led to it. */
interface StateWithHistory {
  state: unknown;
  history: number;
}

/** The id of the previous history (-1 for the setup), and the next step as each seat saw it. */
type Link = [parent: number, seen: SeenMoment[]];

/** The cache of decoded steps is cleared when it holds more than this many. */
const MAX_UNPACKED = 10_000;

/**
 * A game whose states include their histories, so that the exact tools merge two states only if their histories are
 * equal too.
 */
export interface WithHistories {
  readonly runner: Runner;
  readonly historyOf: (state: unknown, seat: number) => readonly SeenMoment[];
  /** Returns the number of bytes that the histories take. */
  readonly bytes: () => number;
}

/**
 * Adds histories to a game's states. Each history is stored once, in a tree in which a step points to the step before.
 */
export function withHistories(game: Runner): WithHistories {
  const links = new TreeSet(game.createCodec());
  const lengths: number[] = [];
  const inner = (state: unknown): unknown => (state as StateWithHistory).state;

  function extend(parent: number, step: Omit<WholeStep, 'step'>): number {
    const whole = { ...step, step: lengths[parent] ?? 0 };
    const id = links.intern([parent, Array.from({ length: game.seats }, (_, seat) => viewStep(game, whole, seat))]);
    lengths[id] = whole.step + 1;
    return id;
  }

  const runner: Runner = {
    ...game,
    start(dice, _emit, from) {
      const events: unknown[] = [];
      const state = game.start(dice, (event) => void events.push(copy(event)), from);
      return { state, history: extend(-1, { seat: null, action: null, events, state }) };
    },
    apply(own, action, dice, seat) {
      const { state, history } = own as StateWithHistory;
      const events: unknown[] = [];
      const before = game.copy.run(state);
      game.apply(state, copy(action), dice, seat, (event) => void events.push(copy(event)));
      if (!game.outcome(state))
        (own as StateWithHistory).history = extend(history, { seat, action, events, before, state });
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

  // Exploration asks for the same early steps again and again, so recently decoded steps are cached.
  const unpacked = new Map<number, Link>();

  function historyOf(own: unknown, seat: number): readonly SeenMoment[] {
    const moments: SeenMoment[] = [];
    if (unpacked.size > MAX_UNPACKED) unpacked.clear();
    for (let id = (own as StateWithHistory).history; id !== -1; ) {
      if (!unpacked.has(id)) unpacked.set(id, frozenCopy(links.get(id) as Link));
      const [parent, seen] = unpacked.get(id)!;
      moments.push(seen[seat]!);
      id = parent;
    }
    return Object.freeze(moments.reverse());
  }

  return { runner, historyOf, bytes: () => links.bytes };
}

/** A list with more actions than this is not copied or searched whole for each outcome of a policy's dice. */
const LONG = 64;

/**
 * Returns a function that gives a state's single choice under the policies: every action that the acting policy's dice
 * can lead to, with its chance.
 */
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
    const history = markPartialIf(fromState, (): readonly SeenMoment[] => historyOf(state, seat));
    const mix = new Map<unknown, number>();
    let list: ActionList | undefined;
    const listOnce = (): ActionList => (list ??= shortList(runner, requireActions(runner, state, seat)));
    const getCopy = (): readonly unknown[] => {
      const { listed, isLong } = listOnce();
      if (mix.size > 0 && !isLong && listed.length > LONG) list = longList(listed);
      return listOnce().getCopy();
    };

    function admitted(chosen: unknown): unknown {
      const unlisted = runner.refuses && !list && validateMove(runner, state, chosen, seat);
      if (unlisted && unlisted.ok) return unlisted.value;
      const known = listOnce().find(chosen);
      return known === undefined ? validateChoice(runner, state, seat, chosen) : known;
    }

    branches.forEach(() => {
      const { dice } = branches;
      const { config } = runner;
      const context = runner.refuses
        ? withLazyActions({ dice, config, seat, history }, getCopy)
        : { actions: getCopy(), dice, config, seat, history };
      if (contexts.hidesHistory) withHiddenHistory(context);
      const action = admitted(policies[seat]!(runner.view(runner.copy.run(state), seat), context));
      mix.set(action, (mix.get(action) ?? 0) + branches.probability());
    });
    return [[...mix]];
  };
  return (state) => allowingClones(contexts, () => choicesIn(state));
}

/** The actions of one state, which a policy is given once for each outcome of its dice. */
interface ActionList {
  readonly listed: readonly unknown[];
  readonly isLong: boolean;
  /** Returns a copy of the actions, which the policy may change freely. */
  getCopy(): readonly unknown[];
  /** Returns the listed action that is equal to `action`, or undefined. */
  find(action: unknown): unknown;
}

function shortList({ copyActions }: Runner, listed: readonly unknown[]): ActionList {
  return {
    listed,
    isLong: false,
    getCopy: () => copyActions.run(listed),
    find: (action) => listed.find((other) => equal(other, action)),
  };
}

/**
 * Gives every call of the policy the same copy of a long list, and restores only the items that the previous call read
 * or changed.
 */
function longList(listed: readonly unknown[]): ActionList {
  const byText = new Map(listed.map((action) => [canonical(action), action]));
  const reused = copy(listed) as unknown[];
  let read: number[] = [];
  let rewritten = false;
  const watched = new Proxy(reused, {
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
    getCopy() {
      // A copy that a policy has frozen cannot be restored, so each later call gets a new one.
      if (!Object.isExtensible(reused)) return copy(listed);
      for (const index of rewritten ? listed.keys() : read) reused[index] = copy(listed[index]);
      [reused.length, read, rewritten] = [listed.length, [], false];
      return watched;
    },
    find: (action) => byText.get(canonical(action)),
  };
}
