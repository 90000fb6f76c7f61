import { closeSync, createReadStream, openSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { decodeText } from 'rollstep';
import { LOG_LIMITS } from 'rollstep/replay';
import { messageOf, UsageError } from '../failure.js';

/** The most that a config, map, state or Rng file may hold. */
const MAX_SETTINGS_BYTES = 32_000_000;

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
  EEXIST: 'it exists already, and is never overwritten. Choose another name',
};

export function fileError(verb: string, path: string, thrown: unknown): UsageError {
  return new UsageError(
    `Cannot ${verb} ${path}: ${REASONS[(thrown as { code?: string }).code ?? ''] ?? messageOf(thrown)}.`,
  );
}

/** A file, or stdin for `-`. */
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

export async function readText(path: string, limit: number = MAX_SETTINGS_BYTES): Promise<string> {
  return decodeText(await readBytes(path, limit));
}

/** Writes a file that must not exist yet. It is there whole, or not at all. An error calls it `name`. */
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

/** The files that rollstep writes: how each opens, and what it is for. */
const KINDS = {
  log: [/^\s*\{\s*"log"\s*:\s*"rollstep"/, 'Give it to rollstep replay, or to rollstep play --resume.'],
  save: [/^\s*\{\s*"save"\s*:\s*"rollstep"/, 'Give it to --from, as in rollstep play GAME --from FILE.'],
  strategy: [/^\s*\{\s*"rollstep"\s*:\s*"strategy"/, 'Give it to --policy or --bot.'],
} as const;

type Kind = keyof typeof KINDS;

/** Whether a file's name says that it is JavaScript or TypeScript. */
export function isModuleName(path: string): boolean {
  return /\.[cm]?[jt]sx?$/.test(path);
}

/** What to say if a file is one of rollstep's own, but of no kind that is `accepted`. `wanted` is what it should be. */
export function otherKind(path: string, text: string, wanted: string, accepted?: Kind): string | undefined {
  const found = Object.entries(KINDS).find(([kind, [opening]]) => kind !== accepted && opening.test(text));
  if (!found) return undefined;
  const [kind, [, use]] = found;
  return `${path} is a ${kind}, not ${wanted}. ${use}`;
}

/** Throws what `otherKind` has to say. */
export function refuseOtherKind(path: string, text: string, wanted: string, accepted?: Kind): void {
  const problem = otherKind(path, text, wanted, accepted);
  if (problem) throw new UsageError(problem);
}
