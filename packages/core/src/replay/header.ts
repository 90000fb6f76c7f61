import type { StoredConfig } from '../engine/stored-config.js';
import { isRecord } from '../json/json.js';
import { show } from '../json/show.js';
import { hasMoreValues } from '../json/size.js';
import { parseRng, type Rng } from '../random/rng.js';
import { type Entry, entryFault } from './entry.js';
import { type Line, parseLine } from './json-lines.js';
import { type Failure, lineFailure } from './log-error.js';

/** The version of the log format that is written, and the newest that is read. */
export const FORMAT = 1;

const KEYS = ['log', 'format', 'game', 'version', 'config', 'rng'];

/** More than any Rng has, and few enough to copy. */
const RNG_VALUES = 10_000;

/** A log's first line: the game, its config, its Rng and its setup. */
export interface Header extends StoredConfig {
  readonly line: number;
  readonly game: string;
  readonly version: number;
  readonly rng: Rng;
  /** What the setup gave. */
  readonly start: Entry;
}

/** Checks the shape of a log's first line. */
export function readHeader(line: Line | undefined): { ok: true; header: Header } | Failure {
  if (!line) return lineFailure('invalid-log', 1, 'the log is empty; expected a header');
  const parsed = parseLine(line);
  if (!parsed.ok) return parsed;
  const { value } = parsed;
  const invalid = (problem: string): Failure => lineFailure('invalid-log', line.number, problem);

  if (!isRecord(value) || value.log !== 'rollstep')
    return invalid(`expected a header with "log":"rollstep"; got ${show(value)}`);
  const { format, game, version, config, settings } = value;
  if (Number.isInteger(format) && (format as number) > FORMAT) {
    const problem = `the log has format ${show(format)}, and this rollstep reads up to format ${FORMAT}. Upgrade rollstep`;
    return lineFailure('newer-format', line.number, problem);
  }
  if (format !== FORMAT) return invalid(`"format" must be ${FORMAT}; got ${show(format)}`);
  const fault = entryFault(value, settings === undefined ? KEYS : [...KEYS, 'settings']);
  if (fault) return invalid(fault);
  if (typeof game !== 'string' || typeof version !== 'number') {
    return invalid(`"game" must be a string and "version" a number; got ${show(game)} and ${show(version)}`);
  }
  if (hasMoreValues(value.rng, RNG_VALUES)) return invalid(`"rng" must be an Rng; got ${show(value.rng)}`);
  const rng = parseRng(value.rng);
  if (!rng.ok) return invalid(rng.error.message);
  return {
    ok: true,
    header: { line: line.number, game, version, config, settings, rng: rng.value, start: value as Entry },
  };
}
