import { RollstepError } from '../../api/errors.js';
import type { Rules } from '../../game/rules.js';
import { type Path, readPath, valueAt } from '../../json/tree.js';
import { isBetween } from '../../random/call.js';
import { badOption } from '../../validation/options.js';
import type { LawOptions } from '../options.js';
import { attempt } from '../violation.js';
import { type Viewer, viewersOf } from './observe.js';

/** The paths of a state that are secret from a viewer: those that any other seat names. */
export type KeptFrom = (state: unknown, viewer: Viewer) => readonly Path[];

/** Reads the `secrets` option, once for each state, and throws where it names no part of the state. */
export function declaredSecrets(rules: Rules, secrets: NonNullable<LawOptions['secrets']>): KeptFrom {
  const known = new WeakMap<object, Path[][]>();
  const paths = new Map<string, Path>();

  /** One array for each path, however it is spelt, so that paths compare by identity. */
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
    if (!missing) return owned;
    throw new RollstepError('invalid-argument', `secrets names ${missing.join('.')}, and the state has no such path.`);
  }

  return (state, viewer) => {
    if (!known.has(state as object)) {
      const owned = Array.from({ length: rules.seats }, (_, seat) => ownedBy(state, seat));
      const keptFrom = (one: Viewer): Path[] => [...new Set(owned.filter((_, seat) => seat !== one).flat())];
      known.set(state as object, viewersOf(rules).map(keptFrom));
    }
    return known.get(state as object)![viewer === null ? 0 : viewer + 1]!;
  };
}

// The `reveals` option: who may learn something of a secret from an action.

/** The viewers that `reveals` named, or `true` if it excused them all without naming any. */
export type Audience = true | readonly Viewer[];

/** Who may learn from an action in a state. */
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

/** How to tell the kit that a viewer is meant to learn something. */
export function adviceOnReveals(rules: Rules, viewer: Viewer): string {
  const everyone = [...viewersOf(rules).slice(1), null];
  const example =
    viewer === null
      ? `[0], or [${everyone.map(String).join(', ')}] if it is public (null is a spectator)`
      : `[${viewer}]`;
  return `have reveals return the seats that may learn it, such as ${example}`;
}
