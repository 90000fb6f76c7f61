// A rollstep host, which stores each move in SQLite before it shows it, beside boardgame.io's server, which keeps its
// matches in memory. Each server has a process of its own, and all the clients share this one.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createHost, sqliteStore } from 'rollstep/host';
import { secretDeckBuilder } from './decks/game.js';
import { type Contestant, start } from './host/contestant.js';
import { isOver, playFlatOut, playPaced, stepOf } from './host/players.js';
import { type OpenMatch, SIDES, type SideName } from './host/sides.js';
import { figure, median, printTable, target } from './measure.js';

const [MATCHES, MANY_MATCHES] = [200, 2000];

/** About half a game, so that memory is measured at a match's average size. */
const [UNCOUNTED_MOVES, TURNS, MOVES_A_TURN] = [20, 8, 10];

/** Whole games that warm up a server's compiler, and a number of moves that none of them reaches. */
const [WARM_UP_MATCHES, LONGEST_GAME] = [15, 1000];

/** For the delays, each match makes a move every two seconds, as brisk players do. */
const [ROUNDS, ROUND_SECONDS] = [3, 2];

/** Plays flat out on every server, and returns what that cost each, with the matches, which are still in play. */
async function measureCosts(contestants: readonly Contestant[]) {
  const opened = [];
  for (const contestant of contestants) {
    // These matches stay open, so that no server frees them between two readings.
    const warmUp = await contestant.open(WARM_UP_MATCHES);
    await playFlatOut(warmUp, LONGEST_GAME);
    assert(warmUp.every(isOver), 'A game did not end.');
    const empty = await contestant.read();
    const matches = await contestant.open(MATCHES);
    opened.push({ contestant, matches, empty });
  }
  // A forced collection makes V8 throw compiled code away. Some moves that are not counted let it compile that again.
  for (const { matches } of opened) await playFlatOut(matches, UNCOUNTED_MOVES);
  // Every count starts and ends together, so that no server is charged for more idle time than another.
  const runs = await Promise.all(
    opened.map(async (run) => ({ ...run, before: await run.contestant.read({ collects: false }), moves: 0 })),
  );
  // The servers take turns, so that a busy moment slows them all.
  for (let turn = 0; turn < TURNS; turn++)
    for (const run of runs) run.moves += await playFlatOut(run.matches, MOVES_A_TURN);
  return Promise.all(
    runs.map(async ({ contestant, matches, empty, before, moves }) => {
      const after = await contestant.read();
      return {
        contestant,
        matches,
        speed: moves / (after.cpuSeconds - before.cpuSeconds),
        bytes: (after.bytes - before.bytes) / moves,
        memory: (after.memory - empty.memory) / MATCHES,
      };
    }),
  );
}

/** Plays at a steady rate, and returns a row of the table of delays. */
async function measureDelays({ name, read }: Contestant, matches: readonly OpenMatch[]): Promise<string[]> {
  const before = await read();
  globalThis.gc?.();
  const delays = (await playPaced(matches, ROUNDS, ROUND_SECONDS)).sort((a, b) => a - b);
  const cpuSeconds = (await read()).cpuSeconds - before.cpuSeconds;
  const slow = delays[Math.ceil(0.99 * delays.length) - 1]!;
  const figures = [matches.length, matches.length / ROUND_SECONDS, median(delays), slow, delays.length / cpuSeconds];
  return [name, ...figures.map(figure)];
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
const database = join(folder, 'matches.db');
const contestants: Contestant[] = [];
try {
  for (const name of Object.keys(SIDES) as SideName[]) contestants.push(await start(name, database));
  const costs = await measureCosts(contestants);
  printTable([
    [`${MATCHES} matches, flat out`, 'moves a CPU second', 'bytes a move', 'kB of heap a match'],
    ...costs.map(({ contestant, speed, bytes, memory }) => [
      contestant.name,
      ...[speed, bytes, memory / 1000].map(figure),
    ]),
  ]);

  const [ours, peers] = [costs[0]!, costs.slice(1)];
  for (const peer of peers) {
    const { name } = peer.contestant;
    const [speed, bytes, memory] = [ours.speed / peer.speed, ours.bytes / peer.bytes, ours.memory / peer.memory];
    target(`at least twice the moves for each CPU second of ${name} (${figure(speed)} times)`, speed >= 2);
    target(`at most a quarter of the bytes of ${name} (${figure(bytes)})`, bytes <= 0.25);
    target(`no more memory for a match than ${name} (${figure(memory)})`, memory <= 1);
  }

  const rows = [
    [
      `A move every ${ROUND_SECONDS} s`,
      'matches',
      'moves a second',
      'median ms',
      '99th percentile ms',
      'moves a CPU second',
    ],
  ];
  for (const { contestant, matches } of peers) {
    rows.push(await measureDelays(contestant, matches));
    await contestant.kill();
  }
  rows.push(await measureDelays(ours.contestant, ours.matches));
  const more = await ours.contestant.open(MANY_MATCHES - MATCHES);
  rows.push(await measureDelays(ours.contestant, [...ours.matches, ...more]));
  console.log();
  printTable(rows);

  await ours.contestant.kill();
  await checkStored(database, ours.matches);
} finally {
  await Promise.all(contestants.map(({ kill }) => kill()));
  rmSync(folder, { recursive: true });
}
