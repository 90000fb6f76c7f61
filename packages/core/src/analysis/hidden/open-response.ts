import type { Policy } from '../../engine/game.js';
import { Playout } from '../../engine/playout.js';
import { someActions } from '../../engine/policies.js';
import type { Runner } from '../../engine/runner.js';
import type { Dice } from '../../random/dice.js';
import { SolvedPlay } from '../exact/solve/solved-play.js';
import { Solver } from '../exact/solve/solver.js';
import { shortfallIn, withShortfall } from '../exact/warnings.js';
import type { BestResponse, BestResponseOptions } from './best-response.js';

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
      return game.copyAction.run(dice.pick(someActions(game, state, by), 'random action'));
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
