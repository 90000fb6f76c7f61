import { equal } from '../json/compare.js';
import { type Call, type Draw, nameCall, type Source } from '../random/call.js';
import type { PileCall } from '../random/draws/piles.js';
import { createRng, openRng } from '../random/rng.js';
import { LAWS } from '../runner/laws.js';
import { Violation } from './violation.js';

export type Extreme = 'low' | 'high';

/** A draw with the call that it answered. */
export interface Taped {
  readonly call: Call;
  readonly value: Draw;
}

/** The draws of one step. */
export type Tape = readonly Taped[];

/** After this many chosen draws in one step the dice turn fair, so that a loop which rerolls an extreme still ends. */
export const MAX_UNFAIR_DRAWS = 40;

const MAX_DRAWS = 200_000;

/** What identifies a draw from one game to the next. */
export function nameOf(call: Call): string {
  return call.label ?? call.kind.name;
}

export function extreme(call: Call, end: Extreme): Draw {
  const high = end === 'high';
  return call.kind.extreme?.(call, high) ?? call.kind.roll(call, { int: (min, max) => (high ? max : min) });
}

/** Whether the call can give that draw. */
export function fits(call: Call, draw: unknown): draw is Draw {
  return call.kind.fits(call, draw);
}

/** A source that also writes to a tape, and gives up on a step that never stops drawing. */
export function taping(source: Source, tape: Taped[]): Source {
  return (call) => {
    if (tape.length === MAX_DRAWS)
      throw new Violation(LAWS.ends, `The step has drawn ${MAX_DRAWS} times, lately ${nameCall(call)}.`);
    const value = source(call);
    tape.push({ call, value });
    return value;
  };
}

/** A source that answers with what `suggest` gives where that fits, and otherwise makes a draw up. */
export function lenient(suggest: (call: Call) => unknown): Source {
  let madeUp = 0;
  let fair: ReturnType<typeof openRng> | undefined;
  return (call) => {
    const suggested = suggest(call);
    if (fits(call, suggested)) return suggested;
    return madeUp++ < MAX_UNFAIR_DRAWS ? extreme(call, 'low') : call.kind.roll(call, (fair ??= openRng(createRng(0))));
  };
}

/**
 * Plays a tape to a step that may have changed. Draws are matched by name, so that one more or less shifts no other.
 * A pile gives the same items as before, wherever they lie in it.
 */
export function playTape(tape: Tape): Source {
  let inOrder = 0;
  let byName: Map<string, Taped[]> | undefined;

  // Most steps draw as they did before, and need no sorting by name.
  function next(name: string): Taped | undefined {
    if (!byName && inOrder < tape.length && nameOf(tape[inOrder]!.call) === name) return tape[inOrder++];
    if (!byName) {
      byName = new Map();
      for (const draw of tape.slice(inOrder).reverse()) {
        if (!byName.get(nameOf(draw.call))?.push(draw)) byName.set(nameOf(draw.call), [draw]);
      }
    }
    return byName.get(name)?.pop();
  }

  return lenient((call) => {
    const taped = next(nameOf(call));
    return taped && isPileCall(call) && isPileCall(taped.call)
      ? drawOf(call, itemsOf(taped.call, taped.value))
      : taped?.value;
  });
}

export function valuesOf(tape: Tape): Draw[] {
  return tape.map(({ value }) => value);
}

// A draw from a pile is recorded as indices, which name other items once the pile has changed.

/** Whether a call is a `take` or a `deal`. */
export function isPileCall(call: Call): call is PileCall {
  return 'pile' in call;
}

/** The items that a draw took from its pile. */
export function itemsOf({ pile }: PileCall, draw: Draw): unknown[] {
  return [draw].flat().map((index) => pile.items[index as number]);
}

/** The draw that takes these items. For any that the pile lacks, it takes the first that is left. */
export function drawOf(call: PileCall & { readonly count?: number }, wanted: readonly unknown[]): Draw {
  const { items } = call.pile;
  const count = call.count ?? 1;
  const taken = new Set<number>();
  for (const item of wanted.slice(0, count)) {
    const found = items.findIndex((other, index) => !taken.has(index) && equal(other, item));
    if (found !== -1) taken.add(found);
  }
  for (let index = 0; taken.size < count; index++) taken.add(index);
  const indices = [...taken].sort((a, b) => a - b);
  return call.kind.name === 'take' ? indices[0]! : indices;
}
