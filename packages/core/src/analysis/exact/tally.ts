// What `distribution` and `visits` share: exploring until the flow of probability is known well enough, and adding up
// chances by the value of a user's measure.

import { canonical, sortedJson } from '../../json/canonical.js';
import { isRecord, type Json } from '../../json/tree.js';
import type { Warned } from '../../runner/policies.js';
import type { Runner } from '../../runner/runner.js';
import { badOption } from '../../validation/options.js';
import { type Assessment, refine, tryToFinish } from './explore/refine.js';
import type { StateSpace } from './explore/state-space.js';
import { Condensation } from './graph/condensation.js';
import { ROOT } from './graph/graph.js';
import { type ExactOptions, limitsOf } from './options.js';
import { type Flow, type FlowOptions, findFlow } from './values/flow.js';
import { type Effort, QUICK, THOROUGH } from './values/interval-iteration.js';

/** The values that something can take, each with its chance. */
export interface Distribution extends Warned {
  /**
   * Each value with its chance. Numbers come first, in order of size, and other values follow in order of their JSON
   * text.
   */
  readonly values: readonly { readonly value: Json; readonly chance: number }[];
  /** The chance that belongs to no listed value: 1 minus the sum of the chances. */
  readonly missing: number;
  /** The mean of `values` alone, or `null` unless all are numbers. */
  readonly mean: number | null;
  /** Whether the chances, all together, are within the tolerance of the true ones. */
  readonly converged: boolean;
}

/** A value that is nested deeper than this is taken to be circular, and is refused. */
const MAX_DEPTH = 200;

/**
 * Wraps a user's measure so that it returns canonical JSON text. The measure gets a copy of the state, and must return
 * JSON.
 */
export function labelling(
  caller: string,
  runner: Runner,
  measure: (state: unknown, config: unknown) => unknown,
): (state: unknown) => string {
  return (state) => {
    const value = measure(runner.copy.run(state), runner.config);
    if (!isJson(value, 0)) throw badOption(`What ${caller}'s of returns`, 'JSON, with finite numbers', value);
    return typeof value === 'object' ? canonical(value) : JSON.stringify(value);
  };
}

function isJson(value: unknown, depth: number): boolean {
  if (typeof value !== 'object')
    return typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
  if (value === null) return true;
  if (depth === MAX_DEPTH) return false;
  if (Array.isArray(value)) return Array.from(value).every((item) => isJson(item, depth + 1));
  return isRecord(value) && Object.values(value).every((part) => part === undefined || isJson(part, depth + 1));
}

/** Adds up weights by label, to be scaled into a distribution. */
export class Tally {
  private readonly weights = new Map<string, number>();

  add(label: string, weight: number): void {
    if (weight > 0) this.weights.set(label, (this.weights.get(label) ?? 0) + weight);
  }

  /** Scales the weights into a distribution. `absent` is the weight that belongs to no known value. */
  distribution(absent: number, converged: boolean): Distribution {
    if (this.weights.size === 0) return { values: [], missing: 1, mean: null, converged };
    const byValue = new Map(Array.from(this.weights, ([label, weight]) => [JSON.parse(label) as Json, weight]));
    const entries = sortedJson([...byValue.keys()]).map((value) => ({ value, weight: byValue.get(value)! }));
    const known = entries.reduce((sum, { weight }) => sum + weight, 0);
    const isNumeric = entries.every(({ value }) => typeof value === 'number');
    return {
      values: entries.map(({ value, weight }) => ({ value, chance: weight / (known + absent) })),
      missing: absent / (known + absent),
      mean: isNumeric
        ? entries.reduce((sum, { value, weight }) => sum + (weight / known) * (value as number), 0)
        : null,
      converged,
    };
  }
}

/** How probability flows through the explored part of a game. */
export interface Reach extends Flow {
  readonly condensation: Condensation;
  /** Whether every state was explored, though a loop's rarest branches may have been left out. */
  readonly isWhole: boolean;
  /** The chance that more work could resolve: it has reached an unexplored state, or is still going round a cycle. */
  readonly explorable: number;
  /** The chance of the branches of loops that were too unlikely to follow. */
  readonly unfollowed: number;
  /** The chance of play that is known never to end. */
  readonly forEver: number;
}

/**
 * Explores until `gapOf` is within the tolerance or the budget is spent, and then a little more in case that explores
 * the whole game.
 */
export function exploreUntilConverged(
  space: StateSpace,
  options: ExactOptions,
  gapOf: (reach: Reach) => number,
  flowOptions: () => FlowOptions = () => ({}),
): { reach: Reach; goOn: () => boolean } {
  const { graph, runner } = space;
  const { tolerance } = limitsOf(options);
  let stopped = false;
  const goOn = (): boolean => !(stopped ||= options.onProgress?.({ states: space.explored }) === false);

  function assess(effort: Effort): Assessment & { reach: Reach } {
    const condensation = new Condensation(graph);
    const flow = findFlow(graph, condensation, effort, flowOptions());
    const frontier = space.frontier(ROOT);
    const reach = {
      ...flow,
      condensation,
      isWhole: frontier.length === 0,
      explorable: frontier.reduce((sum, node) => sum + flow.arrived[node]!, flow.circling),
      unfollowed: flow.arrived[space.rest] ?? 0,
      forEver: flow.endless.reduce((sum, { chance }) => sum + chance, 0),
    };
    const gap = gapOf(reach);
    const score = { lower: runner.scoreRange[0], upper: runner.scoreRange[1] };
    return { reach, gap, score, converged: gap <= tolerance, weights: () => flow.arrived.slice() };
  }

  let latest = refine(space, ROOT, { ...options, onProgress: goOn }, assess);
  if (latest.converged && !latest.reach.isWhole && !stopped && !space.isFull()) {
    tryToFinish(space, latest, goOn);
    const further = assess(QUICK);
    latest = further.converged || stopped ? further : assess(THOROUGH);
  }
  return { reach: latest.reach, goOn };
}
