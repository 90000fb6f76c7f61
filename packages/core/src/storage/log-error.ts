/** Why a log was refused. The message repeats the line or step. */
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
  /** Counted from 1, empty lines included. */
  readonly line?: number;
  /** Counted from 1; 0 is the setup. */
  readonly step?: number;
}

/** A refusal of a log. */
export interface Failure {
  readonly ok: false;
  readonly error: LogError;
}

/** A fault in a log's text, at a line. */
export function lineFailure(code: LogError['code'], line: number, problem: string): Failure {
  return { ok: false, error: { code, message: `line ${line}: ${problem}`, line } };
}

/** A step that does not play as the log says. */
export function stepFailure(step: number, line: number | undefined, problem: string): Failure {
  return { ok: false, error: { code: 'diverged', message: `step ${step}: ${problem}`, step, ...(line && { line }) } };
}
