import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { checkCommand } from './commands/check.js';
import { oddsCommand } from './commands/odds.js';
import { playCommand } from './commands/play.js';
import { proveCommand } from './commands/prove.js';
import { replayCommand } from './commands/replay.js';
import { simulateCommand } from './commands/simulate.js';
import { solveCommand } from './commands/solve.js';
import { sweepCommand } from './commands/sweep.js';
import { tuneCommand } from './commands/tune.js';
import { verifyCommand } from './commands/verify.js';
import { noteFrames } from './output/frames.js';
import { complain, harmless } from './output/terminal.js';
import { messageOf, UsageError } from './usage-error.js';

const { version } = createRequire(import.meta.url)('../package.json') as { version: string };

// Nobody is reading any more, as after `| head`.
process.stdout.on('error', () => process.exit());
process.stderr.on('error', () => {});

const program = new Command('rollstep')
  .description('Play, replay, check, solve and simulate turn-based games of chance.')
  .version(version)
  .exitOverride()
  .configureOutput({ outputError: (text, write) => write(harmless(text)) })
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

Exit codes: 0 all is well; 1 a divergence or a failed check; 2 bad usage or an unreadable file; 130 interrupted.`,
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
  sweepCommand,
  tuneCommand,
];
for (const addTo of commands) addTo(program);

try {
  await program.parseAsync();
} catch (thrown) {
  if (thrown instanceof CommanderError) {
    process.exitCode = thrown.exitCode === 0 ? 0 : 2;
  } else {
    complain(messageOf(thrown));
    noteFrames(thrown);
    const code = (thrown as { code?: unknown } | undefined)?.code;
    const inRules = code === 'broken-rule' || code === 'invalid-draw' || code === 'illegal-action';
    const unforeseen = code === undefined && !(thrown instanceof UsageError);
    process.exitCode = inRules || unforeseen ? 1 : 2;
  }
}
