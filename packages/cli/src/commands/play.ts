// `rollstep play` plays a game at the keyboard, against other people or bots. This file reads the flags, and the folder
// play/ runs the match.
import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import type { Match } from 'rollstep/replay';
import { UsageError } from '../failure.js';
import { addSearchFlags, POLICY_NAMES } from '../input/policy.js';
import { gameCommand } from '../input/settings.js';
import { addSeedFlags, assignment, each } from '../input/values.js';
import { checkSavePath, warnOfDash } from '../output/save-file.js';
import { note, requireWholeOutput, warn } from '../output/terminal.js';
import { keyScreen, lineScreen, type Screen } from '../play/screens.js';
import { runSession } from '../play/session.js';
import {
  type BotFlags,
  resume,
  type Start,
  type StartFlags,
  saveOnStop,
  seatBots,
  startNewMatch,
} from '../play/start.js';

interface Flags extends StartFlags, BotFlags {
  readonly resume?: string;
  readonly save?: string;
}

export function playCommand(program: Command): void {
  const examples = [
    'dragon',
    'dungeon --seed 7 --set boss.strategy=random --log run.jsonl',
    '--resume run.jsonl',
    './pig.ts --bot 1=search',
    './pig.ts --resume pig.jsonl',
    './pig.ts --from monday.json --save tuesday.json',
  ];
  const command = gameCommand(program, 'play', 'play a game; type ? for a hint', examples, '[game]');
  addSeedFlags(command, 'the seed (default: a new one, which is printed)')
    .option('--from <file>', 'a JSON file of the state or the save to start from')
    .option('--save <file>', 'write a save to a new file when play stops')
    .option('--log <file>', 'write each step to a new file')
    .option('--compact', 'log a hash for each step, in place of its draws and state')
    .addOption(
      new Option('--resume <file>', 'go on from a log, and add to it').conflicts([
        'from',
        'seed',
        'algorithm',
        'config',
        'map',
        'set',
      ]),
    )
    .option('--bot <seat=policy>', `seat a bot: ${POLICY_NAMES}; may be repeated`, each(assignment));

  addSearchFlags(command).action(async (name: string | undefined, flags: Flags) => {
    if (flags.save !== undefined) checkSavePath(flags.save);
    if (flags.save !== undefined && flags.log !== undefined && resolve(flags.save) === resolve(flags.log))
      throw new UsageError('--save and --log need a file each.');
    warnOfDash(flags.log, '--log');
    if (flags.compact && (flags.log ?? flags.resume) === undefined) warn('--compact does nothing without --log.');
    const start = await (flags.resume === undefined ? startNewMatch(name, flags) : resume(name, flags.resume, flags));
    if (!start) return;
    const { module, match } = start;
    const bots = await seatBots(module, match.game, flags);
    const log = start.openLog();
    const screen = openScreen(start);
    const saver = flags.save === undefined ? undefined : saveOnStop(flags.save, match);
    async function record(played: Match): Promise<void> {
      log?.(played);
      await saver?.update(played);
    }

    const ending = await runSession({ module, match, bots, record, screen }).finally(screen.close).finally(saver?.save);
    if (ending === 'interrupted') process.exitCode = 130;
    if (ending === 'no-output') requireWholeOutput();
    if (ending !== 'no-input') return;
    note('The input ended before the game did.');
    process.exitCode ??= 1;
  });
}

function openScreen({ module: { text } }: Start): Screen {
  const onTerminal = process.stdin.isTTY && process.stdout.isTTY && process.env.TERM !== 'dumb';
  // A game without `text.read` is played from a menu, whose prompt already says how to ask for a hint.
  if (!onTerminal || !text.read) return lineScreen();
  const screen = text.keys ? keyScreen(text.keys) : lineScreen();
  if (text.keys) screen.tell(['Single keys and arrows play at once.']);
  screen.tell(['Type ? for a hint. Ctrl-C leaves.']);
  return screen;
}
