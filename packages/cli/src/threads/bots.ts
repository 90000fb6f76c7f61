// Runs the bots of `rollstep serve` on worker threads. Quick moves share a few threads. A thread whose bot is slow stops
// counting among those, and another is started in its place, so that one table does not wait for another's bot.
import { randomBytes } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { createRng, type Game, type PolicyContext } from 'rollstep';
import { gameOfContext, isPartial, storeConfig } from 'rollstep/internal';
import type { GameModule } from '../input/game-module.js';
import { DEFAULT_TRAIN_GAMES, trainModel } from '../input/model.js';
import { type SearchFlags, usesTraining } from '../input/policy.js';
import { clearProgress } from '../output/terminal.js';
import type { BotAnswer, BotTask } from './bot-worker.js';
import { startThreads, type Threads } from './launcher.js';

export interface BotFlags extends SearchFlags {
  readonly bot?: readonly string[];
}

/** A policy that thinks on other threads. */
export interface Bots {
  readonly choose: (view: unknown, context: PolicyContext) => Promise<unknown>;
  readonly close: () => Promise<void>;
}

/** Loads the policies that `--bot` names. It throws if they cannot play the module's game. */
export async function startBots(modules: readonly string[], module: GameModule, given: BotFlags): Promise<Bots> {
  const { bot: policy, iterations, rollout, bestStates, trainGames = DEFAULT_TRAIN_GAMES } = given;
  const flags = { policy, iterations, rollout, bestStates, trainGames };
  const model = usesTraining(module, flags)
    ? trainModel(module.game, { rng: createRng(1), games: trainGames }).model
    : undefined;
  const taskFor = (game: Game): BotTask => ({
    modules,
    flags: game === module.game ? { ...flags, model } : flags,
    version: game.version,
    stored: storeConfig(game),
  });
  const threads = new GrowingPool();
  try {
    await threads.run(taskFor(module.game));
  } catch (thrown) {
    await threads.close();
    throw thrown;
  } finally {
    clearProgress();
  }

  let sendsHistory = false;
  async function choose(view: unknown, context: PolicyContext): Promise<unknown> {
    const { seat, actions, history } = context;
    const { action, needsHistory } = await threads.run({
      ...taskFor(gameOfContext(context)),
      turn: {
        view,
        seat,
        actions,
        rng: createRng(randomBytes(16).toString('hex')),
        history: sendsHistory ? history!() : undefined,
        isPartial: isPartial(history!),
      },
    });
    clearProgress();
    sendsHistory ||= needsHistory;
    return needsHistory ? choose(view, context) : action;
  }
  return { choose, close: () => threads.close() };
}

type Thread = Threads<BotTask, BotAnswer>;

/** A thread is slow once it has spent this many milliseconds on one move. */
const SLOW_AFTER = 250;

/** A host waits this many milliseconds for a bot. After that the move is of no use, and its thread is ended. */
const STUCK_AFTER = 60_000;

/** Each thread holds its own copy of the library and the game, so this bounds the memory. */
const MAX_THREADS = 32;

/** A thread is ended after this many milliseconds with no work, unless it is the only idle one. */
const IDLE_AFTER = 60_000;

/** A pool in which each thread can be ended alone, and which grows while its threads are slow. */
class GrowingPool {
  private readonly threads = new Set<Promise<Thread>>();
  private readonly idle: { thread: Promise<Thread>; timer: NodeJS.Timeout }[] = [];
  private readonly waiting: ((thread: Promise<Thread>) => void)[] = [];
  private readonly slow = new Set<Promise<Thread>>();
  private isClosed = false;

  /** Runs a task. One that only loads may take any time, as solving a game does. */
  async run(task: BotTask): Promise<BotAnswer> {
    const { thread } = await new Promise<{ thread: Promise<Thread> }>((resolve) => {
      this.waiting.push((free) => resolve({ thread: free }));
      this.dispatch();
    });
    const timers: NodeJS.Timeout[] = [];
    try {
      return await new Promise<BotAnswer>((resolve, reject) => {
        const markSlow = (): void => {
          this.slow.add(thread);
          this.dispatch();
        };
        const abandon = (): void => {
          void this.end(thread);
          reject(new Error(`It took over ${STUCK_AFTER / 1000} seconds.`));
        };
        if (task.turn) timers.push(setTimeout(markSlow, SLOW_AFTER).unref(), setTimeout(abandon, STUCK_AFTER).unref());
        thread.then((started) => started.run(task)).then((answer) => resolve(answer!), reject);
      });
    } finally {
      timers.forEach(clearTimeout);
      this.release(thread);
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all(Array.from(this.threads, (thread) => this.end(thread)));
  }

  /** Gives each waiting task an idle thread, or a new one while there are fewer quick threads than cores. */
  private dispatch(): void {
    while (this.waiting.length > 0 && !this.isClosed) {
      const rested = this.idle.pop();
      const mayGrow = this.threads.size < Math.min(MAX_THREADS, availableParallelism() + this.slow.size);
      if (!rested && !mayGrow) return;
      clearTimeout(rested?.timer);
      const thread = rested?.thread ?? startThreads<BotTask, BotAnswer, never>('bot-worker.js', 1);
      this.threads.add(thread);
      this.waiting.shift()!(thread);
    }
  }

  private release(thread: Promise<Thread>): void {
    this.slow.delete(thread);
    if (this.threads.has(thread)) {
      const retire = (): void => {
        if (this.idle.length < 2) return;
        this.idle.splice(this.idle.indexOf(rested), 1);
        void this.end(thread);
      };
      const rested = { thread, timer: setTimeout(retire, IDLE_AFTER).unref() };
      this.idle.push(rested);
    }
    this.dispatch();
  }

  private async end(thread: Promise<Thread>): Promise<void> {
    if (this.threads.delete(thread)) await (await thread).close();
  }
}
