import type { SeedResult } from 'rollstep/internal';
import { ThreadError } from '../failure.js';
import { count } from '../output/figures.js';
import { progress, relay } from '../output/terminal.js';
import type { Answer, Contest, Seeds } from './compare-worker.js';
import { interruptible, startThreads } from './start.js';

const NUMBERS_A_SEED: SeedResult['length'] = 5;
const PARTS = 100;
const LARGEST_PART = 20_000;
/** How long the games in progress have to finish after Ctrl-C. */
const GRACE_MS = 500;

const sharedInteger = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));

/**
 * Plays seeds on threads, until Ctrl-C, and returns the policies' warnings. `add` gets the results in order, so no digit
 * depends on the threads.
 */
export async function playSeeds(
  contest: Contest,
  { games, threads }: { readonly games: number; readonly threads: number },
  add: (result: SeedResult) => void,
): Promise<string[]> {
  const warnings = new Set<string>();
  const workers = await startThreads<Seeds, Answer>('compare-worker.js', threads);
  workers.listen(relay);
  const [stop, size] = [sharedInteger(), Math.min(LARGEST_PART, Math.ceil(games / PARTS))];
  const running: { seeds: Seeds; answer: Promise<Answer | undefined>; giveUp: () => void }[] = [];

  function send(first: number): void {
    const results = new Float64Array(new SharedArrayBuffer(NUMBERS_A_SEED * size * Float64Array.BYTES_PER_ELEMENT));
    const seeds = { ...contest, first, games: Math.min(size, games - first), results, finished: sharedInteger(), stop };
    let giveUp!: () => void;
    const answer = new Promise<Answer | undefined>((resolve, reject) => {
      giveUp = () => resolve(undefined);
      workers.run(seeds).then(resolve, reject);
    });
    // It is awaited in its turn, unless an earlier part fails first.
    answer.catch(() => {});
    running.push({ seeds, answer, giveUp });
  }

  async function playAll(): Promise<void> {
    for (let sent = 0; ; running.shift()) {
      for (; sent < games && running.length < 3 * threads && stop[0] === 0; sent += size) send(sent);
      if (!running[0]) return;
      const answer = await running[0].answer;
      if (answer && 'failure' in answer) throw new ThreadError(answer.failure);
      for (const warning of answer?.warnings ?? []) warnings.add(warning);
      const { first, results, finished } = running[0].seeds;
      const done = Atomics.load(finished, 0);
      for (let at = 0; at < NUMBERS_A_SEED * done; at += NUMBERS_A_SEED)
        add([results[at]!, results[at + 1]!, results[at + 2]!, results[at + 3]!, results[at + 4]!]);
      if (stop[0] === 0) progress(`${count(first + done)} of ${count(games, 'seed')}`);
    }
  }

  try {
    await interruptible(playAll, () => {
      Atomics.store(stop, 0, 1);
      setTimeout(() => running.forEach(({ giveUp }) => giveUp()), GRACE_MS).unref();
    });
    return [...warnings];
  } finally {
    await workers.close();
  }
}
