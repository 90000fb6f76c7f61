import type { Fraction } from '../../../random/fraction.js';
import { requireActions } from '../../../runner/policies.js';
import type { StateSpace } from '../explore/state-space.js';
import { ROOT } from '../graph/graph.js';
import type { Solver } from '../values/solver.js';
import { type Chain, chainOf, rowsOf } from './markov-chain.js';
import { type ExactChoice, type Exploring, exactModel, type Model, modelComponents } from './model.js';
import {
  compare,
  createRationals,
  decimalOf,
  endlessPlay,
  isZero,
  negative,
  ONE,
  type Rationals,
  showFraction,
  ZERO,
} from './rationals.js';

/**
 * Seat 0's score under best play. `onExplored` is called once the whole game is explored, to renew the solver's plan,
 * which is only the first guess here. Throws `NoFraction` where there is none.
 */
export function bestPlayFraction(solver: Solver, exploring: Exploring, onExplored: () => void): string {
  const { space, runner } = solver;
  const { graph } = space;
  const math = createRationals();
  const model = exactModel(space, (state) => requireActions(runner, state).map((one) => [[one, ONE]]), exploring, math);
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

// Strategy iteration (Hoffman and Karp) with no rounding. Play need not end, so choices are ranked as in Veinott's
// policy iteration: by gain, then by bias, then by a third term that shows whether staying for ever would be better.
// When neither seat has a better choice anywhere, that proves both strategies best.

/** A game that is being solved. The lists are by node, and hold the answer for the components that are done. */
export interface Strategies {
  readonly model: Model;
  readonly math: Rationals;
  readonly seatOf: (node: number) => number;
  /** -1 or 1 where all endless play scores minus or plus infinity. Otherwise it keeps its rewards. */
  readonly drift: Fraction | undefined;
  readonly chosen: ExactChoice[];
  /** What seat 0 gets for each step in the long run. Any but 0 makes the score infinite. */
  readonly gain: Fraction[];
  /** Seat 0's score, where the gain is 0. */
  readonly bias: Fraction[];
  /** The nodes among which the chosen play goes round for ever, and its score never settles. */
  readonly unsettled: Set<number>;
}

/** Solves a node that play cannot come back to. */
export function solveAcyclic(game: Strategies, node: number): void {
  const { gain, bias, chosen, model } = game;
  const byGain = bestOf(game, node, model.get(node)!, (choice) => gainOf(game, choice));
  const byBias = bestOf(game, node, byGain.choices, (choice) => biasOf(game, choice));
  [gain[node], bias[node]] = [byGain.value, byBias.value];
  if (!byBias.choices.includes(chosen[node]!)) chosen[node] = byBias.choices[0]!;
}

/** Solves a component, starting from the choices in `chosen`. */
export function solveCyclic(game: Strategies, nodes: readonly number[]): void {
  const { model, math, chosen, drift, seatOf } = game;

  /** Seat 0 switches only once seat 1 has its best response. */
  function switches(seat: number, best: ReadonlyMap<number, readonly ExactChoice[]>): boolean {
    const worse = nodes.filter((node) => seatOf(node) === seat && !best.get(node)!.includes(chosen[node]!));
    for (const node of worse) chosen[node] = best.get(node)![0]!;
    return worse.length > 0;
  }
  const narrowed = (among: Model, worth: (choice: ExactChoice) => Fraction): Model =>
    new Map(
      nodes.map((node) => {
        const choices = among.get(node)!;
        return [node, choices.length === 1 ? choices : bestOf(game, node, choices, worth).choices];
      }),
    );

  for (;;) {
    const chain = evaluateChosen(game, nodes);
    const byGain = narrowed(model, (choice) => gainOf(game, choice));
    let best = narrowed(byGain, (choice) => biasOf(game, choice));
    if (switches(1, best)) continue;
    if (canStay(nodes, best)) {
      const terms = chain.bias(
        nodes.map((node) => (drift ? math.subtract(drift, game.gain[node]!) : negative(game.bias[node]!))),
      );
      const third = new Map(nodes.map((node, place) => [node, terms[place]!]));
      best = narrowed(best, ({ to }) => math.expected(to, (next) => third.get(next) ?? ZERO));
    }
    if (switches(1, best) || switches(0, best)) continue;
    for (const place of chain.recurrent.flat())
      if (drift || !isZero(chosen[nodes[place]!]!.reward)) game.unsettled.add(nodes[place]!);
    return;
  }
}

/** Whether these choices can keep play among the nodes for ever. */
export function canStay(nodes: readonly number[], choices: Model): boolean {
  const left = new Set(nodes);
  for (let before = Infinity; left.size < before; ) {
    before = left.size;
    for (const node of left)
      if (!choices.get(node)!.some(({ to }) => to.every(([next]) => left.has(next)))) left.delete(node);
  }
  return left.size > 0;
}

/** Sets the gain and bias of the nodes to those of their chosen choices. */
function evaluateChosen(game: Strategies, nodes: readonly number[]): Chain {
  const { math, chosen, drift, gain, bias } = game;
  const rows = rowsOf(nodes, (node) => chosen[node]!.to, math);
  const chain = chainOf(rows, math);
  // With nothing inside, a choice is worth what it gets by leaving.
  for (const node of nodes) gain[node] = bias[node] = ZERO;
  const gains = chain.gain(
    nodes.map((node) => drift ?? chosen[node]!.reward),
    nodes.map((node) => gainOf(game, chosen[node]!)),
  );
  const biases = chain.bias(
    nodes.map((node, place) => math.subtract(biasOf(game, chosen[node]!), drift ? ZERO : gains[place]!)),
  );
  for (const [place, node] of nodes.entries()) [gain[node], bias[node]] = [gains[place]!, biases[place]!];
  return chain;
}

const gainOf = ({ math, gain }: Strategies, { to }: ExactChoice): Fraction => math.expected(to, (next) => gain[next]!);

const biasOf = ({ math, bias }: Strategies, { to, reward }: ExactChoice): Fraction =>
  math.expected(to, (next) => bias[next]!, reward);

/** The choices that tie as the best for the node's seat, and their worth. */
function bestOf(
  { seatOf }: Strategies,
  node: number,
  among: readonly ExactChoice[],
  worth: (choice: ExactChoice) => Fraction,
): { choices: ExactChoice[]; value: Fraction } {
  const [sign, values] = [1 - 2 * seatOf(node), among.map(worth)];
  const value = values.reduce((best, other) => (sign * compare(other, best) > 0 ? other : best));
  return { choices: among.filter((_, at) => compare(values[at]!, value) === 0), value };
}
