// `rollstep replay` plays logs or bare lists of actions again, narrates them, and reports where they stop matching the
// rules.
import type { Command } from 'commander';
import type { Game, SeenMoment, Text } from 'rollstep';
import { canonical, createNarrator } from 'rollstep/internal';
import {
  type LogError,
  type Match,
  type Replayed,
  replay,
  replayActions,
  stateAt,
  timeline,
  undo,
  viewTimeline,
} from 'rollstep/replay';
import { UsageError } from '../failure.js';
import type { GameModule } from '../input/game-module.js';
import {
  addLogFlags,
  forEachLog,
  gamesOf,
  glanceAtHeader,
  type LogFlags,
  looksLikeLog,
  reportLogError,
} from '../input/logs.js';
import { addSettingFlags, configurer, type SettingFlags, withExamples } from '../input/settings.js';
import { addSeedFlags, rngOf, type SeedFlags, wholeFrom } from '../input/values.js';
import { count } from '../output/figures.js';
import { checkSavePath, writeSave } from '../output/save-file.js';
import { drained, note, print, printJson, warn } from '../output/terminal.js';

interface Flags extends LogFlags, SeedFlags, SettingFlags {
  readonly to?: number;
  readonly seat?: number;
  readonly save?: string;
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
    .option('--seat <n>', 'tell only what this seat saw', wholeFrom(0))
    .option('--save <file>', 'write a save of the last step, or that of --to, to a new file')
    .option('--any-version', "try a log of another version under today's rules");
  addSettingFlags(addSeedFlags(command, 'for a bare list of actions, its seed'));
  withExamples(command, [
    'run.jsonl --to 3',
    'logs/*.jsonl --quiet --game ./my-game.ts',
    'old.jsonl --game ./version-1.ts --quiet --save old.json',
    'keys.txt --game duel --seed 7',
  ]);

  command.action(async (files: string[], flags: Flags) => {
    if (flags.save !== undefined && files.length > 1)
      throw new UsageError(`--save takes one log; got ${files.length}.`);
    if (flags.save !== undefined) checkSavePath(flags.save);
    const modules = await gamesOf(flags);
    const configure = configurer(flags);
    await forEachLog(files, async (file, text) => {
      const replayed = await replayFile(file, text, modules, configure, flags);
      const { match } = replayed;
      if (replayed.ok && flags.to !== undefined && flags.to > replayed.match.length) {
        throw new UsageError(`${file}: --to is ${flags.to}, and the log has ${count(replayed.match.length, 'step')}.`);
      }
      const to = Math.min(flags.to ?? Infinity, match?.length ?? 0);
      if (match && flags.seat !== undefined && flags.seat >= match.game.seats)
        throw new UsageError(`${file}: --seat: this game has seats 0 to ${match.game.seats - 1}; got ${flags.seat}.`);
      if (match && flags.save !== undefined && (replayed.ok || flags.to === to))
        writeSave(flags.save, rewound(match, to));

      if (flags.json)
        printJson({
          file,
          ok: replayed.ok,
          ...(match && summary(match, to, flags.seat)),
          ...(!replayed.ok && { error: replayed.error }),
        });
      else if (match && !flags.quiet) {
        print(`${file}: ${match.game.id}, ${count(match.length, 'step')}${replayed.ok ? '' : ' before the fault'}`);
        const { text: words } = modules.find(
          ({ game }) => game.id === match.game.id && game.version === match.game.version,
        )!;
        await narrate(match, words, to, flags.seat);
      }
      if (replayed.ok) return;
      const bare = replayed.error.code === 'invalid-log' && !match && !flags.game && !looksLikeLog(text);
      reportLogError(
        file,
        text,
        replayed.error,
        bare ? '. A bare list of actions needs --game and --seed' : HINTS[replayed.error.code],
      );
    });
  });
}

/** Replays a file as a log if it looks like one, and otherwise as a bare list of actions. */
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
  if (header || !flags.game || (flags.seed === undefined && (/^\s*\{\s*"log"/.test(text) || looksLikeLog(text)))) {
    return replay(
      modules.map(({ game }) => game),
      text,
      flags,
    );
  }
  const { game, text: words } = modules[0]!;
  const rng = flags.seed === undefined ? undefined : rngOf(flags, flags.seed);
  const replayed = replayActions(await configure(game), text, { rng, text: withWhitespaceWarnings(file, words) });
  if (replayed.ok && text.trim() === '') note(`${file} is empty.`);
  for (const warning of replayed.warnings) note(`${file}: ${warning}`);
  return replayed;
}

function rewound(match: Match, to: number): Match {
  let earlier = match;
  while (earlier.length > to) earlier = undo(earlier, { force: true }).match;
  return earlier;
}

/** Describes a match at step `to` for `--json`, with either the whole state or one seat's view. */
function summary(match: Match, to: number, viewer: number | undefined): object {
  const { game } = match;
  const state = stateAt(match, to);
  const seen = viewer === undefined ? { state } : { seat: viewer, view: game.view(state, viewer) };
  return { game: game.id, version: game.version, steps: to, ...seen, outcome: game.outcome(state) };
}

/**
 * Narrates a match up to step `to`. With a `viewer` it prints only what that seat saw, and otherwise every action and
 * event.
 */
async function narrate(match: Match, text: Text, to: number, viewer: number | undefined): Promise<void> {
  const { game } = match;
  const narrator = createNarrator(game, text);
  const moments = viewer === undefined ? unredactedMoments(match) : viewTimeline(match, viewer);
  for (const { step, seat, action, events, view } of moments) {
    const lines = narrator.events(events);
    if (step > 0) {
      const isUnseen = game.hidden && viewer !== undefined && seat !== viewer && action === null;
      lines.unshift(
        `step ${step}: ${game.seats > 1 ? `seat ${seat}: ` : ''}${isUnseen ? '(hidden)' : narrator.action(action)}`,
      );
      lines.push(...narrator.status(view));
    }
    if (lines.length > 0) print(lines.join('\n'));
    if (!(await drained())) return;
    if (step < to) continue;

    const outcome = game.outcome(stateAt(match, step));
    return print(
      (outcome
        ? [narrator.outcome(outcome, view)]
        : [...narrator.scene(view), `The game is not over after step ${step}.`]
      ).join('\n'),
    );
  }
}

function* unredactedMoments(match: Match): Generator<SeenMoment> {
  for (const moment of timeline(match)) yield { ...moment, view: match.game.view(moment.state, null) };
}

/**
 * Wraps a game's `text.read` to warn when a blank line or surrounding spaces, which an editor may have added, change
 * what is played.
 */
function withWhitespaceWarnings(file: string, text: Text): Text {
  const { read } = text;
  if (!read) return text;
  return {
    ...text,
    read(line) {
      const [reading, trimmed] = [read(line), line.trim()];
      if (reading.kind !== 'play') return reading;
      if (trimmed === '') warn(`${file}: a blank line is a move in this game, and was played.`);
      else if (trimmed !== line && canonical(reading) !== canonical(read(trimmed)))
        warn(`${file}: spaces count in this game, so ${JSON.stringify(line)} was not played as "${trimmed}".`);
      return reading;
    },
  };
}
