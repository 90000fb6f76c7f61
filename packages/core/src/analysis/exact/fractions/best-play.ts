import { someActions } from '../../../engine/policies.js';
import type { Fraction } from '../../../random/fraction.js';
import type { StateSpace } from '../explore/state-space.js';
import { ROOT } from '../graph/graph.js';
import type { Solver } from '../solve/solver.js';
import { modelComponents } from './components.js';
import { endlessPlay } from './limits.js';
import { type ExactChoice, type Exploring, exactModel } from './model.js';
import { compare, createRationals, decimalOf, isZero, ONE, showFraction, ZERO } from './rationals.js';
import { canStay, type Strategies, solveAcyclic, solveCyclic } from './strategies.js';

/**
 * Seat 0's score under best play. `onExplored` is called once the whole game is explored, to renew the solver's plan,
 * which is only the first guess here. Throws `NoFraction` where there is none.
 */
export function bestPlayFraction(solver: Solver, exploring: Exploring, onExplored: () => void): string {
  const { space, runner } = solver;
  const { graph } = space;
  const math = createRationals();
  const model = exactModel(space, (state) => someActions(runner, state).map((one) => [[one, ONE]]), exploring, math);
  onExplored();
  const components = modelComponents(model);
  const chosen = Array.from<ExactChoice>({ length: graph.size });
  for (const [node, choices] of model)
    chosen[node] = choices[solver.plan.choiceAt(node) - graph.firstChoice[node]!] ?? choices[0]!;

  /** Scores are counted from that of endless play, which is then worth nothing. */
  function valueIf(endless: number): Fraction {
    const isFinite = Number.isFinite(endless);
    const base = isFinite ? math.reduce(decimalOf(endless)) : ZERO;
    const game: Strategies = {
      model,
      math,
      chosen,
      seatOf: (node) => graph.kind[node]!,
      drift: isFinite ? undefined : [BigInt(Math.sign(endless)), 1n],
      gain: Array.from({ length: graph.size }, () => ZERO),
      bias: Array.from({ length: graph.size }, () => ZERO),
      unsettled: new Set(),
    };
    for (const [node, { scores }] of space.outcomes)
      game.bias[node] = math.subtract(math.reduce(decimalOf(scores[0]!)), base);
    for (const { nodes, cyclic } of components) {
      if (cyclic) solveCyclic(game, nodes);
      else solveAcyclic(game, nodes[0]!);
    }
    if (!isZero(game.gain[ROOT]!) || reachesUnsettled(game)) throw endlessPlay();
    return math.add(game.bias[ROOT]!, base);
  }

  const mayNotEnd = components.some(({ nodes, cyclic }) => cyclic && canStay(nodes, model));
  const [value, ...others] = (mayNotEnd ? scoresOfEndless(space) : [0]).map(valueIf);
  if (others.some((other) => compare(other, value!) !== 0)) throw endlessPlay();
  return showFraction(value!);
}

/** Endless play adds nothing to what is `earned`. Without that, a lone seat gets the lowest score, and two may get any. */
function scoresOfEndless({ runner: { earned, seats, scoreRange } }: StateSpace): readonly number[] {
  return earned ? [0] : scoreRange.slice(0, seats);
}

function reachesUnsettled({ chosen, unsettled }: Strategies): boolean {
  const reached = new Set(unsettled.size > 0 ? [ROOT] : []);
  for (const node of reached) {
    if (unsettled.has(node)) return true;
    for (const [next] of chosen[node]?.to ?? []) reached.add(next);
  }
  return false;
}
