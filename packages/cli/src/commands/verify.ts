// `rollstep verify` checks that logs are finished games, played from the seed, config and start state that the user
// handed out.
import { type Command, Option } from 'commander';
import { type Game, parseRng, type Rng } from 'rollstep';
import { replay, type Verified, verify } from 'rollstep/replay';
import { UsageError } from '../failure.js';
import { readJson } from '../input/json-file.js';
import {
  addLogFlags,
  fail,
  forEachLog,
  gamesOf,
  glanceAtHeader,
  type LogFlags,
  reportLogError,
} from '../input/logs.js';
import { addSettingFlags, configurer, type SettingFlags, withExamples } from '../input/settings.js';
import { type FromFile, matchFrom, plainState, readFrom, savedMatch } from '../input/start-state.js';
import { addSeedFlags, rngOf, type SeedFlags } from '../input/values.js';
import { count } from '../output/figures.js';
import { print, printJson } from '../output/terminal.js';

interface Flags extends LogFlags, SeedFlags, SettingFlags {
  readonly rng?: string;
  readonly from?: string;
}

export function verifyCommand(program: Command): void {
  const command = addLogFlags(
    program.command('verify').description('check that logs are finished games of the seed and config that you dealt'),
  );
  addSettingFlags(addSeedFlags(command, 'the seed that was dealt'));
  command.addOption(
    new Option('--rng <file>', 'a JSON file of the Rng that was dealt').conflicts(['seed', 'algorithm']),
  );
  command.option('--from <file>', 'a JSON file of the state or the save that was dealt, if the game began from one');
  withExamples(command, [
    'run.jsonl --game dragon --seed 7',
    'puzzle.jsonl --game dragon --seed 7 --from puzzle.json',
    '- --game ./my-game.ts --config hard.json --rng dealt.json --json',
  ]);

  command.action(async (files: string[], flags: Flags) => {
    const from = flags.from === undefined ? undefined : await readFrom(flags.from, flags);
    const rng = from?.isSave ? undefined : await dealtRng(flags);
    const known = (await gamesOf(flags)).map(({ game }) => game);
    const configure = configurer(flags);
    await forEachLog(files, async (file, text) => {
      // The setting flags are applied only to the game with this id, because they would be invalid for the other games.
      async function verifyAs(id: unknown): Promise<Verified> {
        const games = await Promise.all(
          known.map(async (game) => (flags.game || game.id === id ? configure(game) : game)),
        );
        if (!from) return verify(games, text, { rng: rng! });
        return verifyFrom(games, text, from, rng);
      }
      const headerGameId = glanceAtHeader(text)?.game;
      let verified = await verifyAs(headerGameId);
      // If the quick look at the header named the wrong game, the log is verified again, so that it cannot escape the
      // setting flags.
      if (verified.ok && verified.match.game.id !== headerGameId) verified = await verifyAs(verified.match.game.id);

      if (!verified.ok) {
        const { error } = verified;
        if (flags.json) printJson({ file, ok: false, error });
        return error.code === 'other-game' || error.code === 'other-version'
          ? fail(1, `${file}: ${error.message}`)
          : reportLogError(
              file,
              text,
              error,
              !from && error.step === 0 && glanceAtHeader(text)?.from === null
                ? '. Give the state or save that you dealt, with --from'
                : '',
            );
      }
      const { outcome, match } = verified;
      if (flags.json) printJson({ file, ok: true, game: match.game.id, steps: match.length, outcome });
      else if (!flags.quiet)
        print(
          `${file}: verified. ${match.game.id}, ${outcome.result} after ${count(match.length, 'step')}, scores ${outcome.scores.join(', ')}`,
        );
    });
  });
}

/**
 * Verifies a log that began from a `--from` file, which must fit the game and version that the log names. A save brings
 * its own dice and config.
 */
function verifyFrom(games: readonly Game[], text: string, from: FromFile, rng: Rng | undefined): Verified {
  const find = (named?: { game?: unknown; version?: unknown }): Game | undefined =>
    games.find(({ id, version }) => id === named?.game && version === named.version);
  let game = find(glanceAtHeader(text));
  if (!game) {
    const replayed = replay(games, text);
    if (!replayed.ok) return { ok: false, error: replayed.error };
    game = find({ game: replayed.match.game.id, version: replayed.match.game.version })!;
  }
  if (!rng) {
    const saved = savedMatch(game, from);
    return verify(saved.game, text, { rng: saved.rng, from: saved.state });
  }
  // The match is started only to refuse a bad file. A script may move on from the state, and draw, before it first asks.
  matchFrom(game, rng, from);
  return verify(game, text, { rng, from: plainState(game, from) });
}

async function dealtRng(flags: Flags): Promise<Rng> {
  if (flags.seed !== undefined) return rngOf(flags, flags.seed);
  if (flags.rng === undefined)
    throw new UsageError("verify needs the dice that you dealt, as --seed or --rng. A log's own prove nothing.");
  const parsed = parseRng(await readJson(flags.rng, 'an Rng'));
  if (parsed.ok) return parsed.value;
  throw new UsageError(`${flags.rng}: ${parsed.error.message}`);
}
