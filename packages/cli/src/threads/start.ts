import { parentPort } from 'node:worker_threads';

/** Threads that run the default export of one module. */
export interface Threads<Task, Answer> {
  run(task: Task): Promise<Answer>;
  /** Ends them, even in the middle of a task. */
  close(this: void): Promise<void>;
}

const LOADED = 'loaded';

/** How long `close` waits for a thread that never says it has loaded. */
const PATIENCE_MS = 20_000;

/** A module for `startThreads` calls this as it loads. */
export function announceLoaded(): void {
  parentPort?.postMessage(LOADED, []);
}

/** Starts the threads. `onMessage` gets whatever they send besides their answers. */
export async function startThreads<Task, Answer>(
  module: URL,
  threads: number,
  onMessage: (message: never) => void,
): Promise<Threads<Task, Answer>> {
  const { Piscina } = await import('piscina');
  const workers = new Piscina<Task, Answer>({ filename: module.href, minThreads: threads, maxThreads: threads });
  let loading = threads;
  let stopWaiting!: () => void;
  const loaded = new Promise<void>((resolve) => (stopWaiting = resolve));
  workers.on('message', (message: unknown) => {
    if (message !== LOADED) onMessage(message as never);
    else if (--loading === 0) stopWaiting();
  });

  return {
    run: (task) => workers.run(task),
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
