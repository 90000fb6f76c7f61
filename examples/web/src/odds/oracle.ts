/* oxlint-disable unicorn/require-post-message-target-origin -- A worker has no origin to name. */
import type { Game } from 'rollstep';
import { storeConfig } from 'rollstep/internal';
import type { Chances, Method, Request } from './worker.js';

/** A worker that answers about states. While it is busy, only the latest question waits. */
export interface Oracle {
  ask(state: unknown): void;
  close(): void;
}

/** A worker that takes longer than this over one state is stopped for good, as on a very large map. */
const PATIENCE_MS: Record<Method, number> = { simulate: 15_000, solve: 90_000 };

export function createOracle(game: Game, method: Method, onAnswer: (state: unknown, chances: Chances) => void): Oracle {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const send = (request: Request): void => worker.postMessage(request);
  let asked: unknown;
  let waiting: unknown;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let closed = false;

  function ask(state: unknown): void {
    if (closed) return onAnswer(state, null);
    waiting = state;
    if (asked !== undefined) return;
    [asked, waiting] = [state, undefined];
    timer = setTimeout(giveUp, PATIENCE_MS[method]);
    send({ state });
  }

  function answer(chances: Chances): void {
    clearTimeout(timer);
    onAnswer(asked, chances);
    asked = undefined;
    if (waiting !== undefined) ask(waiting);
  }

  function close(): void {
    closed = true;
    clearTimeout(timer);
    worker.terminate();
  }

  function giveUp(): void {
    close();
    answer(null);
  }

  worker.addEventListener('message', ({ data }: MessageEvent<Chances>) => answer(data));
  worker.addEventListener('error', giveUp);
  send({ id: game.id, stored: storeConfig(game), method });
  return { ask, close };
}
