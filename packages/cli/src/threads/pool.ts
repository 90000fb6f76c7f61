// Shares a long run of games among threads. The run is cut into parts, whose results are combined in order. Neither the
// parts nor their order depend on the number of threads, so the result is the same to the last digit for any number.
import { mergeSimulations, type Simulation } from 'rollstep/analysis';
import type { SeedResult } from 'rollstep/internal';
import type { GameModule } from '../input/game-module.js';
import { DEFAULT_TRAIN_GAMES, type Trained } from '../input/model.js';
import { usesTraining } from '../input/policy.js';
import type { Run } from '../input/run.js';
import { count } from '../output/figures.js';
import { progress } from '../output/terminal.js';
import type { ComparisonPart } from './compare-worker.js';
import { type Threads, withThreads } from './launcher.js';
import type { MeasuredRun, SimulationPart } from './simulate-worker.js';
import type { TrainingTask } from './train-worker.js';

/**
 * If the policy `train` plays in a run, trains its model once, and returns the run with that model for all its threads
 * to share. Returns undefined if Ctrl-C came first.
 */
export async function withTrainedModel(module: GameModule, run: Run): Promise<Run | undefined> {
  const { name, stored, rng, policies } = run;
  if (!usesTraining(module, policies)) return run;
  return withThreads('train-worker.js', { graceMs: 0 }, async (thread: Threads<TrainingTask, Trained>) => {
    const trained = await thread.run({ name, stored, rng, games: policies.trainGames ?? DEFAULT_TRAIN_GAMES });
    return trained && !thread.isInterrupted() ? { ...run, policies: { ...policies, model: trained.model } } : undefined;
  });
}

const PARTS_PER_RUN = 100;
const QUEUED_PARTS_PER_THREAD = 3;

/**
 * Cuts `total` games into parts, calls `runPart` for a few parts at a time, and yields the results in order. After
 * Ctrl-C it starts no more parts.
 */
async function* runInParts<Result>(
  threads: Pick<Threads<unknown, unknown>, 'count' | 'isInterrupted'>,
  { total, maxPartSize }: { readonly total: number; readonly maxPartSize: number },
  runPart: (offset: number, size: number) => Promise<Result>,
): AsyncGenerator<Result> {
  const size = Math.min(maxPartSize, Math.ceil(total / PARTS_PER_RUN));
  const queue: Promise<Result>[] = [];
  for (let offset = 0; ; ) {
    while (offset < total && queue.length < QUEUED_PARTS_PER_THREAD * threads.count && !threads.isInterrupted()) {
      const part = runPart(offset, Math.min(size, total - offset));
      // A part is never awaited if an earlier part fails, and its own failure must not count as an unhandled rejection.
      part.catch(() => {});
      queue.push(part);
      offset += size;
    }
    if (queue.length === 0) return;
    yield await queue.shift()!;
  }
}

/** Threads that run simulate-worker.js. */
export type SimulationThreads = Threads<SimulationPart, Simulation, Simulation>;

let runs = 0;

/** Simulates `games` games, numbered from `first`. After Ctrl-C it returns those that were finished, if there are any. */
export async function simulateOnThreads(
  threads: SimulationThreads,
  run: MeasuredRun,
  first: number,
  games: number,
): Promise<Simulation | undefined> {
  const runId = runs++;
  const parts = runInParts(threads, { total: games, maxPartSize: 50_000 }, async (offset, size) => {
    const slowGames: Simulation[] = [];
    const part = await threads.run({ ...run, runId, first: first + offset, games: size }, (game) =>
      slowGames.push(game),
    );
    return part ?? (slowGames.length > 0 ? mergeSimulations(slowGames) : undefined);
  });

  let total: Simulation | undefined;
  for await (const part of parts) {
    if (!part) continue;
    total = total ? mergeSimulations([total, part]) : part;
    if (!threads.isInterrupted()) progress(`${count(total.games)} of ${count(games, 'game')}`);
  }
  return total;
}

/** Threads that run compare-worker.js. A part's answer is the warnings of the two policies. */
export type ComparisonThreads = Threads<ComparisonPart, string[]>;

const NUMBERS_PER_SEED: SeedResult['length'] = 5;

/** Plays the seeds of a comparison until Ctrl-C, gives each result to `add` in order, and returns the policies' warnings. */
export async function compareOnThreads(
  threads: ComparisonThreads,
  run: Run,
  seeds: number,
  add: (result: SeedResult) => void,
): Promise<string[]> {
  const parts = runInParts(threads, { total: seeds, maxPartSize: 20_000 }, async (first, size) => {
    const results = new Float64Array(new SharedArrayBuffer(NUMBERS_PER_SEED * size * Float64Array.BYTES_PER_ELEMENT));
    const finished = new Int32Array(new SharedArrayBuffer(4));
    const warnings = (await threads.run({ ...run, first, seeds: size, results, finished })) ?? [];
    return { first, results, finished: Atomics.load(finished, 0), warnings };
  });

  const allWarnings = new Set<string>();
  for await (const { first, results, finished, warnings } of parts) {
    for (const warning of warnings) allWarnings.add(warning);
    for (let at = 0; at < NUMBERS_PER_SEED * finished; at += NUMBERS_PER_SEED)
      add([results[at]!, results[at + 1]!, results[at + 2]!, results[at + 3]!, results[at + 4]!]);
    if (!threads.isInterrupted()) progress(`${count(first + finished)} of ${count(seeds, 'seed')}`);
  }
  return [...allWarnings];
}
