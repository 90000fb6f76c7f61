import type { Game, GameTypes, Policy } from '../../engine/game.js';
import { type Runner, runnerOf } from '../../engine/runner.js';
import { RollstepError } from '../../error.js';
import { earnedScores } from './cut-off.js';
import { createRun, type RunOptions } from './run.js';

/**
 * What one seed came to: each policy's mean score over all the seats that it held, how many games were cut off, and how
 * far the first's lead could fall or rise if those games were played to their ends.
 */
export type SeedResult = readonly [first: number, second: number, cutOff: number, fall: number, rise: number];

/** Which policy, 0 or 1, holds each seat: one alone in each seat in turn, and the other in the rest. */
export function arrangementsOf(seats: number): number[][] {
  const numbers = Array.from({ length: seats }, (_, seat) => seat);
  const alone = (policy: number): number[][] =>
    numbers.map((own) => numbers.map((seat) => (seat === own ? policy : 1 - policy)));
  // With two seats, both are alone at once.
  return seats === 2 ? alone(0) : [...alone(0), ...alone(1)];
}

/** Makes the function that plays seed number `index` in every arrangement of two policies. */
export function createSeedPlayer<T extends GameTypes>(
  game: Game<T>,
  { policies, rng, maxSteps }: Pick<RunOptions<T>, 'rng' | 'maxSteps'> & { readonly policies: readonly Policy<T>[] },
): (index: number) => SeedResult {
  const runner = runnerOf(game);
  const tables = arrangementsOf(runner.seats).map((holders) => ({
    holders,
    playGame: createRun<T>(runner, { policy: holders.map((holder) => policies[holder]!), rng, maxSteps }),
  }));
  const seatsHeld = (tables.length * runner.seats) / 2;
  const [min, max] = runner.scoreRange;

  return (index) => {
    // Summed seat by seat, so that two policies that play alike agree to the last digit.
    const sums = policies.map(() => Array<number>(runner.seats).fill(0));
    let [cutOff, fall, rise] = [0, 0, 0];
    for (const { holders, playGame } of tables) {
      const { outcome, state } = playGame(index);
      if (!outcome) cutOff++;
      const scores = outcome?.scores ?? earnedScores(runner, state);
      for (const [seat, holder] of holders.entries()) {
        const score = scores?.[seat] ?? unearned(runner, index);
        sums[holder]![seat]! += score;
        if (outcome) continue;
        fall += holder === 0 ? score - min : max - score;
        rise += holder === 0 ? max - score : score - min;
      }
    }
    const [first, second] = sums.map((bySeat) => bySeat.reduce((sum, score) => sum + score) / seatsHeld);
    return [first!, second!, cutOff, fall / seatsHeld, rise / seatsHeld];
  };
}

/** The score of a game that is cut off and has no `earned`: a loss for one seat, and a draw for several. */
function unearned({ seats, scoreRange: [min, max] }: Runner, index: number): number {
  if (seats > 1) return Number.isFinite(min + max) ? min / 2 + max / 2 : Math.max(min, Math.min(max, 0));
  if (min > -Infinity) return min;
  throw new RollstepError(
    'invalid-argument',
    `Game ${index} was cut off, and there is no lowest score to give it. Raise maxSteps, or give the game earned or a scoreRange with a lowest score.`,
  );
}
