import { messageOf, type Parsed, RollstepError } from '../error.js';
import { adopt } from '../json/adopt.js';
import { frozenCopy } from '../json/copy.js';
import { drawFrom, type LabelledDraw, recording, type Source } from '../random/call.js';
import { createDice } from '../random/dice.js';
import { openRng, type Rng } from '../random/rng.js';
import type { Stream } from '../random/stream.js';
import type { Position, StepError, StepResult } from './game.js';
import type { Rules } from './rules.js';
import { runOnDraft, runSetup } from './runners.js';
import { fit, type Schema } from './schema.js';

const NO_EVENTS = Object.freeze([]);

// A rule that indexed its state with "__proto__" from an action would write to Object.prototype.
const AS_ACTION = { protoStrings: true };

export function init(rules: Rules, rng: Rng, draws?: LabelledDraw[]): Position {
  const stream = openRng(rng);
  const { state, events } = runSetup(rules, createDice(rolling(stream, draws)));
  return Object.freeze({ state, rng: stream.save(), events });
}

export function step(rules: Rules, state: unknown, action: unknown, rng: Rng): StepResult {
  try {
    const admitted = admit(rules, state, action);
    if (admitted.ok) return advance(rules, state, admitted.value, rng);
    return Object.freeze({ ok: false, state, rng, events: NO_EVENTS, error: Object.freeze(admitted.error) });
  } catch (cause) {
    // Parsing every state would be slow, so one is parsed only after a rule has tripped over it.
    const parsed = cause instanceof TypeError && parseState(rules, state);
    if (!parsed || parsed.ok) throw cause;
    throw new RollstepError('invalid-argument', `step takes a state first. ${parsed.error.message}`, { cause });
  }
}

/** The action as `apply` will get it, or why it may not be played. */
export function admit(rules: Rules, state: unknown, action: unknown): Parsed<unknown, StepError['code']> {
  const parsed = parseAction(rules, action);
  if (!parsed.ok) return parsed;
  const outcome = rules.outcome(state);
  if (outcome) {
    const message = `The game is over (${outcome.result}), and takes no more actions. Start another.`;
    return { ok: false, error: { code: 'game-over', message } };
  }
  const reason = rules.refusal(state, parsed.value);
  return reason === undefined ? parsed : { ok: false, error: { code: 'illegal-action', message: reason } };
}

/** `admit`, where a refusal is the programmer's mistake and throws. */
export function legalAction(rules: Rules, state: unknown, action: unknown): unknown {
  const admitted = admit(rules, state, action);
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
): StepResult & { ok: true } {
  const stream = openRng(rng);
  const { state, events } = runOnDraft(rules, before, action, createDice(rolling(stream, draws)));
  return Object.freeze({ ok: true, state, rng: stream.save(), events });
}

export function parseAction({ definition }: Rules, value: unknown): Parsed<unknown, 'invalid-action'> {
  const adopted = adopt(value, 'action', AS_ACTION);
  const fitted = adopted.ok ? fitUntrusted(definition.action, adopted.value, 'action') : adopted;
  if (fitted.ok) return fitted;
  return {
    ok: false,
    error: { code: 'invalid-action', message: `Not an action of ${definition.id}: ${fitted.problem}.` },
  };
}

export function parseState({ definition }: Rules, value: unknown): Parsed<unknown, 'invalid-state'> {
  const adopted = adopt(value, 'state');
  const fitted = adopted.ok ? fitUntrusted(definition.state, adopted.value, 'state') : adopted;
  if (fitted.ok) return { ok: true, value: frozenCopy(fitted.value) };
  return {
    ok: false,
    error: { code: 'invalid-state', message: `Not a state of ${definition.id}: ${fitted.problem}.` },
  };
}

/** A refinement may throw on a value that it did not foresee. That too is a misfit. */
function fitUntrusted(schema: Schema, value: unknown, name: string): ReturnType<typeof fit<unknown>> {
  try {
    return fit(schema, value, name);
  } catch (thrown) {
    return { ok: false, problem: `its schema threw "${messageOf(thrown)}"` };
  }
}

function rolling(stream: Stream<Rng>, draws: LabelledDraw[] | undefined): Source {
  const source: Source = (call) => drawFrom(stream, call);
  return draws ? recording(source, draws) : source;
}
