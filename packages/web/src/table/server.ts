// The page's hooks into its server: a table's socket, the words for that table, and requests that may be refused.
import { useEffect, useState } from 'react';
import { connect, type Snapshot, type Table, type Ticket } from 'rollstep/client';
import type { Told, Words } from '../../../cli/src/serve/protocol.js';

export type { About, Told, Words } from '../../../cli/src/serve/protocol.js';

export const client = connect(new URL('.', location.href).href);

/** A request for words is given up after this many milliseconds, and one that fails is repeated after the second. */
const [PATIENCE, RETRY_AFTER] = [15_000, 1000];

export async function getJson<Value>(path: string, token?: string): Promise<Value> {
  const headers: HeadersInit = token === undefined ? {} : { authorization: `Bearer ${token}` };
  const response = await fetch(path, { headers, signal: AbortSignal.timeout(PATIENCE) });
  if (!response.ok) throw new Error(`The server answered with status ${response.status}.`);
  return (await response.json()) as Value;
}

/** An open table. Its `words` follow a moment after each snapshot, and their `story` is whole. */
interface Followed {
  readonly table?: Table;
  readonly snapshot?: Snapshot | null;
  readonly words?: Words;
  /** How many milliseconds the server's clock is ahead of this one. */
  readonly skew?: number;
  /** Whether the latest request for words failed. */
  readonly isBehind?: boolean;
}

export function useTable(match: string, ticket: Ticket | undefined): Followed {
  const [followed, setFollowed] = useState<Followed>({});
  useEffect(() => {
    const table = client.open(ticket ?? match);
    const update = (change: Followed): void => setFollowed((before) => ({ ...before, ...change }));
    let story: readonly Told[] = [];
    let [revision, undos] = [-1, 0];
    let isFetching = false;

    // One request is under way at a time, and it asks only for the steps that have not been told yet.
    async function catchUp(): Promise<void> {
      if (isFetching) return;
      isFetching = true;
      while (table.get()?.connected && table.get()!.revision > revision) {
        try {
          const path = `matches/${encodeURIComponent(match)}/words?from=${story.length}`;
          const words = await getJson<Words>(path, ticket?.token);
          const wasUndone = words.undos !== undos && story.length > 0;
          story = wasUndone ? [] : [...story, ...words.story];
          undos = words.undos;
          if (wasUndone || (words.story.length > 0 && story.length <= words.step)) continue;
          revision = words.revision;
          update({ words: { ...words, story }, skew: words.now - Date.now(), isBehind: false });
        } catch {
          update({ isBehind: true });
          await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
        }
      }
      isFetching = false;
    }

    const unsubscribe = table.subscribe(() => {
      update({ table, snapshot: table.get() });
      void catchUp();
    });
    return () => {
      unsubscribe();
      table.close();
    };
  }, [match, ticket]);
  return followed;
}

/** Runs one request at a time, and keeps the reason if it is refused. */
export interface Requests {
  readonly run: (request: () => Promise<unknown>) => void;
  readonly isBusy: boolean;
  readonly problem: string;
}

export function useRequests(): Requests {
  const [state, setState] = useState({ isBusy: false, problem: '' });
  function run(request: () => Promise<unknown>): void {
    if (state.isBusy) return;
    setState({ isBusy: true, problem: '' });
    // A table's commands resolve with their refusal, and the lobby's reject with it.
    request().then(
      (result) => setState({ isBusy: false, problem: (result as { error?: Error } | undefined)?.error?.message ?? '' }),
      (thrown: unknown) => setState({ isBusy: false, problem: (thrown as Error).message }),
    );
  }
  return { ...state, run };
}
