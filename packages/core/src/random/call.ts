import { RollstepError } from '../api/errors.js';
import { show } from '../json/show.js';
import type { Fraction } from './fraction.js';
import type { Uniform } from './stream.js';

/** One call of the dice. It holds what decides the odds, and nothing that the rule can go on to change. */
export interface Call {
  readonly kind: DrawKind;
  readonly label: string | undefined;
}

/**
 * A call's result: a number, a boolean for `chance`, faces for `pool`, an index for `weighted`, `pick` and `take`, and
 * indices for `shuffle` and `deal`.
 */
export type Draw = number | boolean | readonly number[];

/** All that the tools know of one method of the dice. Its branches are numbered from 0, and none is impossible. */
export interface DrawKind<Own extends Call = Call> {
  readonly name: string;
  /** The call's arguments, as a rule would write them. */
  show(call: Own): string;
  /** Answers the call from uniform integers. Released streams depend on the order of these. */
  roll(call: Own, uniform: Uniform): Draw;
  /** How many branches it has, or Infinity if they are too many to work out. */
  count(call: Own): number;
  branch(call: Own, index: number): Draw;
  /** The chance of a branch, as a number and exactly. Without these, all are equally likely. */
  chance?(call: Own, index: number): number;
  fraction?(call: Own, index: number): Fraction;
  /** Whether the call can give this draw. */
  fits(call: Own, draw: unknown): boolean;
  /** Its lowest or highest draw, where that is not what the lowest or highest integers roll. */
  extreme?(call: Own, high: boolean): Draw;
}

/** A draw, with the label that the rule gave it or else its call, such as `int(1, 6)`. */
export interface LabelledDraw {
  readonly label: string;
  readonly value: Draw;
}

/** What stands behind the dice: a generator, a script, or a search that tries every branch. */
export type Source = (call: Call) => Draw;

/** The source that rolls with these uniform integers. */
export function rollingWith(uniform: Uniform): Source {
  return (call) => call.kind.roll(call, uniform);
}

/** The call as a rule would write it. */
export function showCall(call: Call): string {
  return `${call.kind.name}(${call.kind.show(call)})`;
}

/** The call with its label, for a message. */
export function nameCall(call: Call): string {
  return call.label === undefined ? showCall(call) : `'${call.label}', ${showCall(call)}`;
}

/** A source that also writes each draw into `draws`. */
export function recording(source: Source, draws: LabelledDraw[]): Source {
  return (call) => {
    const value = source(call);
    draws.push({ label: call.label ?? showCall(call), value });
    return value;
  };
}

/** The error for a call with bad arguments. */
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

/** Whether a value is an integer from `min` to `max`. */
export function isBetween(value: unknown, min: number, max: number): value is number {
  return isInteger(value) && (value as number) >= min && (value as number) <= max;
}
