import type { Policy } from '../../engine/game.js';
import { Playout } from '../../engine/playout.js';
import type { Runner } from '../../engine/runner.js';
import { bestAction, rank } from '../exact/solve/advice.js';
import { Solver } from '../exact/solve/solver.js';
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
  let [wanted, playout, isAsked]: [boolean, Playout | undefined, unknown] = [false, undefined, undefined];
  const actorOf = (state: unknown): number => (state === isAsked ? seat : game.actor(state));
  // With a rival, though one that never chooses, the bounds hold whoever gains from endless play.
  const ownScores = (scores: readonly number[]): number[] => [scores[seat]!, -scores[seat]!].slice(0, game.seats);

  function history(): never {
    wanted = true;
    throw new Error('This policy reads its history, so it will be asked again with one.');
  }

  const runner: Runner = {
    ...game,
    seats: Math.min(2, game.seats),
    namesSeats: false,
    // A policy may look at what the key leaves out.
    key: game.seats === 1 ? game.key : undefined,
    actor: () => 0,
    actions: (state) => (actorOf(state) === seat ? game.actions(state, seat) : WAIT),
    earned: game.earned && ((state) => ownScores(game.earned!(state))),
    outcome(state) {
      const outcome = game.outcome(state);
      return outcome && { result: outcome.result, scores: ownScores(outcome.scores) };
    },
    apply(state, action, dice) {
      const by = isAsked === undefined ? game.actor(state) : seat;
      if (by === seat) return game.apply(state, action, dice, seat);
      playout ??= new Playout(game, policies, dice, dice);
      const chosen = playout.ask(game.copy.run(state), state, by, history);
      if (wanted) history();
      game.apply(state, chosen, dice, by);
    },
  };

  try {
    const solver = new Solver(runner, options);
    const { score, converged } = solver.solveRoot();
    const { plan } = solver;
    function policy(state: unknown): unknown {
      // In a live match this seat may act before a lower one, which the solver never tried.
      isAsked = game.actor(state) === seat ? undefined : state;
      try {
        return isAsked === undefined
          ? bestAction(solver, plan, state)
          : rank(solver, { ...plan, choiceAt: () => -1 }, state)[0]!.action;
      } finally {
        isAsked = undefined;
      }
    }
    return { score, converged, policy };
  } catch (thrown) {
    if (wanted) return undefined;
    throw thrown;
  }
}
