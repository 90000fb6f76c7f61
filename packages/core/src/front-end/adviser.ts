import { widthOf } from '../analysis/exact/options.js';
import { type Solution, solve } from '../analysis/exact/solve.js';
import { isBeyondSolving } from '../analysis/exact/warnings.js';
import { estimate } from '../analysis/simulation/estimate.js';
import type { Game, Policy } from '../game/game.js';
import type { Rng } from '../random/rng.js';

/** Seat 0's score after each legal action, with the actor's best first. */
export interface Ratings {
  /** True for best play, within the tolerance; false for the mean of simulated games. */
  readonly exact: boolean;
  readonly actions: readonly { readonly action: unknown; readonly score: number }[];
  /** If simulated games were cut off, and so scored as if they had ended there: the largest share for any action. */
  readonly cutOff?: number;
}

/** How hard to try for an exact answer, and how to simulate in its place. */
export interface AdviserOptions {
  readonly tolerance: number;
  readonly maxStates?: number;
  /** Asked as the solver works. Return `false` to give up on the state. */
  readonly onProgress?: () => boolean;
  /** Who plays the simulated games on. With none, play is random. */
  readonly policies: readonly Policy[];
  readonly games: number;
  readonly rng: Rng;
}

/** Rates the actions of one state after another, and keeps the solver's work between them. */
export interface Adviser {
  /** `solved`, or else `estimated`. A front end with threads may run the two side by side. */
  readonly rate: (state: unknown) => Ratings;
  /** `undefined` where the solver refuses the game, or its bounds stay apart. */
  readonly solved: (state: unknown) => Ratings | undefined;
  readonly estimated: (state: unknown) => Ratings;
  /** The solver's latest warnings. */
  readonly warnings: () => readonly string[];
}

/** Makes an adviser. It never sees a match's dice, but it does see the whole state. */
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
    // Its budget is spent. A later state may be small enough for a fresh one.
    solution = undefined;
    return undefined;
  }

  function estimated(state: unknown): Ratings {
    const estimates = estimate(game, state, { policies: policies.length > 0 ? policies : undefined, games, rng });
    const actions = estimates.map(({ action, score }) => ({ action, score }));
    const cutOff = estimates.reduce((most, estimate) => Math.max(most, estimate.cutOff / games), 0);
    return { exact: false, actions, ...(cutOff > 0 && { cutOff }) };
  }

  return { rate: (state) => solved(state) ?? estimated(state), solved, estimated, warnings: () => warnings };
}
