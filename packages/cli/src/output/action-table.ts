// Works out the best action for each pair of values of two state fields. The text grid, the heat map and `--json` all
// show this table.
import type { Game } from 'rollstep';
import type { Advice, Solution } from 'rollstep/analysis';
import { canonical } from 'rollstep/internal';
import { UsageError } from '../failure.js';
import type { TableRequest } from '../input/table-axes.js';
import { count } from './figures.js';
import { progress } from './terminal.js';

/**
 * A cell holds the index of the best action, or the reason why no one action is best. It is `null` where the solver
 * explored no state.
 */
export type TableCell = number | 'depends' | 'unclear' | null;

/**
 * The best actions over two axes. `cells` has a list for each row, and `states` counts the states that the table and
 * `neverBest` cover.
 */
export interface ActionTable {
  readonly rows: { readonly name: string; readonly labels: readonly string[] };
  readonly columns: ActionTable['rows'];
  readonly where: readonly string[];
  readonly actions: readonly { readonly action: unknown; readonly name: string }[];
  readonly cells: readonly (readonly TableCell[])[];
  readonly neverBest: ActionTable['actions'];
  readonly states: number;
}

/** A table has at most this many rows, and at most this many columns. */
const MOST = 100;
const MISSING = '(none)';

/**
 * Groups the solver's decisions into cells. A cell names an action only if that action is proved best in all of the
 * cell's states.
 */
export function actionTable(
  game: Game,
  decisions: ReturnType<Solution['decisions']>,
  { row, column, where, includes }: TableRequest,
  nameOf: (action: unknown) => string,
): ActionTable {
  const found = new Map<string, Map<string, Verdict>>();
  const [offered, possible] = [new Map<string, unknown>(), new Set<string>()];
  const keyOf = (value: unknown): string => (value === undefined ? MISSING : canonical(value));
  let states = 0;
  for (const { state, advice } of decisions) {
    if (!includes(state)) continue;
    if (++states % 10_000 === 0) progress(`${count(states, 'state')} in the table`);
    const verdict = verdictOf(advice, game.actor(state));
    for (const { action } of advice) offered.set(canonical(action), action);
    for (const key of verdict.possible) possible.add(key);
    const [down, across] = [keyOf(row.read(state)), keyOf(column.read(state))];
    const line = found.get(down) ?? new Map<string, Verdict>();
    found.set(down, line.set(across, joinVerdicts(line.get(across), verdict)));
  }
  if (states === 0)
    throw new UsageError(
      `--table: no explored state has an action${where.length > 0 ? ` and ${where.join(', ')}` : ''}.`,
    );

  const rows = bandsOf([...found.keys()]);
  const columns = bandsOf([...new Set([...found.values()].flatMap((line) => [...line.keys()]))]);
  const verdicts = rows.labels.map(() => Array.from<Verdict | undefined>({ length: columns.labels.length }));
  for (const [down, line] of found) {
    const band = verdicts[rows.indexOf.get(down)!]!;
    for (const [across, verdict] of line) {
      const at = columns.indexOf.get(across)!;
      band[at] = joinVerdicts(band[at], verdict);
    }
  }
  const shown = new Set(verdicts.flat().map((verdict) => verdict && soleBest(verdict)));
  const keys = [...offered.keys()].filter((key) => shown.has(key));
  const named = (key: string): ActionTable['actions'][0] => ({
    action: offered.get(key),
    name: nameOf(offered.get(key)),
  });
  function cellOf(verdict: Verdict | undefined): TableCell {
    if (!verdict) return null;
    if (verdict.possible.length === 0) return 'depends';
    const best = soleBest(verdict);
    return best === undefined ? 'unclear' : keys.indexOf(best);
  }
  return {
    rows: { name: row.name, labels: rows.labels },
    columns: { name: column.name, labels: columns.labels },
    where,
    actions: keys.map(named),
    cells: verdicts.map((band) => band.map(cellOf)),
    neverBest: [...offered.keys()].filter((key) => !possible.has(key)).map(named),
    states,
  };
}

/**
 * Sorts the values of one axis, numbers first. If there are too many for the table, neighbouring values share a row or
 * column.
 */
function bandsOf(keys: readonly string[]): { labels: string[]; indexOf: Map<string, number> } {
  const numbers = keys.filter((key) => Number.isFinite(Number(key))).toSorted((a, b) => Number(a) - Number(b));
  const others = keys
    .filter((key) => !Number.isFinite(Number(key)))
    .toSorted(new Intl.Collator('en', { numeric: true }).compare);
  const sorted = [...numbers, ...others];
  const size = Math.ceil(sorted.length / MOST);
  const labelOf = (key: string): string => (key.startsWith('"') ? (JSON.parse(key) as string) : key);
  const labels = Array.from({ length: Math.ceil(sorted.length / size) }, (_, band) => {
    const own = sorted.slice(band * size, (band + 1) * size).map(labelOf);
    return own.length === 1 ? own[0]! : `${own[0]}..${own.at(-1)}`;
  });
  return { labels, indexOf: new Map(sorted.map((key, at) => [key, Math.floor(at / size)])) };
}

/**
 * What the solver's bounds prove about the best action, in one state or in several. Each action is written as canonical
 * JSON.
 */
export interface Verdict {
  /** The actions that are not proved worse than another. */
  readonly possible: readonly string[];
  /** The actions that are proved at least as good as every other. */
  readonly proved: readonly string[];
  /** Whether only one action was legal, so that there was no choice. */
  readonly forced: boolean;
}

/** Two scores whose relative difference is below this count as equal, since rounding could explain it. */
const ROUNDING = 1e-12;

const reaches = (a: number, b: number): boolean =>
  a >= b || (Number.isFinite(b) && b - a <= ROUNDING * Math.max(1, Math.abs(b)));

/** Works out which actions may be best in one state. The scores are seat 0's, so the other seat wants them low. */
function verdictOf(advice: readonly Advice[], seat: number): Verdict {
  const rated = advice.map(({ action, score: { lower, upper } }) => ({
    key: canonical(action),
    least: seat === 0 ? lower : -upper,
    most: seat === 0 ? upper : -lower,
  }));
  const assured = rated.reduce((best, { least }) => Math.max(best, least), -Infinity);
  const possible = rated.filter(({ most }) => reaches(most, assured));
  const proved = possible.filter((one) => possible.every((other) => other === one || reaches(one.least, other.most)));
  return { possible: possible.map(({ key }) => key), proved: proved.map(({ key }) => key), forced: rated.length === 1 };
}

/**
 * Combines two verdicts into what holds in the states of both. States with only one legal action count only if there
 * are no others.
 */
function joinVerdicts(a: Verdict | undefined, b: Verdict): Verdict {
  if (!a) return b;
  if (a.forced !== b.forced) return a.forced ? b : a;
  return {
    possible: a.possible.filter((key) => b.possible.includes(key)),
    proved: a.proved.filter((key) => b.proved.includes(key)),
    forced: a.forced,
  };
}

/**
 * Returns the one action that is proved best, or nothing if another may be as good. An action that merely ties may be a
 * way to stall for ever.
 */
function soleBest({ possible, proved }: Verdict): string | undefined {
  return possible.length === 1 ? proved[0] : undefined;
}
