import type { Game, Policy } from '../engine/game.js';
import { admitChoice } from '../engine/policies.js';
import { type Runner, runnerOf } from '../engine/runner.js';
import { RollstepError } from '../error.js';
import { equal } from '../json/compare.js';
import { show } from '../json/show.js';
import { evaluate } from './evaluate.js';
import type { ExactOptions, Progress } from './exact/options.js';

/** What a lone seat is sure to get by a policy, which best play must then get too. */
export function provedScore(game: Game, policy: Policy, options: ExactOptions): number {
  const runner = runnerOf(game);
  if (runner.seats > 1) {
    throw new RollstepError(
      'invalid-argument',
      `${runner.id} has two seats, and a policy's own score proves nothing against a better rival. Leave out baseline, which is for one seat.`,
    );
  }
  const { from, tolerance, maxStates, onProgress } = options;
  // The policy's upper bound is none on best play.
  const report = ({ states, score }: Progress): unknown =>
    onProgress?.({ states, score: { lower: score!.lower, upper: runner.scoreRange[1] } });
  const played = runner.refuses || runner.namesSeats ? keptToListed(runner, policy) : policy;
  return evaluate(game, played, { from, tolerance, maxStates, onProgress: report }).score.lower;
}

/** The solver's upper bound covers only the listed actions, so a policy that plays others could pass it. */
function keptToListed(runner: Runner, policy: Policy): Policy {
  return (state, context) => {
    const action = admitChoice(runner, state, 0, policy(runner.copy.run(state), context));
    if (runner.actions(state).some((listed) => equal(listed, action))) return action;
    throw new RollstepError(
      'invalid-argument',
      `The baseline chose ${show(action)} in ${show(state)}, but solve plays only what actions lists. Keep the baseline to those.`,
    );
  };
}
