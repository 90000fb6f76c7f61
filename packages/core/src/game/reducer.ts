// Adapts a game to a reducer, so that a Redux store or React's `useReducer` can hold it.
import { isRecord } from '../json/tree.js';
import type { Rng } from '../random/rng.js';
import type { Schema } from '../validation/schema.js';
import type { Game, GameTypes, Position, StepError } from './game.js';
import { isGame, rulesOf } from './rules.js';

/** What a store holds: the position, and the error if the latest action was refused. */
export interface Snapshot<T extends GameTypes = GameTypes> extends Position<T> {
  readonly error: StepError | null;
}

/** A game's reducer, for a Redux store or React's `useReducer`. */
export interface Reducer<T extends GameTypes = GameTypes> {
  // The first signature is for Redux, which sends every action of the app. React types `dispatch` by the last one.
  (snapshot: Snapshot<T> | undefined, action: { readonly type: string }): Snapshot<T>;
  (snapshot: Snapshot<T> | undefined, action: T['action']): Snapshot<T>;
  /** The snapshot at the start of the game, for `useReducer(reduce, reduce.initial)`. */
  readonly initial: Snapshot<T>;
}

/**
 * Makes a store's reducer for a game. An action that fails the game's schema is taken to belong to another reducer, and
 * changes nothing.
 *
 * @example
 * ```ts
 * import { createRng, reducer } from 'rollstep';
 * import { dragon } from 'rollstep/dragon';
 *
 * const reduce = reducer(dragon, createRng(1));
 * console.log(reduce(reduce.initial, { type: 'attack' }).error); // null
 * console.log(reduce(reduce.initial, { type: 'todos/add' }) === reduce.initial); // true
 * ```
 */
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

/**
 * Whether an action belongs to another reducer. `step` would copy the whole action before parsing it, and another
 * reducer's action may be huge, whereas this check usually stops at the action's `type`.
 */
function isForeign(schema: Schema, action: unknown): boolean {
  try {
    return !schema.safeParse(lazyCopy(action)).success;
  } catch {
    return false;
  }
}

/**
 * Copies a value lazily, so that each property is copied only when it is read. Like the copy that `step` parses, it
 * leaves out keys whose value is `undefined`.
 */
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
