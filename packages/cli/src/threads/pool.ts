import { mergeSimulations, type Simulation } from 'rollstep/analysis';
import { ThreadError } from '../failure.js';
import { count } from '../output/figures.js';
import { progress, type Remark, relay } from '../output/terminal.js';
import { startThreads } from './start.js';
import type { Answer, FinishedGame, Run, Task } from './worker.js';

/** Threads that simulate, one run at a time. Even one keeps the main thread free to hear Ctrl-C. */
export interface Pool {
  /** Once `interrupt` is called, it soon gives the games that were finished, if any were. */
  simulate(run: Run, first: number, games: number): Promise<Simulation | undefined>;
  interrupt(this: void): void;
  /** Ends the threads, even in the middle of a game. */
  close(this: void): Promise<void>;
}

const PARTS = 100;
const LARGEST_PART = 50_000;
/** How long the games in progress have to finish after Ctrl-C. */
const GRACE_MS = 500;

/** Starts the threads. */
export async function openPool(threads: number): Promise<Pool> {
  const stop = new Int32Array(new SharedArrayBuffer(4));
  const interrupted = (): boolean => Atomics.load(stop, 0) === 1;
  /** The parts that are out, in order, by their first games. */
  const running = new Map<
    number,
    { answer: Promise<Answer | undefined>; giveUp: () => void; finished: Simulation[] }
  >();
  let runs = 0;

  const workers = await startThreads<Task, Answer>('worker.js', threads);
  workers.listen((message: FinishedGame | Remark) => {
    if ('game' in message) running.get(message.first)?.finished.push(message.game);
    else relay(message);
  });

  function send(task: Task): void {
    const finished: Simulation[] = [];
    let giveUp!: () => void;
    const answer = new Promise<Answer | undefined>((resolve, reject) => {
      giveUp = () => resolve(finished.length > 0 ? mergeSimulations(finished) : undefined);
      workers.run(task).then(resolve, reject);
    });
    // It is awaited in its turn, unless an earlier part fails first.
    answer.catch(() => {});
    running.set(task.first, { answer, giveUp, finished });
  }

  // The parts, and the order in which they are merged, do not depend on the threads. So neither does the last digit.
  async function simulate(run: Run, first: number, games: number): Promise<Simulation | undefined> {
    const [id, size] = [runs++, Math.min(LARGEST_PART, Math.ceil(games / PARTS))];
    let total: Simulation | undefined;
    for (let sent = 0; ; ) {
      for (; sent < games && running.size < 3 * threads && !interrupted(); sent += size)
        send({ ...run, id, stop, first: first + sent, games: Math.min(size, games - sent) });
      const [next] = running;
      if (!next) return total;
      const part = await next[1].answer;
      running.delete(next[0]);
      if (!part) continue;
      if ('failure' in part) throw new ThreadError(part.failure);
      total = total ? mergeSimulations([total, part]) : part;
      if (!interrupted()) progress(`${count(total.games)} of ${count(games, 'game')}`);
    }
  }

  return {
    simulate,
    interrupt() {
      Atomics.store(stop, 0, 1);
      setTimeout(() => running.forEach(({ giveUp }) => giveUp()), GRACE_MS).unref();
    },
    close: workers.close,
  };
}
