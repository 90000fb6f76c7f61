// Improves on a rollout policy's own action by sequential halving (Karnin, Koren and Somekh, 2013). Every action is
// tried on the same states and dice, and the worse half is dropped after each round. The policy's action stays in to the
// end, and is played unless the last challenger beats it by more than chance explains.

import { parseAction } from '../../game/step.js';
import { equal } from '../../json/compare.js';
import { lossIn } from './proofs.js';
import type { Search } from './search.js';
import type { Edge } from './search-tree.js';

/** With fewer iterations than this for each action, the best-looking action would only be the luckiest. */
const MIN_TRIES = 4;

/** A search that may be stopped at any time halves again and again, each time with a budget this much larger. */
const BUDGET_GROWTH = 1.25;

/** Each action's scores, in the order of its tries. Scores at the same index had the same state and dice. */
type Tries = ReadonlyMap<Edge, (number | undefined)[]>;

/** Searches a decision in which the rollout policy would play `own`, and returns the action to play. */
export function improveOn(search: Search, own: unknown): unknown {
  const incumbent = edgeOf(search, own);
  if (!incumbent) return search.byConfidenceBounds();
  const { edges } = search.root;
  const { iterations, shouldStop, samples } = search.decision;
  const least = MIN_TRIES * edges.length;
  if (iterations < least) {
    // One try is still enough to find an action that wins or loses at once.
    if (!samples) for (const edge of new Set([incumbent, ...edges])) if (!search.isOver) search.tryAction(edge);
    return search.conclude(incumbent);
  }

  const tries: Tries = new Map(edges.map((edge) => [edge, []]));
  let choice = incumbent;
  for (let budget = shouldStop ? least : iterations; !search.isOver; budget = Math.ceil(budget * BUDGET_GROWTH))
    choice = halve(search, tries, incumbent, Math.min(budget, iterations)) ?? choice;
  return search.conclude(choice);
}

/**
 * Returns the edge of the policy's action, or `undefined` if the search may not play it. In a game with `refuse`, an
 * action may be legal without being listed.
 */
function edgeOf(search: Search, action: unknown): Edge | undefined {
  const { runner, root } = search;
  const listed = root.edges.find((edge) => equal(edge.action, action));
  if (listed || !runner.refuses) return listed;
  const parsed = parseAction(runner, action);
  const isLegal = parsed.ok && runner.refusal(search.startOf(0), parsed.value, root.seat) === undefined;
  return isLegal ? search.addAction(parsed.value) : undefined;
}

/**
 * Halves the challengers until one is left and the search has had `budget` iterations. Earlier tries are used again for
 * free. Returns the edge to play, or `undefined` if the search was stopped before the last round.
 */
function halve(search: Search, tries: Tries, incumbent: Edge, budget: number): Edge | undefined {
  const { edges, seat } = search.root;
  const isLost = (edge: Edge): boolean => lossIn(edge, seat) < Infinity;
  /** How many tries every action that is still in has had. */
  let depth = 0;
  const scoresOf = (edge: Edge): number[] =>
    tries
      .get(edge)!
      .slice(0, depth)
      .map((score) => search.valueOf(score));

  /** Gives each action one more try, and returns whether the search lasted that long. */
  function deepen(contenders: readonly Edge[]): boolean {
    for (const edge of contenders) {
      const scores = tries.get(edge)!;
      if (scores.length > depth) continue;
      if (search.isOver) return false;
      scores.push(search.tryAction(edge));
    }
    depth++;
    return true;
  }

  let challengers = edges.filter((edge) => edge !== incumbent);
  while (challengers.length > 1) {
    const roundsLeft = Math.ceil(Math.log2(challengers.length)) + 1;
    const end = search.done + (budget - search.done) / roundsLeft;
    const contenders = [incumbent, ...challengers];
    do if (!deepen(contenders)) return undefined;
    while (search.done + contenders.length <= end);
    challengers = challengers
      .map((edge) => ({ edge, mean: isLost(edge) ? -Number.MAX_VALUE : meanOf(scoresOf(edge)) }))
      .sort((a, b) => b.mean - a.mean)
      .slice(0, Math.ceil(challengers.length / 2))
      .map(({ edge }) => edge);
  }

  const challenger = challengers[0]!;
  while (deepen([incumbent, challenger]) && search.done < budget);
  if (isLost(incumbent) || isLost(challenger)) return isLost(challenger) ? incumbent : challenger;
  return isClearlyBetter(scoresOf(challenger), scoresOf(incumbent)) ? challenger : incumbent;
}

/** Whether the mean of the paired differences is above its standard error. */
function isClearlyBetter(scores: readonly number[], than: readonly number[]): boolean {
  const gains = scores.map((score, index) => score - than[index]!);
  const mean = meanOf(gains);
  const variance = meanOf(gains.map((gain) => (gain - mean) ** 2));
  return mean > Math.sqrt(variance / (gains.length - 1));
}

const meanOf = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
