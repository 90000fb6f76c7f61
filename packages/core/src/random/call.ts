// A call of a dice method is turned into a plain value, a `Call`, which a `Source` answers. That is how the same rules
// can be rolled, scripted and enumerated. The files in draws/ define a `DrawKind` for each dice method.

import { RollstepError } from '../api/errors.js';
import { show } from '../json/show.js';
import type { Fraction } from './fraction.js';
import type { Uniform } from './stream.js';

/**
 * One call of a dice method. It holds the arguments that decide the odds, and nothing that the rule can later change.
 */
export interface Call {
  readonly kind: DrawKind;
  readonly label: string | undefined;
}

/**
 * The result of a dice call. It is a number for `int` and `sum`, a boolean for `chance`, the faces for `pool`, an index
 * for `weighted`, `pick` and `take`, and a list of indices for `shuffle` and `deal`.
 */
export type Draw = number | boolean | readonly number[];

/**
 * Describes how to roll, enumerate and check one dice method. The possible results of a call are its branches, which
 * are numbered from 0. No branch has a probability of 0.
 */
export interface DrawKind<Own extends Call = Call> {
  readonly name: string;
  /** Formats the call's arguments as a rule would write them. */
  show(call: Own): string;
  /**
   * Rolls a result from uniform integers. The order of those integers must not change, or a seed's dice would change.
   */
  roll(call: Own, uniform: Uniform): Draw;
  /** Returns the call's number of branches, or `Infinity` if there are too many to work out. */
  count(call: Own): number;
  /** Returns the result of the call's branch with this index. */
  branch(call: Own, index: number): Draw;
  /** Returns the probability of a branch. If this method is absent, all branches are equally likely. */
  chance?(call: Own, index: number): number;
  /** Returns the probability of a branch as an exact fraction. It is present whenever `chance` is. */
  fraction?(call: Own, index: number): Fraction;
  /** Returns whether `draw` is a possible result of the call. */
  fits(call: Own, draw: unknown): boolean;
  /**
   * Returns the call's lowest or highest result. It is needed only if rolling extreme integers does not give that
   * result.
   */
  extreme?(call: Own, high: boolean): Draw;
}

/**
 * The result of a dice call, with the label that the rule gave it. The default label is the call, such as `int(1, 6)`.
 */
export interface LabelledDraw {
  readonly label: string;
  readonly value: Draw;
}

/**
 * Decides the result of each dice call. It may be a random generator, a script, or a search that tries every branch.
 */
export type Source = (call: Call) => Draw;

/** Returns a source that rolls each dice call from these uniform integers. */
export function rollingWith(uniform: Uniform): Source {
  return (call) => call.kind.roll(call, uniform);
}

/** Formats a dice call as a rule would write it, such as `int(1, 6)`. */
export function showCall(call: Call): string {
  return `${call.kind.name}(${call.kind.show(call)})`;
}

/** Formats a dice call and its label, if it has one, for an error message. */
export function nameCall(call: Call): string {
  return call.label === undefined ? showCall(call) : `'${call.label}', ${showCall(call)}`;
}

/** Wraps a source so that the result of each dice call is also appended to `draws`. */
export function recording(source: Source, draws: LabelledDraw[]): Source {
  return (call) => {
    const value = source(call);
    draws.push({ label: call.label ?? showCall(call), value });
    return value;
  };
}

/** Makes the `invalid-draw` error for a dice call with bad arguments. */
export function badCall(
  { name }: DrawKind,
  given: unknown[],
  label: string | undefined,
  expected: string,
): RollstepError {
  const where = label === undefined ? '' : ` for ${show(label)}`;
  return new RollstepError(
    'invalid-draw',
    `dice.${name} takes ${expected}; got (${given.map(show).join(', ')})${where}.`,
  );
}

export const isInteger = Number.isSafeInteger;

/** Returns whether a value is an integer from `min` to `max`, both included. */
export function isBetween(value: unknown, min: number, max: number): value is number {
  return isInteger(value) && (value as number) >= min && (value as number) <= max;
}
