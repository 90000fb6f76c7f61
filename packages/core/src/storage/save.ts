// The save format, which docs/logs.md specifies: how it is written, and how its shape is checked.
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

/** A private copy of what a save holds. Its config and state are still unchecked. */
export interface Save extends StoredConfig {
  readonly game: string;
  readonly version: number;
  readonly state: unknown;
  readonly rng: Rng;
  readonly played: number;
  /** Whether its hash is that of its contents. */
  readonly intact: boolean;
}

/** Where a match stands, as JSON for `loadMatch`. It holds every secret, and no history. */
export function saveMatch(match: Match): Json {
  const { game, history } = openMatch(match);
  const { state, rng } = history.latest;
  const head = { save: 'rollstep', format: FORMAT, game: game.id, version: game.version };
  const contents = cloneValidJson({ ...head, ...storeConfig(game), state, rng, played: stepsPlayed(history) }, 'save');
  if (!contents.ok) throw brokenRule(history.rules, `a state must be JSON to be saved, and ${contents.problem}`);
  return { ...(contents.value as Record<string, Json>), hash: hashJson(contents.value) };
}

/** Checks the shape of a save. */
export function readSave(given: unknown): { ok: true; save: Save } | SaveFailure {
  const adopted = cloneValidJson(given, 'save');
  if (!adopted.ok) return damaged(adopted.problem);
  const { value } = adopted;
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

/** The refusal of a save that is not as `saveMatch` wrote it. */
export function damaged(problem: string): SaveFailure {
  return saveFailure('invalid-save', `The save is damaged: ${problem}`);
}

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
