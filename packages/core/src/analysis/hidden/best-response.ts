// Finds a best response: the play that scores most for one seat against known policies in the other seats. A game with
// nothing hidden goes to the solver. A game with hidden information, or a policy that reads its history, needs a game
// tree, and so needs play to end.

import type { Game, GameTypes, Policy } from '../../game/game.js';
import { isSeat } from '../../game/rules.js';
import type { Dice } from '../../random/dice.js';
import { Playout } from '../../runner/playout.js';
import { type Policies, requireActions, seatPolicies, warningsOf, withWarnings } from '../../runner/policies.js';
import { type Runner, runnerOf } from '../../runner/runner.js';
import { badOption, checkOptions } from '../../validation/options.js';
import { type Bounds, boundsBetween, EXACT_OPTIONS, type ExactOptions, limitsOf, widthOf } from '../exact/options.js';
import { SolvedPlay } from '../exact/values/solved-play.js';
import { Solver } from '../exact/values/solver.js';
import { halfSolved, isBeyondSolving, mendOf, shortfallIn, shortfallOf, withShortfall } from '../exact/warnings.js';
import { bestResponseIn, type SequenceForm } from './sequence-form.js';
import { sightOf, writeStrategy } from './strategy.js';
import { type MixFinder, mixFinder, requireHistory } from './strategy-policy.js';
import { buildTree, type Mistakes } from './tree.js';

/** The options of `bestResponse`: those of every exact tool, and the seat that responds. */
export interface BestResponseOptions<T extends GameTypes = GameTypes> extends ExactOptions<T> {
  /** The seat that plays the best response. This option is required. */
  readonly seat: number;
}

/** The most that one seat can get against the others' policies. */
export interface BestResponse<T extends GameTypes = GameTypes> {
  /** Bounds on the responding seat's own expected score. */
  readonly score: Bounds;
  /** Whether the bounds are within the tolerance of each other. */
  readonly converged: boolean;
  /** A policy that gets the responding seat at least the lower bound. In any other seat it plays the given policy. */
  readonly policy: Policy<T>;
}

/**
 * Measures how exploitable a policy is, by finding the best play of one seat that knows the policy and sees only its
 * own timeline.
 *
 * @example
 * ```ts
 * import { defineGame } from 'rollstep';
 * import { bestResponse } from 'rollstep/analysis';
 * import { z } from 'zod';
 *
 * // Each seat picks a side of a coin in secret, and seat 0 wins if the sides match.
 * const game = defineGame({
 *   id: 'pennies',
 *   version: 1,
 *   seats: 2,
 *   state: z.object({ picks: z.array(z.string()) }),
 *   action: z.enum(['heads', 'tails']),
 *   setup: () => ({ picks: [] }),
 *   actor: ({ picks }) => picks.length,
 *   actions: () => ['heads', 'tails'],
 *   apply: ({ picks }, side) => void picks.push(side),
 *   outcome({ picks }) {
 *     if (picks.length < 2) return null;
 *     return picks[0] === picks[1] ? { result: 'same', scores: [1, 0] } : { result: 'different', scores: [0, 1] };
 *   },
 *   hidden: { view: () => null, viewEvent: () => null, viewAction: () => null },
 * });
 * console.log(bestResponse(game, () => 'heads', { seat: 1 }).score.lower); // 1
 * ```
 */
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
  const trackedOptions: BestResponseOptions = {
    ...options,
    onProgress: (progress) => !(wasStopped = onProgress?.(progress) === false),
  };
  const onGuess = (): void => void withWarnings(whole, [RANDOM_PLAY_WARNING]);
  const response =
    (!runner.hidden && respondWithSolver(runner, policies, trackedOptions)) ||
    respondInTree(runner, policies, trackedOptions, onGuess);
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

const RANDOM_PLAY_WARNING =
  'This best response has played at random in a history that it could not solve. If the tree from there is too large, raise maxStates.';

/** Finds the best response by building the game tree, with the other seats' policies as chance moves. */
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

/**
 * Returns the policy that plays the best response in `form`. That tree has only the histories that the other seats'
 * policies lead to. In any other history, those seats are taken to have deviated by mistake and to play their policies
 * from there on, and a new tree is solved. `onGuess` is called if no tree can be built, so that the policy has to play
 * at random.
 */
function responsePolicy(
  runner: Runner,
  form: SequenceForm,
  policies: readonly Policy[],
  maxStates: number | undefined,
  onGuess: () => void,
): Policy {
  const { seat } = form.deciders[0]!;
  const finderIn = (tree: SequenceForm): MixFinder =>
    mixFinder(runner, writeStrategy(runner, tree.deciders, [bestResponseIn(tree, 0).behaviour], false));

  function finderAfterMistakes(mistakes: Mistakes): MixFinder | null {
    if (!form.complete) return null;
    try {
      return finderIn(buildTree(runner, [seat], policies, { maxStates }, mistakes));
    } catch (thrown) {
      if (isBeyondSolving(thrown)) return null;
      throw thrown;
    }
  }

  let expected: MixFinder | undefined;
  let afterAnyMistakes: MixFinder | null | undefined;
  const answers = new Map<string, unknown>();

  return (_, context) => {
    const moments = requireHistory(runner, runner.config, context);
    expected ??= finderIn(form);
    const known = expected(seat, moments, 'reordered');
    if (known) return known[0]![0];

    const along = moments.map(sightOf).map(String);
    const key = along.join('\n');
    if (!answers.has(key)) {
      let mix = finderAfterMistakes({ along })?.(seat, moments, 'reordered');
      // A match whose seats acted in another order fits no tree step by step, so it is looked up in the whole one.
      if (!mix && runner.namesSeats) {
        if (afterAnyMistakes === undefined) afterAnyMistakes = finderAfterMistakes({});
        mix = (afterAnyMistakes ?? expected)(seat, moments, 'nearest');
      }
      answers.set(key, mix?.[0]![0]);
    }
    if (answers.get(key) !== undefined) return answers.get(key);
    onGuess();
    return context.dice.pick(context.actions, 'random action');
  };
}

/** The one action of a step in which another seat's policy chooses. */
const WAIT = [null];

/**
 * Finds the best response in a game with nothing hidden. The other seats' policies are treated as chance moves, so the
 * solver can take the game even if it has cycles. Returns undefined if a policy reads its history, because equal states
 * can then no longer be merged.
 */
function respondWithSolver(
  game: Runner,
  policies: readonly Policy[],
  options: BestResponseOptions,
): BestResponse | undefined {
  const { seat } = options;
  let [readsHistory, isSolved] = [false, false];
  let playout: Playout | undefined;
  // The solver is given a second seat that never chooses, so that its bounds hold whoever gains from endless play.
  const ownScores = (scores: readonly number[]): number[] => [scores[seat]!, -scores[seat]!].slice(0, game.seats);

  function history(): never {
    readsHistory = true;
    throw new Error('This policy reads its history, so it will be asked again with one.');
  }

  function choiceOf(state: unknown, by: number, dice: Dice): unknown {
    if (playout?.dice !== dice) playout = new Playout(game, policies, dice, dice);
    try {
      const chosen = playout.ask(game.copy.run(state), state, by, history);
      return readsHistory ? history() : chosen;
    } catch (thrown) {
      if (!isSolved) throw thrown;
      // A policy may throw in a state that its own play never reaches. It is taken to play at random there.
      readsHistory = false;
      return game.copyAction.run(dice.pick(requireActions(game, state, by), 'random action'));
    }
  }

  const runner: Runner = {
    ...game,
    seats: Math.min(2, game.seats),
    namesSeats: false,
    // Another seat's policy may read parts of the state that the game's `key` leaves out, so the key is not used.
    key: game.seats === 1 ? game.key : undefined,
    actor: () => 0,
    actions: (state) => (game.actor(state) === seat ? game.actions(state, seat) : WAIT),
    earned: game.earned && ((state) => ownScores(game.earned!(state))),
    outcome(state) {
      const outcome = game.outcome(state);
      return outcome && { result: outcome.result, scores: ownScores(outcome.scores) };
    },
    apply(state, action, dice) {
      const by = game.actor(state);
      if (by === seat) return game.apply(state, action, dice, seat);
      game.apply(state, choiceOf(state, by, dice), dice, by);
    },
  };

  try {
    const solver = new Solver(runner, options);
    const { score, converged } = solver.solveRoot();
    const shortfall = converged ? undefined : shortfallIn(solver.space, 'score');
    isSolved = true;
    const play = new SolvedPlay(solver, game, converged);
    const policy: Policy = (state) => play.actionOf(state, seat, 0);
    return withShortfall({ score, converged, policy }, shortfall);
  } catch (thrown) {
    if (readsHistory) return undefined;
    throw thrown;
  }
}
