import { createRng, type Game } from 'rollstep';
import { estimate, type Solution, solve } from 'rollstep/analysis';
import { codeOf } from '../failure.js';
import type { GameModule } from '../input/game-module.js';
import { percent } from '../output/figures.js';
import { table } from '../output/table.js';
import { warn } from '../output/terminal.js';

/** How long the solver may work on a hint before simulation takes over. */
const PATIENCE_MS = 3000;
const TOLERANCE = 1e-7;
const GAMES = 1000;

/** Makes the function that rates a state's actions. It never sees the match's dice. */
export function createHints(
  game: Game,
  { policies, text }: GameModule,
  nameOf: (action: unknown) => string,
): (state: unknown) => string {
  let solution: Solution | undefined;
  let deadline = 0;
  let warnings: readonly string[] = [];

  function solved(state: unknown): string[][] | undefined {
    deadline = performance.now() + PATIENCE_MS;
    try {
      solution ??= solve(game, { from: state, tolerance: TOLERANCE, onProgress: () => performance.now() < deadline });
      const advice = solution.advise(state);
      warnings = solution.warnings;
      if (advice.every(({ score }) => score.upper - score.lower <= TOLERANCE))
        return advice.map(({ action, score }) => [nameOf(action), show(score.lower, 4)]);
    } catch (thrown) {
      if (!['unsolvable', 'too-many-branches'].includes(codeOf(thrown) ?? '')) throw thrown;
    }
    solution = undefined;
    return undefined;
  }

  const isChance = game.scoreRange[0] === 0 && game.scoreRange[1] === 1;
  const show = (score: number, decimals: number): string =>
    isChance ? percent(score, decimals) : score.toFixed(decimals + 1);
  const subject = `${game.seats > 1 ? "seat 0's " : ''}${isChance ? 'chance to win' : 'expected score'}`;

  function hint(state: unknown): string {
    if (game.hidden)
      return 'There are no hints in a game with hidden information: they would give away what is hidden.';
    const exact = solved(state);
    if (exact) return `Hint: ${subject}, with best play\n${table(exact)}`;
    const own = Object.values(policies);
    const estimates = estimate(game, state, {
      policies: own.length > 0 ? own : undefined,
      games: GAMES,
      rng: createRng('hint'),
    });
    const rows = estimates.map(({ action, score }) => [nameOf(action), `about ${show(score, 0)}`]);
    return `Hint: ${subject}, simulated with ${own.length > 0 ? "the game's policies" : 'random play'}\n${table(rows)}`;
  }

  return (state) => {
    const rated = hint(state);
    warnings.forEach(warn);
    // A screen that redraws in place wipes what stderr shows.
    return [rated, ...(text.keys ? warnings : [])].join('\n');
  };
}
