// Reads and creates files for the command, with size limits and errors in plain words. It also recognises the kinds of
// file that rollstep writes, so that a file given to the wrong flag gets a helpful message.

import { closeSync, createReadStream, openSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { decodeText } from 'rollstep';
import { LOG_LIMITS } from 'rollstep/replay';
import { messageOf, UsageError } from '../failure.js';

/** The most bytes that a config, map, state or Rng file may hold. */
const MAX_SETTINGS_BYTES = 32_000_000;

/** Plain explanations of the file system's common error codes. */
const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
  EEXIST: 'it exists already, and is never overwritten. Choose another name',
};

/** Turns an error from the file system into a `UsageError` of the form "Cannot read PATH: REASON." */
export function fileError(verb: string, path: string, thrown: unknown): UsageError {
  return new UsageError(
    `Cannot ${verb} ${path}: ${REASONS[(thrown as { code?: string }).code ?? ''] ?? messageOf(thrown)}.`,
  );
}

/** Reads a whole file, or stdin if the path is `-`. Input of more than `limit` bytes is refused. */
export async function readBytes(path: string, limit: number = LOG_LIMITS.characters): Promise<Buffer> {
  const tooLarge = new Error(`it is larger than the limit of ${limit / 1e6} MB`);
  try {
    if (path !== '-' && statSync(path).size > limit) throw tooLarge;
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of (path === '-' ? process.stdin : createReadStream(path)) as AsyncIterable<Buffer>) {
      if ((size += chunk.length) > limit) throw tooLarge;
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (thrown) {
    throw fileError('read', path, thrown);
  }
}

/** Reads a whole file, or stdin if the path is `-`, and decodes it as UTF-8, UTF-16 or Windows-1252. */
export async function readText(path: string, limit: number = MAX_SETTINGS_BYTES): Promise<string> {
  return decodeText(await readBytes(path, limit));
}

/**
 * Writes a new file, and refuses to overwrite one that exists. If the write fails, the partial file is removed. Error
 * messages refer to the file as `name`.
 */
export function createFile(path: string, text: string, name: string = path): void {
  let file: number | undefined;
  try {
    file = openSync(path, 'wx');
    try {
      writeFileSync(file, text);
    } finally {
      closeSync(file);
    }
  } catch (thrown) {
    if (file !== undefined) rmSync(path, { force: true });
    throw fileError('write', name, thrown);
  }
}

/** For each kind of file that rollstep writes, a pattern that matches its start and advice on where to use it. */
const KINDS = {
  log: [/^\s*\{\s*"log"\s*:\s*"rollstep"/, 'Give it to rollstep replay, or to rollstep play --resume.'],
  save: [/^\s*\{\s*"save"\s*:\s*"rollstep"/, 'Give it to --from, as in rollstep play GAME --from FILE.'],
  strategy: [/^\s*\{\s*"rollstep"\s*:\s*"strategy"/, 'Give it to --policy or --bot.'],
  model: [/^\s*\{\s*"model"\s*:\s*"rollstep"/, 'Give it to --policy or --bot, or to rollstep train --from.'],
} as const;

type Kind = keyof typeof KINDS;

/** Tests whether a path has the extension of a JavaScript or TypeScript file. */
export function isModuleName(path: string): boolean {
  return /\.[cm]?[jt]sx?$/.test(path);
}

/**
 * Returns an error message if a file is a log, save, strategy or model, unless that kind is `accepted`. `wanted` names the
 * expected contents for the message, such as "a log".
 */
export function wrongKindMessage(path: string, text: string, wanted: string, ...accepted: Kind[]): string | undefined {
  const found = Object.entries(KINDS).find(
    ([kind, [opening]]) => !accepted.includes(kind as Kind) && opening.test(text),
  );
  if (!found) return undefined;
  const [kind, [, use]] = found;
  return `${path} is a ${kind}, not ${wanted}. ${use}`;
}

/** Throws a `UsageError` if a file is a log, save, strategy or model, unless that kind is `accepted`. */
export function refuseOtherKind(path: string, text: string, wanted: string, ...accepted: Kind[]): void {
  const problem = wrongKindMessage(path, text, wanted, ...accepted);
  if (problem) throw new UsageError(problem);
}
