import type { Command } from 'commander';
import type { Game, Text } from 'rollstep';
import { type LogError, type Match, type Replayed, replay, replayActions, stateAt, timeline } from 'rollstep/replay';
import type { GameModule } from '../input/game-module.js';
import { glanceAtHeader } from '../input/log-header.js';
import { addLogFlags, forEachLog, gamesOf, type LogFlags, reportLogError } from '../input/logs.js';
import { addSeedFlags, rngOf, type SeedFlags } from '../input/seed.js';
import { addSettingFlags, configurer, type SettingFlags, withExamples } from '../input/settings.js';
import { wholeFrom } from '../input/values.js';
import { count } from '../output/figures.js';
import { createNarrator } from '../output/narrator.js';
import { drained } from '../output/stdout.js';
import { note, print, printJson } from '../output/terminal.js';
import { UsageError } from '../usage-error.js';

interface Flags extends LogFlags, SeedFlags, SettingFlags {
  readonly to?: number;
  readonly anyVersion?: boolean;
}

const HINTS: Partial<Record<LogError['code'], string>> = {
  'other-game': '. Name its module with --game',
  'other-version': ', with another --game, or try --any-version',
};

export function replayCommand(program: Command): void {
  const command = addLogFlags(
    program.command('replay').description('play logs again, tell them, and say where they stop matching'),
  )
    .option('--to <step>', 'tell the game only up to this step', wholeFrom(0))
    .option('--any-version', "try a log of another version under today's rules");
  addSettingFlags(addSeedFlags(command, 'for a bare list of actions, its seed'));
  withExamples(command, [
    'run.jsonl --to 3',
    'logs/*.jsonl --quiet --game ./my-game.ts',
    'keys.txt --game duel --seed 7',
  ]);

  command.action(async (files: string[], flags: Flags) => {
    const modules = await gamesOf(flags);
    const configure = configurer(flags);
    await forEachLog(files, async (file, text) => {
      const replayed = await replayFile(file, text, modules, configure, flags);
      const { match } = replayed;
      if (replayed.ok && flags.to !== undefined && flags.to > replayed.match.length) {
        throw new UsageError(`${file}: --to is ${flags.to}, and the log has ${count(replayed.match.length, 'step')}.`);
      }
      const to = Math.min(flags.to ?? Infinity, match?.length ?? 0);

      if (flags.json)
        printJson({
          file,
          ok: replayed.ok,
          ...(match && summary(match, to)),
          ...(!replayed.ok && { error: replayed.error }),
        });
      else if (match && !flags.quiet) {
        print(`${file}: ${match.game.id}, ${count(match.length, 'step')}${replayed.ok ? '' : ' before the fault'}`);
        await tell(match, modules.find(({ game }) => game.id === match.game.id)!.text, to);
      }
      if (replayed.ok) return;
      const bare = replayed.error.code === 'invalid-log' && !match && !flags.game && !glanceAtHeader(text);
      reportLogError(
        file,
        replayed.error,
        bare ? '. A bare list of actions needs --game and --seed' : HINTS[replayed.error.code],
      );
    });
  });
}

async function replayFile(
  file: string,
  text: string,
  modules: readonly GameModule[],
  configure: (game: Game) => Promise<Game>,
  flags: Flags,
): Promise<Replayed> {
  const header = glanceAtHeader(text);
  if (header && [flags.seed, flags.algorithm, flags.config, flags.map, flags.set].some((flag) => flag !== undefined)) {
    throw new UsageError(`${file} is a log, which holds its own seed and config. To check those, use rollstep verify.`);
  }
  if (header || !flags.game || (flags.seed === undefined && /^\s*\{\s*"log"/.test(text))) {
    return replay(
      modules.map(({ game }) => game),
      text,
      flags,
    );
  }
  const { game, text: words } = modules[0]!;
  const rng = flags.seed === undefined ? undefined : rngOf(flags, flags.seed);
  const replayed = replayActions(await configure(game), text, { rng, text: words });
  for (const warning of replayed.warnings) note(`${file}: ${warning}`);
  return replayed;
}

function summary(match: Match, to: number): object {
  const state = stateAt(match, to);
  return { game: match.game.id, version: match.game.version, steps: to, state, outcome: match.game.outcome(state) };
}

async function tell(match: Match, text: Text, to: number): Promise<void> {
  const { game } = match;
  const narrator = createNarrator(game, text);
  for (const { step, seat, action, events, state } of timeline(match)) {
    const view = game.view(state, null);
    const lines = narrator.events(events);
    if (step > 0) lines.unshift(`step ${step}: ${game.seats > 1 ? `seat ${seat}: ` : ''}${narrator.action(action)}`);
    if (step > 0) lines.push(...narrator.status(view));
    if (lines.length > 0) print(lines.join('\n'));
    if (!(await drained())) return;
    if (step < to) continue;

    const outcome = game.outcome(state);
    return print(
      (outcome
        ? [narrator.outcome(outcome, view)]
        : [...narrator.scene(view), `The game is not over after step ${step}.`]
      ).join('\n'),
    );
  }
}
