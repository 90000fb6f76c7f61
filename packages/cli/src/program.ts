// Builds the `rollstep` program from its subcommands, runs one command line, and turns any failure into a message and
// an exit code.
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { failureOf } from './failure.js';
import { beginRemarks, complain, harmless, note, requireWholeOutput, warn, write } from './output/terminal.js';

const { version } = createRequire(import.meta.url)('../package.json') as { version: string };

/** The subcommands, in the order in which the help lists them. A command line that names one imports only that one. */
const COMMANDS: Readonly<Record<string, () => Promise<(program: Command) => void>>> = {
  play: async () => (await import('./commands/play.js')).playCommand,
  dev: async () => (await import('./commands/dev.js')).devCommand,
  serve: async () => (await import('./commands/serve.js')).serveCommand,
  replay: async () => (await import('./commands/replay.js')).replayCommand,
  verify: async () => (await import('./commands/verify.js')).verifyCommand,
  check: async () => (await import('./commands/check.js')).checkCommand,
  odds: async () => (await import('./commands/odds.js')).oddsCommand,
  solve: async () => (await import('./commands/solve.js')).solveCommand,
  prove: async () => (await import('./commands/prove.js')).proveCommand,
  train: async () => (await import('./commands/train.js')).trainCommand,
  simulate: async () => (await import('./commands/simulate.js')).simulateCommand,
  merge: async () => (await import('./commands/merge.js')).mergeCommand,
  compare: async () => (await import('./commands/compare.js')).compareCommand,
  sweep: async () => (await import('./commands/sweep.js')).sweepCommand,
  tune: async () => (await import('./commands/tune.js')).tuneCommand,
  sensitivity: async () => (await import('./commands/sensitivity.js')).sensitivityCommand,
  fit: async () => (await import('./commands/fit.js')).fitCommand,
};

/** Runs one command line, reports any failure, and sets `process.exitCode`. */
export async function runCommand(args: readonly string[]): Promise<void> {
  beginRemarks();
  try {
    await (await createProgram(args)).parseAsync(args, { from: 'user' });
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

async function createProgram(args: readonly string[]): Promise<Command> {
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

  const [first = ''] = args;
  const loaders = Object.hasOwn(COMMANDS, first) ? [COMMANDS[first]!] : Object.values(COMMANDS);
  for (const addTo of await Promise.all(loaders.map((load) => load()))) addTo(program);
  program.commands.forEach(warnOfRepeats);
  return program;
}

/**
 * Warns when a flag that takes one value is given several times. Repeating a flag is not an error, because a script may
 * override its own flags.
 */
function warnOfRepeats(command: Command): void {
  for (const option of command.options.filter(({ required }) => required)) {
    let times = 0;
    command.on(`option:${option.name()}`, () => times++);
    command.hook('preAction', () => {
      const collects = Array.isArray(command.getOptionValue(option.attributeName()));
      if (times > 1 && !collects) warn(`${option.long} is given ${times} times, and only the last counts.`);
    });
  }
}
