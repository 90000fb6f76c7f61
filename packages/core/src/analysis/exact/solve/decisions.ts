import type { Bounds } from '../bounds.js';
import { ROOT } from '../graph/graph.js';
import { rank } from './advice.js';
import type { Solver } from './solver.js';

/** Each explored state with its ranked actions, made as it is asked for. It explores nothing, so bounds may be wide. */
export function* decisionsOf(
  solver: Solver,
): Generator<{ state: unknown; advice: { action: unknown; score: Bounds }[] }> {
  const { space } = solver;
  const { graph } = space;
  // The caller may ask for advice meanwhile, which grows the graph.
  const { size } = graph;
  for (let node = ROOT + 1; node < size; node++) {
    if (!graph.isExplored(node) || graph.standIns.has(node)) continue;
    const state = space.stateOf(node);
    yield { state, advice: rank(solver, solver.plan, state) };
  }
}
