import type { StoredConfig } from '../engine/stored-config.js';
import { show } from '../json/show.js';
import { hasMoreValues } from '../json/size.js';
import { parseRng, type Rng } from '../random/rng.js';
import { type Entry, entryFault } from './entry.js';
import type { History, Origin } from './history.js';
import { isHeader, type Line, logInArray, parseLine } from './json-lines.js';
import { type Failure, lineFailure } from './log-error.js';

/** The newest log format. */
const FORMAT = 2;

const KEYS = ['log', 'format', 'game', 'version', 'config', 'rng'];

const ORIGIN_KEYS = ['from', 'played'];

/** More than any Rng has, and few enough to copy. */
const RNG_VALUES = 10_000;

/** A log's first line: the game, its config, its Rng and its setup. */
export interface Header extends StoredConfig {
  readonly line: number;
  readonly format: 1 | 2;
  readonly game: string;
  readonly version: number;
  readonly rng: Rng;
  /** Where the log starts, if not at the setup. Its state is still unchecked. */
  readonly origin: Origin | undefined;
  /** What step 0 gave. */
  readonly start: Entry;
}

/** The oldest format that can hold a match. */
export function formatOf({ rules, origin }: Pick<History, 'rules' | 'origin'>): 1 | 2 {
  return origin || rules.namesSeats ? 2 : 1;
}

/** Checks the shape of a log's first line. */
export function readHeader(line: Line | undefined): { ok: true; header: Header } | Failure {
  if (!line) return lineFailure('invalid-log', 1, 'the log is empty; expected a header');
  const parsed = parseLine(line);
  if (!parsed.ok) return parsed;
  const { value } = parsed;
  const invalid = (problem: string): Failure => lineFailure('invalid-log', line.number, problem);

  if (Array.isArray(value) && isHeader(value[0])) return logInArray(line.number);
  if (!isHeader(value)) return invalid(`expected a header with "log":"rollstep"; got ${show(value)}`);
  const { format, game, version, config, settings, from, played } = value;
  if (Number.isInteger(format) && (format as number) > FORMAT) {
    const problem = `the log has format ${show(format)}, and this rollstep reads up to format ${FORMAT}. Upgrade rollstep`;
    return lineFailure('newer-format', line.number, problem);
  }
  if (format !== 1 && format !== 2) return invalid(`"format" must be 1 or 2; got ${show(format)}`);
  const hasOrigin = format === 2 && (from !== undefined || played !== undefined);
  const keys = [...KEYS, ...(settings === undefined ? [] : ['settings']), ...(hasOrigin ? ORIGIN_KEYS : [])];
  const fault = entryFault(value, keys);
  if (fault) return invalid(fault);
  if (hasOrigin && !isStepCount(played))
    return invalid(`"played" must be a whole number from 0 up; got ${show(played)}`);
  const origin = hasOrigin ? { state: from, played: played as number } : undefined;
  if (typeof game !== 'string' || typeof version !== 'number') {
    return invalid(`"game" must be a string and "version" a number; got ${show(game)} and ${show(version)}`);
  }
  if (hasMoreValues(value.rng, RNG_VALUES)) return invalid(`"rng" must be an Rng; got ${show(value.rng)}`);
  const rng = parseRng(value.rng);
  if (!rng.ok) return invalid(rng.error.message);
  return {
    ok: true,
    header: {
      line: line.number,
      format,
      game,
      version,
      config,
      settings,
      rng: rng.value,
      origin,
      start: value as Entry,
    },
  };
}

/** Whether a value can be a number of steps played, with room to count on from it. */
export function isStepCount(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) <= 2 ** 52;
}
