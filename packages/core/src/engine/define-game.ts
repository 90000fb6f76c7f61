import { RollstepError } from '../error.js';
import { frozenCopy } from '../json/copy.js';
import { show } from '../json/show.js';
import { checkDefinition } from './check-definition.js';
import { resolveConfig } from './config.js';
import type { Definition, Frozen } from './definition.js';
import type { Game } from './game.js';
import { bindRules, RULES } from './rules.js';
import { init, parseAction, parseState, step } from './step.js';

/** Makes a game from its rules, with the default config. Every type is inferred from the schemas and the rules. */
export function defineGame<
  State,
  Action,
  const Start extends Frozen<State>,
  const Listed extends Frozen<Action>,
  const Result extends string,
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

/** The game whose config is `overrides` on top of `base`. */
export function createGame(definition: Definition, base: unknown, overrides: unknown): Game {
  const config = resolveConfig(definition, base, overrides);
  const rules = bindRules(definition, config);
  const { id, version, hidden } = definition;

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
    hidden: hidden !== undefined,
    configure: (more) => createGame(definition, config, more),
    init: (rng) => init(rules, rng),
    step: (state, action, rng) => step(rules, state, action, rng),
    actions: (state) => frozenCopy(rules.outcome(state) ? [] : rules.actions(state)),
    outcome: (state) => frozenCopy(rules.outcome(state)),
    actor: rules.actor,
    view(state, seat) {
      if (!hidden) return state;
      checkViewer(seat);
      return frozenCopy(rules.view(state, seat));
    },
    viewEvents(events, seat) {
      if (!hidden) return events;
      checkViewer(seat);
      return frozenCopy(events.map((event) => hidden.viewEvent(event, seat, config)).filter((event) => event !== null));
    },
    parseAction: (value) => frozenCopy(parseAction(rules, value)),
    parseState: (value) => parseState(rules, value),
  };
  return Object.freeze({ ...game, [RULES]: rules });
}
