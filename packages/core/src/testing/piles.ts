// A draw from a pile is recorded as indices, which name other items once the pile has changed.
import { equal } from '../json/compare.js';
import type { Call, Draw } from '../random/call.js';
import type { PileCall } from '../random/draws/pile.js';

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
