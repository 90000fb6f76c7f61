import type { ErrorCode } from 'rollstep';
import { note } from './output/terminal.js';

/** What the command makes of something thrown. It is plain data, since an error loses its class between threads. */
export interface Failure {
  readonly exitCode: 1 | 2;
  readonly message: string;
  /** Where the user's own code threw, if it did. */
  readonly frames: string | undefined;
}

/** A failure on another thread, thrown again on this one. */
export class ThreadError extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.message);
    this.failure = failure;
  }
}

const MAX_FRAMES = 4;
const FAULTS_OF_RULES: readonly ErrorCode[] = ['broken-rule', 'invalid-draw', 'illegal-action'];

/** The library's advice names its options, where a person at a terminal has flags. */
const FLAGS_FOR_OPTIONS = [
  ['raise maxStates', 'raise --max-states'],
  ['with treeSearch for', 'with --policy search for'],
  ['of its own with first', 'of its own with --first'],
  ['Leave out baseline', 'Leave out --baseline'],
] as const;

const inFlags = (message: string): string =>
  FLAGS_FOR_OPTIONS.reduce((text, [option, flag]) => text.replace(option, flag), message);

/** Exit code 2 for bad usage, and 1 for whatever a game's own code did or threw. */
export function failureOf(thrown: unknown): Failure {
  if (thrown instanceof ThreadError) return thrown.failure;
  const code = codeOf(thrown);
  const isUsage = thrown instanceof UsageError || (code !== undefined && !FAULTS_OF_RULES.includes(code));
  const frames = usersError(thrown)?.stack?.match(/^\s+at .*/gm);
  const message = code && isUsage ? inFlags(messageOf(thrown)) : messageOf(thrown);
  return { exitCode: isUsage ? 2 : 1, message, frames: frames?.slice(0, MAX_FRAMES).join('\n') };
}

/** The code of an error of the library's, and of no other. It is known by name, since a game may use another copy. */
export function codeOf(thrown: unknown): ErrorCode | undefined {
  return thrown instanceof Error && thrown.name === 'RollstepError' && 'code' in thrown
    ? (thrown.code as ErrorCode)
    : undefined;
}

function usersError(thrown: unknown): Error | undefined {
  if (!(thrown instanceof Error) || thrown instanceof UsageError) return undefined;
  return codeOf(thrown) || thrown.name === 'CheckFailure' ? usersError(thrown.cause) : thrown;
}

/** A mistake of the person at the keyboard: a bad flag or an unreadable file. It is told in one line, with exit code 2. */
export class UsageError extends Error {}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** Says where the user's own code threw, if it did. */
export function noteFrames(thrown: unknown): void {
  const { frames } = failureOf(thrown);
  if (frames) note(frames);
}
