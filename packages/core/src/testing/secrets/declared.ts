import { badOption } from '../../engine/check-option.js';
import type { Rules } from '../../engine/rules.js';
import { RollstepError } from '../../error.js';
import { type Path, readPath, valueAt } from '../../json/json.js';
import type { LawOptions } from '../options.js';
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
