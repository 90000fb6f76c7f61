import type { Game, GameTypes, Policy } from '../engine/game.js';
import { choose, type Policies, seatPolicies } from '../engine/policies.js';
import { type Rules, rulesOf } from '../engine/rules.js';
import { equal } from '../json/compare.js';
import { copy } from '../json/copy.js';
import { createBranches } from '../random/branches.js';
import { Partition } from './exact/cycle.js';
import type { Effort } from './exact/effort.js';
import { findFlow } from './exact/flow.js';
import { type Bounds, type ExactOptions, limitsOf } from './exact/options.js';
import { type Assessment, refine } from './exact/refine.js';
import { type Choices, Space } from './exact/space.js';

/** How a policy fares. */
export interface Evaluation<T extends GameTypes = GameTypes> {
  /** The chance of each result that was reached. */
  readonly results: Readonly<Record<T['result'], Bounds>>;
  /** Seat 0's expected score. */
  readonly score: Bounds;
  /** An estimate, or `null` unless play is known to end, to within the tolerance. */
  readonly meanSteps: number | null;
  /** Whether every pair of bounds is within the tolerance. */
  readonly converged: boolean;
  /** How many unfinished states were explored. */
  readonly states: number;
}

/** A policy's exact odds, from every branch of the game's dice and of its own. */
export function evaluate<T extends GameTypes>(
  game: Game<T>,
  policy: NoInfer<Policies<T>>,
  options: NoInfer<ExactOptions<T>> = {},
): Evaluation<T> {
  const rules = rulesOf(game);
  const { tolerance } = limitsOf(options);
  const space = new Space(rules, choicesOf(rules, seatPolicies(rules, policy)), undefined, options);
  const { results, score, meanSteps, converged, states } = refine(space, options, (effort) =>
    assess(rules, space, tolerance, effort),
  );
  return { results, score, meanSteps, converged, states };
}

/** A policy's one choice in each state: every action that its dice can lead to, with its chance. */
function choicesOf(rules: Rules, policies: readonly Policy[]): Choices {
  const branches = createBranches();
  return (state) => {
    const seat = rules.actor(state);
    const mix: [action: unknown, chance: number][] = [];
    do {
      const action = choose(rules, policies[seat]!, copy(state), state, seat, branches.dice);
      const known = mix.find(([other]) => equal(other, action));
      if (known) known[1] += branches.probability();
      else mix.push([action, branches.probability()]);
    } while (branches.next());
    return [mix];
  };
}

function assess(
  { seats, scoreRange: [min, max] }: Rules,
  space: Space,
  tolerance: number,
  effort: Effort,
): Evaluation & Assessment {
  const { arrived, endless, steps } = findFlow(space.graph, new Partition(space.graph), effort);
  const chances = new Map<string, number>();
  let [ended, scored] = [0, 0];
  for (const [node, { result, scores }] of space.outcomes) {
    chances.set(result, (chances.get(result) ?? 0) + arrived[node]!);
    ended += arrived[node]!;
    scored += arrived[node]! * (scores[0]! - min);
  }

  const unknown = Math.max(0, 1 - ended - endless);
  const unscored = unknown + (seats > 1 ? endless : 0);
  const gap = Math.max(unknown, unscored * (max - min));
  const between = (lower: number, width: number, most: number): Bounds => ({
    lower: Math.min(most, lower),
    upper: Math.min(most, lower + width),
  });
  return {
    results: Object.fromEntries(Array.from(chances, ([result, chance]) => [result, between(chance, unknown, 1)])),
    score: between(min + scored, unscored * (max - min), max),
    meanSteps: endless === 0 && unknown <= Math.max(tolerance, 1e-12) ? steps : null,
    converged: gap <= tolerance,
    gap,
    states: space.explored,
    weights: () => arrived,
  };
}
