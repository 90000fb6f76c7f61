// The same CFR+ over flat arrays, which finds in seconds how many iterations the textbook one needs.
import { actionsOf, after, DEALS, extended, keyOf, type State, scoreOf } from './rules.js';

/** Its actions are the sequences from `first` up to `end`. Sequence 0 is the empty one. */
type InfoSet = { readonly parent: number; readonly first: number; readonly end: number };

const tables = [new Map<string, InfoSet>(), new Map<string, InfoSet>()];
const leaves = { sequences: [[], []] as number[][], values: [] as number[] };
let size = 1;

function expand(state: State, bids: string, sequences: readonly number[]): void {
  const score = scoreOf(state);
  if (score !== undefined) {
    for (const seat of [0, 1]) leaves.sequences[seat]!.push(sequences[seat]!);
    return void leaves.values.push(score / DEALS.length);
  }
  const [actions, key, table] = [actionsOf(state), keyOf(state, bids), tables[state.seat]!];
  if (!table.has(key)) table.set(key, { parent: sequences[state.seat]!, first: size, end: (size += actions.length) });
  for (const [at, action] of actions.entries())
    expand(after(state, action), extended(bids, action), sequences.with(state.seat, table.get(key)!.first + at));
}
for (const deal of DEALS) expand(deal, '', [0, 0]);
const backwards = tables.map((table) => [...table.values()].reverse());

/** Each sequence's chance, when a seat picks its actions in proportion to these amounts. */
function planOf(seat: number, amounts: Float64Array): { plan: Float64Array; mix: Float64Array } {
  const [plan, mix] = [new Float64Array(size).fill(1, 0, 1), new Float64Array(size)];
  for (const { parent, first, end } of tables[seat]!.values()) {
    let sum = 0;
    for (let at = first; at < end; at++) sum += amounts[at]!;
    for (let at = first; at < end; at++)
      plan[at] = plan[parent]! * (mix[at] = sum > 0 ? amounts[at]! / sum : 1 / (end - first));
  }
  return { plan, mix };
}

function gainsOf(seat: number, amounts: Float64Array): Float64Array {
  const [gains, { plan }] = [new Float64Array(size), planOf(1 - seat, amounts)];
  const [own, theirs, sign] = [leaves.sequences[seat]!, leaves.sequences[1 - seat]!, seat === 0 ? 1 : -1];
  for (let at = 0; at < own.length; at++) gains[own[at]!]! += sign * leaves.values[at]! * plan[theirs[at]!]!;
  return gains;
}

function gapOf(totals: Float64Array): number {
  const [upper, minusLower] = backwards.map((infoSets, seat) => {
    const gains = gainsOf(seat, totals);
    for (const { parent, first, end } of infoSets) gains[parent]! += Math.max(...gains.subarray(first, end));
    return gains[0]!;
  });
  return upper! + minusLower!;
}

/** The distance between the two best responses to the average strategy of a table. */
export function gapOfTable(table: ReadonlyMap<string, { totals: number[] }>): number {
  const totals = new Float64Array(size);
  for (const [key, { first }] of tables.flatMap((own) => [...own])) totals.set(table.get(key)!.totals, first);
  return gapOf(totals);
}

/** The gap after each iteration, up to the first that is within the tolerance. */
export function gapsUntil(tolerance: number): number[] {
  const [regrets, totals, gaps] = [new Float64Array(size), new Float64Array(size), [] as number[]];
  while ((gaps.at(-1) ?? Infinity) > tolerance) {
    for (const [seat, infoSets] of backwards.entries()) {
      const [gains, { plan, mix }] = [gainsOf(seat, regrets), planOf(seat, regrets)];
      for (const { parent, first, end } of infoSets) {
        let mean = 0;
        for (let at = first; at < end; at++) mean += mix[at]! * gains[at]!;
        gains[parent]! += mean;
        for (let at = first; at < end; at++) {
          regrets[at] = Math.max(0, regrets[at]! + gains[at]! - mean);
          totals[at]! += (gaps.length + 1) * plan[at]!;
        }
      }
    }
    gaps.push(gapOf(totals));
  }
  return gaps;
}
