// `rollstep solve` computes best play: the value of the game and of each first action. For a game with hidden
// information it finds an equilibrium instead.
import type { Command } from 'commander';
import { createRng, type Game } from 'rollstep';
import { solve } from 'rollstep/analysis';
import { createNarrator, lacksScript, rulesOf, shortfallOf, storeConfig } from 'rollstep/internal';
import { startMatch, timeline } from 'rollstep/replay';
import { UsageError } from '../failure.js';
import { addExactFlags, type ExactFlags, withExactOptions } from '../input/exact.js';
import { createFile, isModuleName } from '../input/files.js';
import type { GameModule } from '../input/game-module.js';
import { loadPolicy } from '../input/policy.js';
import { gameCommand } from '../input/settings.js';
import { loadWithStart } from '../input/start-state.js';
import { tableRequest } from '../input/table-axes.js';
import { each } from '../input/values.js';
import { actionGrid, actionMap } from '../output/action-grid.js';
import { actionTable } from '../output/action-table.js';
import { convergence, count, showBounds } from '../output/figures.js';
import { openingsText, withoutPrivateScript } from '../output/openings.js';
import { checkWritable, writeWhole } from '../output/save-file.js';
import { table } from '../output/table.js';
import { note, print, printJson } from '../output/terminal.js';
import type { EquilibriumAnswer, EquilibriumTask } from '../threads/equilibrium-worker.js';
import { type Threads, withThreads } from '../threads/launcher.js';

/** The flags of `solve`. */
interface SolveFlags extends ExactFlags {
  readonly out?: string;
  readonly baseline?: string;
  readonly table?: string;
  readonly where?: readonly string[];
  readonly svg?: string;
}

export function solveCommand(program: Command): void {
  const examples = [
    'dragon',
    'dragon --set player.maxHealth=10 --json',
    'dragon --table player.health,dragon.health --svg best.svg',
    'duel --baseline planner --max-states 200000',
    './pig.ts --from state.json',
    './kuhn-poker.ts --out strategy.json',
  ];
  const command = gameCommand(program, 'solve', 'the value of best play, and of each first action', examples);
  addExactFlags(command, '1e-9, or 0.001 for an equilibrium')
    .option('--out <file>', "write an equilibrium's strategy to a new file, for --policy and --bot")
    .option('--baseline <policy>', "for one seat: start the lower bound from this policy's exact score")
    .option('--table <row,column>', 'show the best action over two paths of the state, or measures')
    .option('--where <path=value>', 'keep the table to states with this value; may be repeated', each(String))
    .option('--svg <file>', 'draw the table into a new file')
    .action(async (name: string, flags: SolveFlags) => {
      const module = await loadWithStart(name, flags);
      const { game, text, start } = module;
      for (const flag of ['where', 'svg'] as const)
        if (flags[flag] !== undefined && flags.table === undefined)
          throw new UsageError(`--${flag} goes with --table ROW,COLUMN.`);
      if (game.hidden || flags.out !== undefined) return solveEquilibrium(name, module, flags);
      const request = flags.table === undefined ? undefined : tableRequest(module, flags.table, flags);
      const baseline = flags.baseline === undefined ? undefined : (await loadPolicy(module, flags.baseline, {}))(game);
      const { action: nameOf } = createNarrator(game, text);
      const { shortfall, ...answer } = withExactOptions(start, flags, (options) => {
        const solution = solve(game, { ...options, fractions: flags.fractions, baseline });
        const { score, converged, states, advise, decisions, warnings, fraction } = solution;
        const first = fixedFirstState(game, options.from);
        const advice = first === undefined ? [] : advise(first);
        const best = request && actionTable(game, decisions(), request, nameOf);
        return { score, converged, states, advice, warnings, fraction, table: best, shortfall: shortfallOf(solution) };
      });
      const draw = (): void => {
        if (answer.table && flags.svg !== undefined) createFile(flags.svg, actionMap(answer.table, game.id));
      };
      if (flags.json) {
        printJson(answer);
        return draw();
      }

      const { score, advice, warnings, fraction } = answer;
      print(
        `${game.id}, with best play\n\nExpected score${game.seats > 1 ? ' of seat 0' : ''}: ${showBounds(score)}${fraction ? `, exactly ${fraction}` : ''}\n`,
      );
      if (advice.length > 0)
        print(
          `${table([['first action', 'score'], ...advice.map((row) => [nameOf(row.action), showBounds(row.score)])])}\n`,
        );
      if (answer.table) print(`${actionGrid(answer.table)}\n`);
      print(convergence(answer, shortfall));
      for (const warning of warnings) print(`\nWarning: ${warning}`);
      draw();
    });
}

/**
 * Returns the state in which the first action is chosen, or undefined if dice are drawn before that and so may give
 * several. A script goes on from a `from` that has no `script` to its first question.
 */
function fixedFirstState(game: Game, from: unknown): unknown {
  if (from !== undefined && !lacksScript(rulesOf(game), from)) return from;
  const [setup] = timeline(startMatch(game, createRng(0), { from }));
  return setup!.draws.length === 0 ? setup!.state : undefined;
}

/** Finds an equilibrium, prints it, and writes its strategy to `--out`. Ctrl-C keeps what was found. */
async function solveEquilibrium(name: string, { game, text }: GameModule, flags: SolveFlags): Promise<void> {
  const { out, tolerance, maxStates } = flags;
  const cause = game.hidden ? `${game.id} has hidden information` : '--out writes an equilibrium';
  if (flags.from !== undefined)
    throw new UsageError(`${cause}, and a state does not tell what each seat has seen. Leave out --from.`);
  if (flags.fractions)
    throw new UsageError(`${cause}, so the answer is a pair of bounds, and no fraction. Leave out --fractions.`);
  for (const flag of ['baseline', 'table'] as const)
    if (flags[flag] !== undefined)
      throw new UsageError(`${cause}, and --${flag} is for best play that sees the whole state. Leave it out.`);
  if (out !== undefined && isModuleName(out))
    throw new UsageError(`--policy would have ${out} read as a module. End the name of --out with .json.`);
  if (out !== undefined) checkWritable(out, '--out');

  const task = { name, stored: storeConfig(game), tolerance, maxStates, wantsStrategy: out !== undefined };
  // The worker always answers after Ctrl-C, with what it has found, so it is never abandoned.
  const { strategy, openings, wasStopped, ...found } = await withThreads(
    'equilibrium-worker.js',
    { graceMs: Infinity },
    async (thread: Threads<EquilibriumTask, EquilibriumAnswer>) => ({
      ...(await thread.run(task))!,
      wasStopped: thread.isInterrupted(),
    }),
  );
  const hasNoStrategy = wasStopped && !found.converged && found.iterations === 0;
  const answer = { ...found, openings: hasNoStrategy ? [] : openings };

  if (flags.json)
    printJson(rulesOf(game).script ? { ...answer, openings: withoutPrivateScript(answer.openings) } : answer);
  else {
    const why = wasStopped ? 'the work was interrupted' : 'the work reached its limit (see --tolerance)';
    const ending = found.converged ? '' : ` The bounds hold, but did not meet: ${why}.`;
    const parts = [
      `${game.id}, ${found.converged ? 'in equilibrium' : 'with the best strategy found'}`,
      `Expected score${game.seats > 1 ? ' of seat 0' : ''}: ${showBounds(found.score)}`,
      ...openingsText(answer.openings, createNarrator(game, text)),
      `${hasNoStrategy ? 'At least ' : ''}${count(found.infoSets, 'information set')}, ${count(found.iterations, 'iteration')}.${ending}`,
      ...found.warnings.map((warning) => `Warning: ${warning}`),
    ];
    print(parts.join('\n\n'));
  }
  if (out === undefined) return;
  if (hasNoStrategy) return note(`There is no strategy yet, so ${out} was not written.`);
  writeWhole(out, strategy, 'strategy');
  note(`The strategy is in ${out}.`);
}
