// Records the random draws of a step and replays them. Shrinking edits these recordings, so replay must tolerate a step
// that now draws more, less or something else.

import { equal } from '../json/compare.js';
import { type Call, type Draw, nameCall, type Source } from '../random/call.js';
import type { PileCall } from '../random/draws/piles.js';
import { createRng, openRng } from '../random/rng.js';
import { LAWS } from '../runner/laws.js';
import { Violation } from './violation.js';

export type Extreme = 'low' | 'high';

/** One recorded draw: the call that a rule made to the dice, and the value that it got. */
export interface RecordedDraw {
  readonly call: Call;
  readonly value: Draw;
}

/** The recorded draws of one step, in order. */
export type Recording = readonly RecordedDraw[];

/**
 * After this many forced draws in one step the dice become fair, so that a loop which rerolls an extreme value ends.
 */
export const MAX_UNFAIR_DRAWS = 40;

const MAX_DRAWS = 200_000;

/** The name that matches a draw across different runs of a game: its label, or else its kind, such as `int`. */
export function nameOf(call: Call): string {
  return call.label ?? call.kind.name;
}

/** The lowest or highest value that a call to the dice can give. */
export function extreme(call: Call, end: Extreme): Draw {
  const high = end === 'high';
  return call.kind.extreme?.(call, high) ?? call.kind.roll(call, { int: (min, max) => (high ? max : min) });
}

/** Whether `draw` is a possible result of this call to the dice. */
export function fits(call: Call, draw: unknown): draw is Draw {
  return call.kind.fits(call, draw);
}

/** Wraps a source so that it appends each draw to `recording`. Throws a Violation if a step never stops drawing. */
export function recordDraws(source: Source, recording: RecordedDraw[]): Source {
  return (call) => {
    if (recording.length === MAX_DRAWS)
      throw new Violation(LAWS.ends, `The step has drawn ${MAX_DRAWS} times, lately ${nameCall(call)}.`);
    const value = source(call);
    recording.push({ call, value });
    return value;
  };
}

/** A source that gives the value from `suggest` if the call could produce it, and otherwise makes up a draw. */
export function lenientSource(suggest: (call: Call) => unknown): Source {
  let madeUp = 0;
  let fair: ReturnType<typeof openRng> | undefined;
  return (call) => {
    const suggested = suggest(call);
    if (fits(call, suggested)) return suggested;
    return madeUp++ < MAX_UNFAIR_DRAWS ? extreme(call, 'low') : call.kind.roll(call, (fair ??= openRng(createRng(0))));
  };
}

/**
 * A source that replays recorded draws to a step that may have changed. Draws are matched by name, so that an extra or
 * missing draw shifts no other. A draw from a pile gives the same items as before, wherever they now lie.
 */
export function replayDraws(recording: Recording): Source {
  let inOrder = 0;
  let byName: Map<string, RecordedDraw[]> | undefined;

  // Returns the next recorded draw with this name. Most steps draw in the recorded order, so the index by name is built
  // only on the first mismatch.
  function next(name: string): RecordedDraw | undefined {
    if (!byName && inOrder < recording.length && nameOf(recording[inOrder]!.call) === name) return recording[inOrder++];
    if (!byName) {
      byName = new Map();
      for (const draw of recording.slice(inOrder).reverse()) {
        if (!byName.get(nameOf(draw.call))?.push(draw)) byName.set(nameOf(draw.call), [draw]);
      }
    }
    return byName.get(name)?.pop();
  }

  return lenientSource((call) => {
    const recorded = next(nameOf(call));
    return recorded && isPileCall(call) && isPileCall(recorded.call)
      ? drawOf(call, itemsOf(recorded.call, recorded.value))
      : recorded?.value;
  });
}

export function valuesOf(recording: Recording): Draw[] {
  return recording.map(({ value }) => value);
}

// A draw from a pile is recorded as indices, which refer to other items once the pile has changed. The functions below
// convert between indices and items.

/** Whether a call is a `take` or a `deal`. */
export function isPileCall(call: Call): call is PileCall {
  return 'pile' in call;
}

/** The items that a draw took from its pile. */
export function itemsOf({ pile }: PileCall, draw: Draw): unknown[] {
  return [draw].flat().map((index) => pile.items[index as number]);
}

/**
 * The draw that takes the `wanted` items from a pile. An item that the pile lacks is replaced by the first one left.
 */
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
