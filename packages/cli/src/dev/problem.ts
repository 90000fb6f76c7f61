// Turns whatever went wrong into a `Problem`, with the file and line of the game's own source where there is one.
import { readFileSync, statSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { messageOf } from '../failure.js';
import type { Problem } from './protocol.js';

type Place = NonNullable<Problem['place']>;

/** Carries a problem whose place has already been looked for. */
export class ProblemError extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.message);
    this.problem = problem;
  }
}

/** The folders of the command and of the library, which are outside `node_modules` if they are linked. */
const OWN_FOLDERS = [new URL('../..', import.meta.url), new URL('..', import.meta.resolve('rollstep'))].flatMap(
  (root) => ['dist/', 'src/', 'bin/'].map((folder) => fileURLToPath(new URL(folder, root))),
);

/** Returns the path that a script's name or URL stands for, unless it belongs to Node, a package or rollstep itself. */
export function ruleFileOf(script: string): string | undefined {
  const path = script.startsWith('file:///') ? fileURLToPath(script) : script;
  const isForeign = path.split(sep).includes('node_modules') || OWN_FOLDERS.some((folder) => path.startsWith(folder));
  return isAbsolute(path) && !isForeign && statSync(path, { throwIfNoEntry: false })?.isFile() ? path : undefined;
}

/** Lists the places in rule files that a stack trace or a compiler's message names, innermost first. */
export function placesIn(trace: string): Place[] {
  return [...trace.matchAll(/(?:^|[ (])((?:file:\/\/)?(?:\/|[A-Z]:\\).{1,250}?):(\d+)/gm)].flatMap(
    ([, script, digits]) => {
      try {
        const path = ruleFileOf(script!);
        if (!path) return [];
        const line = Number(digits);
        const source = readFileSync(path, 'utf8').split('\n')[line - 1]?.trim().slice(0, 300) ?? '';
        return [{ file: relative('', path), line, source }];
      } catch {
        // A message may hold any text, and what looked like a path in it was none.
        return [];
      }
    },
  );
}

export function problemAt(message: string, place: Place | undefined): Problem {
  return place ? { message, place } : { message };
}

export function problemOf(thrown: unknown): Problem {
  if (thrown instanceof ProblemError) return thrown.problem;
  return problemAt(messageOf(thrown), placeOf(thrown));
}

function placeOf(thrown: unknown): Place | undefined {
  return thrown instanceof Error ? (placeOf(thrown.cause) ?? placesIn(thrown.stack ?? '')[0]) : undefined;
}

/**
 * Finds where an invariant is written. It is called with a state that throws as soon as it is read, and the outermost
 * rule in that stack trace is the invariant.
 */
export function placeOfInvariant(invariant: (state: unknown, config: unknown) => unknown): Place | undefined {
  const trip = (): never => {
    throw new Error('The state was read.');
  };
  const tripwire = new Proxy({}, { get: trip, has: trip, ownKeys: trip });
  try {
    invariant(tripwire, tripwire);
    return undefined;
  } catch (thrown) {
    return placesIn((thrown as Error).stack ?? '').at(-1);
  }
}
