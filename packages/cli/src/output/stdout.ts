// A write that fails never ends the command, so that the exit code still gives the verdict of all its work.
import { writeFileSync } from 'node:fs';
import { Socket } from 'node:net';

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
