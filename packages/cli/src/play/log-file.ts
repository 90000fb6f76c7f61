import { appendFileSync, ftruncateSync, openSync } from 'node:fs';
import { decodeText } from 'rollstep';
import { type Match, writeLog } from 'rollstep/replay';
import { createFile, fileError, readBytes } from '../input/files.js';
import { UsageError } from '../usage-error.js';

/** Appends a match's latest step. It is with the operating system before this returns, and so outlives `kill -9`. */
export type LogFile = (match: Match) => void;

export interface SavedLog {
  readonly path: string;
  readonly bytes: Buffer;
  readonly text: string;
}

export function createLog(path: string, match: Match, compact: boolean): LogFile {
  const file = createFile(path);
  append(path, file, writeLog(match, { compact }));
  return appender(path, file, compact);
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
  let file: number;
  try {
    file = openSync(path, 'a');
    if (lastLineCut) ftruncateSync(file, whole);
  } catch (thrown) {
    throw fileError('write', path, thrown);
  }
  if (!lastLineCut && whole < bytes.length) append(path, file, '\n');
  return appender(path, file, compact);
}

function appender(path: string, file: number, compact: boolean): LogFile {
  return (match) => append(path, file, writeLog(match, { compact, after: match.length - 1 }));
}

function append(path: string, file: number, text: string): void {
  try {
    appendFileSync(file, text);
  } catch (thrown) {
    throw fileError('write', path, thrown);
  }
}
