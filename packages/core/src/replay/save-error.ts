/** Why a save was refused. */
export interface SaveError {
  readonly code:
    | 'invalid-save'
    | 'newer-format'
    | 'other-game'
    | 'newer-version'
    | 'no-migration'
    | 'migration-failed'
    | 'invalid-config'
    | 'invalid-state';
  readonly message: string;
}

/** A refusal of a save. */
export interface SaveFailure {
  readonly ok: false;
  readonly error: SaveError;
}

/** A refusal whose message is one sentence. */
export function saveFailure(code: SaveError['code'], problem: string): SaveFailure {
  return { ok: false, error: { code, message: problem.endsWith('.') ? problem : `${problem}.` } };
}
