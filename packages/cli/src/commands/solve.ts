import type { Command } from 'commander';
import { createRng, type Game } from 'rollstep';
import { solve } from 'rollstep/analysis';
import { startMatch, timeline } from 'rollstep/replay';
import { addExactFlags, withExactOptions } from '../input/exact.js';
import { gameCommand } from '../input/settings.js';
import { loadWithStart } from '../input/start-state.js';
import { convergence, showBounds } from '../output/figures.js';
import { createNarrator } from '../output/narrator.js';
import { table } from '../output/table.js';
import { print, printJson } from '../output/terminal.js';
import { type SolveFlags, solveHidden } from './solve-hidden.js';

export function solveCommand(program: Command): void {
  const examples = [
    'dragon',
    'dragon --set player.maxHealth=10 --json',
    './pig.ts --from state.json',
    './kuhn-poker.ts --out strategy.json',
  ];
  const command = gameCommand(program, 'solve', 'the value of best play, and of each first action', examples);
  addExactFlags(command, '1e-9, or 0.001 for an equilibrium')
    .option('--out <file>', "write an equilibrium's strategy to a new file, for --policy and --bot")
    .action(async (name: string, flags: SolveFlags) => {
      const module = await loadWithStart(name, flags);
      const { game, text, start } = module;
      if (game.hidden || flags.out !== undefined) return solveHidden(name, module, flags);
      const answer = withExactOptions(start, flags, (options) => {
        const { score, converged, states, advise, warnings, fraction } = solve(game, {
          ...options,
          fractions: flags.fractions,
        });
        const first = options.from ?? onlyStart(game);
        return { score, converged, states, advice: first === undefined ? [] : advise(first), warnings, fraction };
      });
      if (flags.json) return printJson(answer);

      const { score, advice, warnings, fraction } = answer;
      const { action: nameOf } = createNarrator(game, text);
      print(
        `${game.id}, with best play\n\nExpected score${game.seats > 1 ? ' of seat 0' : ''}: ${showBounds(score)}${fraction ? `, exactly ${fraction}` : ''}\n`,
      );
      if (advice.length > 0)
        print(
          `${table([['first action', 'score'], ...advice.map((row) => [nameOf(row.action), showBounds(row.score)])])}\n`,
        );
      print(convergence(answer));
      for (const warning of warnings) print(`\nWarning: ${warning}`);
    });
}

/** The first state, unless the setup draws dice. */
function onlyStart(game: Game): unknown {
  const [setup] = timeline(startMatch(game, createRng(0)));
  return setup!.draws.length === 0 ? setup!.state : undefined;
}
