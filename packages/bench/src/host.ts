// A rollstep host, which stores each move in SQLite before it shows it, beside boardgame.io's server, which keeps its
// matches in memory. Each server has a process of its own, and all the clients share this one.
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createHost, sqliteStore } from 'rollstep/host';
import { secretDeckBuilder } from './decks/game.js';
import { isOver, openMatches, playFlatOut, playPaced, stepOf } from './host/players.js';
import type { Reading } from './host/server.js';
import { type OpenMatch, SIDES, type SideName } from './host/sides.js';
import { figure, median, printTable, target } from './measure.js';

const [MATCHES, MANY_MATCHES] = [200, 2000];

/** About half a game, so that memory is measured at a match's average size. */
const MOVES_EACH = 80;

/** Whole games that warm up a server's compiler, and a number of moves that none of them reaches. */
const [WARM_UP_MATCHES, LONGEST_GAME] = [15, 1000];

/** For the delays, each match makes a move every two seconds, as brisk players do. */
const [ROUNDS, ROUND_SECONDS] = [3, 2];

/** A server is stopped after this many milliseconds, which fails the run if it was still needed. */
const LONGEST_RUN = 100_000;

interface Costs {
  readonly movesPerCpuSecond: number;
  readonly bytesPerMove: number;
  readonly memoryPerMatch: number;
}

const delayRows: string[][] = [];

async function measure(name: SideName, file: string): Promise<Costs> {
  const server = fork(new URL('host/server.ts', import.meta.url), [name, file], { timeout: LONGEST_RUN });
  const exited = once(server, 'exit');
  async function answer<Value>(): Promise<Value> {
    const stopped = exited.then(() => assert.fail(`The server of ${name} stopped.`));
    return (await Promise.race([once(server, 'message'), stopped]))[0] as Value;
  }
  function read(): Promise<Reading> {
    server.send('read');
    return answer();
  }
  async function measureDelays(matches: readonly OpenMatch[]): Promise<void> {
    const before = await read();
    globalThis.gc?.();
    const delays = (await playPaced(matches, ROUNDS, ROUND_SECONDS)).sort((a, b) => a - b);
    const cpuSeconds = (await read()).cpuSeconds - before.cpuSeconds;
    const slow = delays[Math.ceil(0.99 * delays.length) - 1]!;
    const figures = [matches.length, matches.length / ROUND_SECONDS, median(delays), slow, delays.length / cpuSeconds];
    delayRows.push([name, ...figures.map(figure)]);
  }

  const opened: OpenMatch[] = [];
  try {
    const url = await answer<string>();
    const open = async (count: number): Promise<OpenMatch[]> => {
      const matches = await openMatches(SIDES[name], url, count);
      opened.push(...matches);
      return matches;
    };
    // These matches stay open, so that no server frees them between two readings.
    const warmUp = await open(WARM_UP_MATCHES);
    await playFlatOut(warmUp, LONGEST_GAME);
    assert(warmUp.every(isOver), 'A game did not end.');

    const empty = await read();
    const matches = await open(MATCHES);
    const before = await read();
    const moves = await playFlatOut(matches, MOVES_EACH);
    const after = await read();

    await measureDelays(matches);
    if (name === 'rollstep') {
      await measureDelays([...matches, ...(await open(MANY_MATCHES - MATCHES))]);
      server.kill('SIGKILL');
      await exited;
      await checkStored(file, matches);
    }
    return {
      movesPerCpuSecond: moves / (after.cpuSeconds - before.cpuSeconds),
      bytesPerMove: (after.bytes - before.bytes) / moves,
      memoryPerMatch: (after.memory - empty.memory) / MATCHES,
    };
  } finally {
    for (const { seats } of opened) for (const seat of seats) seat.close();
    server.kill('SIGKILL');
    await exited;
  }
}

/** Checks that a new host finds every move that the clients were shown, in the file of a host that was killed. */
async function checkStored(file: string, matches: readonly OpenMatch[]): Promise<void> {
  const host = await createHost({ games: [secretDeckBuilder], store: sqliteStore(file) });
  try {
    for (const match of matches) {
      const [log] = await host.logs(match.id);
      assert.equal(log!.trimEnd().split('\n').length - 1, stepOf(match), 'The store lacks a move.');
    }
  } finally {
    await host.close();
  }
}

const folder = mkdtempSync(join(tmpdir(), 'rollstep-bench-'));
const costs = new Map<SideName, Costs>();
try {
  // rollstep goes last, so that the clients of its many matches burden no other side.
  for (const name of (Object.keys(SIDES) as SideName[]).toReversed())
    costs.set(name, await measure(name, join(folder, 'matches.db')));
} finally {
  rmSync(folder, { recursive: true });
}

printTable([
  [`${MATCHES} matches, flat out`, 'moves a CPU second', 'bytes a move', 'kB of heap a match'],
  ...Array.from(costs, ([name, { movesPerCpuSecond, bytesPerMove, memoryPerMatch }]) => [
    name,
    ...[movesPerCpuSecond, bytesPerMove, memoryPerMatch / 1000].map(figure),
  ]),
]);
console.log();
printTable([
  [`A move every ${ROUND_SECONDS} s`, 'matches', 'moves a second', 'median ms', '99th percentile ms', 'moves a CPU second'],
  ...delayRows,
]);

// Each target is held against whichever setting of boardgame.io does better at it.
const ours = costs.get('rollstep')!;
const ratios = (cost: keyof Costs): number[] =>
  [...costs.values()].filter((other) => other !== ours).map((other) => ours[cost] / other[cost]);
const speed = Math.min(...ratios('movesPerCpuSecond'));
const bytes = Math.max(...ratios('bytesPerMove'));
const memory = Math.max(...ratios('memoryPerMatch'));
target(`at least twice boardgame.io's moves for each CPU second (${figure(speed)} times)`, speed >= 2);
target(`at most a quarter of its bytes (${figure(bytes)})`, bytes <= 0.25);
target(`no more memory for a match (${figure(memory)})`, memory <= 1);
