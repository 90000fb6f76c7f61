// The save format, which docs/reference/formats.md specifies. This file writes a save and checks the shape of one that is read back.
// load-save.ts turns a checked save into a match.

import { brokenRule } from '../api/errors.js';
import { type StoredConfig, storeConfig } from '../game/stored-config.js';
import { cloneValidJson } from '../json/clone-valid.js';
import { hashJson } from '../json/hash.js';
import { show } from '../json/show.js';
import { isRecord, type Json } from '../json/tree.js';
import { stepsPlayed } from '../match/history.js';
import { type Match, openMatch } from '../match/match.js';
import { parseRng, type Rng } from '../random/rng.js';
import { isStepCount } from './log-format.js';

const FORMAT = 1;
const KEYS = ['save', 'format', 'game', 'version', 'config', 'state', 'rng', 'played', 'hash'];

/**
 * Returns the current position of a match as a JSON value that `loadMatch` can resume. A save includes all hidden
 * information and the Rng, so keep it from the players. It does not include the earlier steps.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { dragon } from 'rollstep/dragon';
 * import { play, saveMatch, startMatch } from 'rollstep/replay';
 *
 * const { match } = play(startMatch(dragon, createRng(1)), { type: 'attack' });
 * const save = saveMatch(match);
 * console.log(save.game, save.played); // dragon 1
 * ```
 */
export function saveMatch(match: Match): Json {
  const { game, history } = openMatch(match);
  const { state, rng } = history.latest;
  const head = { save: 'rollstep', format: FORMAT, game: game.id, version: game.version };
  const contents = cloneValidJson({ ...head, ...storeConfig(game), state, rng, played: stepsPlayed(history) }, 'save');
  if (!contents.ok) throw brokenRule(history.rules, `a state must be JSON to be saved, and ${contents.problem}`);
  return { ...(contents.value as Record<string, Json>), hash: hashJson(contents.value) };
}

/** A copy of the contents of a save whose shape is valid. The game has not yet validated the config and the state. */
export interface Save extends StoredConfig {
  readonly game: string;
  readonly version: number;
  readonly state: unknown;
  readonly rng: Rng;
  readonly played: number;
  /** True if the hash stored in the save matches the save's contents. */
  readonly intact: boolean;
}

/** Copies a save and checks its keys, their types and its Rng. A wrong hash is reported in `intact`. */
export function readSave(given: unknown): { ok: true; save: Save } | SaveFailure {
  const cloned = cloneValidJson(given, 'save');
  if (!cloned.ok) return damaged(cloned.problem);
  const { value } = cloned;
  if (!isRecord(value) || value.save !== 'rollstep') {
    const mend = typeof value === 'string' ? '. Read a save with JSON.parse first, and a log with replay' : '';
    return saveFailure(
      'invalid-save',
      `Expected a save from saveMatch, with "save":"rollstep"; got ${show(value)}${mend}`,
    );
  }
  const { hash, ...contents } = value;
  const { format, game, version, config, settings, state, played } = contents;
  if (Number.isInteger(format) && (format as number) > FORMAT) {
    const problem = `The save has format ${show(format)}, and this rollstep reads up to format ${FORMAT}. Upgrade rollstep`;
    return saveFailure('newer-format', problem);
  }

  const missing = KEYS.find((key) => !Object.hasOwn(value, key));
  if (missing) return damaged(`the key "${missing}" is missing`);
  const stray = Object.keys(value).find((key) => !KEYS.includes(key) && key !== 'settings');
  if (stray !== undefined) return damaged(`the key ${show(stray)} does not belong in it`);
  if (format !== FORMAT) return damaged(`"format" must be ${FORMAT}; got ${show(format)}`);
  if (typeof game !== 'string') return damaged(`"game" must be a string; got ${show(game)}`);
  if (typeof version !== 'number' || !Number.isSafeInteger(version))
    return damaged(`"version" must be a whole number; got ${show(version)}`);
  if (!isStepCount(played)) return damaged(`"played" must be a whole number from 0 up; got ${show(played)}`);
  const rng = parseRng(contents.rng);
  if (!rng.ok) return damaged(rng.error.message);
  const intact = hash === hashJson(contents);
  return { ok: true, save: { game, version, config, settings, state, rng: rng.value, played, intact } };
}

/** Builds the error for a save that is not as `saveMatch` wrote it. */
export function damaged(problem: string): SaveFailure {
  return saveFailure('invalid-save', `The save is damaged: ${problem}`);
}

/** Says why `loadMatch` refused a save. */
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

/** The result of any function that refuses a save. */
export interface SaveFailure {
  readonly ok: false;
  readonly error: SaveError;
}

/** Builds the error for a refused save, and ends its message with a full stop. */
export function saveFailure(code: SaveError['code'], problem: string): SaveFailure {
  return { ok: false, error: { code, message: problem.endsWith('.') ? problem : `${problem}.` } };
}
