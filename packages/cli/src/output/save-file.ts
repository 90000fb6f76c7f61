// Writes saves and other files whole, and checks their paths beforehand. Only `prepareToReplace` ever replaces a file.
import { randomUUID } from 'node:crypto';
import {
  accessSync,
  chmodSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  linkSync,
  lstatSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { escapeControls } from 'rollstep/internal';
import { type Match, saveMatch } from 'rollstep/replay';
import { UsageError } from '../failure.js';
import { createFile, fileError } from '../input/files.js';
import { warn } from './terminal.js';

/** Refuses a path that a save could not be written to. It is called before play begins, so that no game is lost. */
export function checkSavePath(path: string): void {
  checkWritable(path, '--save');
}

/** Refuses an `--svg` path that cannot be written, before any time is spent on computing the chart. */
export function checkChartPath(path: string | undefined): void {
  if (path === undefined) return;
  checkWritable(path === '-' ? './-' : path, '--svg');
  warnOfDash(path, '--svg');
  if (/\.(png|jpe?g|gif|webp|pdf)$/i.test(path)) warn(`${path} will hold SVG, whatever its name says.`);
}

/**
 * Warns that `-` does not mean stdout for `--log` and `--svg`. It stays an ordinary file name, because released shell
 * scripts may rely on that.
 */
export function warnOfDash(path: string | undefined, flag: string): void {
  if (path === '-') warn(`${flag} - writes a file named "-", and not to stdout.`);
}

/** Refuses the path given to a flag if `writeWhole` could not create a file there. */
export function checkWritable(path: string, flag: string): void {
  if (path === '-' || path === '' || /[/\\]$/.test(path)) throw new UsageError(`${flag} needs the name of a new file.`);
  try {
    if (lstatSync(path, { throwIfNoEntry: false })) throw Object.assign(new Error(), { code: 'EEXIST' });
    if (!statSync(dirname(path)).isDirectory()) throw new Error(`${dirname(path)} is not a folder`);
    accessSync(dirname(path), constants.W_OK);
  } catch (thrown) {
    throw fileError('write', path, thrown);
  }
}

/** Writes a match's save to a new file. */
export function writeSave(path: string, match: Match): void {
  writeWhole(path, saveMatch(match), 'save');
}

/**
 * Writes JSON to a new file. The file gets its name only once it is complete, so a killed process leaves no partial
 * file.
 */
export function writeWhole(path: string, value: unknown, noun: string): void {
  writeThroughDraft(path, value, noun, (draft) => publish(draft, path));
}

/**
 * Checks that a file can be replaced, and returns a function that replaces it with JSON in one step. If something else
 * has changed the file in the meantime, it is left alone, and the error says where the new contents are.
 */
export function prepareToReplace(name: string, noun: string): (value: unknown) => void {
  const path = realpathSync(name);
  const { mtimeMs, mode } = statSync(path);
  try {
    for (const place of [path, dirname(path)]) accessSync(place, constants.W_OK);
  } catch (thrown) {
    throw fileError('write', name, thrown);
  }
  return (value) =>
    writeThroughDraft(path, value, noun, (draft) => {
      const now = statSync(path, { throwIfNoEntry: false });
      if (now && now.mtimeMs !== mtimeMs) throw new Error('something else has changed it since it was read');
      // The draft must reach the disk before the old file goes, or a power cut could lose both.
      const file = openSync(draft, 'r+');
      fsyncSync(file);
      closeSync(file);
      chmodSync(draft, mode);
      renameSync(draft, path);
    });
}

/** Writes JSON to a temporary file beside `path`, and has `putInPlace` give that file its real name. */
function writeThroughDraft(path: string, value: unknown, noun: string, putInPlace: (draft: string) => void): void {
  const draft = `${path}.${randomUUID().slice(0, 8)}`;
  createFile(draft, `${escapeControls(JSON.stringify(value))}\n`, path);
  try {
    putInPlace(draft);
  } catch (thrown) {
    throw new UsageError(`${fileError('write', path, thrown).message} The ${noun} is in ${draft}.`);
  }
}

/**
 * Gives a finished temporary file its real name. A hard link is tried first because, unlike a rename, it never replaces
 * a file; some disks have no links.
 */
function publish(draft: string, path: string): void {
  try {
    linkSync(draft, path);
  } catch (thrown) {
    if (existsSync(path)) throw thrown;
    renameSync(draft, path);
  }
  rmSync(draft, { force: true });
}
