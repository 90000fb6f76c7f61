// `rollstep train` teaches a bot a game by self-play, writes its model to a file, and measures it against other policies.
import { existsSync, realpathSync } from 'node:fs';
import { constants } from 'node:os';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { Game } from 'rollstep';
import type { Bounds, Comparison } from 'rollstep/analysis';
import { Moments, PairedSample, scoreInterval, storeConfig } from 'rollstep/internal';
import { failureOf, UsageError } from '../failure.js';
import { isModuleName } from '../input/files.js';
import { jsonOf, modelPolicy, readModel, type Trained } from '../input/model.js';
import type { Run } from '../input/run.js';
import { gameCommand, loadConfigured, type SettingFlags } from '../input/settings.js';
import { addSeedFlags, positiveSeconds, rngOf, type SeedFlags, wholeFrom } from '../input/values.js';
import { count, showInterval, showScore } from '../output/figures.js';
import { checkWritable, prepareToReplace, writeWhole } from '../output/save-file.js';
import { table } from '../output/table.js';
import { note, print, printJson, warn } from '../output/terminal.js';
import { startThreads, withThreads } from '../threads/launcher.js';
import { type ComparisonThreads, compareOnThreads } from '../threads/pool.js';
import type { TrainingTask } from '../threads/train-worker.js';

interface Flags extends SettingFlags, SeedFlags {
  readonly out: string;
  readonly from?: string;
  readonly games?: number;
  readonly seconds?: number;
  readonly testGames: number;
  readonly json?: boolean;
}

const DEFAULT_SECONDS = 60;

export function trainCommand(program: Command): void {
  const examples = [
    'duel --out duel.json',
    './my-game.ts --games 50000 --seed 7 --out bot.json',
    './my-game.ts --from bot.json --seconds 300 --out bot.json',
  ];
  const command = gameCommand(program, 'train', 'teach a bot the game by self-play, and write its model', examples)
    .requiredOption('--out <file>', 'write the model to a new file, or over the one that --from names')
    .option('--from <file>', 'go on from this model')
    .option('--games <n>', 'stop after this many games; such a run is repeatable', wholeFrom(1))
    .option('--seconds <n>', `stop after this long (default: ${DEFAULT_SECONDS}, unless --games)`, positiveSeconds)
    .option('--test-games <n>', 'seeds to play against each rival at the end; 0 for none', wholeFrom(0), 1000)
    .option('--json', 'print JSON');

  addSeedFlags(command, 'the seed of the training (default: 1)').action(async (name: string, flags: Flags) => {
    const { out, games, seconds = games === undefined ? DEFAULT_SECONDS : undefined } = flags;
    const save = prepareToSave(flags);
    const { game, policies } = await loadConfigured(name, flags);
    const from = flags.from === undefined ? undefined : await readModel(flags.from);
    if (from) modelPolicy(game, from);

    const run = { name, stored: storeConfig(game), rng: rngOf(flags, 1) };
    const trained = await trainAndSave({ ...run, games, seconds, from }, save);
    if (!trained) return note(`No training was finished, so ${out} was not written.`);
    if (!flags.json)
      print(`${game.id}: trained on ${count(trained.games, 'game')} in ${trained.seconds.toFixed(1)} s. Wrote ${out}.`);

    const tests: Test[] = [];
    for (const rival of flags.testGames > 0 ? new Set(['random', ...Object.keys(policies)]) : []) {
      // A signal has set the exit code, and asks for no more work.
      if (process.exitCode) break;
      const pairing = { ...run, policies: { policy: [resolve(out), rival] }, maxSteps: undefined };
      tests.push(...(await testAgainst(rival, game, pairing, flags.testGames)));
    }
    if (flags.json) printJson({ out, games: trained.games, seconds: trained.seconds, tests });
    else if (tests.length > 0) print(`\n${testsText(game, tests)}`);
  });
}

/** Checks `--out` before any time is spent, and returns the function that writes the model there. */
function prepareToSave({ out, from }: Flags): (model: unknown) => void {
  if (isModuleName(out)) throw new UsageError(`--out: ${out} would be read as a module. End the name with .json.`);
  if (from !== undefined && existsSync(from) && existsSync(out) && realpathSync(from) === realpathSync(out))
    return prepareToReplace(out, 'model');
  checkWritable(out, '--out');
  return (model) => writeWhole(out, model, 'model');
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** One Ctrl-C can arrive twice, since `npx` passes on its own. Only a signal that comes this much later is a second one. */
const ECHO_MS = 1000;

/**
 * Trains on a thread, and saves the model. A signal ends the training after the game in play, and the model is still
 * saved. A second signal gives up on a game that does not end. Returns undefined if there was nothing to save.
 */
async function trainAndSave(task: TrainingTask, save: (model: unknown) => void): Promise<Trained | undefined> {
  const thread = await startThreads<TrainingTask, Trained, never>('train-worker.js', 1);
  let stoppedAt: number | undefined;
  function stop(signal: (typeof STOP_SIGNALS)[number]): void {
    if (stoppedAt === undefined) note('Interrupted. Keeping what has been learnt.');
    stoppedAt ??= performance.now();
    process.exitCode = 128 + constants.signals[signal];
    thread.interrupt(performance.now() - stoppedAt > ECHO_MS ? 0 : Infinity);
  }
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  try {
    const trained = await thread.run(task);
    if (!trained?.games) return undefined;
    save(jsonOf(trained.model));
    return trained;
  } finally {
    await thread.close();
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  }
}

/** A comparison of the bot, which comes first, with a rival. `interval` is a 95% interval for the bot's own score. */
interface Test extends Comparison {
  readonly rival: string;
  readonly interval: Bounds;
}

/** Compares the bot with a rival. The list is empty if no seed was finished, or if play failed. */
async function testAgainst(rival: string, game: Game, run: Run, seeds: number): Promise<Test[]> {
  const [sample, own] = [new PairedSample(game, false), new Moments()];
  // These totals say how far the score could move if the games that were cut off were played to their ends.
  let [fall, rise] = [0, 0];
  try {
    await withThreads('compare-worker.js', {}, (threads: ComparisonThreads) =>
      compareOnThreads(threads, run, seeds, (result) => {
        sample.add(result);
        own.add(result[0], 1);
        fall += result[3];
        rise += result[4];
      }),
    );
  } catch (thrown) {
    // A game's policy may suit only one seat or one config, which is no reason to leave out the other rivals.
    warn(`There is no score against ${rival}. ${failureOf(thrown).message}`);
    return [];
  }
  if (sample.games === 0) return [];

  const [comparison, [min, max]] = [sample.summary(), game.scoreRange];
  if (comparison.cutOff > 0)
    warn(`Cut off: ${count(comparison.cutOff, 'game')} in the test with ${rival}. The intervals allow them any end.`);
  const { lower, upper } = scoreInterval(own, game.scoreRange);
  const interval = { lower: Math.max(min, lower - fall / own.count), upper: Math.min(max, upper + rise / own.count) };
  return [{ rival, ...comparison, interval }];
}

function testsText({ seats }: Game, tests: readonly Test[]): string {
  const withInterval = (mean: number, interval: Bounds): string =>
    `${showScore(mean, 3)} (${showInterval(interval, (end) => showScore(end, 3))})`;
  const rows = tests.map(({ rival, scores, interval, difference }) => [
    rival,
    showScore(scores[1], 3),
    withInterval(scores[0], interval),
    withInterval(difference.mean, difference),
  ]);
  const seeds = [...new Set(tests.map(({ games }) => count(games, 'seed')))].join(', then ');
  return [
    `Mean scores over ${seeds}, ${seats === 1 ? 'on the same dice' : 'with seats rotated'}, and 95% intervals:`,
    table([[seats === 1 ? 'beside' : 'against', 'its score', "the bot's score", "the bot's lead"], ...rows]),
  ].join('\n\n');
}
