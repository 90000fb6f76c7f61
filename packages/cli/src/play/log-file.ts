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
 * Appends a match's latest step. It is with the operating system before this returns, and so outlives `kill -9`.
 * If anything else has written to the file, it throws and writes nothing.
 */
export type LogFile = (match: Match) => void;

export interface SavedLog {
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

export function continueLog({ path, bytes, text }: SavedLog, lastLineCut: boolean, compact: boolean): LogFile {
  const whole = bytes.lastIndexOf('\n') + 1;
  const isUtf8 = text.startsWith(bytes.toString('utf8', 0, whole || bytes.length).replace(/^\ufeff/, ''));
  if (!isUtf8 || (whole === 0 && text.includes('\r'))) {
    throw new UsageError(
      `${path} was saved with another encoding or line ending, so it cannot be added to. Add --log with a new file.`,
    );
  }
  const unended = !lastLineCut && whole < bytes.length;
  change(path, (file) => {
    accessSync(file, constants.W_OK);
    if (!statSync(file).isFile()) throw new Error('it is not a file. Add --log with a new one');
    if (!readFileSync(file).equals(bytes)) throw stale(path);
    // By its path: Windows does not truncate a file through a handle that appends.
    if (lastLineCut) truncateSync(file, whole);
    if (unended) appendFileSync(file, '\n');
  });
  return appender(path, unended ? bytes.length + 1 : whole, compact);
}

function appender(path: string, size: number, compact: boolean): LogFile {
  return (match) => {
    const line = writeLog(match, { compact, after: match.length - 1 });
    change(path, (file) => {
      if (statSync(file).size !== size) throw stale(path);
      appendFileSync(file, line);
    });
    size += Buffer.byteLength(line);
  };
}

/** Under a lock, so that no other writer comes between a look at the file and a write to it. */
function change(path: string, edit: (file: string) => void): void {
  try {
    const file = realpathSync(path);
    withLock(file, () => edit(file));
  } catch (thrown) {
    throw fileError('write', path, thrown);
  }
}

function stale(path: string): Error {
  return new Error(
    `another process has changed it, so this one stops and leaves it as it is. Go on from there with --resume ${path}`,
  );
}

/** A lock is held for one write. One that stays this long was left by a process that was killed. */
const ABANDONED_MS = 2000;
const RETRY_MS = 2;

/** Runs `work` while no other rollstep process does so for this file. The lock is an empty folder beside it. */
export function withLock(path: string, work: () => void): void {
  const lock = `${path}.rollstep-lock`;
  const held = acquire(lock);
  try {
    work();
  } finally {
    if (held) release(lock);
  }
}

/** False where no lock can be made, as in a read-only folder, which is no reason to stop a game. */
function acquire(lock: string): boolean {
  let [holder, since] = [0, performance.now()];
  for (;;) {
    try {
      mkdirSync(lock);
      return true;
    } catch (thrown) {
      if ((thrown as NodeJS.ErrnoException).code !== 'EEXIST') return false;
    }
    const made = statSync(lock, { throwIfNoEntry: false })?.ctimeMs ?? 0;
    if (made !== holder) [holder, since] = [made, performance.now()];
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
