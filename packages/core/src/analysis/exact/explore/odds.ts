import type { StateSpace } from './state-space.js';

/** Where an action leads. */
export interface Odds {
  /** The chance of each unfinished node, of ENDS, and of -1 for the states that have no node. */
  readonly to: Map<number, number>;
  /** What it is expected to add to seat 0's `earned`, where the end of the game adds all the rest of the score. */
  gain: number;
  /** The size of the numbers that went into `gain`. */
  scale: number;
  /** The chance of the branches of a loop that were too unlikely to follow. */
  rest: number;
}

/** Stands for every finished state. */
export const ENDS = -2;

/** The odds of a choice in the graph. */
export function oddsOfChoice(space: StateSpace, given: number): Odds {
  const { graph, outcomes } = space;
  const first = graph.target[graph.firstEdge[given]!]!;
  const choice = graph.standIns.has(first) ? graph.firstChoice[first]! : given;
  const odds: Odds = { to: new Map(), gain: graph.rewardOf(choice), scale: Math.abs(graph.rewardOf(choice)), rest: 0 };
  for (let edge = graph.firstEdge[choice]!; edge < graph.firstEdge[choice + 1]!; edge++) {
    const outcome = outcomes.get(graph.target[edge]!);
    add(odds, outcome ? ENDS : graph.target[edge]!, graph.chance[edge]!, outcome?.scores[0] ?? 0);
  }
  odds.rest = odds.to.get(space.rest) ?? 0;
  return odds;
}

/** The odds of an action in any state. `visit` sees each unfinished state that it leads to, from the last `restarted` on. */
export function oddsOfAction(
  space: StateSpace,
  state: unknown,
  action: unknown,
  visit?: (next: unknown, node: number, chance: number) => void,
  restarted?: () => void,
): Odds {
  const { runner } = space;
  const earned = space.earnedIn(state);
  let odds!: Odds;
  function restart(): void {
    odds = { to: new Map(), gain: 0, scale: Math.abs(earned), rest: 0 };
    restarted?.();
  }
  const rest = space.follow(state, action, restart, (next, chance) => {
    const outcome = runner.outcome(next);
    const node = outcome ? ENDS : space.find(next);
    add(odds, node, chance, (outcome ? outcome.scores[0]! : space.earnedIn(next)) - earned);
    if (!outcome) visit?.(next, node, chance);
  });
  if (rest > 0) add(odds, space.rest, rest, -earned);
  odds.rest = rest;
  return odds;
}

/** Equal, but for rounding, and for what was left of a loop: two steps need not be followed equally far. */
export function sameOdds(a: Odds, b: Odds): boolean {
  const slack = a.rest + b.rest;
  if (!(Math.abs(a.gain - b.gain) <= (1e-11 + 1000 * slack) * Math.max(a.scale, b.scale))) return false;
  if (slack === 0 && a.to.size !== b.to.size) return false;
  for (const [node, chance] of a.to)
    if (!(Math.abs(chance - (b.to.get(node) ?? 0)) <= 1e-10 * chance + slack + 1e-290)) return false;
  return true;
}

function add(odds: Odds, node: number, chance: number, gain: number): void {
  odds.to.set(node, (odds.to.get(node) ?? 0) + chance);
  odds.gain += chance * gain;
  odds.scale += chance * Math.abs(gain);
}
