import { Immer } from 'immer';
import { type Parsed, RollstepError } from '../api/errors.js';
import { cloneValidJson, type ValidJson } from '../json/clone-valid.js';
import { equal } from '../json/compare.js';
import { type ChangedKeys, copy, deepFreeze, frozenCopy, shareUnchanged } from '../json/copy.js';
import { show } from '../json/show.js';
import { type LabelledDraw, recording, rollingWith, type Source } from '../random/call.js';
import { createDice, type Dice } from '../random/dice.js';
import { openRng, type Rng } from '../random/rng.js';
import type { Stream } from '../random/stream.js';
import { checkOptions, isObject, orNone } from '../validation/options.js';
import { validateUntrusted } from '../validation/schema.js';
import type { Position, SeatStepResult, StepError, StepResult } from './game.js';
import { isSeat, type Rules } from './rules.js';

const NO_EVENTS = Object.freeze([]);

// A rule that indexed its state with "__proto__" from an action would write to Object.prototype.
const AS_ACTION = { protoStrings: true };

export function init(rules: Rules, rng: Rng, draws?: LabelledDraw[]): Position {
  const stream = openRng(rng);
  const { state, events } = runSetup(rules, createDice(rolling(stream, draws)));
  return Object.freeze({ state, rng: stream.save(), events });
}

export function step(rules: Rules, state: unknown, action: unknown, rng: Rng, seat?: number): SeatStepResult {
  try {
    const admitted = validateMove(rules, state, action, seat);
    if (admitted.ok) return advance(rules, state, admitted.value, rng, undefined, seat);
    return Object.freeze({
      ok: false,
      state,
      rng,
      events: NO_EVENTS,
      error: Object.freeze(admitted.error),
    }) as SeatStepResult;
  } catch (cause) {
    // Parsing every state would be slow, so one is parsed only after a rule has tripped over it.
    const parsed = cause instanceof TypeError && parseState(rules, state);
    if (!parsed || parsed.ok) throw cause;
    throw new RollstepError('invalid-argument', `step takes a state first. ${parsed.error.message}`, { cause });
  }
}

const OPTIONS = { seat: orNone(['a number', (value) => typeof value === 'number']) };

export function seatIn(rules: Rules, options: unknown, next: unknown): number | undefined {
  if (options === undefined) return undefined;
  const ignorable = Array.isArray(options) || (!isObject(options) && !rules.namesSeats);
  return checkOptions('step', options as { seat?: number }, OPTIONS, next, ignorable).seat;
}

/** The action as `apply` will get it, or why the seat, by default the lowest actor, may not play it. */
export function validateMove(
  rules: Rules,
  state: unknown,
  action: unknown,
  seat?: number,
): Parsed<unknown, StepError['code'] | 'not-your-turn'> {
  const parsed = parseAction(rules, action);
  if (!parsed.ok) return parsed;
  const outcome = rules.outcome(state);
  if (outcome) {
    const message = `The game is over (${outcome.result}), and takes no more actions. Start another.`;
    return { ok: false, error: { code: 'game-over', message } };
  }
  const by = seat === undefined ? rules.actor(state) : seat;
  if (
    rules.namesSeats &&
    isSeat(by, rules.seats) &&
    rules.anytime(state, by).some((other) => equal(other, parsed.value))
  )
    return parsed;
  // The turn is checked before legality, since the reason for an illegal action may tell of the actor's hand.
  const actors = seat === undefined ? [by] : rules.actors(state);
  if (!actors.includes(by)) {
    const message = `It is the turn of seat ${actors.join(' and seat ')}, not of seat ${show(seat)}.`;
    return { ok: false, error: { code: 'not-your-turn', message } };
  }
  const reason = rules.refusal(state, parsed.value, by);
  return reason === undefined ? parsed : { ok: false, error: { code: 'illegal-action', message: reason } };
}

/** `validateMove`, where a refusal is the programmer's mistake and throws. */
export function legalAction(rules: Rules, state: unknown, action: unknown, seat?: number): unknown {
  const admitted = validateMove(rules, state, action, seat);
  if (admitted.ok) return admitted.value;
  throw new RollstepError('illegal-action', admitted.error.message);
}

/** Plays an admitted action. If `draws` is given, the step's draws are added to it. */
export function advance(
  rules: Rules,
  before: unknown,
  action: unknown,
  rng: Rng,
  draws?: LabelledDraw[],
  seat?: number,
): StepResult & { ok: true } {
  const stream = openRng(rng);
  const { state, events } = runOnDraft(rules, before, action, createDice(rolling(stream, draws)), seat);
  return Object.freeze({ ok: true, state, rng: stream.save(), events });
}

export function parseAction(rules: Rules, value: unknown): Parsed<unknown, 'invalid-action'> {
  return parse(rules, 'action', 'an', cloneValidJson(value, 'action', AS_ACTION));
}

export function parseState(rules: Rules, value: unknown): Parsed<unknown, 'invalid-state'> {
  return frozenCopy(parse(rules, 'state', 'a', cloneValidJson(value, 'state')));
}

function parse<Name extends 'action' | 'state'>(
  { definition }: Rules,
  name: Name,
  article: string,
  adopted: ValidJson,
): Parsed<unknown, `invalid-${Name}`> {
  const fitted = adopted.ok ? validateUntrusted(definition[name], adopted.value, name) : adopted;
  if (fitted.ok) return fitted;
  const message = `Not ${article} ${name} of ${definition.id}: ${fitted.problem}.`;
  return { ok: false, error: { code: `invalid-${name}`, message } };
}

function rolling(stream: Stream<Rng>, draws: LabelledDraw[] | undefined): Source {
  const source = rollingWith(stream);
  return draws ? recording(source, draws) : source;
}

// How `step` runs a rule: on an immer draft, so that the result is frozen and shares what did not change.

/** A frozen state, and the events that led to it. */
export interface StateAndEvents {
  readonly state: unknown;
  readonly events: readonly unknown[];
}

export function runSetup(rules: Rules, dice: Dice): StateAndEvents {
  const events: unknown[] = [];
  const state = rules.start(dice, (event) => void events.push(frozenCopy(event)));
  return { state: frozenCopy(state), events: Object.freeze(events) };
}

export function runOnDraft(
  rules: Rules,
  state: unknown,
  action: unknown,
  dice: Dice,
  seat = rules.actor(state),
): StateAndEvents {
  const events: unknown[] = [];
  const emit = (event: unknown): undefined => void events.push(frozenCopy(event));
  const next = produceFrozen(state, (draft) => rules.apply(draft, copy(action), dice, seat, emit));
  return { state: next, events: Object.freeze(events) };
}

/** What immer notes about one draft. These names are not its public API, so a build of immer may lack them. */
interface DraftNotes {
  readonly scope_?: { readonly drafts_?: readonly DraftNotes[] };
  readonly parent_?: DraftNotes;
  readonly key_: PropertyKey;
  readonly base_: object;
  readonly copy_: object;
  readonly modified_: boolean;
  readonly assigned_?: ReadonlyMap<PropertyKey, boolean>;
  readonly allIndicesReassigned_?: boolean;
}

const NOTES = Symbol.for('immer-state');

const SHORT = 8;

const NO_ITEMS: unknown[] = [];

// Freezing is left to `deepFreeze`: immer skips class instances, and freezes nothing inside an app's own `produce`.
const immer = new Immer({ autoFreeze: false });

/** The deeply frozen state that `change` makes of a draft. It shares what did not change. */
export function produceFrozen(state: unknown, change: (draft: unknown) => void): unknown {
  if (arrayMethodsAreOn()) {
    const next = copy(state);
    change(next);
    return deepFreeze(shareUnchanged(state, next));
  }
  let drafts: readonly DraftNotes[] | undefined;
  const next = immer.produce(state, (draft: { [NOTES]?: DraftNotes } | undefined) => {
    drafts = draft?.[NOTES]?.scope_?.drafts_;
    change(draft);
  });
  return deepFreeze(next, drafts && changedKeys(drafts));
}

/**
 * Whether the app has called immer's `enableArrayMethods`, which holds for every user of that copy of immer. The
 * methods of an array draft then hand out items that are not drafts, so a rule that changes one would fail.
 */
function arrayMethodsAreOn(): boolean {
  return immer.createDraft(NO_ITEMS).concat !== NO_ITEMS.concat;
}

/**
 * Where each long array changed, since looking through one costs more than the rest of a step. A draft that is
 * left out is looked through whole, which is slower and as safe.
 */
function changedKeys(drafts: readonly DraftNotes[]): ChangedKeys | undefined {
  let changed: Map<unknown, PropertyKey[]> | undefined;
  // A parent is listed before its children.
  for (const draft of drafts) {
    if (!draft.modified_) continue;
    if (draft.parent_) changed?.get(draft.parent_.copy_)?.push(draft.key_);
    if (!(Array.isArray(draft.base_) && draft.base_.length > SHORT)) continue;
    if (!draft.assigned_ || draft.allIndicesReassigned_ || !Object.isFrozen(draft.base_)) continue;
    const keys: PropertyKey[] = [];
    for (const key of draft.assigned_.keys()) keys.push(key);
    (changed ??= new Map()).set(draft.copy_, keys);
  }
  return changed;
}
