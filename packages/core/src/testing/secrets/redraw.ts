import { equal } from '../../json/compare.js';
import type { Draw } from '../../random/call.js';
import type { Dice } from '../../random/dice.js';
import { extreme, fits, type Tape, type Taped } from '../tape.js';

/** Of a wider range, this many results are tried, evenly spread. */
const MAX_RESULTS = 16;
const MAX_REDRAWS = 20_000;

/** A tape that differs from another in the draw at `at`. */
export interface Redraw {
  readonly tape: Tape;
  readonly at: number;
}

/** Some tapes that differ from this one in a single draw. A shuffle has two of its places swapped. */
export function someRedraws(tape: Tape, count: number, dice: Dice): Redraw[] {
  return Array.from({ length: tape.length > 0 ? count : 0 }).flatMap(() => {
    const at = dice.int(0, tape.length - 1);
    return redraw(tape, at, dice.int(0, countOf(tape[at]!) - 1));
  });
}

/** All that `someRedraws` chooses from. */
export function* allRedraws(tape: Tape): Generator<Redraw> {
  let left = MAX_REDRAWS;
  for (const [at, draw] of tape.entries())
    for (let index = 0; index < countOf(draw) && left-- > 0; index++) yield* redraw(tape, at, index);
}

function countOf({ call, value }: Taped): number {
  if (typeof value === 'object') return Math.max(1, value.length ** 2);
  const range = Number(extreme(call, 'high')) - Number(extreme(call, 'low')) + 1;
  return call.kind.name === 'weighted' ? range : Math.min(range, MAX_RESULTS);
}

function resultOf(draw: Taped, index: number): Draw {
  const { call, value } = draw;
  if (typeof value === 'object') {
    const [one, other] = [index % value.length, Math.floor(index / value.length)];
    return value.map((item, place) => (place === one ? value[other]! : place === other ? value[one]! : item));
  }
  if (typeof value === 'boolean') return !value;
  const [low, high] = [extreme(call, 'low') as number, extreme(call, 'high') as number];
  return low + Math.round(((high - low) * index) / Math.max(1, countOf(draw) - 1));
}

function redraw(tape: Tape, at: number, index: number): Redraw[] {
  const draw = tape[at]!;
  const value = resultOf(draw, index);
  if (equal(value, draw.value) || !fits(draw.call, value)) return [];
  return [{ tape: tape.map((same, place) => (place === at ? { call: draw.call, value } : same)), at }];
}
