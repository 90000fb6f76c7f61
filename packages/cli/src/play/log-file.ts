// Writes the log of `rollstep play` one step at a time, so that a killed process loses nothing, and two processes
// cannot corrupt one file.
import {
  accessSync,
  appendFileSync,
  constants,
  mkdirSync,
  readFileSync,
  realpathSync,
  rmdirSync,
  statSync,
  truncateSync,
} from 'node:fs';
import { decodeText } from 'rollstep';
import { type Match, writeLog } from 'rollstep/replay';
import { UsageError } from '../failure.js';
import { createFile, fileError, readBytes } from '../input/files.js';

/**
 * Appends a match's latest step to the log. The line reaches the operating system before the call returns, so it
 * survives `kill -9`. If anything else has written to the file, the call throws and writes nothing.
 */
export type LogFile = (match: Match) => void;

interface SavedLog {
  readonly path: string;
  readonly bytes: Buffer;
  readonly text: string;
}

export function createLog(path: string, match: Match, compact: boolean): LogFile {
  const text = writeLog(match, { compact });
  createFile(path, text);
  return appender(path, Buffer.byteLength(text), compact);
}

export async function readLog(path: string): Promise<SavedLog> {
  if (path === '-') throw new UsageError('--resume needs a file, since stdin has the moves.');
  const bytes = await readBytes(path);
  return { path, bytes, text: decodeText(bytes) };
}

/**
 * Reopens a log for appending. A last line that was cut short is removed first, and a missing final line break is
 * added.
 */
export function continueLog({ path, bytes, text }: SavedLog, lastLineCut: boolean, compact: boolean): LogFile {
  const whole = bytes.lastIndexOf('\n') + 1;
  const isUtf8 = text.startsWith(bytes.toString('utf8', 0, whole || bytes.length).replace(/^\ufeff/, ''));
  if (!isUtf8 || (whole === 0 && text.includes('\r'))) {
    throw new UsageError(
      `${path} was saved with another encoding or line ending, so it cannot be added to. Add --log with a new file.`,
    );
  }
  const lacksFinalNewline = !lastLineCut && whole < bytes.length;
  editLocked(path, (file) => {
    accessSync(file, constants.W_OK);
    if (!statSync(file).isFile()) throw new Error('it is not a file. Add --log with a new one');
    if (!readFileSync(file).equals(bytes)) throw changedElsewhereError(path);
    // The file is truncated by its path, because Windows cannot truncate through a handle that was opened for
    // appending.
    if (lastLineCut) truncateSync(file, whole);
    if (lacksFinalNewline) appendFileSync(file, '\n');
  });
  return appender(path, lacksFinalNewline ? bytes.length + 1 : whole, compact);
}

function appender(path: string, size: number, compact: boolean): LogFile {
  return (match) => {
    const line = writeLog(match, { compact, after: match.length - 1 });
    editLocked(path, (file) => {
      if (statSync(file).size !== size) throw changedElsewhereError(path);
      appendFileSync(file, line);
    });
    size += Buffer.byteLength(line);
  };
}

/** Runs `edit` under a lock, so that no other writer can come between checking the file and writing to it. */
function editLocked(path: string, edit: (file: string) => void): void {
  try {
    const file = realpathSync(path);
    withLock(file, () => edit(file));
  } catch (thrown) {
    throw fileError('write', path, thrown);
  }
}

function changedElsewhereError(path: string): Error {
  return new Error(
    `another process has changed it, so this one stops and leaves it as it is. Go on from there with --resume ${path}`,
  );
}

/** A lock is held for only one write, so a lock that lasts this long was left behind by a process that was killed. */
const ABANDONED_MS = 2000;
const RETRY_MS = 2;

/**
 * Runs `work` while holding the lock that rollstep processes take for this file. The lock is an empty folder beside the
 * file.
 */
function withLock(path: string, work: () => void): void {
  const lock = `${path}.rollstep-lock`;
  const held = acquire(lock);
  try {
    work();
  } finally {
    if (held) release(lock);
  }
}

/**
 * Waits for the lock and takes it. Returns false if no lock can be created, as in a read-only folder, and the game then
 * goes on without one.
 */
function acquire(lock: string): boolean {
  let [lockCreatedAt, since] = [0, performance.now()];
  for (;;) {
    try {
      mkdirSync(lock);
      return true;
    } catch (thrown) {
      if ((thrown as NodeJS.ErrnoException).code !== 'EEXIST') return false;
    }
    const made = statSync(lock, { throwIfNoEntry: false })?.ctimeMs ?? 0;
    if (made !== lockCreatedAt) [lockCreatedAt, since] = [made, performance.now()];
    if (performance.now() - since > ABANDONED_MS && !release(lock)) return false;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
  }
}

function release(lock: string): boolean {
  try {
    rmdirSync(lock);
    return true;
  } catch (thrown) {
    return (thrown as NodeJS.ErrnoException).code === 'ENOENT';
  }
}
