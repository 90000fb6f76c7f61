import type { Policy } from '../../../engine/game.js';
import type { Runner } from '../../../engine/runner.js';
import { createBranches } from '../../../random/branches.js';
import type { Fraction } from '../../../random/fraction.js';
import { type WithHistories, withHistories } from '../explore/histories.js';
import { policyChoices } from '../explore/policy-choices.js';
import { StateSpace } from '../explore/state-space.js';
import type { Limits } from '../options.js';
import { type ExactChoices, type Exploring, exactModel, type Model } from './model.js';
import type { Rationals } from './rationals.js';

/** A game as some policies play it. */
export interface Played extends Exploring {
  readonly runner: Runner;
  readonly policies: readonly Policy[];
  readonly limits: Limits;
}

/** The model of a space from `onPolicySpace`, with the space whose nodes it uses. */
export function policyModel(given: StateSpace, played: Played, math: Rationals): { space: StateSpace; model: Model } {
  const { runner, policies, limits, goOn } = played;
  if (given.runner === runner) {
    // A state is explored before it is followed here, and a policy that reads its history would have said so then.
    const choices = exactChoices(runner, policies, () => [], math);
    return { space: given, model: exactModel(given, choices, played, math) };
  }
  const histories = withHistories(runner);
  const from = played.from === undefined ? undefined : histories.startAt(played.from);
  const space = new StateSpace(histories.runner, policyChoices(histories.runner, policies, histories.historyOf), {
    ...limits,
    otherBytes: histories.bytes,
  });
  space.start(from);
  const choices = exactChoices(histories.runner, policies, histories.historyOf, math);
  return { space, model: exactModel(space, choices, { from, goOn }, math) };
}

/** `policyChoices` with exact chances. The policies roll the dice that are made here, so it sees one branch at a time. */
function exactChoices(
  runner: Runner,
  policies: readonly Policy[],
  historyOf: WithHistories['historyOf'],
  math: Rationals,
): ExactChoices {
  const branches = createBranches();
  const withOurDice =
    (policy: Policy): Policy =>
    (view, context) =>
      policy(view, Object.assign(context, { dice: branches.dice }));
  const choose = policyChoices(runner, policies.map(withOurDice), historyOf);
  return (state) => {
    const mix = new Map<string, readonly [action: unknown, chance: Fraction]>();
    branches.forEach(() => {
      const [action] = choose(state)[0]![0]!;
      const name = JSON.stringify(action);
      mix.set(name, [action, math.add(mix.get(name)?.[1] ?? math.zero, math.reduce(branches.fraction()))]);
    });
    return [[...mix.values()]];
  };
}
