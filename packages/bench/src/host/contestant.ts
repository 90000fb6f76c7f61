// Runs one side's server in a child process, and keeps the clients that play on it.
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { openMatches } from './players.js';
import type { Reading } from './server.js';
import { type OpenMatch, SIDES, type SideName } from './sides.js';

/** A server is stopped after this many milliseconds, which fails the run if it was still needed. */
const LONGEST_RUN = 300_000;

/** A running server. */
export interface Contestant {
  readonly name: SideName;
  /** Opens so many new matches, each with its two clients. */
  readonly open: (count: number) => Promise<OpenMatch[]>;
  readonly read: (options?: { readonly collects: boolean }) => Promise<Reading>;
  /** Ends the server as a crash would, and closes its clients. */
  readonly kill: () => Promise<void>;
}

/** Starts a side's server. `file` is for its database, if it has one. */
export async function start(name: SideName, file: string): Promise<Contestant> {
  const server = fork(new URL('server.ts', import.meta.url), [name, file], { timeout: LONGEST_RUN });
  const exited = once(server, 'exit');
  async function answer<Value>(): Promise<Value> {
    const stopped = exited.then(() => assert.fail(`The server of ${name} stopped.`));
    return (await Promise.race([once(server, 'message'), stopped]))[0] as Value;
  }
  const url = await answer<string>();
  const opened: OpenMatch[] = [];
  return {
    name,
    async open(count) {
      const matches = await openMatches(SIDES[name], url, count);
      opened.push(...matches);
      return matches;
    },
    read(options = { collects: true }) {
      server.send(options);
      return answer();
    },
    async kill() {
      server.kill('SIGKILL');
      for (const { seats } of opened.splice(0)) for (const seat of seats) seat.close();
      await exited;
    },
  };
}
