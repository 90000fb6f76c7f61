import { type Assessment, refine, tryToFinish } from '../explore/refine.js';
import type { StateSpace } from '../explore/state-space.js';
import { Condensation } from '../graph/condensation.js';
import { ROOT } from '../graph/graph.js';
import { type ExactOptions, limitsOf } from '../options.js';
import { type Effort, QUICK, THOROUGH } from '../solve/effort.js';
import { type Flow, type FlowOptions, findFlow } from '../solve/flow.js';

/** Where play goes in the explored part of a game. */
export interface Reach extends Flow {
  readonly condensation: Condensation;
  /** Whether every state was explored, though a loop's rarest branches may have been left out. */
  readonly isWhole: boolean;
  /** The chance that more work could place: in unexplored states, or still circling. */
  readonly explorable: number;
  /** The chance of the branches of loops that were too unlikely to follow. */
  readonly unfollowed: number;
  /** The chance of play that is known never to end. */
  readonly forEver: number;
}

/** Explores until `gapOf` is within the tolerance or the budget is spent, and then a little more if that finishes the game. */
export function settle(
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
