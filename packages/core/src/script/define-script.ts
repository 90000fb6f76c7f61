// Turns a script into an ordinary game. Each rule that `defineGame` needs is answered by running the script.
import { isDraft, original } from 'immer';
import { RollstepError } from '../api/errors.js';
import { checkFields, createGame, FIELDS } from '../game/define-game.js';
import type { Definition, Frozen, Literal } from '../game/definition.js';
import type { Game } from '../game/game.js';
import { type Emit, ignoreEvent, seatsOf } from '../game/rules.js';
import { SCRIPT, type ScriptRules } from '../game/script-rules.js';
import { equal } from '../json/compare.js';
import { shareUnchanged } from '../json/copy.js';
import { show } from '../json/show.js';
import { isRecord, type Json } from '../json/tree.js';
import { compileCopy } from '../runner/compiled/copy.js';
import { compileTake } from '../runner/compiled/take.js';
import { aFunction, type Expectation, isFunction, optional } from '../validation/options.js';
import { partOf, structureOf, type Validated, validateUntrusted } from '../validation/schema.js';
import { isLibraryEvent } from './context.js';
import type { ScriptDefinition, ScriptTypes, SeenState, Visibility } from './definition.js';
import { withGuardedZones } from './guarded-zones.js';
import { type BareState, type BoundScript, Divergence, Interpreter, nameCollision } from './interpreter.js';
import type { Question } from './questions.js';
import { sampleState } from './sampler.js';
import {
  checkedBy,
  lazyStateOf,
  resume,
  resumeMigrated,
  scriptOf,
  stateSchemaOf,
  stateToMigrate,
  storedStateOf,
  whyNotReproduced,
} from './stored-state.js';
import { lazyViewOf, viewEvent, viewOf } from './views.js';
import { layoutOf } from './zones.js';

/**
 * Makes a game from rules that are written as a script: a generator that asks the players questions, and moves cards
 * between zones. The result is an ordinary game, whose state is JSON and which every tool takes.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { defineScript } from 'rollstep/script';
 * import * as z from 'zod';
 *
 * const highCard = defineScript({
 *   id: 'high-card',
 *   version: 1,
 *   seats: 2,
 *   state: z.object({}),
 *   action: z.int(),
 *   card: z.int(),
 *   zones: { deck: 'nobody', hands: { each: 'owner' } },
 *   setup({ zones, add, draw }) {
 *     add([1, 2, 3, 4, 5, 6], zones.deck);
 *     for (const hand of zones.hands) draw(2, zones.deck, hand);
 *     return {};
 *   },
 *   *script({ hands }, { all, ask }) {
 *     const [first, second] = yield* all([0, 1], (seat) => ask(seat, hands[seat]));
 *     return { result: 'compared', scores: first > second ? [1, 0] : [0, 1] };
 *   },
 * });
 *
 * const { state } = highCard.init(createRng(1));
 * console.log(highCard.actors(state)); // [ 0, 1 ]
 * console.log(highCard.view(state, 0).hands[1]); // [ null, null ]
 * ```
 */
export function defineScript<
  Fields,
  Action,
  const Start extends Frozen<Fields> = Frozen<Fields> & Literal,
  // oxlint-disable-next-line typescript/no-generated-empty-object-type -- A game need not have zones.
  const Zones extends Readonly<Record<string, Visibility>> = Record<never, never>,
  const Result extends string = string,
  Event = unknown,
  Config = Record<string, never>,
  Card = unknown,
  View = SeenState<Fields, Zones, Card>,
  const Anytime extends readonly Frozen<Action>[] = readonly (Frozen<Action> & Literal)[],
>(
  definition: ScriptDefinition<Fields, Action, Event, Config, Card, Zones, View, Result, Start, Anytime>,
): Game<ScriptTypes<Fields, Action, Event, Config, Card, Zones, View, Result>> {
  const own = { ...checkScript(definition) };
  return createGame(storedRulesOf(own, binderOf(own)), {}, {}) as Game<never>;
}

const isVisibility = (value: unknown): boolean =>
  value === 'nobody' || value === 'everyone' || ['nobody', 'everyone', 'owner'].some((each) => equal(value, { each }));

const hasOnlyFunctions = (value: unknown, names: readonly string[]): boolean =>
  isRecord(value) &&
  Object.entries(value).every(([name, rule]) => names.includes(name) && optional(aFunction)[1](rule));

/** What `defineScript` expects of each field of a definition. */
function scriptFields(): Record<keyof ScriptDefinition, Expectation> {
  const {
    apply: _apply,
    actions: _actions,
    outcome: _outcome,
    refuse: _refuse,
    actor: _actor,
    actors: _actors,
    ...common
  } = FIELDS;
  return {
    ...common,
    card: optional(common.state),
    zones: optional([
      "an object that gives each zone 'nobody', 'everyone', or { each } with one of those or 'owner'",
      (value) => isRecord(value) && Object.values(value).every(isVisibility),
    ]),
    script: ['a generator function, written *script(state, context) { ... }', isFunction],
    anytime: optional([
      'an object with the functions actions and apply',
      (value) => isRecord(value) && hasOnlyFunctions(value, ['actions', 'apply']) && !!value.actions && !!value.apply,
    ]),
    hidden: optional([
      'true, or an object with any of the functions view, undoable and sample',
      (value) => typeof value === 'boolean' || hasOnlyFunctions(value, ['view', 'undoable', 'sample']),
    ]),
  };
}

/** Throws `invalid-game` for a definition that is malformed, or in which two parts of the state have one name. */
function checkScript(given: unknown): ScriptDefinition {
  checkFields('defineScript', given, scriptFields());
  const definition = given as unknown as ScriptDefinition;
  const refuse = (problem: string): never => {
    throw new RollstepError('invalid-game', `defineScript: ${problem}.`);
  };
  const zones = Object.keys(definition.zones ?? {});
  const misnamed = zones.find((name) => name === 'script' || name in Object.prototype || !/^[^.[\]]+$/.test(name));
  if (misnamed !== undefined)
    refuse(
      `a zone cannot be named ${show(misnamed)}. Rename it: "script" is the library's, and a name has no dot or bracket`,
    );
  const { valueType: _anyKey, ...fields } = structureOf(definition.state);
  const taken = ['script', ...zones].find((name) => partOf(fields, name));
  return taken === undefined ? definition : refuse(`state has ${nameCollision(taken)}`);
}

/** Returns the script under a config. */
type Bind = (config: unknown) => BoundScript;

function isHidden({ hidden, zones = {} }: ScriptDefinition): boolean {
  return (
    !!hidden ||
    Object.values(zones).some((seenBy) => (typeof seenBy === 'string' ? seenBy : seenBy.each) !== 'everyone')
  );
}

function binderOf(definition: ScriptDefinition): Bind {
  const shared = { definition, hidden: isHidden(definition), copyActions: compileCopy(), takeAction: compileTake() };
  const bound = new WeakMap<object, BoundScript>();
  return (config) => {
    let script = bound.get(Object(config) as object);
    if (!script) {
      const layout = layoutOf(definition.id, definition.zones ?? {}, seatsOf(definition, config));
      bound.set(Object(config) as object, (script = { ...shared, config, layout }));
    }
    return script;
  };
}

/** An interpreter builds events only if something listens to them. */
const listenerOf = (emit: Emit | undefined): Emit | undefined => (emit === ignoreEvent ? undefined : emit);

/** Makes the game's rules over states that are JSON. Each step runs the script again from the start of its run. */
function storedRulesOf(definition: ScriptDefinition, bind: Bind): Definition {
  const { card: _card, zones: _zones, script: _script, anytime, hidden, key, event, ...common } = definition;
  /** The open questions of the states that have been met, so that listing actions need not run the script again. */
  const asked = new WeakMap<object, { readonly config: unknown; readonly questions: readonly Question[] }>();

  function questionsOf(state: unknown, config: unknown): readonly Question[] {
    const stored = scriptOf(state);
    const known = asked.get(stored);
    if (known && known.config === config) return known.questions;
    const questions = resume(bind(config), state).questions();
    if (Object.isFrozen(stored)) asked.set(stored, { config, questions });
    return questions;
  }

  const actionsOf = (questions: readonly Question[], seat: number | undefined): readonly unknown[] =>
    questions.find((question) => question.seat === seat)?.actions ?? [];

  const apply: Definition['apply'] = (draft, action, { config, dice, emit, seat }) => {
    const script = bind(config);
    const before = (isDraft(draft) ? original(draft) : draft) as BareState;
    const interpreter = resume(script, before);
    const known = asked.get(scriptOf(before));
    const [offered, again] = [known?.questions, interpreter.questions()].map(
      (questions) => questions && actionsOf(questions, seat),
    );
    if (known && known.config === config && !equal(offered, again))
      throw new Divergence(script.layout, `it offered seat ${seat} ${show(offered)}, and now offers ${show(again)}`);

    interpreter.play(seat, action, dice, listenerOf(emit));
    const stored = storedStateOf(interpreter);
    const after = (before === draft ? stored : shareUnchanged(before, stored)) as BareState;
    asked.set(scriptOf(after), { config, questions: interpreter.questions() });
    // If a field came or went, all are written afresh, so that they stand in the same order as after a playout.
    const hasSameFields = equal(Object.keys(before), Object.keys(after));
    if (!hasSameFields) for (const field in before) delete (draft as BareState)[field];
    for (const field in after)
      if (!hasSameFields || after[field] !== before[field]) (draft as BareState)[field] = after[field];
  };

  const secrets: Definition['hidden'] = {
    view: (state, seat, config) => viewOf(bind(config), state, seat),
    viewEvent,
    viewAction(action, { by, config, before }) {
      if (before === undefined) return null;
      const isOpen = scriptOf(before).asking.some(({ seat, open }) => seat === by && open);
      // An action that answers no question is an `anytime` action, which everyone sees.
      return isOpen || (anytime && !actionsOf(questionsOf(before, config), by).some((listed) => equal(listed, action)))
        ? action
        : null;
    },
    ...(typeof hidden === 'object' && hidden.undoable && { undoable: hidden.undoable as never }),
    sample:
      (typeof hidden === 'object' && (hidden.sample as NonNullable<Definition['hidden']>['sample'])) ||
      ((view, context) => sampleState(bind(context.config), view, context)),
  };

  const live = liveRulesOf(definition, bind);
  const scriptRulesOf = (config: unknown): ScriptRules => ({
    zones: bind(config).layout.places,
    derivesSample: !(typeof hidden === 'object' && hidden.sample),
    startFrom: (state, dice, emit) =>
      storedStateOf(Interpreter.begin(bind(config), dice, listenerOf(emit), state as BareState)),
    whyNotReproduced: (state, mayLackScript) => whyNotReproduced(bind(config), state, mayLackScript),
    stateToMigrate,
    resumeMigrated: (saved, start, dice) => resumeMigrated(bind(config), saved, start as BareState, dice),
    questions: (state) =>
      questionsOf(state, config).map(({ seat, open, askedAt }) => ({
        seat,
        open,
        isNew: askedAt === (scriptOf(state).run.answers?.length ?? 0),
      })),
    playGuarded(dice, before, seat, action) {
      const guarded = withGuardedZones(bind(config));
      if (before === undefined) Interpreter.begin(guarded, dice, undefined);
      else resume(guarded, before).play(seat!, action, dice, undefined);
    },
    live,
    toLive: (state) => (state instanceof Interpreter ? state : resume(bind(config), state)),
    fromLive: (interpreter) => lazyStateOf(interpreter as Interpreter),
  });

  return {
    ...(common as unknown as Definition),
    state: stateSchemaOf(definition),
    ...(event && { event: checkedBy((value) => validateEvent(event, value)) }),
    setup: ({ config, dice, emit }) => storedStateOf(Interpreter.begin(bind(config), dice, listenerOf(emit))),
    apply,
    actors: (state) => scriptOf(state).asking.map(({ seat }) => seat),
    actions: (state, config, seat) => actionsOf(questionsOf(state, config), seat),
    outcome: (state) => scriptOf(state).outcome ?? null,
    ...(anytime && { anytime: anytime.actions as never }),
    ...(isHidden(definition) && { hidden: secrets }),
    ...(key && {
      key: (state, config) => {
        const questions = questionsOf(state, config).map(({ seat, label, actions }) => [seat, label, actions]);
        return [key(state as never, config), questions, scriptOf(state).outcome ?? null] as unknown as Json;
      },
    }),
    [SCRIPT]: scriptRulesOf,
  } as Definition;
}

/** Checks an event against the game's schema. The zone calls' own events need no check. */
function validateEvent(schema: NonNullable<ScriptDefinition['event']>, event: unknown): Validated<unknown> {
  if (!isLibraryEvent(event)) return validateUntrusted(schema, event, 'event');
  const told = event.type === 'told' ? validateUntrusted(schema, event.event, 'event.event') : undefined;
  return told?.ok === false ? told : { ok: true, value: event };
}

/** Makes the game's rules over live interpreters, which playouts use so that no step runs the script again. */
function liveRulesOf(definition: ScriptDefinition, bind: Bind): Definition {
  const { id, version, seats, scoreRange, state, action, anytime, earned } = definition;
  const hidden = isHidden(definition);
  const rules: Definition<Interpreter> = {
    id,
    version,
    action,
    state: state as never,
    ...(seats !== undefined && { seats }),
    ...(scoreRange && { scoreRange }),
    setup: ({ config, dice, emit }) => Interpreter.begin(bind(config), dice, listenerOf(emit)),
    apply: (game, played, { seat, dice, emit }) => game.play(seat, played, dice, listenerOf(emit)),
    // A compiled playout calls `actor` if there is one, which spares it a list at every step.
    actor: (game) => game.scheduler.questions.findIndex((question) => question !== undefined),
    actors: (game) => game.questions().map(({ seat }) => seat),
    actions: (game, _config, seat) => game.scheduler.questions[seat]?.actions ?? [],
    outcome: (game) => game.outcome,
    ...(anytime && { anytime: (game, config, seat) => anytime.actions(game.state as never, config, seat) }),
    ...(earned && { earned: (game, config) => earned(game.state as never, config) }),
    // A policy must never get the interpreter itself, so even a game with no secrets has views here.
    hidden: {
      view: hidden ? lazyViewOf : lazyStateOf,
      viewEvent: hidden ? viewEvent : (event) => event,
      viewAction: (played, { by, before }) => (!hidden || (before as Interpreter).isOpen(by, played) ? played : null),
    },
  };
  return rules as Definition;
}
