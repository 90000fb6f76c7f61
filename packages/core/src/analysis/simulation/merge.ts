import { badOption } from '../../engine/check-option.js';
import type { GameTypes } from '../../engine/game.js';
import { warningsFrom } from '../../engine/policy-warnings.js';
import { RollstepError } from '../../error.js';
import { differences, type Identity } from './identity.js';
import { faultOf } from './stored-simulation.js';
import { type Simulation, Totals } from './summary.js';

type NameOf = (index: number) => string;

const refusal = (message: string): RollstepError => new RollstepError('invalid-argument', message);

/** The result of one run from its parts: counts exactly, means to rounding. Parts that overlap, or are of other runs, throw. */
export function mergeSimulations<T extends GameTypes>(parts: readonly Simulation<T>[]): Simulation<T> {
  if (typeof parts?.[0]?.run !== 'string') {
    throw badOption('The parts to merge', 'a list of one simulation or more', parts);
  }
  return mergeNamed(parts, (index) => `parts[${index}]`);
}

/** `mergeSimulations` for values that may be anything, with the caller's names for them in its errors. */
export function mergeNamed(values: readonly unknown[], nameOf: NameOf): Simulation {
  values.forEach((value, index) => {
    const fault = faultOf(value);
    if (fault) throw refusal(`${nameOf(index)} ${fault}.`);
  });
  const parts = values as readonly Simulation[];
  const shared = sharedIdentity(parts, nameOf);
  // A measure that gives booleans has a mean only if every part took it.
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

/** Every piece of identity that the parts have. Throws if two disagree. */
function sharedIdentity(parts: readonly Simulation[], nameOf: NameOf): Identity | undefined {
  let shared: Identity | undefined;
  parts.forEach(({ run, identity }, index) => {
    const differs = (other?: Identity): string[] => (other && identity ? differences(other, identity) : []);
    if (run !== parts[0]!.run || differs(shared).length > 0) {
      const other = Math.max(
        0,
        parts.findIndex((part) => differs(part.identity).length > 0),
      );
      throw refusal(
        `${nameOf(other)} and ${nameOf(index)} are of different runs. ${advice(differs(parts[other]!.identity))}`,
      );
    }
    if (identity) shared = { ...shared, ...identity };
  });
  return shared;
}

function advice(pieces: readonly string[]): string {
  if (pieces.length === 0) return 'Give each part the same game, config, policy, rng, maxSteps and measures.';
  const mend = pieces.every((piece) => piece.startsWith('the source text'))
    ? ' If the code is the same, and only built differently, name the run: runName, or --name in the command.'
    : '';
  return `They differ in ${pieces.join(', and in ')}.${mend}`;
}

function joinedRanges(parts: readonly Simulation[], nameOf: NameOf): Simulation['ranges'] {
  const all = parts.flatMap(({ ranges }, part) => ranges.map(([first, end]) => ({ first, end, part })));
  const joined: [number, number][] = [];
  all.sort((a, b) => a.first - b.first);
  all.forEach(({ first, end, part }, at) => {
    const last = joined.at(-1);
    if (last && first < last[1]) {
      const pair = `${nameOf(all[at - 1]!.part)} and ${nameOf(part)}`;
      throw refusal(`${pair} overlap: game ${first} is in two. Give each part a range of its own with first.`);
    }
    if (last?.[1] === first) last[1] = end;
    else joined.push([first, end]);
  });
  return joined;
}
