import type { Outcome } from '../../../engine/definition.js';
import { forEachSuccessor } from '../../../engine/successors.js';
import type { StateSpace } from './state-space.js';

/** Where an action leads: the chance of each unfinished node, and of each final score, which is named by a string. */
export type Odds = Map<number | string, number>;

const nameOf = ({ scores }: Outcome): string => String(scores[0]);

/** The odds of a choice in the graph. */
export function oddsOfChoice({ graph, outcomes }: StateSpace, choice: number): Odds {
  const odds: Odds = new Map();
  for (let edge = graph.firstEdge[choice]!; edge < graph.firstEdge[choice + 1]!; edge++) {
    const outcome = outcomes.get(graph.target[edge]!);
    add(odds, outcome ? nameOf(outcome) : graph.target[edge]!, graph.chance[edge]!);
  }
  return odds;
}

/** The odds of an action in any state, with -1 for states that have no node. `visit` sees each branch's state and node. */
export function oddsOfAction(
  space: StateSpace,
  state: unknown,
  action: unknown,
  visit?: (next: unknown, node: number) => void,
): Odds {
  const { runner, branches } = space;
  const odds: Odds = new Map();
  forEachSuccessor(runner, branches, state, action, (next) => {
    const outcome = runner.outcome(next);
    const node = outcome ? -1 : space.find(next);
    add(odds, outcome ? nameOf(outcome) : node, branches.probability());
    visit?.(next, node);
  });
  return odds;
}

/** Equal, but for rounding. */
export function sameOdds(a: Odds, b: Odds): boolean {
  if (a.size !== b.size) return false;
  for (const [name, chance] of a) if (!(Math.abs(chance - b.get(name)!) <= 1e-10 * chance + 1e-290)) return false;
  return true;
}

function add(odds: Odds, name: number | string, chance: number): void {
  odds.set(name, (odds.get(name) ?? 0) + chance);
}
