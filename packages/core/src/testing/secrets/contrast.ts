// Compares the secrets of two states: which secrets differ, whether anything else does, and what a step removed from
// them.

import { differences, equal } from '../../json/compare.js';
import { type Path, valueAt, withValueAt } from '../../json/tree.js';

/** How a real state and an alternative one differ, given the paths that are secret from some viewer. */
interface Contrast {
  /** The paths of the secrets whose values differ between the two states. */
  readonly secrets: readonly Path[];
  /** The alternative state with the real state's secrets put in, or `undefined` if only secrets differ. */
  readonly control: unknown;
}

/**
 * Compares two states at the secret paths `kept`. Returns `undefined` if no secret differs, or if one differs in size,
 * since the number of cards in a hand is rarely hidden.
 */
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

/** The values of the secrets hidden from one viewer, in the real game and in the alternative game. */
export type SecretValues = readonly [real: readonly unknown[], twin: readonly unknown[]];

/** Whether a step removed different things from the two games' secrets, as playing a card from a hand does. */
export function removesFromSecrets(before: SecretValues, after: SecretValues): boolean {
  const apart = ([real, twin]: SecretValues): number => [...differences(real, twin)].length;
  const shrinks = leavesOf(after[0]).length < leavesOf(before[0]).length || apart(after) < apart(before);
  return shrinks && !equal(lost(before[0], after[0]), lost(before[1], after[1]));
}

/** Counts the primitive values that `before` contains and `after` lacks, as a multiset keyed by their JSON. */
export function lost(before: unknown, after: unknown): Record<string, number> {
  const counts = new Map<string, number>();
  for (const leaf of leavesOf(before)) counts.set(leaf, (counts.get(leaf) ?? 0) + 1);
  for (const leaf of leavesOf(after)) counts.set(leaf, (counts.get(leaf) ?? 0) - 1);
  return Object.fromEntries([...counts].filter(([, count]) => count > 0));
}

/** Lists the numbers, strings and booleans anywhere in a JSON value, each as JSON text. */
export function leavesOf(tree: unknown): string[] {
  if (tree === null || tree === undefined) return [];
  return typeof tree === 'object' ? Object.values(tree).flatMap(leavesOf) : [JSON.stringify(tree)];
}
