// The graph that the exact tools work on: a turn-based stochastic game, or with one seat a Markov decision process. A
// node is a state, a choice is something that the acting seat may do there, and an edge is one outcome of a choice,
// with its probability.

import { mix } from '../../../json/hash.js';
import { withCapacity } from '../../../runner/codec.js';

/** The `kind` of a node whose state has been found, but whose actions have not been tried yet. */
export const UNEXPLORED = 254;
/** The `kind` of a node at which the game is over. */
export const FINISHED = 255;

/** The node that comes before the game's setup. Its one choice leads to the starting states. */
export const ROOT = 0;

/** A probability below this limit may have lost its digits to underflow, and shows only that an edge exists. */
export const TINY = 1e-280;

/** A choice's first edges, up to this number, are found by linear search, which is quicker than a map. */
const FEW_EDGES = 32;

/**
 * The explored part of a game, stored in flat typed arrays (compressed sparse rows). Each node owns a range of choices,
 * and each choice owns a range of edges. No node or edge is an object, so a million states fit in about 100 MB.
 */
export class Graph {
  /** The number of nodes. */
  size = 0;
  /** For each node: the seat that chooses there, or UNEXPLORED or FINISHED. */
  kind: Uint8Array = new Uint8Array(256);
  /** The choices of node `n` run from `firstChoice[n]` up to, but not including, `endChoice[n]`. */
  firstChoice: Int32Array = new Int32Array(256);
  endChoice: Int32Array = new Int32Array(256);
  /** The edges of choice `c` run from `firstEdge[c]` up to `firstEdge[c + 1]`. */
  firstEdge: Int32Array = new Int32Array(256);
  /** For each edge, the node that it leads to. `chance` holds the edge's probability at the same index. */
  target: Int32Array = new Int32Array(1024);
  chance: Float64Array = new Float64Array(1024);

  /** For each choice, what it adds to seat 0's score, if the game has `earned`. */
  reward: Float64Array | undefined = undefined;
  /** The stand-in nodes, which represent no state and exist so that equal choices can share one list of edges. */
  readonly standIns: Set<number> = new Set();

  /** The number of completed choices, which is also the index of the choice that is being built. */
  choices = 0;
  private edges = 0;
  /** Maps a target node to its edge in the choice that is being built, for edges past the first FEW_EDGES. */
  private readonly edgeTo = new Map<number, number>();

  addNode(kind: number): number {
    if (this.size === this.kind.length) {
      this.kind = withCapacity(this.kind, this.size + 1);
      this.firstChoice = withCapacity(this.firstChoice, this.size + 1);
      this.endChoice = withCapacity(this.endChoice, this.size + 1);
    }
    this.kind[this.size] = kind;
    return this.size++;
  }

  /** Adds a node that represents no state, and whose only choice is an existing choice of another node. */
  addStandIn(choice: number): number {
    const node = this.addNode(0);
    [this.firstChoice[node], this.endChoice[node]] = [choice, choice + 1];
    this.standIns.add(node);
    return node;
  }

  /** Empties the choice that was closed last, to build it again. */
  reopenChoice(): void {
    this.edges = this.firstEdge[--this.choices]!;
  }

  /** Drops what is left of a choice whose building was cut short by an error. */
  discardOpenChoice(): void {
    this.edges = this.firstEdge[this.choices]!;
    if (this.edgeTo.size > 0) this.edgeTo.clear();
  }

  /** Adds an edge to the choice that is being built. Edges with the same target are merged into one. */
  addEdge(target: number, chance: number): void {
    const first = this.firstEdge[this.choices]!;
    const searched = Math.min(this.edges, first + FEW_EDGES);
    let edge = first;
    while (edge < searched && this.target[edge] !== target) edge++;
    if (edge === first + FEW_EDGES) {
      edge = this.edgeTo.get(target) ?? this.edges;
      this.edgeTo.set(target, edge);
    }
    if (edge < this.edges) {
      this.chance[edge]! += chance;
      return;
    }
    if (this.edges === this.target.length) {
      this.target = withCapacity(this.target, this.edges + 1);
      this.chance = withCapacity(this.chance, this.edges + 1);
    }
    this.target[this.edges] = target;
    this.chance[this.edges] = Math.max(chance, TINY * 1e-20);
    this.edges++;
  }

  /** Completes the choice that is being built, and normalizes its probabilities to undo rounding in their sum. */
  closeChoice(reward = 0): void {
    if (this.reward) (this.reward = withCapacity(this.reward, this.choices + 1))[this.choices] = reward;
    const first = this.firstEdge[this.choices]!;
    let total = 0;
    for (let edge = first; edge < this.edges; edge++) total += this.chance[edge]!;
    if (total !== 1) for (let edge = first; edge < this.edges; edge++) this.chance[edge]! /= total;
    if (this.edgeTo.size > 0) this.edgeTo.clear();
    if (this.choices + 2 > this.firstEdge.length) this.firstEdge = withCapacity(this.firstEdge, this.choices + 2);
    this.firstEdge[++this.choices] = this.edges;
  }

  /** Gives a node the `count` choices that were closed last. */
  closeNode(node: number, seat: number, count: number): void {
    this.kind[node] = seat;
    this.firstChoice[node] = this.choices - count;
    this.endChoice[node] = this.choices;
  }

  get bytes(): number {
    return 9 * this.size + (this.reward ? 12 : 4) * this.choices + 12 * this.edges;
  }

  isExplored(node: number): boolean {
    return this.kind[node]! < UNEXPLORED;
  }

  /**
   * Lists the unexplored nodes that `goal` leads to, oldest first. `leadsToAll` skips the search and lists them all.
   */
  frontier(goal: number, leadsToAll = false): number[] {
    const { kind, firstEdge, target } = this;
    const reached = new Uint8Array(this.size).fill(Number(leadsToAll));
    const stack = leadsToAll ? [] : [goal];
    for (let node = stack.pop(); node !== undefined; node = stack.pop()) {
      for (
        let edge = firstEdge[this.firstChoice[node]!]!, end = firstEdge[this.endChoice[node]!]!;
        edge < end;
        edge++
      ) {
        const next = target[edge]!;
        if (reached[next] === 0 && kind[next]! < UNEXPLORED) stack.push(next);
        reached[next] = 1;
      }
    }
    const frontier: number[] = [];
    for (let node = 0; node < this.size; node++) if (reached[node] && kind[node] === UNEXPLORED) frontier.push(node);
    return frontier;
  }

  rewardOf(choice: number): number {
    return this.reward ? this.reward[choice]! : 0;
  }

  /** Returns the probability that a choice leads to any node other than its own. */
  leaves(node: number, choice: number): number {
    let sum = 0;
    for (let edge = this.firstEdge[choice]!; edge < this.firstEdge[choice + 1]!; edge++)
      if (this.target[edge] !== node) sum += this.chance[edge]!;
    return sum;
  }

  /**
   * Returns a seat's expected value from repeating a choice until play leaves the node, or NaN if play cannot leave.
   * The mean is clamped, so that rounding cannot take it outside the values that it averages.
   */
  expectedOnLeaving(node: number, choice: number, values: Float64Array, seat: number): number {
    const { firstEdge, target, chance } = this;
    let leaves = 0;
    let sum = 0;
    let lowest = Infinity;
    let highest = -Infinity;
    for (let edge = firstEdge[choice]!, end = firstEdge[choice + 1]!; edge < end; edge++) {
      if (target[edge] === node) continue;
      const value = values[2 * target[edge]! + seat]!;
      leaves += chance[edge]!;
      sum += chance[edge]! * value;
      if (value < lowest) lowest = value;
      if (value > highest) highest = value;
    }
    const mean = sum / leaves;
    // A possible value of minus infinity leaves nothing guaranteed, even if another edge leads to plus infinity.
    if (lowest === -Infinity) return lowest;
    const bounded = mean < lowest ? lowest : mean > highest ? highest : mean;
    return this.reward ? bounded + ((1 - 2 * seat) * this.reward[choice]!) / leaves : bounded;
  }

  /** Returns a choice's expected value for a seat. `values[2 * n + s]` is the value of node `n` for seat `s`. */
  expected(choice: number, values: Float64Array, seat: number): number {
    let sum = (1 - 2 * seat) * this.rewardOf(choice);
    for (let edge = this.firstEdge[choice]!; edge < this.firstEdge[choice + 1]!; edge++)
      sum += this.chance[edge]! * values[2 * this.target[edge]! + seat]!;
    return Number.isNaN(sum) ? -Infinity : sum;
  }
}

/** A choice with fewer edges than this limit is too small to be worth sharing. */
const MIN_SHARED_EDGES = 20;

/**
 * Stores equal lists of edges once (hash consing). Many choices have the same outcomes, such as all rolls that keep two
 * sixes. The first such choice keeps its edges. Each later one gets a single edge to a stand-in node, whose only choice
 * is the first.
 */
export class SharedChoices {
  private readonly byHash = new Map<number, { choice: number; node: number }>();

  constructor(private readonly graph: Graph) {}

  /** If the choice that was closed last equals an earlier one, replaces its edges with one edge to a stand-in. */
  share(): void {
    const { graph } = this;
    const choice = graph.choices - 1;
    const [first, end] = [graph.firstEdge[choice]!, graph.firstEdge[choice + 1]!];
    if (end - first < MIN_SHARED_EDGES) return;
    let hash = (graph.rewardOf(choice) * 1024) | 0;
    for (let edge = first; edge < end; edge++)
      hash = mix(hash + graph.target[edge]!) ^ ((graph.chance[edge]! * 2 ** 30) | 0);
    const known = this.byHash.get(hash);
    if (!known) this.byHash.set(hash, { choice, node: -1 });
    if (!known || !this.haveSameOutcomes(known.choice, choice)) return;
    if (known.node === -1) known.node = graph.addStandIn(known.choice);
    graph.reopenChoice();
    graph.addEdge(known.node, 1);
    graph.closeChoice();
  }

  private haveSameOutcomes(one: number, other: number): boolean {
    const { graph } = this;
    const { firstEdge, target, chance } = graph;
    const [a, b] = [firstEdge[one]!, firstEdge[other]!];
    const length = firstEdge[one + 1]! - a;
    if (length !== firstEdge[other + 1]! - b || graph.rewardOf(one) !== graph.rewardOf(other)) return false;
    for (let at = 0; at < length; at++)
      if (target[a + at] !== target[b + at] || chance[a + at] !== chance[b + at]) return false;
    return true;
  }
}
