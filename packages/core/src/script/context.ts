// The functions that a script's rules are given. Each checks its arguments, and then calls the zones or the scheduler.
import { brokenRule } from '../api/errors.js';
import type { Emit } from '../game/rules.js';
import { show } from '../json/show.js';
import { isRecord } from '../json/tree.js';
import { aBoolean, aString, type Expectation, optional } from '../validation/options.js';
import type { AskOptions, RuleContext, Script, ScriptContext, SeenBy, ToldEvent, ZoneEvent } from './definition.js';
import { Question, type Scheduler } from './questions.js';
import type { RecordedDice } from './recorded-dice.js';
import { either, type Layout, type Zones } from './zones.js';

/** What the contexts need of the interpreter that they belong to. */
interface Owner {
  readonly script: { readonly config: unknown; readonly layout: Layout; readonly hidden: boolean };
  readonly zones: Zones;
  readonly scheduler: Scheduler;
  readonly dice: RecordedDice;
  readonly run: { readonly answers: readonly unknown[] };
  readonly emit: Emit | undefined;
}

/** The context of `setup` and of `anytime`, and the larger context of the script itself. */
export interface Contexts {
  readonly rule: RuleContext;
  readonly script: ScriptContext;
}

type Expected = Readonly<Record<string, Expectation>>;

const MOVE_OPTIONS: Expected = { open: optional(aBoolean) };
const ASK_OPTIONS: Expected = { open: optional(aBoolean), label: optional(aString) };
const AUDIENCE_OPTIONS: Expected = { to: optional(['a list of seats, such as [0]', Array.isArray]) };

/** Makes the contexts of one game in play. */
export function createContexts(owner: Owner): Contexts {
  const { zones, scheduler } = owner;
  const { config, layout, hidden } = owner.script;
  const { dice } = owner.dice;

  /** Unlike a tool's options, these refuse every unknown key, because one that was ignored could give a secret away. */
  function checked<Options extends object>(
    call: string,
    options: Options | undefined,
    expected: Expected,
  ): Partial<Options> {
    if (options === undefined) return {};
    let fits = isRecord(options);
    for (const key in options) fits &&= Object.hasOwn(expected, key) && expected[key]![1](options[key]);
    if (fits) return options;
    const members = Object.entries(expected).map(([key, [description]]) => `${key} (${description})`);
    throw brokenRule(
      layout,
      `the options of ${call} must be an object with only ${members.join(' and ')}; got ${show(options)}`,
    );
  }

  function audienceOf(call: string, options: { to?: readonly number[] | undefined } | undefined): SeenBy {
    const { to } = checked(call, options, AUDIENCE_OPTIONS);
    for (const seat of to ?? []) scheduler.checkSeat(call, seat);
    return to ? either(to, []) : 'everyone';
  }

  function emit(event: unknown, options?: { to?: readonly number[] | undefined }, collection?: unknown): undefined {
    // As the callback of `forEach`, this gets an index and a list, which are not options.
    const seenBy = audienceOf('emit', Array.isArray(collection) ? undefined : options);
    if (isLibraryEvent(event))
      throw brokenRule(
        layout,
        `the event ${show(event)} looks like one of the library's. Rename its type or its seenBy`,
      );
    if (seenBy !== 'everyone' && !hidden)
      throw brokenRule(
        layout,
        'emit was given to, but everyone sees everything in this game. Add hidden: true to the rules',
      );
    owner.emit?.(seenBy === 'everyone' ? event : { type: 'told', event, seenBy });
  }

  function ask(seat: number, actions: readonly unknown[], options?: AskOptions): unknown {
    const { open = false, label = null } = checked('ask', options, ASK_OPTIONS);
    if (!Array.isArray(actions) || actions.length === 0) {
      const mend = 'Offer a way to pass, or ask only a seat that has something to choose';
      throw brokenRule(
        layout,
        `ask needs a list of one action or more for seat ${show(seat)}; got ${show(actions)}. ${mend}`,
      );
    }
    return scheduler.ask(new Question(seat, actions, label, open, owner.run.answers.length));
  }

  const rule: RuleContext = {
    config,
    dice,
    emit,
    add: (cards, zone) => zones.add(cards, zone),
    move: (cards, from, to, options) => zones.move(cards, from, to, !!checked('move', options, MOVE_OPTIONS).open),
    draw: (count, from, to, options) =>
      zones.draw(dice, count, from, to, !!checked('draw', options, MOVE_OPTIONS).open),
    show: (zone, options) => zones.show(zone, audienceOf('show', options)),
  };
  const script: ScriptContext = {
    ...rule,
    ask: ask as ScriptContext['ask'],
    all: (seats, each) => scheduler.fork('all', seats, each) as Script<never>,
    race: (seats, each) => scheduler.fork('race', seats, each) as Script<never>,
  };
  return { rule, script };
}

/** Whether an event is one that the library made, and not one of the game's own. */
export function isLibraryEvent(event: unknown): event is ZoneEvent | ToldEvent {
  if (!isRecord(event) || event.seenBy === undefined) return false;
  return event.type === 'moved' || event.type === 'shown' || event.type === 'told';
}
