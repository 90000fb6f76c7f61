import { mergeSimulations, type Simulation } from 'rollstep/analysis';
import { count } from '../output/figures.js';
import { note, progress } from '../output/terminal.js';
import type { Answer, Run, Task } from './worker.js';

/** Threads that simulate. Even one keeps the main thread free to hear Ctrl-C. */
export interface Pool {
  /** After Ctrl-C, it gives the games that were finished. */
  simulate(run: Run, first: number, games: number): Promise<Simulation>;
  interrupted(): boolean;
}

const PARTS = 100;
const LARGEST_PART = 50_000;

export async function withPool(threads: number, use: (pool: Pool) => Promise<void>): Promise<void> {
  const { Piscina } = await import('piscina');
  const workers = new Piscina<Task, Answer>({
    filename: new URL('worker.js', import.meta.url).href,
    minThreads: threads,
    maxThreads: threads,
  });
  const stop = new Int32Array(new SharedArrayBuffer(4));
  const running: Promise<Answer>[] = [];
  const interrupted = (): boolean => Atomics.load(stop, 0) === 1;
  let runs = 0;

  function interrupt(): void {
    Atomics.store(stop, 0, 1);
    process.exitCode = 130;
    note('Interrupted. This is what was finished.');
  }

  // The parts, and the order in which they are merged, do not depend on the threads. So neither does the last digit.
  async function simulate(run: Run, first: number, games: number): Promise<Simulation> {
    const [id, size] = [runs++, Math.min(LARGEST_PART, Math.ceil(games / PARTS))];
    let total: Simulation | undefined;
    for (let sent = 0; ; ) {
      // The first part is sent even after Ctrl-C, so that there is a result.
      const end = interrupted() ? 1 : games;
      for (; sent < end && running.length < 3 * threads; sent += size) {
        const answer = workers.run({ ...run, id, stop, first: first + sent, games: Math.min(size, games - sent) });
        // It is awaited in its turn, unless an earlier part fails first.
        answer.catch(() => {});
        running.push(answer);
      }
      const part = await running.shift();
      if (!part) return total!;
      if ('failure' in part) throw Object.assign(new Error(), part.failure);
      total = total ? mergeSimulations([total, part]) : part;
      if (!interrupted()) progress(`${count(total.games)} of ${count(games, 'game')}`);
    }
  }

  // Once only: a second Ctrl-C ends the process at once.
  process.once('SIGINT', interrupt);
  try {
    await use({ simulate, interrupted });
  } finally {
    process.off('SIGINT', interrupt);
    // Piscina can crash if an answer comes in while it is being destroyed.
    Atomics.store(stop, 0, 1);
    await Promise.allSettled(running);
    await workers.destroy();
  }
}
