import { randomUUID } from 'node:crypto';
import { accessSync, constants, existsSync, linkSync, lstatSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { escapeControls } from 'rollstep/internal';
import { type Match, saveMatch } from 'rollstep/replay';
import { UsageError } from '../failure.js';
import { createFile, fileError } from '../input/files.js';
import { warn } from './terminal.js';

/** Refuses a path that `writeSave` would, before there is any play to lose. */
export function checkSavePath(path: string): void {
  checkWritable(path, '--save');
}

/** Refuses an `--svg` that cannot be written, before any time is spent on what would go in it. */
export function checkChartPath(path: string | undefined): void {
  if (path === undefined) return;
  checkWritable(path === '-' ? './-' : path, '--svg');
  warnOfDash(path, '--svg');
  if (/\.(png|jpe?g|gif|webp|pdf)$/i.test(path)) warn(`${path} will hold SVG, whatever its name says.`);
}

/** For `--log` and `--svg`, `-` is a file's name like any other, and released scripts may rely on that. */
export function warnOfDash(path: string | undefined, flag: string): void {
  if (path === '-') warn(`${flag} - writes a file named "-", and not to stdout.`);
}

/** Refuses a flag's path if `writeWhole` would. */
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

/** Writes JSON to a new file. It gets its name only once it is whole, so a killed process leaves no part of one. */
export function writeWhole(path: string, value: unknown, noun: string): void {
  const draft = `${path}.${randomUUID().slice(0, 8)}`;
  createFile(draft, `${escapeControls(JSON.stringify(value))}\n`, path);
  try {
    publish(draft, path);
  } catch (thrown) {
    throw new UsageError(`${fileError('write', path, thrown).message} The ${noun} is in ${draft}.`);
  }
}

/** A link, unlike a rename, never replaces a file. Some disks have no links. */
function publish(draft: string, path: string): void {
  try {
    linkSync(draft, path);
  } catch (thrown) {
    if (existsSync(path)) throw thrown;
    renameSync(draft, path);
  }
  rmSync(draft, { force: true });
}
