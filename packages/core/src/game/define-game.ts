// Turns a game's definition into a `Game`: checks the definition, resolves the config, and binds each method to the
// rules.
import { RollstepError } from '../api/errors.js';
import { isNearMiss } from '../api/near-miss.js';
import { frozenCopy } from '../json/copy.js';
import { show } from '../json/show.js';
import { isRecord } from '../json/tree.js';
import { aFunction, checkValue, type Expectation, isFunction, optional } from '../validation/options.js';
import type { Schema } from '../validation/schema.js';
import { type Configured, resolveConfig, settingsOf } from './config.js';
import type { Definition, Frozen, Literal } from './definition.js';
import { ITSELF, snapshotIfDraft } from './drafts.js';
import type { Game, StepResult } from './game.js';
import { bindRules, isSeat, RULES, type Rules } from './rules.js';
import { init, parseAction, parseState, step } from './step.js';

const OR_SPECTATOR = ', or null for a spectator';

/**
 * Maps each config to the rules that it was resolved for. When the config of one game is passed to `configure` of
 * another game with the same definition, it is reused without being parsed again.
 */
const rulesOfConfig = new WeakMap<object, Rules>();

/**
 * Makes a game from its rules, with the default config. Every type is inferred from the schemas and the rules.
 *
 * @example
 * ```ts
 * import { createRng, defineGame } from 'rollstep';
 * import * as z from 'zod';
 *
 * const race = defineGame({
 *   id: 'race',
 *   version: 1,
 *   state: z.object({ square: z.int() }),
 *   action: z.object({ type: z.literal('roll') }),
 *   setup: () => ({ square: 0 }),
 *   actions: () => [{ type: 'roll' }],
 *   apply(state, action, { dice }) {
 *     state.square += dice.int(1, 6);
 *   },
 *   outcome: (state) => (state.square >= 20 ? { result: 'home', scores: [1] } : null),
 * });
 *
 * const start = race.init(createRng(1));
 * const next = race.step(start.state, { type: 'roll' }, start.rng);
 * console.log(next.ok); // true
 * console.log(start.state.square); // 0
 * ```
 */
export function defineGame<
  State,
  Action,
  const Start extends Frozen<State> = Frozen<State> & Literal,
  const Listed extends Frozen<Action> = Frozen<Action> & Literal,
  const Result extends string = string,
  Event = unknown,
  Config = Record<string, never>,
  View = State,
  const Told extends Frozen<Event> = Frozen<Event>,
  const Anytime extends readonly Frozen<Action>[] = readonly (Frozen<Action> & Literal)[],
  const Shown extends Frozen<Action> | null = (Frozen<Action> & Literal) | null,
  const Sampled extends Frozen<State> = Frozen<State> & Literal,
>(
  definition: Definition<State, Action, Event, Config, View, Result, Start, Listed, Told, Anytime, Shown, Sampled>,
): Game<{ state: State; action: Action; event: Event; config: Config; view: View; result: Result }>;
/** Makes a game whose `hidden.viewEvent` returns a type that differs from the type of its events. */
export function defineGame<
  State,
  Action,
  const Told,
  const Start extends Frozen<State> = Frozen<State> & Literal,
  const Listed extends Frozen<Action> = Frozen<Action> & Literal,
  const Result extends string = string,
  Event = unknown,
  Config = Record<string, never>,
  View = State,
  const Anytime extends readonly Frozen<Action>[] = readonly (Frozen<Action> & Literal)[],
  const Shown extends Frozen<Action> | null = (Frozen<Action> & Literal) | null,
  const Sampled extends Frozen<State> = Frozen<State> & Literal,
>(
  definition: Definition<State, Action, Event, Config, View, Result, Start, Listed, Told, Anytime, Shown, Sampled>,
): { viewEvents(this: void, events: readonly Event[], seat: number | null): readonly Told[] } & Game<{
  state: State;
  action: Action;
  event: Event;
  config: Config;
  view: View;
  result: Result;
  seenEvent: Told;
}>;
export function defineGame(definition: unknown): Game {
  checkFields('defineGame', definition, FIELDS);
  if (definition.actor && definition.actors)
    throw new RollstepError('invalid-game', 'defineGame: actors takes the place of actor. Give one or the other.');
  return createGame({ ...definition } as unknown as Definition, {}, {});
}

/** Makes the game whose settings are `overrides` merged into `base`. */
export function createGame(definition: Definition, base: unknown, overrides: unknown): Game {
  return bindGame(definition, resolveConfig(definition, { settings: base, config: undefined }, overrides));
}

/** Makes a game from a definition and a config that is already resolved. */
export function bindGame(definition: Definition, { settings, config }: Configured): Game {
  const rules = bindRules(definition, config, settings);
  const { id, version, hidden } = rules;

  function checkSeat(seat: number, orElse = ''): number {
    if (isSeat(seat, rules.seats)) return seat;
    throw new RollstepError(
      'invalid-argument',
      `${id} needs a seat from 0 to ${rules.seats - 1}${orElse}; got ${show(seat)}.`,
    );
  }

  const actors = (state: unknown): readonly number[] => frozenCopy(rules.outcome(state) ? [] : rules.actors(state));

  const game: Game = {
    id,
    version,
    config,
    seats: rules.seats,
    scoreRange: frozenCopy(rules.scoreRange),
    hidden,
    configure(overrides) {
      const origin = rulesOfConfig.get(overrides as object);
      if (origin?.definition === definition) return bindGame(definition, origin);
      const settings = settingsOf(definition, rules);
      return bindGame(definition, resolveConfig(definition, { settings, config }, overrides));
    },
    init: (rng) => init(rules, rng),
    step: (state, action, rng, options, next?: unknown) => step(rules, state, action, rng, options, next) as StepResult,
    actions: (state) => frozenCopy(rules.outcome(state) ? [] : rules.actions(state)),
    outcome: (state) => frozenCopy(rules.outcome(state)),
    // Once the game is over, the `actors` rule may return no seats, so it is not called.
    actor: (state) => (definition.actors && rules.outcome(state) ? 0 : rules.actor(state)),
    actors,
    actionsOf: (state, seat) => frozenCopy(actors(state).includes(checkSeat(seat)) ? rules.actions(state, seat) : []),
    anytime: (state, seat) => frozenCopy(rules.outcome(state) ? [] : rules.anytime(state, checkSeat(seat))),
    view(state, seat) {
      if (!hidden) return snapshotIfDraft(state);
      if (seat !== null) checkSeat(seat, OR_SPECTATOR);
      return frozenCopy(rules.view(state, seat));
    },
    viewEvents(events, seat) {
      if (!hidden) return snapshotIfDraft(events);
      if (seat !== null) checkSeat(seat, OR_SPECTATOR);
      return frozenCopy(rules.viewEvents(events, seat));
    },
    parseAction: (value) => frozenCopy(parseAction(rules, value)),
    parseState: (value) => parseState(rules, value),
  };
  rulesOfConfig.set(Object(config) as object, rules);
  const frozenGame: Game = Object.freeze({ ...game, [RULES]: rules, [ITSELF]: () => frozenGame });
  return frozenGame;
}

const aSchema: Expectation = ['a zod schema', (value) => isFunction((value as Partial<Schema> | undefined)?.safeParse)];

/** What `defineGame` expects of each field of a definition. */
export const FIELDS: Record<keyof Definition, Expectation> = {
  id: ['a name', (value) => typeof value === 'string' && value !== ''],
  version: ['a whole number', (value) => Number.isSafeInteger(value) && (value as number) >= 0],
  config: optional(aSchema),
  state: aSchema,
  action: aSchema,
  event: optional(aSchema),
  seats: optional(['a number or a function', (value) => typeof value === 'number' || isFunction(value)]),
  setup: aFunction,
  apply: aFunction,
  actions: aFunction,
  outcome: aFunction,
  refuse: optional(aFunction),
  actor: optional(aFunction),
  actors: optional(aFunction),
  anytime: optional(aFunction),
  migrate: optional([
    'an object of functions, each under the version that it migrates from',
    (value) => isRecord(value) && Object.entries(value).every(([from, to]) => /^\d+$/.test(from) && isFunction(to)),
  ]),
  hidden: optional([
    'an object with both functions, view and viewEvent, and perhaps the functions viewAction, undoable and sample',
    (value) =>
      isRecord(value) &&
      isFunction(value.view) &&
      isFunction(value.viewEvent) &&
      optional(aFunction)[1](value.sample) &&
      ['viewAction', 'undoable'].every(
        (name) => optional(aFunction)[1](value[name]) && !Object.keys(value).some((key) => isNearMiss(key, name)),
      ),
  ]),
  invariants: optional([
    'an object of functions',
    (value) => isRecord(value) && Object.values(value).every(isFunction),
  ]),
  scoreRange: optional(['[min, max] or a function', (value) => Array.isArray(value) || isFunction(value)]),
  earned: optional(aFunction),
  key: optional(aFunction),
};

/**
 * Throws `invalid-game` for the mistakes in a definition that a compiler would catch. Unknown fields are refused too,
 * because silently ignoring a misplaced `view` would reveal every secret.
 */
export function checkFields(
  caller: string,
  definition: unknown,
  fields: Readonly<Record<string, Expectation>>,
): asserts definition is Record<string, unknown> {
  const refuse = (problem: string): never => {
    throw new RollstepError('invalid-game', `${caller}: ${problem}.`);
  };
  if (!isRecord(definition)) return refuse(`expected an object of rules; got ${show(definition)}`);
  for (const [field, expectation] of Object.entries(fields))
    checkValue(`${caller}: ${field}`, definition[field], expectation, 'invalid-game');
  const unknown = Object.keys(definition).find((field) => !Object.hasOwn(fields, field));
  if (unknown !== undefined)
    refuse(`${show(unknown)} is not a field of a game. The fields are ${Object.keys(fields).join(', ')}`);
}
