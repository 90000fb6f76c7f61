// Reads and validates the user's security policy: the `secrets` option says what is hidden from whom, and the `reveals`
// option says which actions may declassify a secret, and to whom.

import { RollstepError } from '../../api/errors.js';
import type { Rules } from '../../game/rules.js';
import { type Path, readPath, valueAt } from '../../json/tree.js';
import { isBetween } from '../../random/call.js';
import { badOption } from '../../validation/options.js';
import type { LawOptions } from '../options.js';
import { attempt } from '../violation.js';
import { type Viewer, viewersOf } from './observe.js';

/** Returns the paths of a state that are hidden from a viewer: those that `secrets` lists for any other seat. */
export type HiddenPaths = (state: unknown, viewer: Viewer) => readonly Path[];

/**
 * Wraps the `secrets` option with a cache for each state. The result throws if a path does not exist in the state. It
 * leaves out paths into a script's zones, which say for themselves who sees them.
 */
export function declaredSecrets(rules: Rules, secrets: NonNullable<LawOptions['secrets']>): HiddenPaths {
  const known = new WeakMap<object, Path[][]>();
  const paths = new Map<string, Path>();
  const zones = new Set<unknown>(rules.script?.zones.map(({ name }) => readPath(name)[0]));

  /** Interns a path: every spelling of it gives the same array, so that paths can be compared by identity. */
  function pathOf(text: string): Path {
    if (!paths.has(text)) {
      const path = readPath(text);
      paths.set(text, paths.get(path.join('.')) ?? path).set(path.join('.'), paths.get(text)!);
    }
    return paths.get(text)!;
  }

  function ownedBy(state: unknown, seat: number): Path[] {
    const named: unknown = secrets(state, seat);
    if (!Array.isArray(named) || !named.every((path) => typeof path === 'string'))
      throw badOption('What secrets returns', "a list of paths, such as ['hands.0']", named);
    const owned = named.map(pathOf);
    const missing = owned.find((path) => valueAt(state, path) === undefined);
    if (!missing) return owned.filter(([field]) => !zones.has(field));
    throw new RollstepError('invalid-argument', `secrets names ${missing.join('.')}, and the state has no such path.`);
  }

  return (state, viewer) => {
    if (!known.has(state as object)) {
      const owned = Array.from({ length: rules.seats }, (_, seat) => ownedBy(state, seat));
      const hiddenPaths = (one: Viewer): Path[] => [...new Set(owned.filter((_, seat) => seat !== one).flat())];
      known.set(state as object, viewersOf(rules).map(hiddenPaths));
    }
    return known.get(state as object)![viewer === null ? 0 : viewer + 1]!;
  };
}

/** The viewers that `reveals` allows to learn from an action, or `true` if it allowed everyone without naming them. */
type Audience = true | readonly Viewer[];

/** Asks the `reveals` option which viewers may learn about a secret from this action in the state `before`. */
export function audienceOf(rules: Rules, { reveals }: LawOptions, action: unknown, before: unknown): Audience {
  return readAudience(rules, reveals?.(action, before));
}

/** Throws if `reveals` gives a bad answer for this step, even where no secret depends on that answer. */
export function checkAudience(rules: Rules, { reveals }: LawOptions, action: unknown, before: unknown): void {
  readAudience(
    rules,
    attempt(() => reveals?.(action, before)),
  );
}

function readAudience({ seats }: Rules, answer: unknown): Audience {
  if (!answer) return [];
  // A predicate in JavaScript may return any truthy value for yes, such as `action.target`. Only a list names seats.
  if (!Array.isArray(answer) && !(answer instanceof Set || answer instanceof Promise)) return true;
  const isViewer = (viewer: unknown): boolean => viewer === null || isBetween(viewer, 0, seats - 1);
  if (Array.isArray(answer) && [...answer].every(isViewer)) return answer as Viewer[];
  const expected = `true, false or a list of the seats that may learn, such as [0] (each from 0 to ${seats - 1}, or null for a spectator)`;
  throw badOption('What reveals returns', expected, answer);
}

/** The part of an error message that explains how to allow a viewer to learn something, with the `reveals` option. */
export function adviceOnReveals(rules: Rules, viewer: Viewer): string {
  const everyone = [...viewersOf(rules).slice(1), null];
  const example =
    viewer === null
      ? `[0], or [${everyone.map(String).join(', ')}] if it is public (null is a spectator)`
      : `[${viewer}]`;
  return `have reveals return the seats that may learn it, such as ${example}`;
}
