import { type Path, valueAt } from '../../json/json.js';
import { showPath } from '../../json/show.js';

const ALIAS_MEND = 'From the next step on it is two, and a change to one misses the other. Store an index, or a copy.';
const ZERO_MEND = 'JSON and the two runners do not keep its sign alike. Add 0 to the number, since -0 + 0 is 0.';

const nameIn = (path: Path): string => showPath(['state', ...path]);
const zeroAt = (path: Path): string => `${nameIn(path)} is a negative zero. ${ZERO_MEND}`;

/** What JSON would not keep of a state, in words: an object that stands in two places, and the sign of a zero. */
export function lossesOf(state: unknown): string[] {
  if (isPlain(state)) return [];
  const { aliases, negativeZeros } = quirksOf(state);
  return [...aliases.map(aliasInWords), ...negativeZeros.map(zeroAt)];
}

/** Whether a state has no quirk, as most have not. This is far quicker than finding where they are. */
export function isPlain(state: unknown): boolean {
  if (state === lastPlain) return true;
  const plain = hasNoQuirk(state, new Set());
  if (plain && Object.isFrozen(state)) lastPlain = state;
  return plain;
}

/** Each state is asked about several times running, and a frozen one cannot have changed. */
let lastPlain: unknown;

function hasNoQuirk(tree: unknown, seen: Set<object>): boolean {
  if (typeof tree !== 'object' || tree === null) return !Object.is(tree, -0);
  if (seen.has(tree)) return false;
  seen.add(tree);
  for (const key in tree) if (!hasNoQuirk((tree as Record<string, unknown>)[key], seen)) return false;
  return true;
}

/** One object, and two places that hold it. */
export interface Alias {
  readonly object: object;
  readonly paths: readonly [Path, Path];
}

export function aliasInWords({ paths }: Alias): string {
  return `The state holds one object twice, at ${nameIn(paths[0])} and ${nameIn(paths[1])}. ${ALIAS_MEND}`;
}

/** A state's aliases and negative zeros. */
export function quirksOf(state: unknown): { aliases: Alias[]; negativeZeros: Path[] } {
  const [aliases, negativeZeros]: [Alias[], Path[]] = [[], []];
  const places = new Map<object, Path>();
  function walk(tree: object, path: Path): void {
    places.set(tree, path);
    const entries: Iterable<[PropertyKey, unknown]> = Array.isArray(tree) ? tree.entries() : Object.entries(tree);
    for (const [key, value] of entries) {
      if (Object.is(value, -0)) negativeZeros.push([...path, key]);
      if (typeof value !== 'object' || value === null) continue;
      const first = places.get(value);
      if (first) aliases.push({ object: value, paths: [first, [...path, key]] });
      else walk(value, [...path, key]);
    }
  }
  walk(state as object, []);
  return { aliases, negativeZeros };
}

/** Where one of two equal states has a negative zero, and the other a plain one, in words. */
export function unlikeZeros(one: unknown, other: unknown): string[] {
  const only = (state: unknown, not: unknown): Path[] =>
    isPlain(state) ? [] : quirksOf(state).negativeZeros.filter((path) => !Object.is(valueAt(not, path), -0));
  return [...only(one, other), ...only(other, one)].map(zeroAt);
}
