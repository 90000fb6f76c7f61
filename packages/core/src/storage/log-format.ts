// The log format, which docs/reference/formats.md specifies. A log is a header line followed by one line for each step. Every line
// holds an entry, which records the step's draws, state and outcome, either in full or as one hash. Both forms cover
// the same data, so both detect a change in the rules at the same step.
//
// This file reads headers, builds and checks entries, and describes how a replayed step differs from its entry.

import type { Outcome } from '../game/definition.js';
import type { Rules } from '../game/rules.js';
import type { StoredConfig } from '../game/stored-config.js';
import { differences, equal } from '../json/compare.js';
import { hashChanges, hashJson } from '../json/hash.js';
import { show, showPath } from '../json/show.js';
import { hasMoreValues } from '../json/tree.js';
import type { Frame, History, Origin } from '../match/history.js';
import type { Draw } from '../random/call.js';
import { parseRng, type Rng } from '../random/rng.js';
import { isHeader, type Line, logInArray, parseLine } from './json-lines.js';
import { type LogFailure, lineFailure } from './log-error.js';

/** The newest version of the log format. Format 2 adds the seat of each step, and a start other than the setup. */
const FORMAT = 2;

const HEADER_KEYS = ['log', 'format', 'game', 'version', 'config', 'rng'];

const ORIGIN_KEYS = ['from', 'played'];

/** A limit on the values in a header's `rng`. No real Rng has this many, and a value this small is cheap to copy. */
const MAX_RNG_VALUES = 10_000;

/** The contents of a log's first line, which names the game and holds its config, its Rng and its setup. */
export interface Header extends StoredConfig {
  readonly line: number;
  readonly format: 1 | 2;
  readonly game: string;
  readonly version: number;
  readonly rng: Rng;
  /** The state that the log starts from, if it does not start at the setup. That state is not yet validated. */
  readonly origin: Origin | undefined;
  /** The entry that records the result of step 0. */
  readonly start: Entry;
}

/** Returns the oldest version of the log format that can hold a match. */
export function formatOf({ rules, origin }: Pick<History, 'rules' | 'origin'>): 1 | 2 {
  return origin || rules.namesSeats ? 2 : 1;
}

/** Parses the first line of a log and checks its shape. The config and state are validated later, by the game. */
export function readHeader(line: Line | undefined): { ok: true; header: Header } | LogFailure {
  if (!line) return lineFailure('invalid-log', 1, 'the log is empty; expected a header');
  const parsed = parseLine(line);
  if (!parsed.ok) return parsed;
  const { value } = parsed;
  const invalid = (problem: string): LogFailure => lineFailure('invalid-log', line.number, problem);

  if (Array.isArray(value) && isHeader(value[0])) return logInArray(line.number);
  if (!isHeader(value)) return invalid(`expected a header with "log":"rollstep"; got ${show(value)}`);
  const { format, game, version, config, settings, from, played } = value;
  if (Number.isInteger(format) && (format as number) > FORMAT) {
    const problem = `the log has format ${show(format)}, and this rollstep reads up to format ${FORMAT}. Upgrade rollstep`;
    return lineFailure('newer-format', line.number, problem);
  }
  if (format !== 1 && format !== 2) return invalid(`"format" must be 1 or 2; got ${show(format)}`);
  const hasOrigin = format === 2 && (from !== undefined || played !== undefined);
  const keys = [...HEADER_KEYS, ...(settings === undefined ? [] : ['settings']), ...(hasOrigin ? ORIGIN_KEYS : [])];
  const fault = entryFault(value, keys);
  if (fault) return invalid(fault);
  if (hasOrigin && !isStepCount(played))
    return invalid(`"played" must be a whole number from 0 up; got ${show(played)}`);
  const origin = hasOrigin ? { state: from, played: played as number } : undefined;
  if (typeof game !== 'string' || typeof version !== 'number') {
    return invalid(`"game" must be a string and "version" a number; got ${show(game)} and ${show(version)}`);
  }
  if (hasMoreValues(value.rng, MAX_RNG_VALUES)) return invalid(`"rng" must be an Rng; got ${show(value.rng)}`);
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

/** Tests whether a value is a valid count of steps, small enough that adding more steps to it stays exact. */
export function isStepCount(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) <= 2 ** 52;
}

type LoggedDraw = readonly [label: string, value: Draw];

interface FullEntry {
  readonly draws: readonly LoggedDraw[];
  readonly state: unknown;
  readonly outcome?: Outcome;
}

/** The result of a step as a log records it: in full, or as a hash in a compact log. */
export type Entry = FullEntry | { readonly hash: string };

/** Builds a step's entry for a full log, with the draws, the state and any outcome. */
export function fullEntry(rules: Rules, { draws, state }: Frame): FullEntry {
  const outcome = outcomeOf(rules, state);
  return { draws: draws.map(({ label, value }) => [label, value]), state, ...(outcome && { outcome }) };
}

/** Builds a step's entry for a compact log, which is one hash of the state, the drawn values and the outcome. */
export function compactEntry(rules: Rules, frame: Frame): { readonly hash: string } {
  return { hash: hashStep(rules, frame, frame.state) };
}

/** Hashes the same as `compactEntry`, but with what the step changed in place of the whole state. */
export function changeHash(rules: Rules, frame: Frame): string {
  return hashStep(rules, frame, hashChanges(frame.before, frame.state));
}

/** Hashes a step's draws and outcome, together with `result`, which stands for its state. */
function hashStep(rules: Rules, { draws, state }: Frame, result: unknown): string {
  return hashJson([result, draws.map((draw) => draw.value), outcomeOf(rules, state)]);
}

function outcomeOf(rules: Rules, state: unknown): Outcome | null {
  const outcome = rules.outcome(state);
  return outcome && { result: outcome.result, scores: outcome.scores };
}

/**
 * Describes what is wrong with the shape of a parsed log line, or returns `undefined` if nothing is. The line must hold
 * an entry and the keys in `otherKeys`, and nothing else.
 */
export function entryFault(line: Record<string, unknown>, otherKeys: readonly string[]): string | undefined {
  const compact = 'hash' in line;
  const own = compact ? ['hash'] : ['draws', 'state'];
  for (const key in line) {
    if (!otherKeys.includes(key) && !own.includes(key) && (compact || key !== 'outcome'))
      return `the key ${show(key)} does not belong here`;
  }
  const missing = otherKeys.find((key) => !(key in line)) ?? own.find((key) => !(key in line));
  if (missing) return `the key "${missing}" is missing`;
  if (compact) return typeof line.hash === 'string' ? undefined : `"hash" must be a string; got ${show(line.hash)}`;
  const isDraw = (draw: unknown): boolean => Array.isArray(draw) && draw.length === 2 && typeof draw[0] === 'string';
  return Array.isArray(line.draws) && line.draws.every(isDraw)
    ? undefined
    : `"draws" must be a list of [label, value]; got ${show(line.draws)}`;
}

/** Describes how a replayed step differs from its entry in the log, or returns `undefined` if the two agree. */
export function divergence(rules: Rules, logged: Entry, frame: Frame): string | undefined {
  if ('hash' in logged) {
    if (logged.hash === compactEntry(rules, frame).hash) return undefined;
    const drew = frame.draws.map(({ label, value }) => `${quote(label)} ${show(value)}`).join(', ') || 'nothing';
    return `the state, draws or outcome differ, and a compact log cannot say how. The step now draws ${drew}, and gives ${show(frame.state)}`;
  }

  const now = fullEntry(rules, frame);
  const drawn = drawDivergence(logged.draws, now.draws);
  if (drawn) return drawn;
  const [changed] = differences(logged.state, now.state, ['state']);
  if (changed)
    return `${showPath(changed.path)} was ${showOrAbsent(changed.before)}, now ${showOrAbsent(changed.after)}`;
  if (equal(logged.outcome, now.outcome)) return undefined;
  return `the outcome was ${showOrAbsent(logged.outcome)}, now ${showOrAbsent(now.outcome)}`;
}

/**
 * Describes the first draw whose value differs from the log. Labels are not compared, because rewording a label does
 * not change the rules.
 */
function drawDivergence(logged: readonly LoggedDraw[], now: readonly LoggedDraw[]): string | undefined {
  for (let index = 0; index < Math.max(logged.length, now.length); index++) {
    const [was, is] = [logged[index], now[index]];
    if (!is) return `draw ${quote(was![0])} was ${show(was![1])}, and is now not made`;
    if (!was) return `draw ${quote(is[0])} was not made, and is now ${show(is[1])}`;
    if (equal(was[1], is[1])) continue;
    return `draw ${quote(was[0])} was ${show(was[1])}, now ${was[0] === is[0] ? '' : `${quote(is[0])} is `}${show(is[1])}`;
  }
  return undefined;
}

const quote = (label: string): string => `'${show(label).replace(/^"|"$/g, '')}'`;
const showOrAbsent = (value: unknown): string => (value === undefined ? 'absent' : show(value));
