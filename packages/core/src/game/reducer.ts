import { isRecord } from '../json/tree.js';
import type { Rng } from '../random/rng.js';
import type { Schema } from '../validation/schema.js';
import type { Game, GameTypes, Position, StepError } from './game.js';
import { isGame, rulesOf } from './rules.js';

/** What a store holds: the position, and why the latest action was refused, if it was. */
export interface Snapshot<T extends GameTypes = GameTypes> extends Position<T> {
  readonly error: StepError | null;
}

/** A reducer for Redux or React. */
export interface Reducer<T extends GameTypes = GameTypes> {
  // Redux sends every action of the app. React types `dispatch` by the last signature.
  (snapshot: Snapshot<T> | undefined, action: { readonly type: string }): Snapshot<T>;
  (snapshot: Snapshot<T> | undefined, action: T['action']): Snapshot<T>;
  /** The start of the game, for `useReducer(reduce, reduce.initial)`. */
  readonly initial: Snapshot<T>;
}

/** The game as a store's reducer. An action that fails the schema belongs to someone else, and changes nothing. */
export function reducer<T extends GameTypes>(game: Game<T>, rng: Rng): Reducer<T> {
  const initial: Snapshot<T> = Object.freeze({ ...game.init(rng), error: null });
  const schema = isGame(game) ? rulesOf(game).definition.action : undefined;

  function reduce(snapshot: Snapshot<T> = initial, action: T['action']): Snapshot<T> {
    if (schema && isForeign(schema, action)) return snapshot;
    const next = game.step(snapshot.state, action, snapshot.rng);
    if (!next.ok && next.error.code === 'invalid-action') return snapshot;
    return Object.freeze({ state: next.state, rng: next.rng, events: next.events, error: next.ok ? null : next.error });
  }
  return Object.assign(reduce, { initial });
}

/** `step` copies an action before it parses it. Someone else's may be huge, and most fail at their `type`. */
function isForeign(schema: Schema, action: unknown): boolean {
  try {
    return !schema.safeParse(lazyCopy(action)).success;
  } catch {
    return false;
  }
}

/** The copy that `step` would parse, with no key that holds `undefined`, made only as far as it is read. */
function lazyCopy(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(lazyCopy);
  if (!isRecord(value)) return value;
  const copy = {};
  for (const [key, part] of Object.entries(value)) {
    let made: unknown;
    if (part !== undefined)
      Object.defineProperty(copy, key, { enumerable: true, get: () => (made ??= lazyCopy(part)) });
  }
  return copy;
}
