// All of the command's output goes through this file, so that no text from a log, config or game can send control codes
// to the terminal.

import { writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { parentPort } from 'node:worker_threads';
import { escapeControls } from 'rollstep/internal';

/**
 * Spells out the control characters in a text, other than line breaks and tabs. Text that was valid JSON stays valid
 * JSON.
 */
export function harmless(text: string): string {
  return text.replace(/[^\n\t]+/g, escapeControls);
}

/** Prints a line of a command's result to stdout. */
export function print(text: string): void {
  clearProgress();
  write(`${harmless(text)}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value));
}

/**
 * A message that a worker thread sends to the main thread to print. A worker's own stderr stays silent for as long as
 * the worker is busy.
 */
export interface Remark {
  readonly kind: 'note' | 'warn' | 'progress';
  readonly text: string;
}

/** Prints a message that a worker thread sent. */
export function relay({ kind, text }: Remark): void {
  ({ note, warn, progress })[kind]?.(text);
}

function send(remark: Remark): void {
  parentPort!.postMessage(remark, []);
}

/** Prints a message for the user to stderr. */
export function note(text: string): void {
  if (parentPort) return send({ kind: 'note', text });
  clearProgress();
  process.stderr.write(`${harmless(text)}\n`);
}

const warned = new Set<string>();

/**
 * Prints a warning about a result to stderr. Each warning is printed once, however many threads, seats or points run
 * into it.
 */
export function warn(text: string): void {
  if (parentPort) return send({ kind: 'warn', text });
  if (!warned.has(text)) note(`warning: ${text}`);
  warned.add(text);
}

/** Forgets the warnings and progress of any earlier command in this process. */
export function beginRemarks(): void {
  warned.clear();
  lastProgress = performance.now();
}

export function complain(text: string): void {
  clearProgress();
  const coloured = process.stderr.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  process.stderr.write(`${coloured ? '\x1b[31merror:\x1b[39m' : 'error:'} ${harmless(text)}\n`);
}

let lastProgress = performance.now();
let progressWidth = 0;

/**
 * Reports the progress of long work to stderr. A terminal gets one line that is rewritten, and a pipe gets a new line
 * every few seconds.
 */
export function progress(text: string): void {
  if (parentPort) return send({ kind: 'progress', text });
  const { isTTY, columns } = process.stderr;
  if (performance.now() - lastProgress < (isTTY ? 250 : 2000)) return;
  lastProgress = performance.now();
  if (!isTTY) return note(text);
  const line = harmless(text).slice(0, (columns || 80) - 1);
  process.stderr.write(`\r${line.padEnd(progressWidth)}`);
  progressWidth = line.length;
}

export function clearProgress(): void {
  if (progressWidth > 0) process.stderr.write(`\r${' '.repeat(progressWidth)}\r`);
  progressWidth = 0;
}

// A failed write to stdout never ends the command, so that the exit code still reflects all of its work.

let lost: NodeJS.ErrnoException | undefined;
let mustBeWhole = false;

/** Writes to stdout, unless an earlier write failed. */
export function write(text: string): void {
  if (lost) return;
  if (process.stdout instanceof Socket) return void process.stdout.write(text);
  try {
    // Node's own stream for a file mistakes a partial write, as on a disk that fills up, for a complete one.
    writeFileSync(1, text);
  } catch (thrown) {
    lost = thrown as NodeJS.ErrnoException;
  }
}

/** Makes the command fail if the reader of stdout closes it early. Otherwise a reader such as `head` may do so. */
export function requireWholeOutput(): void {
  mustBeWhole = true;
}

/** Waits while the reader of a long output catches up, and says whether anyone is still reading. */
export async function drained(): Promise<boolean> {
  const { stdout } = process;
  if (!lost && (stdout.writableNeedDrain || stdout.errored)) await new Promise((resolve) => stdout.write('', resolve));
  return !lost;
}

/** Watches stdout for errors, so that a process whose output was cut short says so and does not exit with 0. */
export function watchOutput(): void {
  process.stdout.on('error', (error) => (lost ??= error));
  process.stderr.on('error', () => {});
  process.on('exit', (code) => {
    if (!lost || (lost.code === 'EPIPE' && !mustBeWhole)) return;
    const cause = lost.code === 'EPIPE' ? 'its reader has gone' : lost.message;
    process.stderr.write(`error: Cannot write to stdout, so the output is cut short: ${cause}.\n`);
    process.exitCode = code || 2;
  });
}
