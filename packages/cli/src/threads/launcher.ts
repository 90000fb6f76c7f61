// The one way in which commands start worker threads, on piscina. Long work runs on a thread so that the main thread
// stays free to handle Ctrl-C. A worker module and its caller look like this:
//
//   export default serve(async (task: Task, { send, isInterrupted }) => answer); // in threads/some-worker.ts
//   const answer = await withThreads('some-worker.js', {}, (threads) => threads.run(task, onMessage));
//
// Tasks, messages and answers must be plain data. On a worker, `note`, `warn`, `progress` and thrown errors reach the
// user just as they do on the main thread.
import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { parentPort, threadId } from 'node:worker_threads';
import { type Failure, failureOf, messageOf, ThreadError } from '../failure.js';
import { note, type Remark, relay } from '../output/terminal.js';

/** The name of a compiled module in this folder whose default export comes from `serve`. */
type WorkerFile = `${string}-worker.js`;

/** A set of threads that all run one worker module. */
export interface Threads<Task, Answer, Message = never> {
  readonly count: number;
  /**
   * Runs a task on the next free thread. `onMessage` gets everything that the task sends, before the answer arrives.
   * The answer is undefined if the task was abandoned after Ctrl-C.
   */
  run(task: Task, onMessage?: (message: Message) => void): Promise<Answer | undefined>;
  /** Asks the tasks to stop, and abandons those that have not answered within `graceMs`. */
  interrupt(graceMs: number): void;
  isInterrupted(): boolean;
  /** Ends the threads, even in the middle of a task. */
  close(): Promise<void>;
}

/** What a task can do while it runs on a worker. */
export interface TaskContext<Message = never> {
  /** Sends a message to the `onMessage` that the task was run with. */
  readonly send: (message: Message) => void;
  /** Whether the user has pressed Ctrl-C. A long task should check often, and answer with what it has finished. */
  readonly isInterrupted: () => boolean;
}

interface ThreadOptions {
  /** How many threads to start. The default is 1. */
  readonly count?: number;
  /** How long tasks have to answer after Ctrl-C before they are abandoned. The default is 500. */
  readonly graceMs?: number;
}

/** Runs `work` with a set of threads, interrupts them at Ctrl-C, and ends them afterwards. A second Ctrl-C ends the process. */
export async function withThreads<Task, Answer, Message, Result>(
  file: WorkerFile,
  { count = 1, graceMs = 500 }: ThreadOptions,
  work: (threads: Threads<Task, Answer, Message>) => Promise<Result>,
): Promise<Result> {
  const threads = await startThreads<Task, Answer, Message>(file, count);
  function interrupt(): void {
    process.exitCode = 130;
    note('Interrupted. This is what was finished.');
    threads.interrupt(graceMs);
  }
  process.once('SIGINT', interrupt);
  try {
    return await work(threads);
  } finally {
    process.off('SIGINT', interrupt);
    await threads.close();
  }
}

/** A task as it travels to a worker. `stop` is shared memory, in which `interrupt` stores 1. */
export interface Envelope<Task> {
  readonly id: number;
  readonly task: Task;
  readonly stop: Int32Array;
}

/** What a worker posts about the task numbered `id`. */
type Reply<Answer, Message> = { readonly id: number } & (
  | { readonly message: Message }
  | { readonly answer: Answer | undefined }
  | { readonly failure: Failure }
);

/**
 * Makes the default export of a worker module. The answer is posted on the same port as the task's messages and
 * warnings, because piscina's own port for answers could overtake them.
 */
export function serve<Task, Answer, Message = never>(
  work: (task: Task, context: TaskContext<Message>) => Promise<Answer>,
): (envelope: Envelope<Task>) => Promise<void> {
  const post = (reply: Reply<Answer, Message>): void => parentPort!.postMessage(reply, []);
  parentPort?.postMessage({ loadedThread: threadId }, []);
  return async ({ id, task, stop }) => {
    const send = (message: Message): void => post({ id, message });
    try {
      post({ id, answer: await work(task, { send, isInterrupted: () => Atomics.load(stop, 0) === 1 }) });
    } catch (thrown) {
      post({ id, failure: failureOf(thrown) });
    }
  };
}

let prestarted: { file: WorkerFile; threads: Threads<unknown, unknown, unknown> } | undefined;

/**
 * Runs a command line's `work`. If the arguments suggest that the command will need threads, they are started first, so
 * that they load the library while the main thread does. A wrong guess costs only time.
 */
export async function withPrestartedThreads(args: string[], work: () => Promise<void>): Promise<void> {
  const { values } = parseArgs({ args, strict: false, options: { threads: { type: 'string', default: '1' } } });
  const [command, count] = [args[0], Number(values.threads)];
  const playsNoGames = ['help', 'h', 'log-of'].some((flag) => flag in values);
  if ((command === 'simulate' || command === 'compare') && Number.isInteger(count) && count > 0 && !playsNoGames) {
    const file = `${command}-worker.js` as const;
    prestarted = { file, threads: await startThreads(file, count) };
  }
  await work().finally(() => prestarted?.threads.close());
}

/** Each thread loads its own copy of the library, so many more threads than cores would only slow the start. */
const MAX_THREADS_PER_CORE = 2;

/** How long `close` waits for a thread that never reports that it has loaded. */
const LOAD_TIMEOUT_MS = 20_000;

/** Starts threads, or takes over the prestarted ones. Unlike `withThreads`, it leaves Ctrl-C and `close` to the caller. */
export async function startThreads<Task, Answer, Message>(
  file: WorkerFile,
  count: number,
): Promise<Threads<Task, Answer, Message>> {
  if (prestarted?.file === file && prestarted.threads.count === count) {
    const { threads } = prestarted;
    prestarted = undefined;
    return threads as Threads<Task, Answer, Message>;
  }

  const { Piscina } = await import('piscina');
  const size = Math.min(count, MAX_THREADS_PER_CORE * availableParallelism());
  const filename = new URL(file, import.meta.url).href;
  const piscina = new Piscina<Envelope<Task>, void>({ filename, minThreads: size, maxThreads: size });
  // Piscina lets the process exit once the threads are idle, when an answer may still be on its way.
  for (const thread of piscina.threads) thread.ref();

  const stop = new Int32Array(new SharedArrayBuffer(4));
  const loaded = new Set<number>();
  const running = new Map<number, (reply: Reply<Answer, Message>) => void>();
  let tasks = 0;
  piscina.on('message', (posted: Reply<Answer, Message> | Remark | { loadedThread: number }) => {
    if ('loadedThread' in posted) loaded.add(posted.loadedThread);
    else if ('id' in posted) running.get(posted.id)?.(posted);
    else relay(posted);
  });

  return {
    count,
    run(task, onMessage) {
      const id = tasks++;
      return new Promise<Answer | undefined>((resolve, reject) => {
        running.set(id, (reply) => {
          if ('message' in reply) onMessage?.(reply.message);
          else if ('failure' in reply) reject(new ThreadError(reply.failure));
          else resolve(reply.answer);
        });
        piscina.run({ id, task, stop }).catch((thrown: unknown) => reject(explainExit(thrown)));
      }).finally(() => running.delete(id));
    },
    interrupt(graceMs) {
      Atomics.store(stop, 0, 1);
      const abandon = (): void => running.forEach((onReply, id) => onReply({ id, answer: undefined }));
      if (graceMs < Infinity) setTimeout(abandon, graceMs).unref();
    },
    isInterrupted: () => Atomics.load(stop, 0) === 1,
    async close() {
      // Piscina reports an error if a task finishes while the threads are being destroyed.
      piscina.on('error', () => {});
      // Node 20 aborts the whole process if a thread is ended while it requires an ES module, so loading must finish.
      const deadline = performance.now() + LOAD_TIMEOUT_MS;
      while (piscina.threads.some((thread) => !loaded.has(thread.threadId)) && performance.now() < deadline)
        await sleep(5);
      await piscina.destroy();
    },
  };
}

/** Rewords piscina's error for a thread that called `process.exit`, which only the user's code does. */
function explainExit(thrown: unknown): unknown {
  const code = /^worker exited with code: (\d+)$/.exec(messageOf(thrown))?.[1];
  return code === undefined ? thrown : new Error(`The game's code ended its thread, with exit code ${code}.`);
}
