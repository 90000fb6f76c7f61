import type { Policy, SeenMoment } from '../../../engine/game.js';
import { partialIf } from '../../../engine/partial-history.js';
import { admitChoice, someActions } from '../../../engine/policies.js';
import { allowingClones, withHiddenHistory, withLazyActions } from '../../../engine/policy-context.js';
import type { Runner } from '../../../engine/runner.js';
import { admit } from '../../../engine/step.js';
import { canonical } from '../../../json/canonical.js';
import { equal } from '../../../json/compare.js';
import { copy } from '../../../json/copy.js';
import { createBranches } from '../../../random/branches.js';
import type { Choices } from './state-space.js';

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
    const listOnce = (): ActionList => (list ??= shortList(runner, someActions(runner, state, seat)));
    const lend = (): readonly unknown[] => {
      const { listed, isLong } = listOnce();
      if (mix.size > 0 && !isLong && listed.length > LONG) list = longList(listed);
      return listOnce().lend();
    };

    function admitted(chosen: unknown): unknown {
      const unlisted = runner.refuses && !list && admit(runner, state, chosen, seat);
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
