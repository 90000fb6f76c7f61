import { grown } from '../../runner/codec.js';
import type { Trail } from './expander.js';
import type { Knowledge } from './observations.js';

/** An information set: the histories in which a seat must choose, and which look the same to it. */
export interface InfoSet {
  /** The number of what the seat has seen, in its `Knowledge`. */
  readonly history: number;
  readonly actions: readonly unknown[];
  /** The seat's own choices that lead here, as a sequence. 0 is the empty one. */
  readonly parent: number;
  /** The sequence that ends with action `n` here is `first + n`. */
  readonly first: number;
  /** The first history that was found in it. */
  readonly trail: Trail;
}

/** One seat's decisions. An information set comes after those that lead to it. */
export interface Decisions {
  readonly seat: number;
  readonly knowledge: Knowledge;
  readonly infoSets: InfoSet[];
  sequences: number;
}

/** For each way the game can end: each deciding seat's sequence, and the chance of the dice times the first one's score. */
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
      this.sequences = [grown(this.sequences[0], this.length + 1), grown(this.sequences[1], this.length + 1)];
      this.values = grown(this.values, this.length + 1);
    }
    this.sequences[0][this.length] = first;
    this.sequences[1][this.length] = second;
    this.values[this.length++] = value;
  }
}

/** A game tree in sequence form (von Stengel, 1996), for one or two seats that decide. No rule is needed to solve it. */
export interface SequenceForm {
  readonly deciders: readonly Decisions[];
  readonly payoffs: Payoffs;
  /** How many unfinished histories it has. */
  readonly states: number;
  /** False if `onProgress` stopped the building. */
  readonly complete: boolean;
  /** The most that rounding leaves behind where scores cancel. */
  readonly cancellation: number;
  /** Where a seat sees what its player probably should not. */
  readonly warnings: string[];
}

/** A chance for each sequence's last action, given that play has come to its information set. */
export type Behaviour = Float64Array;

/** What each of a decider's sequences wins at once, when the other plays as it does. The second wins what the first loses. */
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

/** The best that a decider can do against the other, and a way to do it. */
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
