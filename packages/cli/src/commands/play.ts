import { randomInt } from 'node:crypto';
import { type Command, Option } from 'commander';
import type { Policy } from 'rollstep';
import { type Match, replay, startMatch } from 'rollstep/replay';
import { BUILT_IN, type GameModule, loadGame } from '../input/game-module.js';
import { glanceAtHeader } from '../input/log-header.js';
import { reportLogError } from '../input/logs.js';
import { addSearchFlags, loadPolicy, POLICY_NAMES, type SearchFlags } from '../input/policy.js';
import { addSeedFlags, rngOf, type SeedFlags } from '../input/seed.js';
import { gameCommand, loadConfigured, type SettingFlags } from '../input/settings.js';
import { assignment, each } from '../input/values.js';
import { count } from '../output/figures.js';
import { requireWholeOutput } from '../output/stdout.js';
import { note } from '../output/terminal.js';
import { keyScreen } from '../play/key-screen.js';
import { lineScreen } from '../play/line-screen.js';
import { continueLog, createLog, type LogFile, readLog } from '../play/log-file.js';
import type { Screen } from '../play/screen.js';
import { runSession } from '../play/session.js';
import { UsageError } from '../usage-error.js';

interface Flags extends SettingFlags, SeedFlags, SearchFlags {
  readonly log?: string;
  readonly compact?: boolean;
  readonly resume?: string;
  readonly bot?: readonly [seat: string, policy: string][];
}

/** A match to play. Its log is opened last, so that a bad flag leaves no file behind. */
interface Start {
  readonly module: GameModule;
  readonly match: Match;
  openLog(): LogFile | undefined;
}

export function playCommand(program: Command): void {
  const examples = [
    'dragon',
    'dungeon --seed 7 --set boss.strategy=random --log run.jsonl',
    '--resume run.jsonl',
    './pig.ts --bot 1=search',
    './pig.ts --resume pig.jsonl',
  ];
  const command = gameCommand(program, 'play', 'play a game; type ? for a hint', examples, '[game]');
  addSeedFlags(command, 'the seed (default: a new one, which is printed)')
    .option('--log <file>', 'write each step to a new file')
    .option('--compact', 'log a hash for each step, in place of its draws and state')
    .addOption(
      new Option('--resume <file>', 'go on from a log, and add to it').conflicts([
        'seed',
        'algorithm',
        'config',
        'map',
        'set',
      ]),
    )
    .option('--bot <seat=policy>', `seat a bot: ${POLICY_NAMES}; may be repeated`, each(assignment));

  addSearchFlags(command).action(async (name: string | undefined, flags: Flags) => {
    const start = await (flags.resume === undefined ? begin(name, flags) : resume(name, flags.resume, flags));
    if (!start) return;
    const { module, match } = start;
    const bots = await seatBots(start, flags);
    const log = start.openLog();
    const screen = openScreen(start);

    const ending = await runSession({ module, match, bots, log, screen }).finally(screen.close);
    if (ending === 'interrupted') process.exitCode = 130;
    if (ending === 'no-output') requireWholeOutput();
    if (ending !== 'no-input') return;
    note('The input ended before the game did.');
    process.exitCode = 1;
  });
}

async function begin(name: string | undefined, flags: Flags): Promise<Start> {
  if (name === undefined) throw new UsageError('Name a game, such as: rollstep play dragon');
  const module = await loadConfigured(name, flags);
  const seed = randomInt(1e9);
  const match = startMatch(module.game, rngOf(flags, seed));
  if (flags.seed === undefined) note(`Seed: ${seed}`);
  return {
    module,
    match,
    openLog: () => (flags.log === undefined ? undefined : createLog(flags.log, match, flags.compact ?? false)),
  };
}

async function resume(name: string | undefined, path: string, flags: Flags): Promise<Start | undefined> {
  const modules = name === undefined ? BUILT_IN : [await loadGame(name)];
  const saved = await readLog(path);
  const replayed = replay(
    modules.map(({ game }) => game),
    saved.text,
  );
  const { match } = replayed;
  const error = replayed.ok ? undefined : replayed.error;
  if (!match || (error && error.code !== 'cut-short')) {
    reportLogError(
      path,
      error!,
      error!.code === 'other-game' ? `. Name its module: rollstep play GAME --resume ${path}` : '',
    );
    return undefined;
  }

  note(`${path}: ${error ? `${error.message}, which is dropped. ` : ''}Going on after ${count(match.length, 'step')}.`);
  const compact = flags.compact ?? 'hash' in (glanceAtHeader(saved.text) ?? {});
  return {
    module: modules.find(({ game }) => game.id === match.game.id)!,
    match,
    openLog: () =>
      flags.log === undefined || flags.log === path
        ? continueLog(saved, !replayed.ok, compact)
        : createLog(flags.log, match, compact),
  };
}

function openScreen({ module: { text }, match: { game } }: Start): Screen {
  const onTerminal = process.stdin.isTTY && process.stdout.isTTY && process.env.TERM !== 'dumb';
  // A menu's prompt names the hint itself.
  if (!onTerminal || !text.read) return lineScreen();
  const screen = text.keys ? keyScreen(text.keys) : lineScreen();
  if (text.keys) screen.tell(['Single keys and arrows play at once.']);
  if (!game.hidden) screen.tell(['Type ? for a hint.']);
  return screen;
}

async function seatBots({ module, match: { game } }: Start, flags: Flags): Promise<Map<number, Policy>> {
  const bots = new Map<number, Policy>();
  for (const [seat, name] of flags.bot ?? []) {
    if (!/^\d+$/.test(seat) || Number(seat) >= game.seats)
      throw new UsageError(`--bot: ${game.id} has seats 0 to ${game.seats - 1}; got "${seat}".`);
    bots.set(Number(seat), (await loadPolicy(module, name, flags))(game));
  }
  return bots;
}
