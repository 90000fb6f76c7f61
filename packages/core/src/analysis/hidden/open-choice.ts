// Seats that act at once are solved with the lowest first, which is the same game only if the others cannot see its choice.
import type { Rules } from '../../engine/rules.js';
import { show } from '../../json/show.js';
import { showTrail, type Trail } from './expander.js';

/** An unfinished history: its chance, and for each seat the number of what it has seen. */
export interface Reached {
  readonly chance: number;
  readonly seen: readonly number[];
  readonly trail: Trail;
}

/** Given the histories that each action of one choice leads to, a warning if a waiting seat can tell two of them apart. */
export function openChoiceWarning(
  { id }: Rules,
  byAction: readonly (readonly Reached[])[],
  waiting: readonly number[],
): string | undefined {
  const [first, ...others] = byAction.filter((reached) => reached.length > 0);
  for (const viewer of waiting) {
    const other = others.find((reached) => !looksAlike(first!, reached, viewer));
    if (!other) continue;
    const { seat, action, parent } = first![0]!.trail;
    return (
      `Seats ${seat} and ${viewer} of ${id} act at once, but seat ${viewer} can tell ${show(action)} from ` +
      `${show(other[0]!.trail.action)} before it chooses. The answer is for a game in which seat ${seat} always goes first. ` +
      `If the choice is secret, keep it out of what hidden shows. It comes after: ${showTrail(parent!)}.`
    );
  }
  return undefined;
}

/** Whether each thing that the viewer may see is as likely after one action as after the other. */
function looksAlike(one: readonly Reached[], other: readonly Reached[], viewer: number): boolean {
  const gaps = new Map<number, number>();
  for (const { seen, chance } of one) gaps.set(seen[viewer]!, (gaps.get(seen[viewer]!) ?? 0) + chance);
  for (const { seen, chance } of other) gaps.set(seen[viewer]!, (gaps.get(seen[viewer]!) ?? 0) - chance);
  const rounding = 1e-9 * one.reduce((sum, { chance }) => sum + chance, 0);
  return [...gaps.values()].every((gap) => Math.abs(gap) <= rounding);
}
