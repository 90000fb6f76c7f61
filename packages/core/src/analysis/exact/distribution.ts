import type { Game, GameTypes } from '../../game/game.js';
import type { Json } from '../../json/tree.js';
import { type Policies, seatPolicies, warningsFrom } from '../../runner/policies.js';
import { runnerOf } from '../../runner/runner.js';
import { checkOptions } from '../../validation/options.js';
import { onPolicySpace } from './explore/policy-space.js';
import type { StateSpace } from './explore/state-space.js';
import { FINISHED, type Graph, ROOT, TINY } from './graph/graph.js';
import { EXACT_OPTIONS, type ExactOptions, limitsOf } from './options.js';
import { type Distribution, labelling, type Reach, settle, Tally } from './tally.js';
import { THOROUGH } from './values/interval-iteration.js';

/** What `distribution` measures, and how far it explores. */
export interface DistributionOptions<T extends GameTypes = GameTypes> extends ExactOptions<T> {
  /** A measure of the state that a game ends in, or `'steps'` for its length. */
  readonly of: 'steps' | ((lastState: T['state'], config: T['config']) => Json);
}

/** The exact chance of each value of a measure, under a policy. Chances are lower bounds, and play that never ends is `missing`. */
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

  // No exploring can place a loop's unfollowed branches, so they count only while they leave room to converge.
  const gapOf = ({ explorable, unfollowed }: Reach): number => explorable + (unfollowed < tolerance ? unfollowed : 0);

  function measure(space: StateSpace): Distribution {
    const { reach, goOn } = settle(space, options, gapOf);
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

/** The longest game that is counted. */
const MAX_STEPS = 1_000_000;

/** `goOn` is asked after about this many edges. */
const EDGES_BETWEEN_REPORTS = 1e7;

/** The chance of each length of game, by moving all probability forward one step at a time. `rest` is no ending. */
export function findLengths(
  graph: Graph,
  rest: number,
  reach: Reach,
  tolerance: number,
  goOn: () => boolean,
): Distribution {
  const { kind, firstChoice, firstEdge, target, chance } = graph;
  const isEndless = new Uint8Array(graph.size);
  for (const { nodes } of reach.endless) for (const node of nodes) isEndless[node] = 1;
  // With no cycle, every length can be counted.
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

    // What is still playing weighs on the mean with all its steps.
    if (hasCycle && playing * (steps + 1) <= tolerance && (playing + unknown <= tolerance || unknown > tolerance))
      break;
    if (work - reported < EDGES_BETWEEN_REPORTS) continue;
    reported = work;
    if (!goOn()) break;
  }
  return tally.distribution(playing + unknown + forEver, playing + unknown <= tolerance);
}
