// A measure is a function, exported by a game's module, that gives a value for a state. This file looks measures up for
// `--of` and `--group-by`, and finds out which of them can be averaged.
import { createRng, type Game, type Json } from 'rollstep';
import { randomPolicy, type Simulation, simulate } from 'rollstep/analysis';
import { canonical, jsonOrText, parseJson } from 'rollstep/internal';
import { UsageError } from '../failure.js';
import { note, warn } from '../output/terminal.js';
import type { GameModule } from './game-module.js';

type Measure = (state: unknown, config: unknown) => Json;

/** Looks up the measure that `--of` names: one of the module's own, or else `steps` or seat 0's `score`. */
export function measureNamed({ game, measures }: GameModule, name: string): Measure | 'steps' {
  if (measures && Object.hasOwn(measures, name)) return measures[name]!;
  if (name === 'steps') return name;
  if (name === 'score') return (state) => game.outcome(state)!.scores[0]!;
  const known = new Set(['steps', 'score', ...Object.keys(measures ?? {})]);
  throw new UsageError(
    `--of: there is no measure "${name}". Name one of ${[...known].join(', ')}, or add it to the module's export "measures".`,
  );
}

/** Returns the types of value that a measure gives in a few random games. `null` counts as a number. */
export function typesOf(game: Game, measure: Measure): Set<string> {
  const types = new Set<string>();
  function probe(state: unknown, config: unknown): number {
    types.add(typeof (measure(state, config) ?? 0));
    return 0;
  }
  try {
    simulate(game, { policy: randomPolicy, rng: createRng(1), games: 20, maxSteps: 1000, measures: { probe } });
  } catch {
    // The error is ignored here, because the real run will report it if it occurs there too.
  }
  return types;
}

/** Returns the names of the measures that can be averaged, because they give only numbers or only booleans. */
function numericMeasures({ game, measures }: GameModule): string[] {
  return Object.entries<Measure>(measures ?? {}).flatMap(([name, measure]) => {
    const [type = 'number', ...others] = typesOf(game, measure);
    if (others.length === 0 && (type === 'number' || type === 'boolean')) return [name];
    note(`The measure "${name}" gives no number, so it has no mean. Use rollstep odds --of to see its values.`);
    return [];
  });
}

type Grouping = (state: unknown, config: unknown) => number;

/**
 * Makes the `groupBy` function for `--group-by`. A group's name is the measure's value as JSON, except that a string is
 * quoted only if it could be mistaken for another value, as "1" could for 1.
 */
export function groupByNamed(
  { game, measures = {} }: GameModule,
  name: string,
): (state: unknown, config: unknown) => string {
  if (!Object.hasOwn(measures ?? {}, name)) {
    const known = Object.keys(measures ?? {});
    const choice = known.length > 0 ? `Name one of ${known.join(', ')}, or add` : 'Add';
    throw new UsageError(
      `--group-by: ${game.id} has no measure "${name}". ${choice} it to the module's export "measures".`,
    );
  }
  const measure: (state: unknown, config: unknown) => Json = measures[name]!;
  const groupBy = (state: unknown, config: unknown): string => {
    const value = measure(state, config);
    if (typeof value === 'string') return readsAsOtherValue(value) ? JSON.stringify(value) : value;
    if (value === undefined)
      throw new UsageError(`--group-by: the measure "${name}" gave undefined. Give null for none.`);
    if (typeof value !== 'object') return String(value);
    JSON.stringify(value, refuseUnlessPlain);
    return canonical(value);
  };
  // A simulation identifies its functions by their source code, so this wrapper must show the source of the measure.
  return Object.assign(groupBy, { toString: () => String(measure) });
}

/**
 * Whether a string would read as a value of another type. The regular expressions spare most strings the cost of
 * parsing.
 */
const readsAsOtherValue = (text: string): boolean =>
  /^(true|false|null|NaN|-?Infinity)$/.test(text) || (/^[-\d"[{]/.test(text) && parseJson(text).ok);

const unquoted = (name: string): string => (name.startsWith('"') ? (jsonOrText(name) as string) : name);

/** Removes the quotes from the names of a simulation's groups, unless they are needed to tell two groups apart. */
export function withPlainGroupNames(simulation: Simulation): Simulation {
  const plain = Object.entries(simulation.groups).map(([name, group]) => [unquoted(name), group] as const);
  if (new Set(plain.map(([name]) => name)).size < plain.length) return simulation;
  return { ...simulation, groups: Object.fromEntries(plain.toSorted(([a], [b]) => (a < b ? -1 : 1))) };
}

/**
 * Warns when one part of a merge has both the groups 1 and "1", while another part has only one of them and does not
 * record which.
 */
export function warnOfMixedGroups(parts: readonly Simulation[], nameOf: (index: number) => string): void {
  const names = parts.map(({ groups }) => Object.keys(groups ?? {}));
  const isQuoted = (name: string): boolean => unquoted(name) !== name;
  const quoted = new Set(names.flat().filter(isQuoted).map(unquoted));
  names.forEach((own, index) => {
    const unsure = own.some(isQuoted) ? undefined : own.find((name) => quoted.has(name));
    if (unsure === undefined) return;
    warn(
      `${nameOf(index)} does not say whether its group ${unsure} is the text ${JSON.stringify(unsure)}, and it is taken not to be. Let the measure give values of one type.`,
    );
  });
}

/**
 * A JSON replacer that refuses a Set, a Map or a promise. JSON writes all of those as `{}`, which would put every game
 * in one group.
 */
function refuseUnlessPlain(_: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  if (Object.prototype.toString.call(value) === '[object Object]') return value;
  throw new UsageError('--group-by: the measure must give plain JSON, and no Set, Map or promise.');
}

/**
 * Wraps the grouping measure so that averaging it fails on a boolean, whose mean would only repeat the sizes of the
 * groups.
 */
export function numbersOnly(measure: Grouping): Grouping {
  function numeric(state: unknown, config: unknown): number {
    const value = measure(state, config);
    return typeof value === 'boolean' ? NaN : value;
  }
  return Object.assign(numeric, { toString: () => String(measure) });
}

/**
 * Returns the names of the measures to average. The grouping measure is silently left out unless it always gives a
 * number.
 */
export function measuresToAverage(module: GameModule, groupBy: string | undefined): string[] {
  if (groupBy === undefined) return numericMeasures(module);
  const { [groupBy]: grouping, ...others } = module.measures!;
  const names = numericMeasures({ ...module, measures: others });
  try {
    simulate(module.game, {
      policy: randomPolicy,
      rng: createRng(1),
      games: 20,
      maxSteps: 1000,
      measures: { grouping: numbersOnly(grouping!) },
    });
    return [...names, groupBy];
  } catch {
    return names;
  }
}
