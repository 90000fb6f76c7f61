// Rates the legal actions of a state, for the hints that the command and the playground give. The adviser tries the
// exact solver first, and falls back on simulation if the game is too large to solve.

import { widthOf } from '../analysis/exact/options.js';
import { type Solution, solve } from '../analysis/exact/solve.js';
import { isBeyondSolving } from '../analysis/exact/warnings.js';
import { estimateWithActor } from '../analysis/simulation/estimate.js';
import type { Game, Policy } from '../game/game.js';
import type { Rng } from '../random/rng.js';

/** Seat 0's expected score after each legal action. The best action for the seat that must act comes first. */
export interface Ratings {
  /** True if the scores are those of best play, within the tolerance. False if they are means of simulated games. */
  readonly exact: boolean;
  readonly actions: readonly { readonly action: unknown; readonly score: number }[];
  /** For simulated games, the mean score of the seat that must act, in the order of `actions`. */
  readonly actorScores?: readonly number[];
  /**
   * The largest share, over all actions, of simulated games that were stopped early and scored as if they had ended
   * there. The field is absent if every simulated game finished.
   */
  readonly cutOff?: number;
}

/** The limits of the adviser's exact solver, and the settings of the simulation that it falls back on. */
export interface AdviserOptions {
  /** The widest gap between a score's lower and upper bounds at which the score still counts as exact. */
  readonly tolerance: number;
  /** The most states that the solver may explore. The default is the same as for `solve`. */
  readonly maxStates?: number;
  /** Called regularly while the solver works. Returning `false` makes the solver give up on the state. */
  readonly onProgress?: () => boolean;
  /** The policies that play the simulated games. If the list is empty, actions are chosen at random. */
  readonly policies: readonly Policy[];
  /** The number of games to simulate for each action. */
  readonly games: number;
  /** The source of the dice in the simulated games. */
  readonly rng: Rng;
}

/** Rates the actions of one state after another, and keeps the solver's work between them. */
export interface Adviser {
  /**
   * Returns the result of `solved`, or of `estimated` if there is none. A front end with threads may instead run those
   * two side by side.
   */
  readonly rate: (state: unknown) => Ratings;
  /** Rates the actions exactly. Returns `undefined` if the solver refuses the game or cannot reach the tolerance. */
  readonly solved: (state: unknown) => Ratings | undefined;
  /** Rates the actions by simulating games from the state. */
  readonly estimated: (state: unknown) => Ratings;
  /** Returns the warnings from the solver's latest run. */
  readonly warnings: () => readonly string[];
}

/** Creates an adviser for a game. The adviser never sees a match's Rng, but it does see hidden parts of the state. */
export function createAdviser(game: Game, { policies, games, rng, ...limits }: AdviserOptions): Adviser {
  let solution: Solution | undefined;
  let warnings: readonly string[] = [];

  function solved(state: unknown): Ratings | undefined {
    try {
      solution ??= solve(game, { ...limits, from: state });
      const advice = solution.advise(state);
      warnings = solution.warnings;
      if (advice.every(({ score }) => widthOf(score) <= limits.tolerance))
        return { exact: true, actions: advice.map(({ action, score }) => ({ action, score: score.lower })) };
    } catch (thrown) {
      if (!isBeyondSolving(thrown)) throw thrown;
    }
    // This solver has used up its budget. A later state may be small enough for a new solver to finish.
    solution = undefined;
    return undefined;
  }

  function estimated(state: unknown): Ratings {
    const players = policies.length > 0 ? policies : undefined;
    const estimates = estimateWithActor(game, state, { policies: players, games, rng });
    const actions = estimates.map(([{ action, score }]) => ({ action, score }));
    const actorScores = estimates.map(([, actorScore]) => actorScore);
    const cutOff = estimates.reduce((most, [estimate]) => Math.max(most, estimate.cutOff / games), 0);
    return { exact: false, actions, actorScores, ...(cutOff > 0 && { cutOff }) };
  }

  return { rate: (state) => solved(state) ?? estimated(state), solved, estimated, warnings: () => warnings };
}
