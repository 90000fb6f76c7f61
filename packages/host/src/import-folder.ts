// Imports the matches of the example server of earlier releases. That server kept a folder for each match, which holds
// seats.json and a log for each version of the rules. This file only reads them.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText, type Game } from 'rollstep';
import { jsonOrText, latestHash, parseJson } from 'rollstep/internal';
import { type Match, play, replay, writeLog } from 'rollstep/replay';
import * as z from 'zod/mini';
import * as decisions from './decisions.js';
import type { Entry, Ledger } from './ledger.js';
import type { Services } from './room.js';
import type { Row } from './stores/store.js';

const MATCH_ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;
const LOG_NAME = /^v(\d+)-from-\d+\.jsonl$/;
const TOKEN_HASHES = z.array(z.string().check(z.regex(/^[\da-f]{64}$/)));

/** Throws if an example server is running on the folder, since the moves that it went on to take would be lost. */
export function checkFolderIsFree(folder: string): void {
  const path = join(folder, 'server.pid');
  if (!existsSync(path)) return;
  const pid = Number(readFileSync(path, 'utf8'));
  if (pid > 0 && pid !== process.pid && isRunning(pid))
    throw new Error(`Process ${pid} is using ${folder}. Stop it, or if it is not a server, remove ${path}.`);
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return process.kill(pid, 0);
  } catch (thrown) {
    return (thrown as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/**
 * Stores each match of the folder that the store lacks, and returns the ids of those that cannot be read. A match is
 * stored whole or not at all, so the next start takes up an import that was interrupted.
 */
export async function importFolder(
  folder: string,
  services: Services,
  newLedger: (id: string) => Ledger,
): Promise<Set<string>> {
  const ids = existsSync(folder) ? readdirSync(folder).filter((name) => MATCH_ID.test(name)) : [];
  const stored = await services.store.revisions(ids);
  const damaged = new Set<string>();
  for (const id of ids.filter((each) => !stored.has(each))) {
    const path = join(folder, id);
    let rows: Row[];
    try {
      rows = rowsOf(path, newLedger(id), services);
    } catch (thrown) {
      damaged.add(id);
      services.report(new Error(`${path} cannot be opened, and is left as it is. ${(thrown as Error).message}`));
      continue;
    }
    await services.store.append(rows);
  }
  return damaged;
}

/** Enters the match at `path` in an empty ledger, and returns the rows that store it. */
function rowsOf(path: string, ledger: Ledger, { games, time }: Services): Row[] {
  const entries: Entry[] = [];
  function enter({ entry, result }: decisions.Proposal): void {
    ledger.apply(entry, result);
    entries.push(entry);
  }

  const seatsPath = join(path, 'seats.json');
  const { data: hashes } = TOKEN_HASHES.safeParse(jsonOrText(decodeText(readFileSync(seatsPath))));
  if (!hashes) throw new Error('seats.json must be a JSON list of SHA-256 hashes.');

  for (const part of readLogs(path, games)) {
    const [header = '', ...steps] = writeLog(part, { compact: true }).trimEnd().split('\n');
    const { id: game, version } = part.game;
    enter({
      entry:
        entries.length === 0
          ? { type: 'created', game, version, header, bots: [], listed: false, early: true }
          : { type: 'migrated', version, header },
    });
    for (const line of steps) {
      const { match } = ledger;
      const step = JSON.parse(line) as { seat?: number; action: unknown };
      const { seat = match.game.actors(match.state)[0]!, action } = step;
      const played = play(match, action, { seat });
      if (!played.ok) throw new Error(`Step ${ledger.step + 1} is refused: ${played.error.message}`);
      enter({ entry: { type: 'played', seat, action, hash: latestHash(played.match) }, result: played.match });
    }
  }
  if (hashes.length > ledger.seats.length) throw new Error('seats.json lists more tokens than the match has seats.');

  // The example server moved finished matches to its newest rules too, which a room does not.
  const newest = games.find(({ id }) => id === ledger.match.game.id)!;
  const migration = newest.version > ledger.match.game.version && decisions.migrate(ledger, newest, time);
  if (typeof migration === 'object') enter(migration);
  for (const hash of hashes) enter(decisions.join(ledger, undefined, hash, undefined, time));
  // The file's own time is when a seat was last heard from.
  const at = Math.round(statSync(seatsPath).mtimeMs);
  enter({ entry: { type: 'used', at, ...decisions.turnover([], ledger.deadlines) } });

  return entries.map((entry, revision) => ({
    match: ledger.id,
    revision,
    entry: JSON.stringify(entry),
    summary: revision === 0 || revision === ledger.revision ? ledger.summary() : undefined,
  }));
}

/** Replays each log under its own rules, oldest first. A log's name counts the steps before it, so that a loss shows. */
function readLogs(path: string, games: readonly Game[]): Match[] {
  const versionOf = (name: string): number => Number(LOG_NAME.exec(name)![1]);
  const names = readdirSync(path).filter((name) => LOG_NAME.test(name));
  if (names.length === 0) throw new Error('There is no log, such as v1-from-0.jsonl.');
  let steps = 0;
  return names
    .sort((a, b) => versionOf(a) - versionOf(b))
    .map((name) => {
      const replayed = replay(games, withoutTornLine(decodeText(readFileSync(join(path, name)))));
      if (!replayed.ok) throw new Error(`${name}: ${replayed.error.message}`);
      const expected = `v${replayed.match.game.version}-from-${steps}.jsonl`;
      if (name !== expected)
        throw new Error(`Expected ${name} to be ${expected}: it was renamed, or earlier steps are lost.`);
      steps += replayed.match.length;
      return replayed.match;
    });
}

/** A last line that has no end and is not JSON was cut short by a crash, so its step was never acknowledged. */
function withoutTornLine(text: string): string {
  const end = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1;
  return parseJson(text.slice(end)).ok ? text : text.slice(0, end);
}
