// Finds the exact distribution of a measure of the final state, or of a game's length, when the seats play given
// policies. These are the absorption probabilities and the absorption time of a Markov chain.

import type { Game, GameTypes } from '../../game/game.js';
import type { Json } from '../../json/tree.js';
import { type Policies, seatPolicies, warningsFrom } from '../../runner/policies.js';
import { runnerOf } from '../../runner/runner.js';
import { checkOptions } from '../../validation/options.js';
import { onPolicySpace } from './explore/policy-space.js';
import type { StateSpace } from './explore/state-space.js';
import { FINISHED, type Graph, ROOT, TINY } from './graph/graph.js';
import { EXACT_OPTIONS, type ExactOptions, limitsOf } from './options.js';
import { type Distribution, exploreUntilConverged, labelling, type Reach, Tally } from './tally.js';
import { THOROUGH } from './values/interval-iteration.js';

/** What `distribution` measures, and how far it explores. */
export interface DistributionOptions<T extends GameTypes = GameTypes> extends ExactOptions<T> {
  /**
   * A function that measures the state in which a game ends, or `'steps'` for the game's length. This option is
   * required.
   */
  readonly of: 'steps' | ((lastState: T['state'], config: T['config']) => Json);
}

/**
 * Finds the exact chance of each value of a measure under a policy. The chances are lower bounds, and play that never
 * ends counts as `missing`.
 *
 * @example
 * ```ts
 * import { defineGame } from 'rollstep';
 * import { distribution } from 'rollstep/analysis';
 * import { z } from 'zod';
 *
 * // The player has two rolls of a die in which to get a six.
 * const game = defineGame({
 *   id: 'six',
 *   version: 1,
 *   state: z.object({ face: z.int(), rolls: z.int() }),
 *   action: z.literal('roll'),
 *   setup: () => ({ face: 0, rolls: 0 }),
 *   actions: () => ['roll'],
 *   apply(state, _, { dice }) {
 *     state.face = dice.int(1, 6);
 *     state.rolls += 1;
 *   },
 *   outcome({ face, rolls }) {
 *     if (face === 6) return { result: 'won', scores: [1] };
 *     return rolls === 2 ? { result: 'lost', scores: [0] } : null;
 *   },
 * });
 * const { values } = distribution(game, () => 'roll', { of: 'steps' });
 * console.log(values[0].value, values[0].chance.toFixed(3)); // 1 0.167
 * ```
 */
export function distribution<T extends GameTypes>(
  game: Game<T>,
  policy: NoInfer<Policies<T>>,
  options: NoInfer<DistributionOptions<T>>,
): Distribution {
  const runner = runnerOf(game);
  checkOptions('distribution', options, {
    ...EXACT_OPTIONS,
    of: ["a function of the last state, or 'steps'", (value) => value === 'steps' || typeof value === 'function'],
  });
  const { of } = options;
  const { tolerance } = limitsOf(options);

  // Exploring cannot resolve the unfollowed branches of a reroll loop, so their chance counts towards the gap only
  // while it is below the tolerance.
  const gapOf = ({ explorable, unfollowed }: Reach): number => explorable + (unfollowed < tolerance ? unfollowed : 0);

  function measure(space: StateSpace): Distribution {
    const { reach, goOn } = exploreUntilConverged(space, options, gapOf);
    if (of === 'steps') return findLengths(space.graph, space.rest, reach, tolerance, goOn);
    const tally = new Tally();
    for (const [node, { label }] of space.outcomes) tally.add(label as string, reach.arrived[node]!);
    const unknown = reach.explorable + reach.unfollowed;
    return tally.distribution(unknown + reach.forEver, unknown <= tolerance);
  }

  const labelOf = of === 'steps' ? undefined : labelling('distribution', runner, of);
  const policies = seatPolicies(runner, policy);
  const found = onPolicySpace(runner, policies, options, measure, { labelOf, needs: 'chances' });
  return Object.assign(found, warningsFrom(policies));
}

/** Lengths are counted up to this many steps. The chance of a longer game is reported as `missing`. */
const MAX_STEPS = 1_000_000;

/** Progress is reported, and the caller may stop the work, after about this many edges have been visited. */
const EDGES_BETWEEN_REPORTS = 1e7;

/**
 * Finds the chance of each length of game, by moving all probability forward one step at a time. The node `rest` stands
 * for unfollowed branches, so reaching it does not count as an ending.
 */
function findLengths(graph: Graph, rest: number, reach: Reach, tolerance: number, goOn: () => boolean): Distribution {
  const { kind, firstChoice, firstEdge, target, chance } = graph;
  const isEndless = new Uint8Array(graph.size);
  for (const { nodes } of reach.endless) for (const node of nodes) isEndless[node] = 1;
  // In a graph with no cycle every length is counted, with no early stop at the tolerance.
  let hasCycle = reach.condensation.count < graph.size;

  const tally = new Tally();
  let [now, next] = [new Float64Array(graph.size), new Float64Array(graph.size)];
  let occupied = [ROOT];
  now[ROOT] = 1;
  let [playing, unknown, forEver, work, reported] = [1, 0, 0, 0, 0];

  for (let steps = 0; occupied.length > 0 && steps <= MAX_STEPS && work < THOROUGH.edgeVisits; steps++) {
    const reached: number[] = [];
    for (const node of occupied) {
      const amount = now[node]!;
      const first = firstEdge[firstChoice[node]!]!;
      const end = firstEdge[firstChoice[node]! + 1]!;
      now[node] = 0;
      work += end - first;
      for (let edge = first; edge < end; edge++) {
        const to = target[edge]!;
        const part = amount * chance[edge]!;
        // Arithmetic on denormal numbers is very slow.
        if (part < TINY) continue;
        if (to === node) hasCycle = true;
        if (next[to] === 0) reached.push(to);
        next[to]! += part;
      }
    }

    let ended = 0;
    [playing, occupied] = [0, []];
    for (const node of reached) {
      const amount = next[node]!;
      if (graph.isExplored(node) && !isEndless[node]) {
        playing += amount;
        occupied.push(node);
        continue;
      }
      next[node] = 0;
      if (isEndless[node]) forEver += amount;
      else if (kind[node] === FINISHED && node !== rest) ended += amount;
      else unknown += amount;
    }
    tally.add(String(steps), ended);
    [now, next] = [next, now];

    // Games that are still going affect the mean by their chance times their length, so that product must be within the
    // tolerance.
    if (hasCycle && playing * (steps + 1) <= tolerance && (playing + unknown <= tolerance || unknown > tolerance))
      break;
    if (work - reported < EDGES_BETWEEN_REPORTS) continue;
    reported = work;
    if (!goOn()) break;
  }
  return tally.distribution(playing + unknown + forEver, playing + unknown <= tolerance);
}
