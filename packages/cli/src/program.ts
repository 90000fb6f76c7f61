import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { checkCommand } from './commands/check.js';
import { compareCommand } from './commands/compare.js';
import { fitCommand } from './commands/fit.js';
import { mergeCommand } from './commands/merge.js';
import { oddsCommand } from './commands/odds.js';
import { playCommand } from './commands/play.js';
import { proveCommand } from './commands/prove.js';
import { replayCommand } from './commands/replay.js';
import { sensitivityCommand } from './commands/sensitivity.js';
import { simulateCommand } from './commands/simulate.js';
import { solveCommand } from './commands/solve.js';
import { sweepCommand } from './commands/sweep.js';
import { tuneCommand } from './commands/tune.js';
import { verifyCommand } from './commands/verify.js';
import { failureOf } from './failure.js';
import { requireWholeOutput, write } from './output/stdout.js';
import { complain, harmless, note } from './output/terminal.js';

const { version } = createRequire(import.meta.url)('../package.json') as { version: string };

function createProgram(): Command {
  const program = new Command('rollstep')
    .description('Play, replay, check, solve and simulate turn-based games of chance.')
    .version(version)
    .exitOverride()
    .configureOutput({ writeOut: write, outputError: (text, writeError) => writeError(harmless(text)) })
    .hook('preAction', (_, command) => {
      const { json, csv, logOf } = command.opts();
      if (json || csv || logOf !== undefined) requireWholeOutput();
    })
    .showHelpAfterError('Add --help for the options.')
    .addHelpText(
      'after',
      `
A <game> is dragon, dungeon or duel, or the path of a JavaScript or TypeScript module whose default export is a game.

Examples:
  rollstep play dungeon --seed 7 --log run.jsonl
  rollstep replay run.jsonl
  rollstep odds dragon --policy attack
  rollstep check ./my-game.ts

Exit codes: 0 all is well; 1 a divergence or a failed check; 2 bad usage, or a failure to read or write; 130 interrupted.`,
    );

  const commands = [
    playCommand,
    replayCommand,
    verifyCommand,
    checkCommand,
    oddsCommand,
    solveCommand,
    proveCommand,
    simulateCommand,
    mergeCommand,
    compareCommand,
    sweepCommand,
    tuneCommand,
    sensitivityCommand,
    fitCommand,
  ];
  for (const addTo of commands) addTo(program);
  return program;
}

/** Runs one command line, tells of any failure, and sets `process.exitCode`. */
export async function runCommand(args: readonly string[]): Promise<void> {
  try {
    await createProgram().parseAsync(args, { from: 'user' });
  } catch (thrown) {
    if (thrown instanceof CommanderError) {
      process.exitCode = thrown.exitCode === 0 ? 0 : 2;
    } else {
      const { message, frames, exitCode } = failureOf(thrown);
      complain(message);
      if (frames) note(frames);
      process.exitCode = exitCode;
    }
  }
}
