// The main thread's handle on a worker that runs a game's code. A new thread loads every rule file afresh, and a thread
// that is stuck in a rule can be ended. Calls are made one at a time.
import { Session } from 'node:inspector';
import { Worker } from 'node:worker_threads';
import type { Move, Start } from './frames.js';
import type { Standing } from './line.js';
import { ProblemError, placesIn, problemAt, problemOf } from './problem.js';
import type { Problem } from './protocol.js';
import type { Calls, Source } from './rules-worker.js';

type Answer<Name extends keyof Calls> = Promise<Awaited<ReturnType<Calls[Name]>>>;

/** How many seconds a call may go without reaching another step. The other calls are long, and the user can stop them. */
const PATIENCE: Partial<Record<keyof Calls, number>> = {
  load: 30,
  movesOfLog: 60,
  log: 30,
  follow: 5,
  attempt: 5,
  read: 5,
  position: 5,
  rows: 5,
};

export class RulesThread {
  readonly loaded: Answer<'load'>;
  /** Why the thread has ended, once it has. */
  private end: Problem | undefined;
  private readonly worker: Worker;
  /** Shared memory, in which the worker keeps a count of its steps and the number of the one that it is playing. */
  private readonly pulse = new Int32Array(new SharedArrayBuffer(8));
  private readonly waiting = new Map<number, (reply: { value?: unknown; problem?: Problem }) => void>();
  private calls = 0;
  private followed: { start: Start; moves: readonly Move[] } | undefined;

  constructor(source: Source) {
    this.worker = new Worker(new URL('rules-worker.js', import.meta.url), { workerData: { source, pulse: this.pulse } })
      .on('message', (reply) => this.waiting.get(reply.id)?.(reply))
      .on('error', (thrown) => this.fail(problemOf(thrown)))
      .on('exit', (code) => this.fail({ message: `The game's code ended its thread, with exit code ${code}.` }));
    this.loaded = this.send('load', []).catch((thrown: unknown) => ({ files: [], problem: problemOf(thrown) }));
  }

  get hasEnded(): boolean {
    return this.end !== undefined;
  }

  /** Whether a call is under way, other than the first, which loads the rules. */
  get isWorking(): boolean {
    return this.calls > 1 && this.waiting.size > 0;
  }

  /** The step that `follow` was playing last, or -1 during any other call. */
  get lastStep(): number {
    return Atomics.load(this.pulse, 1);
  }

  async call<Name extends keyof Calls>(name: Name, ...given: Parameters<Calls[Name]>): Answer<Name> {
    const { problem } = await this.loaded;
    if (problem) throw new ProblemError(problem);
    return this.send(name, given);
  }

  /** Has the thread play these moves. Only those that it does not have yet are sent and played. */
  follow(start: Start, moves: readonly Move[]): Promise<Standing> {
    const known = this.followed?.start === start ? this.followed.moves : undefined;
    let keep = 0;
    while (keep < moves.length && moves[keep] === known?.[keep]) keep++;
    this.followed = { start, moves };
    return this.call('follow', known ? undefined : start, keep, moves.slice(keep)).catch((thrown: unknown) => {
      this.followed = undefined;
      throw thrown;
    });
  }

  async close(): Promise<void> {
    // Node 20 aborts the whole process if a thread is ended while it requires an ES module.
    await this.loaded;
    this.fail({ message: 'The work was stopped.' });
    await this.worker.terminate();
  }

  private send<Name extends keyof Calls>(name: Name, given: unknown[]): Answer<Name> {
    if (this.end) return Promise.reject(new ProblemError(this.end));
    const id = this.calls++;
    const seconds = PATIENCE[name];
    const watchdog = seconds === undefined ? undefined : this.watch(seconds);
    return new Promise((resolve, reject) => {
      this.waiting.set(id, ({ value, problem }) => {
        clearInterval(watchdog);
        this.waiting.delete(id);
        if (problem) reject(new ProblemError(problem));
        else resolve(value as Awaited<Answer<Name>>);
      });
      this.worker.postMessage({ id, name, given }, []);
    });
  }

  /** Ends the thread if its pulse stands still for this long. */
  private watch(seconds: number): NodeJS.Timeout {
    let [beats, still] = [-1, 0];
    return setInterval(() => {
      const now = Atomics.load(this.pulse, 0);
      [beats, still] = [now, now === beats ? still + 1 : 0];
      if (still !== seconds) return;
      void stackOf(this.worker).then((stack) => {
        this.fail(
          problemAt(`A rule ran for ${seconds} seconds, and was stopped. Does it loop for ever?`, placesIn(stack)[0]),
        );
        return this.worker.terminate();
      });
    }, 1000);
  }

  private fail(problem: Problem): void {
    this.end ??= problem;
    for (const settle of this.waiting.values()) settle({ problem: this.end });
  }
}

/** Asks a busy thread where it is. The inspector interrupts the running code, so a new error's stack includes it. */
function stackOf({ threadId }: Worker): Promise<string> {
  const inspector = new Session();
  inspector.connect();
  return new Promise<string>((resolve) => {
    setTimeout(resolve, 2000, '').unref();
    inspector.on('NodeWorker.attachedToWorker', ({ params: { sessionId, workerInfo } }) => {
      if (!workerInfo.title.startsWith(`[worker ${threadId}]`)) return;
      const params = { expression: 'Error.stackTraceLimit = 100, new Error().stack' };
      const message = JSON.stringify({ id: 1, method: 'Runtime.evaluate', params });
      inspector.post('NodeWorker.sendMessageToWorker', { sessionId, message });
    });
    inspector.on('NodeWorker.receivedMessageFromWorker', ({ params }) => {
      resolve(String(JSON.parse(params.message).result?.result?.value));
    });
    inspector.post('NodeWorker.enable', { waitForDebuggerOnStart: false });
  }).finally(() => inspector.disconnect());
}

/** A thread for long jobs, of which only the latest counts. It is kept between jobs, unless it has to be interrupted. */
export class JobThread {
  private readonly source: Source;
  private thread: RulesThread | undefined;
  private job: object | undefined;

  constructor(source: Source) {
    this.source = source;
  }

  get isRunning(): boolean {
    return this.job !== undefined;
  }

  /** Cancels the job before, and starts `work`. A job that has been cancelled must do nothing more, and may fail unheard. */
  run(
    work: (thread: RulesThread, isCurrent: () => boolean) => Promise<void>,
    onEnd: (problem?: Problem) => void,
  ): void {
    this.cancel();
    if (!this.thread || this.thread.hasEnded) this.thread = new RulesThread(this.source);
    const { thread } = this;
    const job = (this.job = {});
    const isCurrent = (): boolean => this.job === job;
    const end = (problem?: Problem): void => {
      if (!isCurrent()) return;
      this.job = undefined;
      onEnd(problem);
    };
    void thread.loaded
      .then(() => (isCurrent() ? work(thread, isCurrent) : undefined))
      .then(
        () => end(),
        (thrown: unknown) => end(problemOf(thrown)),
      );
  }

  cancel(): void {
    if (this.job && this.thread?.isWorking) void this.close();
    this.job = undefined;
  }

  /** Ends the thread, so that the next job loads the rules again. */
  async close(): Promise<void> {
    const { thread } = this;
    [this.thread, this.job] = [undefined, undefined];
    await thread?.close();
  }
}
