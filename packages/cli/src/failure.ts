// Decides how a thrown error is shown to the user, and which exit code it gets.
import type { ErrorCode } from 'rollstep';
import { note } from './output/terminal.js';

/**
 * The message and exit code for a thrown error. A failure is plain data, because an error loses its class when it is
 * sent between threads.
 */
export interface Failure {
  readonly exitCode: 1 | 2;
  readonly message: string;
  /** The top of the stack trace, if the error came from the user's own code. */
  readonly frames: string | undefined;
}

/** A mistake by the user, such as a bad flag or an unreadable file. It is reported in one line, with exit code 2. */
export class UsageError extends Error {}

/** Carries a failure from a worker thread, so that the thread that started the worker can throw it. */
export class ThreadError extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.message);
    this.failure = failure;
  }
}

const MAX_FRAMES = 4;
const RULE_ERROR_CODES: readonly ErrorCode[] = ['broken-rule', 'invalid-draw', 'illegal-action'];

/** The library's error messages name its options. These pairs rewrite them to name the command's flags. */
const FLAGS_FOR_OPTIONS = [
  ['raise maxStates', 'raise --max-states'],
  ['with treeSearch for', 'with --policy search for'],
  ['of its own with first', 'of its own with --first'],
  ['Leave out baseline', 'Leave out --baseline'],
] as const;

const withFlagNames = (message: string): string =>
  FLAGS_FOR_OPTIONS.reduce((text, [option, flag]) => text.replace(option, flag), message);

/**
 * Describes a thrown error. The exit code is 2 for bad usage, and 1 for anything that a game's own code did or threw.
 */
export function failureOf(thrown: unknown): Failure {
  if (thrown instanceof ThreadError) return thrown.failure;
  const code = codeOf(thrown);
  const isUsage = thrown instanceof UsageError || (code !== undefined && !RULE_ERROR_CODES.includes(code));
  const frames = userCodeError(thrown)?.stack?.match(/^\s+at .*/gm);
  const message = code && isUsage ? withFlagNames(messageOf(thrown)) : messageOf(thrown);
  return { exitCode: isUsage ? 2 : 1, message, frames: frames?.slice(0, MAX_FRAMES).join('\n') };
}

/**
 * Returns the code of a RollstepError, or undefined for any other error. The error is recognised by name and not by
 * class, because a game may import another copy of the library.
 */
export function codeOf(thrown: unknown): ErrorCode | undefined {
  return thrown instanceof Error && thrown.name === 'RollstepError' && 'code' in thrown
    ? (thrown.code as ErrorCode)
    : undefined;
}

/** Finds the error that the user's own code threw, which the library may have wrapped as a `cause`. */
function userCodeError(thrown: unknown): Error | undefined {
  if (!(thrown instanceof Error) || thrown instanceof UsageError) return undefined;
  return codeOf(thrown) || thrown.name === 'CheckFailure' ? userCodeError(thrown.cause) : thrown;
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** Prints the top of the stack trace, if the error came from the user's own code. */
export function noteFrames(thrown: unknown): void {
  const { frames } = failureOf(thrown);
  if (frames) note(frames);
}
