import type { Policy } from '../../../engine/game.js';
import type { Runner } from '../../../engine/runner.js';
import { checkedFrom } from '../../../engine/successors.js';
import { type ExactOptions, limitsOf } from '../options.js';
import { type Needs, shortfallIn, withShortfall } from '../warnings.js';
import { withHistories } from './histories.js';
import { policyChoices } from './policy-choices.js';
import { StateSpace } from './state-space.js';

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
