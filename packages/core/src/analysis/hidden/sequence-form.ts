// The sequence form of a game tree (von Stengel, 1996), and best responses in it. A sequence is the list of one seat's
// own choices on the way to a history, and has an id. A decider is a seat whose choices are being solved, named by its
// index in `deciders`. The form assumes perfect recall and at most two deciders, of whom the second wins what the first
// loses.

import { withCapacity } from '../../runner/codec.js';
import type { Trail } from './expander.js';
import type { ObservationHistories } from './observations.js';

/** An information set: the histories in which a seat must choose, and which look the same to it. */
export interface InfoSet {
  /** The id of the seat's observation history. */
  readonly history: number;
  readonly actions: readonly unknown[];
  /** The id of the sequence of the seat's own choices that leads to this information set. The empty sequence is 0. */
  readonly parent: number;
  /** The id of the sequence that ends with this information set's first action. Action `n` has the id `first + n`. */
  readonly first: number;
  /** The first history that was found in this information set, for error messages. */
  readonly trail: Trail;
}

/** One seat's decisions. An information set comes after those that lead to it. */
export interface Decisions {
  readonly seat: number;
  readonly observations: ObservationHistories;
  readonly infoSets: InfoSet[];
  sequences: number;
}

/**
 * The sparse payoff matrix. Each entry is a way for the game to end: each decider's sequence, and the chance of the
 * dice multiplied by the first decider's score.
 */
export class Payoffs {
  length = 0;
  sequences: [Int32Array, Int32Array] = [new Int32Array(256), new Int32Array(256)];
  values: Float64Array = new Float64Array(256);

  add(first: number, second: number, value: number): void {
    const last = this.length - 1;
    if (last >= 0 && this.sequences[0][last] === first && this.sequences[1][last] === second) {
      this.values[last]! += value;
      return;
    }
    if (this.length === this.values.length) {
      this.sequences = [
        withCapacity(this.sequences[0], this.length + 1),
        withCapacity(this.sequences[1], this.length + 1),
      ];
      this.values = withCapacity(this.values, this.length + 1);
    }
    this.sequences[0][this.length] = first;
    this.sequences[1][this.length] = second;
    this.values[this.length++] = value;
  }
}

/** A game tree in sequence form, for one or two deciders. Solving it runs none of the game's rules. */
export interface SequenceForm {
  readonly deciders: readonly Decisions[];
  readonly payoffs: Payoffs;
  /** The number of unfinished histories in the tree. */
  readonly states: number;
  /** Whether the whole tree was built. It is false if `onProgress` stopped the building. */
  readonly complete: boolean;
  /** A bound on the rounding error that is left when positive and negative scores cancel. */
  readonly cancellation: number;
  /** Warnings about information that a seat sees and its player probably should not. */
  readonly warnings: string[];
}

/**
 * A behaviour strategy: for each sequence, the chance of its last action once play has reached that action's
 * information set.
 */
export type Behaviour = Float64Array;

/**
 * Returns, for each of a decider's sequences, the expected payoff from the games that end with no further choice of
 * that decider, when the other decider plays the behaviour `other`.
 */
export function gainsAgainst(
  { deciders, payoffs }: SequenceForm,
  decider: number,
  other: Behaviour | undefined,
): Float64Array {
  const reach = new Float64Array(other?.length ?? 1);
  reach[0] = decider === 0 ? 1 : -1;
  for (const { parent, first, actions } of deciders[1 - decider]?.infoSets ?? [])
    for (let at = first; at < first + actions.length; at++) reach[at] = reach[parent]! * other![at]!;
  const gains = new Float64Array(deciders[decider]!.sequences);
  const [own, theirs] = [payoffs.sequences[decider]!, payoffs.sequences[1 - decider]!];
  const { values, length } = payoffs;
  for (let at = 0; at < length; at++) gains[own[at]!]! += values[at]! * reach[theirs[at]!]!;
  return gains;
}

/** Returns a decider's best expected score against the behaviour `other`, and a pure strategy that gets that score. */
export function bestResponseIn(
  form: SequenceForm,
  decider: number,
  other?: Behaviour,
): { value: number; behaviour: Behaviour } {
  const gains = gainsAgainst(form, decider, other);
  const behaviour = new Float64Array(gains.length);
  const { infoSets } = form.deciders[decider]!;
  for (let index = infoSets.length - 1; index >= 0; index--) {
    const { parent, first, actions } = infoSets[index]!;
    let best = first;
    for (let at = first + 1; at < first + actions.length; at++) if (gains[at]! > gains[best]!) best = at;
    behaviour[best] = 1;
    gains[parent]! += gains[best]!;
  }
  return { value: gains[0]!, behaviour };
}
