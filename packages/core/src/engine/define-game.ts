import { RollstepError } from '../error.js';
import { frozenCopy } from '../json/copy.js';
import { show } from '../json/show.js';
import { checkDefinition } from './check-definition.js';
import { type Configured, resolveConfig, settingsOf } from './config.js';
import type { Definition, Frozen, Literal } from './definition.js';
import { settled } from './drafts.js';
import type { Game } from './game.js';
import { bindRules, RULES, type Rules } from './rules.js';
import { init, parseAction, parseState, step } from './step.js';

/** Where each config came from, so that one game's config gives the same config to another game of its rules. */
const origins = new WeakMap<object, Rules>();

/** Makes a game from its rules, with the default config. Every type is inferred from the schemas and the rules. */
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
>(
  definition: Definition<State, Action, Event, Config, View, Result, Start, Listed, Told>,
): Game<{ state: State; action: Action; event: Event; config: Config; view: View; result: Result }>;
export function defineGame(definition: unknown): Game {
  checkDefinition(definition);
  return createGame({ ...definition }, {}, {});
}

/** The game whose settings are `overrides` on top of `base`. */
export function createGame(definition: Definition, base: unknown, overrides: unknown): Game {
  return bindGame(definition, resolveConfig(definition, { settings: base, config: undefined }, overrides));
}

/** The game of a config that has been resolved. */
export function bindGame(definition: Definition, { settings, config }: Configured): Game {
  const rules = bindRules(definition, config, settings);
  const { id, version, hidden } = rules;

  function checkViewer(seat: number | null): void {
    if (seat === null || (Number.isInteger(seat) && seat >= 0 && seat < rules.seats)) return;
    const expected = `a seat from 0 to ${rules.seats - 1}, or null for a spectator`;
    throw new RollstepError('invalid-argument', `A view of ${id} needs ${expected}; got ${show(seat)}.`);
  }

  const game: Game = {
    id,
    version,
    config,
    seats: rules.seats,
    scoreRange: frozenCopy(rules.scoreRange),
    hidden,
    configure(overrides) {
      const origin = origins.get(overrides as object);
      if (origin?.definition === definition) return bindGame(definition, origin);
      const settings = settingsOf(definition, rules);
      return bindGame(definition, resolveConfig(definition, { settings, config }, overrides));
    },
    init: (rng) => init(rules, settled(rng)),
    step: (state, action, rng) => step(rules, settled(state), action, settled(rng)),
    actions: (state) => frozenCopy(rules.outcome(state) ? [] : rules.actions(state)),
    outcome: (state) => frozenCopy(rules.outcome(state)),
    actor: rules.actor,
    view(state, seat) {
      if (!hidden) return settled(state);
      checkViewer(seat);
      return frozenCopy(rules.view(state, seat));
    },
    viewEvents(events, seat) {
      if (!hidden) return settled(events);
      checkViewer(seat);
      return frozenCopy(rules.viewEvents(events, seat));
    },
    parseAction: (value) => frozenCopy(parseAction(rules, value)),
    parseState: (value) => parseState(rules, value),
  };
  origins.set(Object(config) as object, rules);
  return Object.freeze({ ...game, [RULES]: rules });
}
