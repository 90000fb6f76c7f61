// Reads the flags of `solve --table`, and checks them before any time is spent on solving.
import { createRng, type Policy } from 'rollstep';
import { randomPolicy, simulate, solve } from 'rollstep/analysis';
import { canonical, jsonOrText, readPath, rulesOf, valueAt } from 'rollstep/internal';
import { UsageError } from '../failure.js';
import { checkChartPath } from '../output/save-file.js';
import type { ModuleWithStart } from './start-state.js';

/**
 * One axis of the table: a path into the state, or a measure. `read` returns undefined for a state that lacks the path.
 */
interface Axis {
  readonly name: string;
  readonly read: (state: unknown) => unknown;
}

/** The two axes of a table, and the `--where` conditions that choose which states it includes. */
export interface TableRequest {
  readonly row: Axis;
  readonly column: Axis;
  readonly where: readonly string[];
  readonly includes: (state: unknown) => boolean;
}

/** Reads `--table` and `--where`, and refuses a path that is found in none of a sample of the game's states. */
export function tableRequest(
  module: ModuleWithStart,
  table: string,
  { where = [], svg }: { readonly where?: readonly string[]; readonly svg?: string },
): TableRequest {
  const [row, column, ...rest] = table.split(',').map((name) => name.trim());
  if (!row || !column || rest.length > 0 || row === column)
    throw new UsageError(`--table needs two different paths of the state, as ROW,COLUMN; got "${table}".`);
  checkChartPath(svg);
  const sample = playedStates(module);
  const axes = { row: axisNamed(module, row, sample, '--table'), column: axisNamed(module, column, sample, '--table') };
  const tests = where.map((condition) => {
    const at = condition.indexOf('=');
    if (at < 1) throw new UsageError(`--where needs PATH=VALUE; got "${condition}".`);
    const { read } = axisNamed(module, condition.slice(0, at), sample, '--where');
    const wanted = canonical(jsonOrText(condition.slice(at + 1)));
    return (state: unknown) => canonical(read(state) ?? null) === wanted;
  });
  return { ...axes, where, includes: (state) => tests.every((test) => test(state)) };
}

function axisNamed(module: ModuleWithStart, name: string, sample: readonly unknown[], flag: string): Axis {
  const { game, start, measures = {} } = module;
  const path = readPath(name);
  const read = (state: unknown): unknown => valueAt(state, path);
  const hasIt = (state: unknown): boolean => path.length > 0 && read(state) !== undefined;
  if (sample.some(hasIt)) return { name, read };
  if (Object.hasOwn(measures, name))
    return { name, read: (state) => measures[name]!(structuredClone(state), game.config) };
  // Random play may miss a field that only some states have, so the first states that the solver explores are searched
  // too.
  for (const { state } of solve(game, { from: start?.state, maxStates: 500 }).decisions())
    if (hasIt(state)) return { name, read };
  const paths = pathsIn(sample[0]).filter((leaf) => !(rulesOf(game).script && leaf.startsWith('script.')));
  const known = [...new Set([...Object.keys(measures), ...paths])];
  throw new UsageError(
    `${flag}: found no "${name}" in the states of ${game.id}. Name a path or a measure, such as ${known.slice(0, 20).join(', ')}.`,
  );
}

function playedStates({ game, start }: ModuleWithStart): unknown[] {
  const states = start ? [start.state] : [];
  const policy: Policy = (state, context) => {
    states.push(structuredClone(state));
    return randomPolicy(state, context);
  };
  simulate(game, { policy, rng: createRng(1), games: 20, maxSteps: 200 });
  return states;
}

/**
 * Lists the paths to the leaves of a JSON value, as suggestions for the user. Only the first two items of each array
 * are listed.
 */
function pathsIn(tree: unknown, path: readonly string[] = []): string[] {
  if (typeof tree !== 'object' || tree === null) return [path.join('.')];
  return Object.entries(tree)
    .slice(0, Array.isArray(tree) ? 2 : undefined)
    .flatMap(([key, value]) => pathsIn(value, [...path, key]));
}
