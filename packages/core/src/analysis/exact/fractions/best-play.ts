// The exact value of best play, by strategy iteration (Hoffman and Karp, 1966) on fractions. It assumes a game that can
// be explored whole, with one seat or two whose scores sum to a constant.
//
// Play need not end, so choices are ranked as in Veinott's policy iteration (1966): by gain (the long-run reward per
// step), then by bias (the total reward beyond the gain), then by a second-order bias that shows whether staying for
// ever would be better. When neither seat has a better choice anywhere, both strategies are proved optimal.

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
  endlessPlayError,
  isZero,
  negative,
  ONE,
  type Rationals,
  showFraction,
  ZERO,
} from './rationals.js';

/**
 * Returns seat 0's score under best play as a fraction, or throws `NoFraction`. `onExplored` is called once the whole
 * game is explored, so that the caller can renew the solver's plan, which serves as the first strategy.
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

  /**
   * Solves the game on the assumption that endless play scores `endless`. A finite `endless` is subtracted from every
   * score while solving, so that endless play is worth 0.
   */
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
    if (!isZero(game.gain[ROOT]!) || reachesUnsettled(game)) throw endlessPlayError();
    return math.add(game.bias[ROOT]!, base);
  }

  const mayNotEnd = components.some(({ nodes, cyclic }) => cyclic && canStay(nodes, model));
  const [value, ...others] = (mayNotEnd ? scoresOfEndless(space) : [0]).map(valueIf);
  if (others.some((other) => compare(other, value!) !== 0)) throw endlessPlayError();
  return showFraction(value!);
}

/**
 * Lists the scores that endless play could have, all of which must give the game the same value. With `earned`, it adds
 * nothing. Otherwise a lone seat gets the lowest score, and with two seats either end of the range is possible.
 */
function scoresOfEndless({ runner: { earned, seats, scoreRange } }: StateSpace): readonly number[] {
  return earned ? [0] : scoreRange.slice(0, seats);
}

/** Returns whether the chosen play can reach an endless loop whose score has no finite limit. */
function reachesUnsettled({ chosen, unsettled }: Strategies): boolean {
  const reached = new Set(unsettled.size > 0 ? [ROOT] : []);
  for (const node of reached) {
    if (unsettled.has(node)) return true;
    for (const [next] of chosen[node]?.to ?? []) reached.add(next);
  }
  return false;
}

/** The state of strategy iteration. The arrays are indexed by node, and are final for components already solved. */
interface Strategies {
  readonly model: Model;
  readonly math: Rationals;
  readonly seatOf: (node: number) => number;
  /** A reward per step of -1 or 1, if endless play scores minus or plus infinity. Otherwise the real rewards apply. */
  readonly drift: Fraction | undefined;
  readonly chosen: ExactChoice[];
  /** Seat 0's mean reward per step in the long run. Any gain other than 0 makes the score infinite. */
  readonly gain: Fraction[];
  /** Seat 0's expected total score from each node, provided that the node's gain is 0. */
  readonly bias: Fraction[];
  /** The nodes among which the chosen play goes round for ever, and its score never settles. */
  readonly unsettled: Set<number>;
}

/** Solves a node that play cannot come back to. */
function solveAcyclic(game: Strategies, node: number): void {
  const { gain, bias, chosen, model } = game;
  const byGain = bestOf(game, node, model.get(node)!, (choice) => gainOf(game, choice));
  const byBias = bestOf(game, node, byGain.choices, (choice) => biasOf(game, choice));
  [gain[node], bias[node]] = [byGain.value, byBias.value];
  if (!byBias.choices.includes(chosen[node]!)) chosen[node] = byBias.choices[0]!;
}

/** Solves a component with cycles by strategy iteration, starting from the choices in `chosen`. */
function solveCyclic(game: Strategies, nodes: readonly number[]): void {
  const { model, math, chosen, drift, seatOf } = game;

  /**
   * Switches a seat to a `best` choice wherever it has another, and returns whether anything changed. The loop below
   * lets seat 0 switch only once seat 1 has its best response.
   */
  function switches(seat: number, best: ReadonlyMap<number, readonly ExactChoice[]>): boolean {
    const worse = nodes.filter((node) => seatOf(node) === seat && !best.get(node)!.includes(chosen[node]!));
    for (const node of worse) chosen[node] = best.get(node)![0]!;
    return worse.length > 0;
  }
  const bestAmong = (among: Model, valueOf: (choice: ExactChoice) => Fraction): Model =>
    new Map(
      nodes.map((node) => {
        const choices = among.get(node)!;
        return [node, choices.length === 1 ? choices : bestOf(game, node, choices, valueOf).choices];
      }),
    );

  for (;;) {
    const chain = evaluateChosen(game, nodes);
    const byGain = bestAmong(model, (choice) => gainOf(game, choice));
    let best = bestAmong(byGain, (choice) => biasOf(game, choice));
    if (switches(1, best)) continue;
    if (canStay(nodes, best)) {
      const terms = chain.bias(
        nodes.map((node) => (drift ? math.subtract(drift, game.gain[node]!) : negative(game.bias[node]!))),
      );
      const secondOrderBias = new Map(nodes.map((node, place) => [node, terms[place]!]));
      best = bestAmong(best, ({ to }) => math.expected(to, (next) => secondOrderBias.get(next) ?? ZERO));
    }
    if (switches(1, best) || switches(0, best)) continue;
    for (const place of chain.recurrent.flat())
      if (drift || !isZero(chosen[nodes[place]!]!.reward)) game.unsettled.add(nodes[place]!);
    return;
  }
}

/** Returns whether some of the given choices can keep play among `nodes` for ever. */
function canStay(nodes: readonly number[], choices: Model): boolean {
  const left = new Set(nodes);
  for (let before = Infinity; left.size < before; ) {
    before = left.size;
    for (const node of left)
      if (!choices.get(node)!.some(({ to }) => to.every(([next]) => left.has(next)))) left.delete(node);
  }
  return left.size > 0;
}

/** Evaluates the current strategies: sets each node's gain and bias to what the chosen choices yield. */
function evaluateChosen(game: Strategies, nodes: readonly number[]): Chain {
  const { math, chosen, drift, gain, bias } = game;
  const rows = rowsOf(nodes, (node) => chosen[node]!.to, math);
  const chain = chainOf(rows, math);
  // With the component's own values set to 0, `gainOf` and `biasOf` count only a choice's reward and its exits.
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

/** Returns the choices that tie as the best for a node's seat, and their value. */
function bestOf(
  { seatOf }: Strategies,
  node: number,
  among: readonly ExactChoice[],
  valueOf: (choice: ExactChoice) => Fraction,
): { choices: ExactChoice[]; value: Fraction } {
  const [sign, values] = [1 - 2 * seatOf(node), among.map(valueOf)];
  const value = values.reduce((best, other) => (sign * compare(other, best) > 0 ? other : best));
  return { choices: among.filter((_, at) => compare(values[at]!, value) === 0), value };
}
