// CFR+ (Tammelin, 2014) as it is usually written: each iteration walks the whole tree by the rules, once for each seat.
import { actionsOf, after, DEALS, extended, keyOf, type State, scoreOf } from './rules.js';

interface InfoSet {
  readonly regrets: number[];
  readonly current: number[];
  /** The strategies so far, weighted by iteration and by the chance of playing to here. */
  readonly totals: number[];
}

/** A solver that has done no iteration yet, with its table of information sets by key. It may skip what neither seat plays to. */
export function textbookCfr({ prunes = false } = {}): { iterate(): void; table: ReadonlyMap<string, InfoSet> } {
  const table = new Map<string, InfoSet>();
  let time = 0;

  function walk(state: State, bids: string, seat: number, own: number, others: number): number {
    if (prunes && own === 0 && others === 0) return 0;
    const score = scoreOf(state);
    if (score !== undefined) return seat === 0 ? score : -score;
    const [actions, key] = [actionsOf(state), keyOf(state, bids)];
    let infoSet = table.get(key);
    if (!infoSet) {
      const filled = (value: number): number[] => actions.map(() => value);
      table.set(key, (infoSet = { regrets: filled(0), current: filled(1 / actions.length), totals: filled(0) }));
    }
    const { regrets, current, totals } = infoSet;
    const isOwn = state.seat === seat;
    const values: number[] = [];
    let mean = 0;
    for (let at = 0; at < actions.length; at++) {
      const action = actions[at]!;
      const chance = current[at]!;
      const next = after(state, action);
      values.push(
        walk(next, extended(bids, action), seat, isOwn ? own * chance : own, isOwn ? others : others * chance),
      );
      mean += chance * values[at]!;
    }
    if (!isOwn) return mean;
    for (let at = 0; at < actions.length; at++) {
      regrets[at]! += others * (values[at]! - mean);
      totals[at]! += time * own * current[at]!;
    }
    return mean;
  }

  function iterate(): void {
    time++;
    for (const seat of [0, 1]) {
      for (const deal of DEALS) walk(deal, '', seat, 1, 1 / DEALS.length);
      for (const { regrets, current } of table.values()) {
        let sum = 0;
        for (let at = 0; at < regrets.length; at++) sum += regrets[at] = Math.max(0, regrets[at]!);
        for (let at = 0; at < regrets.length; at++) current[at] = sum > 0 ? regrets[at]! / sum : 1 / regrets.length;
      }
    }
  }
  return { iterate, table };
}
