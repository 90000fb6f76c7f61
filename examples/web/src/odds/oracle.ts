/* oxlint-disable unicorn/require-post-message-target-origin -- A worker has no origin to name. */
import type { Game } from 'rollstep';
import { storeConfig } from 'rollstep/internal';
import type { Method, Reply, Request } from './worker.js';

/** A worker's reply, or why the oracle has given up: the worker did not load or run, or took too long. */
export type Answer = Reply | 'failed' | 'slow';

/** A worker that answers about states. While it is busy, only the latest question waits. */
export interface Oracle {
  ask(state: unknown): void;
  close(): void;
}

/** A worker that takes longer than this over one state is stopped, as on a very large map. */
const PATIENCE_MS: Record<Method, number> = { simulate: 15_000, solve: 90_000 };

export function createOracle(game: Game, method: Method, onAnswer: (state: unknown, answer: Answer) => void): Oracle {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const send = (request: Request): void => worker.postMessage(request);
  let asked: unknown;
  let waiting: unknown;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let givenUp: Answer | undefined;

  function ask(state: unknown): void {
    if (givenUp) return onAnswer(state, givenUp);
    waiting = state;
    if (asked !== undefined) return;
    [asked, waiting] = [state, undefined];
    timer = setTimeout(() => giveUp('slow'), PATIENCE_MS[method]);
    send({ state });
  }

  function answer(given: Answer): void {
    clearTimeout(timer);
    onAnswer(asked, given);
    asked = undefined;
    if (waiting !== undefined) ask(waiting);
  }

  function close(): void {
    clearTimeout(timer);
    worker.terminate();
  }

  function giveUp(why: Answer): void {
    close();
    givenUp = why;
    answer(why);
  }

  worker.addEventListener('message', ({ data }: MessageEvent<Reply>) => answer(data));
  worker.addEventListener('error', () => giveUp('failed'));
  send({ id: game.id, stored: storeConfig(game), method });
  return { ask, close };
}
