import type { Command } from 'commander';
import { createRng, type Game } from 'rollstep';
import { solve } from 'rollstep/analysis';
import { startMatch, timeline } from 'rollstep/replay';
import { addExactFlags, type ExactFlags, withExactOptions } from '../input/exact.js';
import { gameCommand } from '../input/settings.js';
import { loadWithStart } from '../input/start-state.js';
import { convergence, showBounds } from '../output/figures.js';
import { createNarrator } from '../output/narrator.js';
import { table } from '../output/table.js';
import { print, printJson } from '../output/terminal.js';

export function solveCommand(program: Command): void {
  const examples = ['dragon', 'dragon --set player.maxHealth=10 --json', './pig.ts --from state.json'];
  addExactFlags(gameCommand(program, 'solve', 'the value of best play, and of each first action', examples)).action(
    async (name: string, flags: ExactFlags) => {
      const { game, text, start } = await loadWithStart(name, flags);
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
    },
  );
}

/** The first state, unless the setup draws dice. */
function onlyStart(game: Game): unknown {
  const [setup] = timeline(startMatch(game, createRng(0)));
  return setup!.draws.length === 0 ? setup!.state : undefined;
}
