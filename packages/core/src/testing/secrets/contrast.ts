import { differences, equal } from '../../json/compare.js';
import { type Path, valueAt, withValueAt } from '../../json/tree.js';

/** How a state and its twin differ, given the paths that are secret from some viewer. */
export interface Contrast {
  /** The secrets that differ. */
  readonly secrets: readonly Path[];
  /** The twin with the real state's secrets. It is `undefined` where nothing else differs. */
  readonly control: unknown;
}

/** Nothing, if no secret differs or one differs in size: how many cards a hand holds is rarely hidden. */
export function contrast(real: unknown, twin: unknown, kept: readonly Path[]): Contrast | undefined {
  const secrets = kept.filter((path) => !equal(valueAt(real, path), valueAt(twin, path)));
  if (secrets.length === 0 || !secrets.every((path) => sameSize(valueAt(real, path), valueAt(twin, path))))
    return undefined;
  const control = secrets.reduce((state, path) => withValueAt(state, path, valueAt(real, path)), twin);
  return { secrets, control: equal(control, real) ? undefined : control };
}

function sameSize(one: unknown, other: unknown): boolean {
  return other !== undefined && (one === null) === (other === null) && sameLengths(one, other);
}

function sameLengths(one: unknown, other: unknown): boolean {
  if (one === other || typeof one !== 'object' || typeof other !== 'object' || !one || !other) return true;
  if (Array.isArray(one) && Array.isArray(other) && one.length !== other.length) return false;
  return Object.entries(one).every(([key, part]) => sameLengths(part, (other as Record<string, unknown>)[key]));
}

/** The values of a viewer's secrets, in a real game and in its twin. */
export type Held = readonly [real: readonly unknown[], twin: readonly unknown[]];

/** Whether a step took different things out of the two games' secrets, as a card that is played and gone. */
export function givesUp(before: Held, after: Held): boolean {
  const apart = ([real, twin]: Held): number => [...differences(real, twin)].length;
  const shrinks = leavesOf(after[0]).length < leavesOf(before[0]).length || apart(after) < apart(before);
  return shrinks && !equal(lost(before[0], after[0]), lost(before[1], after[1]));
}

/** How many of each leaf the first tree has, and the second lacks. */
export function lost(before: unknown, after: unknown): Record<string, number> {
  const counts = new Map<string, number>();
  for (const leaf of leavesOf(before)) counts.set(leaf, (counts.get(leaf) ?? 0) + 1);
  for (const leaf of leavesOf(after)) counts.set(leaf, (counts.get(leaf) ?? 0) - 1);
  return Object.fromEntries([...counts].filter(([, count]) => count > 0));
}

/** The numbers, strings and booleans in a tree, as JSON. */
export function leavesOf(tree: unknown): string[] {
  if (tree === null || tree === undefined) return [];
  return typeof tree === 'object' ? Object.values(tree).flatMap(leavesOf) : [JSON.stringify(tree)];
}
