import { badOption } from '../../engine/check-option.js';
import type { Game, GameTypes, Policy } from '../../engine/game.js';
import { checkOptions } from '../../engine/options.js';
import { type Policies, seatPolicies } from '../../engine/policies.js';
import { warningsOf, withWarnings } from '../../engine/policy-warnings.js';
import { type Runner, runnerOf } from '../../engine/runner.js';
import { isSeat } from '../../engine/turn-rules.js';
import { type Bounds, boundsBetween, widthOf } from '../exact/bounds.js';
import { EXACT_OPTIONS, type ExactOptions, limitsOf } from '../exact/options.js';
import { halfSolved, mendOf, shortfallOf, withShortfall } from '../exact/warnings.js';
import { respondInOpen } from './open-response.js';
import { bestResponseIn } from './sequence-form.js';
import { buildTree } from './tree.js';
import { responsePolicy } from './tree-response.js';

/** The options of `bestResponse`: those of every exact tool, and the seat that responds. */
export interface BestResponseOptions<T extends GameTypes = GameTypes> extends ExactOptions<T> {
  readonly seat: number;
}

/** The most that one seat can get against the others' policies. */
export interface BestResponse<T extends GameTypes = GameTypes> {
  /** That seat's own expected score. */
  readonly score: Bounds;
  readonly converged: boolean;
  /** Gets that seat at least the lower bound. In any other seat it plays as the given policy does. */
  readonly policy: Policy<T>;
}

/** How exploitable a policy is: the best play of one seat, which knows the policy and sees only its own timeline. */
export function bestResponse<T extends GameTypes>(
  game: Game<T>,
  policy: NoInfer<Policies<T>>,
  options: NoInfer<BestResponseOptions<T>>,
): BestResponse<T> {
  const runner = runnerOf(game);
  checkOptions('bestResponse', options, {
    ...EXACT_OPTIONS,
    seat: [`a seat from 0 to ${runner.seats - 1}`, (value) => isSeat(value, runner.seats)],
  });
  const policies = seatPolicies(runner, policy);
  const { seat, onProgress } = options;
  let wasStopped = false;
  const watched: BestResponseOptions = {
    ...options,
    onProgress: (progress) => !(wasStopped = onProgress?.(progress) === false),
  };
  const onGuess = (): void => void withWarnings(whole, [GUESSED]);
  const response =
    (!runner.hidden && respondInOpen(runner, policies, watched)) || respondInTree(runner, policies, watched, onGuess);
  const whole: Policy = (view, context) => {
    const own = context.seat === seat ? response.policy : policies[context.seat];
    if (own) return own(view, context);
    throw badOption("A policy's seat", `a seat from 0 to ${runner.seats - 1}`, context.seat);
  };
  const shortfall = shortfallOf(response);
  withWarnings(whole, [
    ...(response.converged ? [] : [halfSolved(runner, response.score, mendOf(shortfall, wasStopped))]),
    ...policies.flatMap((other, at) => (at === seat ? [] : warningsOf(other))),
  ]);
  return withShortfall({ ...response, policy: whole }, shortfall);
}

const GUESSED =
  'This best response has played at random in a history that it could not solve. If the tree from there is too large, raise maxStates.';

function respondInTree(
  runner: Runner,
  policies: readonly Policy[],
  options: BestResponseOptions,
  onGuess: () => void,
): BestResponse {
  if (options.from !== undefined) {
    const cause = runner.hidden ? `${runner.id} has hidden information` : 'A policy reads its history';
    throw badOption(`${cause}, which a state does not tell, so from`, 'left out', options.from);
  }
  const { tolerance } = limitsOf(options);
  const form = buildTree(runner, [options.seat], policies, options);
  const { value } = bestResponseIn(form, 0);
  const score = boundsBetween(
    form.complete ? [value, value] : runner.scoreRange,
    runner.scoreRange,
    form.cancellation,
    tolerance,
  );
  return {
    score,
    converged: widthOf(score) <= tolerance,
    policy: responsePolicy(runner, form, policies, options.maxStates, onGuess),
  };
}
