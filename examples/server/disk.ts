// Writes that are on the disk when they return. They block, so no request can see a step before it is safe.
import * as fs from 'node:fs';
import { dirname } from 'node:path';

/** The ending of what is half made or half removed. A crash may leave one behind, and it is never read. */
export const SCRATCH = '.scratch';

/** Adds to a file, or leaves it as it was: half a line would spoil the next. */
export function append(path: string, text: string): void {
  withFile(path, fs.constants.O_WRONLY | fs.constants.O_APPEND, (file) => {
    const { size } = fs.fstatSync(file);
    try {
      fs.writeFileSync(file, text);
      fs.fsyncSync(file);
    } catch (error) {
      fs.truncateSync(path, size);
      throw error;
    }
  });
}

/** Makes or replaces a file, all or nothing. */
export function replace(path: string, text: string): void {
  withFile(path + SCRATCH, 'w', (file) => {
    fs.writeFileSync(file, text);
    fs.fsyncSync(file);
  });
  rename(path + SCRATCH, path);
}

/** Makes a folder with the files that `fill` puts in it, all or nothing. */
export function makeFolder(path: string, fill: (scratch: string) => void): void {
  fs.mkdirSync(path + SCRATCH, { mode: 0o700 });
  fill(path + SCRATCH);
  rename(path + SCRATCH, path);
}

/** Removes a folder, all or nothing, unless it is gone already. */
export function removeFolder(path: string): void {
  if (!fs.existsSync(path)) return;
  rename(path, path + SCRATCH);
  fs.rmSync(path + SCRATCH, { recursive: true });
}

function rename(from: string, to: string): void {
  fs.renameSync(from, to);
  // A name is part of its folder, which Windows cannot open to flush.
  if (process.platform !== 'win32') withFile(dirname(to), 'r', fs.fsyncSync);
}

function withFile(path: string, flags: string | number, use: (file: number) => void): void {
  const file = fs.openSync(path, flags, 0o600);
  try {
    use(file);
  } finally {
    fs.closeSync(file);
  }
}
