// The page's connection to `rollstep dev`. The server holds the game, so a reload of the page loses nothing.
import { useEffect, useState } from 'react';
import type { Check, Command, Odds, Problem, Push, Reply, Row, Snapshot } from '../../../cli/src/dev/protocol.js';

/** Sends a command, and resolves to whether it was accepted. The page shows a refusal. */
export type Send = (command: Command) => Promise<boolean>;

/** The latest of each thing that the server pushes. */
interface Pushed {
  readonly snapshot: Snapshot | null;
  readonly odds: Odds | null;
  readonly check: Check | null;
  readonly isGone: boolean;
  /** Counts the connections made. After a new one, the server may be another process with another game. */
  readonly connections: number;
}

const NO_ANSWER: Problem = { message: 'The server did not answer. Is rollstep dev still running?' };

export function usePushes(): Pushed {
  const [pushed, setPushed] = useState<Pushed>({
    snapshot: null,
    odds: null,
    check: null,
    isGone: false,
    connections: 0,
  });
  useEffect(() => {
    // An EventSource reconnects by itself.
    const source = new EventSource('events');
    source.addEventListener('open', () =>
      setPushed((now) => ({ ...now, isGone: false, connections: now.connections + 1 })),
    );
    source.addEventListener('error', () => setPushed((now) => ({ ...now, isGone: true })));
    source.addEventListener('message', ({ data }) => {
      const push = JSON.parse(data) as Push;
      setPushed((now) => ({ ...now, ...push }));
    });
    return () => source.close();
  }, []);
  return pushed;
}

/** Resolves to the reason for a refusal, or to `null` if there was none. */
async function post(path: string, type: string, body: BodyInit): Promise<Problem | null> {
  try {
    const response = await fetch(path, { method: 'POST', headers: { 'content-type': type }, body });
    const reply = (await response.json()) as Reply;
    return reply.ok ? null : reply.problem;
  } catch {
    return NO_ANSWER;
  }
}

export const postCommand = (command: Command): Promise<Problem | null> =>
  post('command', 'application/json', JSON.stringify(command));

export const openLog = (file: File): Promise<Problem | null> => post('log', 'application/octet-stream', file);

/** Downloads the log of the current branch, or resolves to the reason why it cannot. */
export async function saveLog(name: string): Promise<Problem | null> {
  try {
    const response = await fetch('log');
    if (!response.ok) return ((await response.json()) as { problem: Problem }).problem;
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement('a'), { href, download: name }).click();
    URL.revokeObjectURL(href);
    return null;
  } catch {
    return NO_ANSWER;
  }
}

/** Fetches the rows from `first` to `last`. Rows of an older `edition` are shown only until the new ones come. */
export function useRows(first: number, last: number, edition: string): ReadonlyMap<number, Row> {
  const [rows, setRows] = useState<ReadonlyMap<number, Row>>(new Map());
  useEffect(() => {
    const fetching = new AbortController();
    fetch(`rows?from=${first}&count=${last - first + 1}`, { signal: fetching.signal })
      .then((response) => response.json() as Promise<Row[]>)
      .then((fetched) => setRows(new Map(fetched.map((row) => [row.step, row]))))
      // Either a later request has replaced this one, or the server is gone, which the page already says.
      .catch(() => {});
    return () => fetching.abort();
  }, [first, last, edition]);
  return rows;
}
