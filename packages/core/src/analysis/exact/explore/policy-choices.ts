import type { Policy } from '../../../engine/game.js';
import { admitChoice, someActions } from '../../../engine/policies.js';
import type { Runner } from '../../../engine/runner.js';
import { canonical } from '../../../json/canonical.js';
import { equal } from '../../../json/compare.js';
import { copy } from '../../../json/copy.js';
import { createBranches } from '../../../random/branches.js';
import type { Choices } from './state-space.js';

/** A list of actions this long is not copied or searched whole for each branch of a policy's dice. */
const LONG = 64;

/** A policy's one choice in each state: every action that its dice can lead to, with its chance. */
export function policyChoices(runner: Runner, policies: readonly Policy[]): Choices {
  const branches = createBranches();
  return (state) => {
    const seat = runner.actor(state);
    const listed = someActions(runner, state);
    const mix = new Map<unknown, number>();
    let list = shortList(runner, listed);
    branches.forEach(() => {
      const context = { actions: list.lend(), dice: branches.dice, config: runner.config, seat };
      const chosen = policies[seat]!(runner.view(runner.copy.run(state), seat), context);
      const known = list.find(chosen);
      const action = known === undefined ? admitChoice(runner, state, seat, chosen) : known;
      if (mix.size === 0 && listed.length > LONG && branches.probability() < 1) list = longList(listed);
      mix.set(action, (mix.get(action) ?? 0) + branches.probability());
    });
    return [[...mix]];
  };
}

interface ActionList {
  /** The actions, for a policy to do with as it likes. */
  lend(): readonly unknown[];
  /** The listed action that is equal to this one. */
  find(action: unknown): unknown;
}

function shortList({ copyActions }: Runner, listed: readonly unknown[]): ActionList {
  return {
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
    lend() {
      for (const index of rewritten ? listed.keys() : read) lent[index] = copy(listed[index]);
      [lent.length, read, rewritten] = [listed.length, [], false];
      return watched;
    },
    find: (action) => byText.get(canonical(action)),
  };
}
