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
import { type MixFinder, mixFinder, seenBy } from './strategy-policy.js';
import { buildTree, type Slips } from './tree.js';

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

// The policy of a best response that was found in a tree. That tree has only the histories that the others' policies
// lead to. In any other history they are taken to have slipped, and to play their policies from there on.

/** Plays the best response in `form`. `onGuess` is called if it has to play at random, for want of any tree. */
export function responsePolicy(
  runner: Runner,
  form: SequenceForm,
  policies: readonly Policy[],
  maxStates: number | undefined,
  onGuess: () => void,
): Policy {
  const { seat } = form.deciders[0]!;
  const finderIn = (tree: SequenceForm): MixFinder =>
    mixFinder(runner, writeStrategy(runner, tree.deciders, [bestResponseIn(tree, 0).behaviour], false));

  function afterSlips(slips: Slips): MixFinder | null {
    if (!form.complete) return null;
    try {
      return finderIn(buildTree(runner, [seat], policies, { maxStates }, slips));
    } catch (thrown) {
      if (isBeyondSolving(thrown)) return null;
      throw thrown;
    }
  }

  let expected: MixFinder | undefined;
  let anySlips: MixFinder | null | undefined;
  const answers = new Map<string, unknown>();

  return (_, context) => {
    const moments = seenBy(runner, runner.config, context);
    expected ??= finderIn(form);
    const known = expected(seat, moments, 'reordered');
    if (known) return known[0]![0];

    const along = moments.map(sightOf).map(String);
    const key = along.join('\n');
    if (!answers.has(key)) {
      let mix = afterSlips({ along })?.(seat, moments, 'reordered');
      // A match whose seats acted in another order fits no tree step by step, so it is looked up in the whole one.
      if (!mix && runner.namesSeats) {
        if (anySlips === undefined) anySlips = afterSlips({});
        mix = (anySlips ?? expected)(seat, moments, 'nearest');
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
 * With nothing hidden, the others' policies are just more dice, so the solver takes the game, cycles and all. It gives
 * nothing if a policy reads its history, since equal states are then not alike.
 */
export function respondInOpen(
  game: Runner,
  policies: readonly Policy[],
  options: BestResponseOptions,
): BestResponse | undefined {
  const { seat } = options;
  let [wanted, isSolved] = [false, false];
  let playout: Playout | undefined;
  // With a rival, though one that never chooses, the bounds hold whoever gains from endless play.
  const ownScores = (scores: readonly number[]): number[] => [scores[seat]!, -scores[seat]!].slice(0, game.seats);

  function history(): never {
    wanted = true;
    throw new Error('This policy reads its history, so it will be asked again with one.');
  }

  function choiceOf(state: unknown, by: number, dice: Dice): unknown {
    if (playout?.dice !== dice) playout = new Playout(game, policies, dice, dice);
    try {
      const chosen = playout.ask(game.copy.run(state), state, by, history);
      return wanted ? history() : chosen;
    } catch (thrown) {
      if (!isSolved) throw thrown;
      // A policy need have no answer where its own play never leads. It is taken to play at random there.
      wanted = false;
      return game.copyAction.run(dice.pick(requireActions(game, state, by), 'random action'));
    }
  }

  const runner: Runner = {
    ...game,
    seats: Math.min(2, game.seats),
    namesSeats: false,
    // A policy may look at what the key leaves out.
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
    if (wanted) return undefined;
    throw thrown;
  }
}
