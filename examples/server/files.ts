// A match's folder holds seats.json, and a rollstep log for each version of the rules that it was played under.
import { readdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from 'rollstep';
import { type Match, writeLog } from 'rollstep/replay';
import * as z from 'zod';
import { append, makeFolder, replace } from './disk.js';
import { parseJson } from './parse-json.js';

const SEATS = 'seats.json';
const LOG = /^v(\d+)-from-\d+\.jsonl$/;
const tokenHashes = z.array(z.string().regex(/^[\da-f]{64}$/));

/** A log's whole lines. It is `clean` if the file holds exactly these, and so can be added to. */
export interface LogFile {
  readonly name: string;
  readonly text: string;
  readonly clean: boolean;
}

/** The steps played in some parts of a match. */
export const lengthOf = (parts: readonly Match[]): number => parts.reduce((sum, part) => sum + part.length, 0);

/** The name of the log that follows the `past` ones. It holds their length, so that a loss among them shows. */
export const logName = ({ game }: Match, past: readonly Match[]): string =>
  `v${game.version}-from-${lengthOf(past)}.jsonl`;

/** Makes the folder of a new match. */
export function createFiles(folder: string, match: Match): void {
  makeFolder(folder, (scratch) => {
    writeSeats(scratch, []);
    writeWholeLog(scratch, match, []);
  });
}

/** Starts a match's log, or writes it afresh. */
export function writeWholeLog(folder: string, match: Match, past: readonly Match[]): void {
  replace(join(folder, logName(match, past)), writeLog(match, { compact: true }));
}

/** Adds a match's latest step to its log. */
export function appendStep(folder: string, match: Match, past: readonly Match[]): void {
  append(join(folder, logName(match, past)), writeLog(match, { compact: true, after: match.length - 1 }));
}

/** The logs, oldest version first. */
export function readLogs(folder: string): LogFile[] {
  const versionOf = (name: string): number => Number(LOG.exec(name)![1]);
  const names = readdirSync(folder).filter((name) => LOG.test(name));
  return names
    .sort((a, b) => versionOf(a) - versionOf(b))
    .map((name) => {
      const bytes = readFileSync(join(folder, name));
      const text = withoutTornLine(decodeText(bytes));
      return { name, text, clean: bytes.equals(Buffer.from(text)) };
    });
}

/** A last line with no end that is not JSON was cut short by a crash, so its step was never acknowledged. */
function withoutTornLine(text: string): string {
  const end = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1;
  return parseJson(text.slice(end)) === undefined ? text.slice(0, end) : `${text}\n`;
}

/** Stores the hash of each seat's token. */
export function writeSeats(folder: string, hashes: readonly string[]): void {
  replace(join(folder, SEATS), `${JSON.stringify(hashes)}\n`);
}

/** The hash of each seat's token, and when a seat was last heard from, which is the file's own time. */
export function readSeats(folder: string): { hashes: string[]; heardAt: number } {
  const path = join(folder, SEATS);
  const hashes = tokenHashes.safeParse(parseJson(decodeText(readFileSync(path))));
  if (!hashes.success) throw new Error(`${SEATS} must be a JSON list of SHA-256 hashes.`);
  return { hashes: hashes.data, heardAt: statSync(path).mtimeMs };
}

/** Notes when a seat was last heard from. */
export function touchSeats(folder: string, time: number): void {
  utimesSync(join(folder, SEATS), new Date(time), new Date(time));
}
