import { LAWS } from '../../engine/laws.js';
import { equal } from '../../json/compare.js';
import { valueAt } from '../../json/json.js';
import { Violation } from '../violation.js';
import { type Alias, aliasInWords, isPlain, quirksOf } from './quirks.js';

/**
 * A change to an object in two places reaches both in the step that put it there, and only one after that. So it is a
 * fault, unless the object is a constant, of which each place gets a copy. `own` is a copy of `before`. Call the
 * result once the step has run on `own`, with what the same step gave on a draft.
 */
export function aliasLaw(): (before: unknown, own: unknown) => (after: unknown) => void {
  const constants = new WeakSet();

  return (before, own) => {
    const originals = originalsOf(own, before, new Map());
    const hasChanged = (object: unknown): boolean => originals.has(object) && !equal(object, originals.get(object));
    const old = (isPlain(before) ? [] : quirksOf(before).aliases)
      .filter(({ object }) => !constants.has(object))
      .map((alias) => ({ alias, copies: alias.paths.map((path) => valueAt(own, path)) }));

    return (after) => {
      if (old.length === 0 && isPlain(own) && isPlain(after)) return;
      const changed: Alias | undefined =
        old.find(({ copies }) => copies.some(hasChanged))?.alias ??
        quirksOf(own).aliases.find(({ object }) => hasChanged(object));
      if (changed) throw new Violation(LAWS.aliases, `${aliasInWords(changed)} This step changes it.`);
      // Only a constant can be the very same object in both runs.
      for (const { object, paths } of quirksOf(after).aliases)
        if (paths.some((path) => valueAt(own, path) === object)) constants.add(object);
    };
  };
}

/** For each object of a copy, the one that it was made from. */
function originalsOf(own: unknown, original: unknown, found: Map<unknown, unknown>): Map<unknown, unknown> {
  found.set(own, original);
  for (const key in own as object) {
    const part = (own as Record<string, unknown>)[key];
    if (typeof part === 'object' && part !== null) originalsOf(part, (original as Record<string, unknown>)[key], found);
  }
  return found;
}
