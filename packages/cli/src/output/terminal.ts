// Everything is printed through here, so that no text from a log, config or game can drive the terminal.

import { writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { parentPort } from 'node:worker_threads';
import { escapeControls } from 'rollstep/internal';

/** The text with its control characters spelt out, other than line breaks and tabs. JSON stays JSON. */
export function harmless(text: string): string {
  return text.replace(/[^\n\t]+/g, escapeControls);
}

/** A result, on stdout. */
export function print(text: string): void {
  clearProgress();
  write(`${harmless(text)}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value));
}

/** What another thread has to say. Its own stderr would stay silent for as long as it is busy. */
export interface Remark {
  readonly kind: 'note' | 'warn' | 'progress';
  readonly text: string;
}

/** Says what another thread sent. */
export function relay({ kind, text }: Remark): void {
  ({ note, warn, progress })[kind]?.(text);
}

function send(remark: Remark): void {
  parentPort!.postMessage(remark, []);
}

/** A message, on stderr. */
export function note(text: string): void {
  if (parentPort) return send({ kind: 'note', text });
  clearProgress();
  process.stderr.write(`${harmless(text)}\n`);
}

const warned = new Set<string>();

/** A reason to distrust a result, on stderr. It is given once, however many threads, seats or points meet it. */
export function warn(text: string): void {
  if (parentPort) return send({ kind: 'warn', text });
  if (!warned.has(text)) note(`warning: ${text}`);
  warned.add(text);
}

/** Begins a command line, which has been given no warning or progress yet. */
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

/** Tells how long work is going, on stderr: in place on a terminal, and otherwise in a line every few seconds. */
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

// A write that fails never ends the command, so that the exit code still gives the verdict of all its work.

let lost: NodeJS.ErrnoException | undefined;
let mustBeWhole = false;

/** Writes to stdout, unless an earlier write failed. */
export function write(text: string): void {
  if (lost) return;
  if (process.stdout instanceof Socket) return void process.stdout.write(text);
  try {
    // Node's own stream for a file takes a short write, as on a disk that fills up, for a whole one.
    writeFileSync(1, text);
  } catch (thrown) {
    lost = thrown as NodeJS.ErrnoException;
  }
}

/** Makes it a failure if the reader leaves early. Otherwise it may, as `head` does with a story or a table. */
export function requireWholeOutput(): void {
  mustBeWhole = true;
}

/** Waits while the reader of a long output catches up, and says whether anyone is still reading. */
export async function drained(): Promise<boolean> {
  const { stdout } = process;
  if (!lost && (stdout.writableNeedDrain || stdout.errored)) await new Promise((resolve) => stdout.write('', resolve));
  return !lost;
}

/** Sees that a process whose output was cut says so, and does not exit with 0. */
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
