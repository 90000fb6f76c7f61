// Merges the parts of a simulation that were run separately. A part may have been read from a file, so each is first
// checked for damage, for belonging to the same run, and for overlap with the others.

import * as z from 'zod/mini';
import { RollstepError } from '../../api/errors.js';
import type { GameTypes } from '../../game/game.js';
import { isRecord } from '../../json/tree.js';
import { warningsFrom } from '../../runner/policies.js';
import { badOption } from '../../validation/options.js';
import { differences, type Identity } from './identity.js';
import { type Group, type Simulation, Totals } from './summary.js';

type NameOf = (index: number) => string;

const invalidArgument = (message: string): RollstepError => new RollstepError('invalid-argument', message);

/**
 * Combines the parts of one run into the result of the whole run. Counts are exact, and means are equal up to rounding.
 * It throws if two parts overlap or belong to different runs.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { mergeSimulations, simulate } from 'rollstep/analysis';
 * import { dragon, policies } from 'rollstep/dragon';
 *
 * const options = { policy: policies.attack, rng: createRng(1), games: 100 };
 * const parts = [0, 100].map((first) => simulate(dragon, { ...options, first }));
 * console.log(mergeSimulations(parts).games); // 200
 * ```
 */
export function mergeSimulations<T extends GameTypes>(parts: readonly Simulation<T>[]): Simulation<T> {
  if (typeof parts?.[0]?.run !== 'string') {
    throw badOption('The parts to merge', 'a list of one simulation or more', parts);
  }
  return mergeNamed(parts, (index) => `parts[${index}]`);
}

/**
 * Merges values that have not been validated as simulations. `nameOf` gives each value's name in errors, such as its
 * file name.
 */
export function mergeNamed(values: readonly unknown[], nameOf: NameOf): Simulation {
  values.forEach((value, index) => {
    const fault = faultOf(value);
    if (fault) throw invalidArgument(`${nameOf(index)} ${fault}.`);
  });
  const parts = values as readonly Simulation[];
  const shared = sharedIdentity(parts, nameOf);
  // A measure that returns booleans is kept only if every part recorded it.
  const keepsBooleans = parts.every((part) => part.identity?.booleanMeasures);
  const identity = shared && (keepsBooleans ? shared : withoutBooleans(shared));
  const dropped = new Set(keepsBooleans ? [] : [shared?.booleanMeasures].flat());
  const ranges = joinedRanges(parts, nameOf);

  const totals = new Totals();
  for (const part of parts) {
    totals.all.addGroup(part);
    for (const [steps, count] of Object.entries(part.lengths)) totals.addLength(Number(steps), count);
    for (const [name, group] of Object.entries(part.groups ?? {})) totals.tallyOf(name).addGroup(group);
    for (const [name, { mean, min, max, squares }] of Object.entries(part.measures)) {
      if (!dropped.has(name)) totals.addMeasure(name, part.games, mean, min, max, squares ?? null);
    }
  }
  return totals.summary({ run: parts[0]!.run, ...(identity && { identity }), ranges, ...warningsFrom(parts) });
}

const withoutBooleans = ({ booleanMeasures: _names, booleanSource: _source, ...rest }: Identity): Identity => rest;

/** Returns the union of the parts' identity fields, and throws if two parts disagree on a field. */
function sharedIdentity(parts: readonly Simulation[], nameOf: NameOf): Identity | undefined {
  let shared: Identity | undefined;
  parts.forEach(({ run, identity }, index) => {
    const differs = (other?: Identity): string[] => (other && identity ? differences(other, identity) : []);
    if (run !== parts[0]!.run || differs(shared).length > 0) {
      const other = Math.max(
        0,
        parts.findIndex((part) => differs(part.identity).length > 0),
      );
      throw invalidArgument(
        `${nameOf(other)} and ${nameOf(index)} are of different runs. ${mismatchAdvice(differs(parts[other]!.identity))}`,
      );
    }
    if (identity) shared = { ...shared, ...identity };
  });
  return shared;
}

function mismatchAdvice(fields: readonly string[]): string {
  if (fields.length === 0) return 'Give each part the same game, config, policy, rng, maxSteps and measures.';
  const mend = fields.every((field) => field.startsWith('the source text'))
    ? ' If the code is the same, and only built differently, name the run: runName, or --name in the command.'
    : '';
  return `They differ in ${fields.join(', and in ')}.${mend}`;
}

/** Sorts the parts' ranges of game numbers and joins those that touch. It throws if two ranges overlap. */
function joinedRanges(parts: readonly Simulation[], nameOf: NameOf): Simulation['ranges'] {
  const all = parts.flatMap(({ ranges }, part) => ranges.map(([first, end]) => ({ first, end, part })));
  const joined: [number, number][] = [];
  all.sort((a, b) => a.first - b.first);
  all.forEach(({ first, end, part }, at) => {
    const last = joined.at(-1);
    if (last && first < last[1]) {
      const pair = `${nameOf(all[at - 1]!.part)} and ${nameOf(part)}`;
      throw invalidArgument(`${pair} overlap: game ${first} is in two. Give each part a range of its own with first.`);
    }
    if (last?.[1] === first) last[1] = end;
    else joined.push([first, end]);
  });
  return joined;
}

const count = z.int().check(z.gte(0));
const positive = z.int().check(z.gte(1));
/** A sum of squares that overflowed is infinite, or `null` once it has been JSON. */
const squares = z.custom((value) => value === null || (typeof value === 'number' && value >= 0));
const mean = z.custom((value) => typeof value === 'number');

// Fields that version 0.1.0 did not write are optional. Intervals are not checked, since merging recomputes them.
const group = z.object({
  games: positive,
  results: z.record(z.string(), z.object({ count: positive, rate: z.number() })),
  cutOff: count,
  meanScores: z.nullable(z.array(mean)),
  scoreSquares: z.nullish(z.array(squares)),
});
const simulation = z.extend(group, {
  meanSteps: z.number(),
  lengths: z.record(z.string().check(z.regex(/^(0|[1-9]\d{0,8})$/)), positive),
  measures: z.record(z.string(), z.object({ mean, min: z.number(), max: z.number(), squares: z.optional(squares) })),
  groups: z.optional(z.record(z.string(), z.unknown())),
  identity: z.optional(z.object({ scoreRange: z.array(z.nullable(z.number())).check(z.length(2)) })),
  ranges: z.array(z.tuple([count, count])),
  warnings: z.optional(z.array(z.string())),
});

const sum = (counts: readonly number[]): number => counts.reduce((total, one) => total + one, 0);
const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-9 * Math.max(1, Math.abs(b));

/** Says why a value cannot be merged, as a phrase to follow the value's name, or returns `undefined` if it can be. */
function faultOf(value: unknown): string | undefined {
  if (!isRecord(value) || typeof value.run !== 'string') return 'is not the result of a simulation';
  const damage = schemaFault(simulation, value) ?? consistencyFault(value as unknown as Simulation);
  return damage && `is damaged: ${damage}`;
}

function schemaFault(schema: z.ZodMiniType, value: unknown): string | undefined {
  const path = schema.safeParse(value).error?.issues[0]?.path;
  return path && `${path.join('.') || 'it'} is missing or not valid`;
}

/** Describes the first way in which a simulation's figures contradict each other, if they do. */
function consistencyFault(part: Simulation): string | undefined {
  const { games, meanSteps, ranges, identity } = part;
  const [lengths, groups] = [Object.entries(part.lengths), Object.entries(part.groups ?? {})];
  if (ranges.some(([first, end]) => end <= first) || sum(ranges.map(([first, end]) => end - first)) !== games) {
    return `its ranges do not hold its ${games} games`;
  }
  if (sum(lengths.map(([, times]) => times)) !== games) return `its lengths do not add up to its ${games} games`;
  if (!isNear(sum(lengths.map(([steps, times]) => Number(steps) * times)) / games, meanSteps)) {
    return 'its lengths do not fit its meanSteps';
  }
  const named = [identity?.measures, identity?.booleanMeasures ?? []].flat().map(String);
  if (identity && JSON.stringify(named.sort()) !== JSON.stringify(Object.keys(part.measures).sort())) {
    return 'its measures are not those of its run';
  }
  for (const [name, measure] of Object.entries(part.measures)) {
    const slack = 1e-6 * Math.max(Math.abs(measure.min), Math.abs(measure.max));
    const isOutside = measure.mean < measure.min - slack || measure.mean > measure.max + slack;
    if (isOutside && Number.isFinite(measure.mean)) return `the mean of ${name} is not between its min and max`;
  }
  for (const [name, one] of groups) {
    const damage = schemaFault(group, one) ?? countFault(one);
    if (damage) return `in the group "${name}", ${damage}`;
  }
  if ((identity?.grouped || groups.length > 0) && sum(groups.map(([, one]) => one.games)) !== games) {
    return `its groups do not add up to its ${games} games`;
  }
  return countFault(part);
}

function countFault({ games, results, cutOff, meanScores, scoreSquares }: Group): string | undefined {
  const rows = Object.values(results);
  if (sum(rows.map((row) => row.count)) + cutOff !== games) return `its results do not add up to its ${games} games`;
  if (!rows.every((row) => isNear(row.rate, row.count / games))) return 'its rates do not fit its counts';
  const fits =
    Boolean(meanScores?.length) === cutOff < games && (!scoreSquares || scoreSquares.length === meanScores?.length);
  return fits ? undefined : 'its meanScores do not fit its games';
}
