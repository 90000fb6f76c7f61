import { availableParallelism } from 'node:os';
import { parentPort } from 'node:worker_threads';
import { note } from '../output/terminal.js';

/** Threads that run the default export of one module. */
export interface Threads<Task, Answer> {
  run(task: Task): Promise<Answer>;
  /** `onMessage` gets whatever they send besides their answers. */
  listen(onMessage: (message: never) => void): void;
  /** Ends them, even in the middle of a task. */
  close(this: void): Promise<void>;
}

/** The modules that threads can run. */
export type WorkerFile = 'worker.js' | 'compare-worker.js';

const LOADED = 'loaded';

/** How long `close` waits for a thread that never says it has loaded. */
const PATIENCE_MS = 20_000;

/** Each thread loads the library for itself, so those far past the cores would only slow the start. */
const THREADS_A_CORE = 2;

let ahead: { file: WorkerFile; count: number; threads: Threads<unknown, unknown> } | undefined;

/** A module for `startThreads` calls this as it loads. */
export function announceLoaded(): void {
  parentPort?.postMessage(LOADED, []);
}

/** Starts threads for the `startThreads` that `work` is expected to call, and ends them if it does not. */
export async function withThreadsAhead(file: WorkerFile, count: number, work: () => Promise<void>): Promise<void> {
  ahead = { file, count, threads: await launch(file, count) };
  await work().finally(() => ahead?.threads.close());
}

/** Starts the threads, or hands over those that were started ahead. */
export async function startThreads<Task, Answer>(file: WorkerFile, count: number): Promise<Threads<Task, Answer>> {
  if (ahead?.file !== file || ahead.count !== count) return launch(file, count);
  const { threads } = ahead;
  ahead = undefined;
  return threads as Threads<Task, Answer>;
}

async function launch<Task, Answer>(file: WorkerFile, count: number): Promise<Threads<Task, Answer>> {
  const { Piscina } = await import('piscina');
  const threads = Math.min(count, THREADS_A_CORE * availableParallelism());
  const filename = new URL(file, import.meta.url).href;
  const workers = new Piscina<Task, Answer>({ filename, minThreads: threads, maxThreads: threads });
  let loading = threads;
  let stopWaiting!: () => void;
  const loaded = new Promise<void>((resolve) => (stopWaiting = resolve));
  workers.on('message', (message: unknown) => {
    if (message === LOADED && --loading === 0) stopWaiting();
  });

  return {
    run: (task) => workers.run(task),
    listen(onMessage) {
      workers.on('message', (message: unknown) => {
        if (message !== LOADED) onMessage(message as never);
      });
    },
    async close() {
      // Piscina reports an answer that comes in while it is being destroyed as an error.
      workers.on('error', stopWaiting);
      // Node 20 aborts the whole process if a thread is ended while it requires an ES module.
      const timer = setTimeout(stopWaiting, PATIENCE_MS);
      await loaded;
      clearTimeout(timer);
      await workers.destroy();
    },
  };
}

/** Runs `work`, and calls `stop` at Ctrl-C. A second Ctrl-C ends the process at once. */
export async function interruptible<Result>(work: () => Promise<Result>, stop: () => void): Promise<Result> {
  function interrupt(): void {
    process.exitCode = 130;
    note('Interrupted. This is what was finished.');
    stop();
  }
  process.once('SIGINT', interrupt);
  try {
    return await work();
  } finally {
    process.off('SIGINT', interrupt);
  }
}
