// The errors that `replay`, `replayActions` and `verify` return when they refuse a log.

/** Says why a log was refused. The message includes the line or step number, so it can be shown as it is. */
export interface LogError {
  readonly code:
    | 'invalid-log'
    | 'cut-short'
    | 'too-large'
    | 'newer-format'
    | 'other-game'
    | 'other-version'
    | 'other-config'
    | 'other-rng'
    | 'invalid-config'
    | 'diverged'
    | 'unfinished';
  readonly message: string;
  /** The line of the log at which the error was found, counted from 1 and including blank lines. */
  readonly line?: number;
  /** The step at which the error was found. Step 0 is the setup, and step 1 is the first action. */
  readonly step?: number;
}

/** The result of any function that refuses a log. */
export interface LogFailure {
  readonly ok: false;
  readonly error: LogError;
}

/** Builds the error for a problem in the text of a log, at the given line. */
export function lineFailure(code: LogError['code'], line: number, problem: string): LogFailure {
  return { ok: false, error: { code, message: `line ${line}: ${problem}`, line } };
}

/** Builds the `diverged` error, for a step that does not play out as the log recorded it. */
export function stepFailure(step: number, line: number | undefined, problem: string): LogFailure {
  return { ok: false, error: { code: 'diverged', message: `step ${step}: ${problem}`, step, ...(line && { line }) } };
}
