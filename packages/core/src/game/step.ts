// The whole of `game.step`, in the order that an action goes through it:
//   1. `step` reads its arguments.
//   2. `validateMove` parses the action, and decides whether the seat may play it now.
//   3. `advance` opens the Rng, and `runOnDraft` runs the game's `apply` rule on an immer draft of the state.
//   4. `produceFrozen` freezes the new state, which shares every unchanged part with the old one.
// `init` and `parseState` come last, and use the same helpers.
import { Immer } from 'immer';
import { type Parsed, RollstepError } from '../api/errors.js';
import { cloneValidJson, type ValidJson } from '../json/clone-valid.js';
import { equal } from '../json/compare.js';
import { copy, deepFreeze, frozenCopy, shareUnchanged } from '../json/copy.js';
import { show } from '../json/show.js';
import { type LabelledDraw, recording, rollingWith } from '../random/call.js';
import { createDice, type Dice } from '../random/dice.js';
import { openRng, type Rng } from '../random/rng.js';
import type { Stream } from '../random/stream.js';
import { checkOptions, isObject, orNone } from '../validation/options.js';
import { validateUntrusted } from '../validation/schema.js';
import { snapshotIfDraft } from './drafts.js';
import type { Position, SeatStepResult, StepError, StepResult } from './game.js';
import { isSeat, type Rules } from './rules.js';

/** A frozen state, and the events that were emitted on the way to it. */
export interface StateAndEvents {
  readonly state: unknown;
  readonly events: readonly unknown[];
}

const STEP_OPTIONS = { seat: orNone(['a number', (value) => typeof value === 'number']) };

const NO_EVENTS = Object.freeze([]);

/** Implements `game.step`. `next` is the argument after the options, where `map` and `reduce` pass their collection. */
export function step(
  rules: Rules,
  givenState: unknown,
  action: unknown,
  givenRng: Rng,
  options?: { readonly seat?: number | undefined },
  next?: unknown,
): SeatStepResult {
  const state = snapshotIfDraft(givenState);
  const rng = snapshotIfDraft(givenRng);
  // When `step` is used as a callback, it receives arguments that are not options, and ignores them. In a game where
  // several seats may act, a bare number is more likely meant as a seat, so there it is refused.
  const ignorable = Array.isArray(options) || (!isObject(options) && !rules.namesSeats);
  const seat = options === undefined ? undefined : checkOptions('step', options, STEP_OPTIONS, next, ignorable).seat;
  try {
    const move = validateMove(rules, state, action, seat);
    if (move.ok) return advance(rules, state, move.value, rng, undefined, seat);
    const error = Object.freeze(move.error);
    return Object.freeze({ ok: false, state, rng, events: NO_EVENTS, error }) as SeatStepResult;
  } catch (cause) {
    // Parsing the state on every step would be slow, so the state is parsed only to explain a TypeError from a rule.
    const parsed = cause instanceof TypeError && parseState(rules, state);
    if (!parsed || parsed.ok) throw cause;
    throw new RollstepError('invalid-argument', `step takes a state first. ${parsed.error.message}`, { cause });
  }
}

/**
 * Decides whether a seat, by default the lowest actor, may play an action. Returns the parsed action, or the first
 * reason to refuse it: it fails its schema, the game is over, the seat may not act, or the rules forbid it.
 */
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
  // The turn is checked before legality, because the reason for an illegal action may reveal the actor's hidden cards.
  const actors = seat === undefined ? [by] : rules.actors(state);
  if (!actors.includes(by)) {
    const message = `It is the turn of seat ${actors.join(' and seat ')}, not of seat ${show(seat)}.`;
    return { ok: false, error: { code: 'not-your-turn', message } };
  }
  const reason = rules.refusal(state, parsed.value, by);
  return reason === undefined ? parsed : { ok: false, error: { code: 'illegal-action', message: reason } };
}

/** Returns the action that `validateMove` accepts, and throws `illegal-action` if `validateMove` refuses it. */
export function legalAction(rules: Rules, state: unknown, action: unknown, seat?: number): unknown {
  const move = validateMove(rules, state, action, seat);
  if (move.ok) return move.value;
  throw new RollstepError('illegal-action', move.error.message);
}

// An action may not contain the string "__proto__": a rule that used it as a key would write to Object.prototype.
const ACTION_STRICTNESS = { protoStrings: true };

/** Copies a value from outside, and checks the copy against the game's action schema. */
export function parseAction(rules: Rules, value: unknown): Parsed<unknown, 'invalid-action'> {
  return parse(rules, 'action', 'an', cloneValidJson(value, 'action', ACTION_STRICTNESS));
}

function parse<Name extends 'action' | 'state'>(
  { definition }: Rules,
  name: Name,
  article: string,
  cloned: ValidJson,
): Parsed<unknown, `invalid-${Name}`> {
  const parsed = cloned.ok ? validateUntrusted(definition[name], cloned.value, name) : cloned;
  if (parsed.ok) return parsed;
  const message = `Not ${article} ${name} of ${definition.id}: ${parsed.problem}.`;
  return { ok: false, error: { code: `invalid-${name}`, message } };
}

/** Lets `change` edit a stand-in for `state`, and returns the deeply frozen result, which shares every unchanged part. */
export type Produce = (state: unknown, change: (standIn: unknown) => void) => unknown;

/**
 * Plays an action that `validateMove` has accepted. If `draws` is given, the step's draws are appended to it. If `produce`
 * is given, it takes the place of immer.
 */
export function advance(
  rules: Rules,
  before: unknown,
  action: unknown,
  rng: Rng,
  draws?: LabelledDraw[],
  seat?: number,
  produce?: Produce,
): StepResult & { ok: true } {
  const stream = openRng(rng);
  const { state, events } = runOnDraft(rules, before, action, diceOf(stream, draws), seat, produce);
  return Object.freeze({ ok: true, state, rng: stream.save(), events });
}

/** Makes dice that draw from `stream`, and that append each draw to `draws` if it is given. */
function diceOf(stream: Stream<Rng>, draws: LabelledDraw[] | undefined): Dice {
  const source = rollingWith(stream);
  return createDice(draws ? recording(source, draws) : source);
}

/** Runs the game's `apply` rule on a draft of the state, and collects the events that the rule emits. */
export function runOnDraft(
  rules: Rules,
  state: unknown,
  action: unknown,
  dice: Dice,
  seat = rules.actor(state),
  produce?: Produce,
): StateAndEvents {
  const events: unknown[] = [];
  const emit = (event: unknown): undefined => void events.push(frozenCopy(event));
  const apply = (draft: unknown): void => rules.apply(draft, copy(action), dice, seat, emit);
  const next = produce ? produce(state, apply) : produceFrozen(state, apply, mayHoldArrays(rules, state));
  return { state: next, events: Object.freeze(events) };
}

// Freezing is left to `deepFreeze`, because immer skips class instances, and freezes nothing inside an app's own `produce`.
const immer = new Immer({ autoFreeze: false });

/**
 * Lets `change` edit a draft of `state`, and returns the deeply frozen result, which shares every unchanged part.
 * `change` must return nothing. Pass false for `hasArrays` only if the state is known to hold no array.
 */
export function produceFrozen(state: unknown, change: (draft: unknown) => void, hasArrays = true): unknown {
  if (!(hasArrays && arrayMethodsAreOn())) return deepFreeze(immer.produce(state, change), state);
  const next = copy(state);
  change(next);
  return deepFreeze(shareUnchanged(state, next));
}

// This array has no prototype, so a draft of it has a `concat` method only if the array methods plugin supplies one.
const BARE_ARRAY = Object.setPrototypeOf([], null) as Partial<unknown[]>;

/**
 * Whether the app has called immer's `enableArrayMethods`, which affects every user of that copy of immer. The methods
 * of an array draft then return items that are not drafts, so a rule that changed such an item would fail. An app can
 * turn the plugin on at any time, so the answer is never cached.
 */
function arrayMethodsAreOn(): boolean {
  return immer.createDraft(BARE_ARRAY).concat !== undefined;
}

/** Searching a state with more keys than this for an array would take longer than calling `arrayMethodsAreOn`. */
const MAX_KEYS_SEARCHED = 32;

/** The games that have had a state with an array or with too many keys. Their states are not searched again. */
const gamesWithArrays = new WeakSet<Rules>();

/** Returns false only for a small state with no array. The step of such a state is spared `arrayMethodsAreOn`. */
function mayHoldArrays(rules: Rules, state: unknown): boolean {
  if (gamesWithArrays.has(rules)) return true;
  if (searchForArray(state, MAX_KEYS_SEARCHED) >= 0) return false;
  gamesWithArrays.add(rules);
  return true;
}

/** Returns how many of `keysLeft` remain after visiting every key of a value, or -1 if they ran out or an array was found. */
function searchForArray(value: unknown, keysLeft: number): number {
  if (Array.isArray(value)) return -1;
  let left = keysLeft;
  for (const key in value as object) {
    const part = (value as Record<string, unknown>)[key];
    if (--left >= 0 && typeof part === 'object') left = searchForArray(part, left);
    if (left < 0) return -1;
  }
  return left;
}

/** Implements `game.init`. If `draws` is given, the setup's draws are appended to it. See `Rules.start` for `from`. */
export function init(rules: Rules, rng: Rng, draws?: LabelledDraw[], from?: unknown): Position {
  const stream = openRng(snapshotIfDraft(rng));
  const { state, events } = runSetup(rules, diceOf(stream, draws), from);
  return Object.freeze({ state, rng: stream.save(), events });
}

/** Runs the game's `setup` rule, and collects the events that the rule emits. */
export function runSetup(rules: Rules, dice: Dice, from?: unknown): StateAndEvents {
  const events: unknown[] = [];
  const state = rules.start(dice, (event) => void events.push(frozenCopy(event)), from);
  return { state: frozenCopy(state), events: Object.freeze(events) };
}

/**
 * Copies a value from outside, checks the copy against the game's state schema, and freezes the result. The state of a
 * script must also be one that the script reproduces, unless it is for the option `from` and has no `script`.
 */
export function parseState(rules: Rules, value: unknown, isFrom = false): Parsed<unknown, 'invalid-state'> {
  const parsed = frozenCopy(parse(rules, 'state', 'a', cloneValidJson(value, 'state')));
  const problem = parsed.ok ? rules.script?.whyNotReproduced(parsed.value, isFrom) : undefined;
  if (problem === undefined) return parsed;
  return frozenCopy({
    ok: false,
    error: { code: 'invalid-state', message: `Not a state of ${rules.id}: ${problem}.` },
  });
}
