// A script's state as JSON, and the way from that JSON back to a running script.
//
// Logs hash the state, so `state.script` is a stored format, which golden logs pin. Equal games must give equal JSON,
// whether they were played step by step or in one playout. docs/reference/formats.md lists its members.
import * as z from 'zod/mini';
import { messageOf, RollstepError } from '../api/errors.js';
import type { Outcome } from '../game/definition.js';
import { differences, equal } from '../json/compare.js';
import { copy } from '../json/copy.js';
import { show, showPath } from '../json/show.js';
import { isRecord } from '../json/tree.js';
import type { Dice } from '../random/dice.js';
import { type Schema, type Validated, validateUntrusted } from '../validation/schema.js';
import type { ScriptDefinition } from './definition.js';
import {
  type BareState,
  type BoundScript,
  Divergence,
  Interpreter,
  type ReplayOptions,
  type RunRecord,
} from './interpreter.js';
import { Knowledge } from './knowledge.js';
import { readZones, writeZones } from './zones.js';

/** An open question as a state lists it. `open` is there only in a game with secrets, and only if it is true. */
export interface StoredQuestion {
  readonly seat: number;
  readonly label: string | null;
  readonly open?: true;
}

/** What a state holds under `script`. */
export interface StoredScript {
  readonly asking: readonly StoredQuestion[];
  readonly outcome?: Outcome;
  readonly run: RunRecord;
}

/** A whole state: the game's fields, its zones and `script`. */
export type StoredState = BareState & { readonly script: StoredScript };

/** Returns the `script` of a state, and throws if the value has none. */
export function scriptOf(state: unknown): StoredScript {
  const script = (state as Partial<StoredState> | undefined)?.script;
  if (script) return script;
  throw new RollstepError('invalid-argument', `Expected a state from init or step; got ${show(state)}. ${NO_SCRIPT}.`);
}

const NO_SCRIPT = 'It has no "script", so it can only be the option from, as in startMatch(game, rng, { from })';

/** Returns the state of a game in play as JSON that shares nothing with the game. */
export function storedStateOf(interpreter: Interpreter): StoredState {
  const state = bareStateOf(interpreter);
  state.script = { ...progressOf(interpreter), run: interpreter.lazyRecord()() };
  return state as StoredState;
}

/** Returns the state of a game in play, at a cost that does not grow with the run. Its record is made if it is read. */
export function lazyStateOf(interpreter: Interpreter): StoredState {
  const state = bareStateOf(interpreter);
  state.script = withLazyRun(progressOf(interpreter), interpreter.lazyRecord());
  return state as StoredState;
}

function bareStateOf(interpreter: Interpreter): BareState {
  const { script, state, zones } = interpreter;
  return writeZones(script.layout, interpreter.fieldsOf(state), ({ index }) => copy(zones.cards[index]));
}

function progressOf(interpreter: Interpreter): Omit<StoredScript, 'run'> {
  const { outcome, script } = interpreter;
  if (outcome) return { asking: [], outcome: copy(outcome) };
  const asking = interpreter
    .questions()
    .map(({ seat, label, open }): StoredQuestion => (open && script.hidden ? { seat, label, open } : { seat, label }));
  return { asking };
}

const LAZY_RUN = Symbol('lazy run');

/** All lazy objects share one getter, because V8 keeps an object with a getter of its own as a slow dictionary. */
const RUN_PROPERTY: PropertyDescriptor & ThisType<{ [LAZY_RUN]: { make(): unknown; made?: unknown } }> = {
  get() {
    return (this[LAZY_RUN].made ??= this[LAZY_RUN].make());
  },
  enumerable: true,
};

/** Gives an object the member `run`, which is made when it is first read. */
export function withLazyRun<Progress extends object, Run>(
  progress: Progress,
  make: () => Run,
): Progress & { run: Run } {
  Object.defineProperty(progress, LAZY_RUN, { value: { make } });
  return Object.defineProperty(progress, 'run', RUN_PROPERTY) as Progress & { run: Run };
}

/** Runs a state's script again up to its open questions. It throws a `Divergence` unless that gives the same state. */
export function resume(script: BoundScript, state: unknown, options?: ReplayOptions): Interpreter {
  const stored = scriptOf(state);
  const interpreter = stored.outcome
    ? Interpreter.finished(script, state as BareState, stored.run, stored.outcome)
    : Interpreter.replay(script, stored.run, options);
  checkSame(script, state, { ...interpreter.state, script: { ...progressOf(interpreter), run: stored.run } });
  return interpreter;
}

function checkSame({ layout }: BoundScript, state: unknown, again: unknown): void {
  if (equal(state, again)) return;
  const [first] = differences(state, again, ['state']);
  const { path, before, after } = first!;
  throw new Divergence(layout, `${showPath(path)} is ${show(before)}, but running the script gives ${show(after)}`);
}

/** Says why a state that passes its schema is not one that the script reproduces, or returns `undefined` if it is. */
export function whyNotReproduced(script: BoundScript, state: unknown, mayLackScript: boolean): string | undefined {
  const { seats, places } = script.layout;
  for (const { key } of places.filter(({ seat }) => seat === 0)) {
    const { length } = (state as BareState)[key] as unknown[];
    if (length !== seats) return `state.${key} must have a zone for each of ${seats} seat(s); got ${length}`;
  }
  if ((state as BareState).script === undefined) return mayLackScript ? undefined : NO_SCRIPT;
  try {
    const interpreter = resume(script, state);
    const again = storedStateOf(interpreter);
    const known = interpreter.storedKnowledge(interpreter.run);
    checkSame(script, state, { ...again, script: { ...again.script, run: { ...again.script.run, known } } });
    return undefined;
  } catch (thrown) {
    const how = thrown instanceof Divergence ? thrown.how : `it throws "${messageOf(thrown)}"`;
    return `its script does not reproduce it: ${how}. To start from an edited state, leave out its "script" and pass it as from`;
  }
}

/** Returns the state that a migration is given: the state at the start of the run, or the last of a finished game. */
export function stateToMigrate(saved: unknown): unknown {
  if (!hasRun(saved)) return saved;
  const { script, ...last } = saved;
  return copy(script.run.start ?? last);
}

/**
 * Plays the answers and draws of a saved run again, from the state that a migration made of the run's start. A save from
 * before the game was a script has no run, so one is started.
 */
export function resumeMigrated(script: BoundScript, saved: unknown, start: BareState, dice: Dice): StoredState {
  if (!hasRun(saved)) return storedStateOf(Interpreter.begin(script, dice, undefined, start));
  const { outcome, run } = saved.script;
  const known = keepsKnowledge(script, run, stateToMigrate(saved) as BareState, start) ? run.known : undefined;
  const record = { ...run, start, known };
  try {
    return storedStateOf(
      outcome ? Interpreter.finished(script, start, record, outcome) : Interpreter.replay(script, record, { dice }),
    );
  } catch (thrown) {
    if (!(thrown instanceof Divergence)) throw thrown;
    throw new RollstepError('broken-rule', `The run that was under way does not fit the new script: ${thrown.how}`);
  }
}

/** What the seats knew still holds if the migration left the zones alone, and the new rules hide the same ones. */
function keepsKnowledge({ layout }: BoundScript, { known }: RunRecord, before: BareState, after: BareState): boolean {
  if (known?.length !== layout.seats + 1) return false;
  if ([...layout.keys].some((name) => !equal(before[name], after[name]))) return false;
  const cards = readZones(layout, after);
  return known.every((groups, slot) =>
    equal(Knowledge.fromStored(layout, slot === 0 ? null : slot - 1, groups, cards)?.toStored(), groups),
  );
}

function hasRun(state: unknown): state is StoredState {
  return isRecord(state) && storedScript().safeParse(state.script).success;
}

/** The schemas are made on demand, so that a bundler can drop them from an app that defines no script. */
function storedScript(): z.ZodMiniType {
  const count = z.int().check(z.minimum(0));
  const list = z.array(z.unknown());
  const group = z.strictObject({ cards: list, zones: z.record(z.string(), count) });
  return z.strictObject({
    asking: z.array(z.strictObject({ seat: count, label: z.nullable(z.string()), open: z.optional(z.literal(true)) })),
    outcome: z.optional(z.strictObject({ result: z.string(), scores: z.array(z.number()) })),
    run: z.strictObject({
      start: z.optional(z.record(z.string(), z.unknown())),
      known: z.optional(z.array(z.array(group))),
      draws: z.optional(list),
      answers: z.optional(z.array(z.strictObject({ seat: count, action: z.unknown(), draws: z.optional(list) }))),
    }),
  });
}

/** Makes the schema of a whole state. The game's own schema is given only its own fields, so it may be strict. */
export function stateSchemaOf({ state: fields, card, zones = {} }: ScriptDefinition): Schema {
  const anyCard = z.unknown().check(z.refine((value) => value !== null, 'a card cannot be null'));
  const zone = z.array((card as z.ZodMiniType | undefined) ?? anyCard);
  const zoneSchemas = Object.entries(zones).map(([name, seenBy]) => [
    name,
    typeof seenBy === 'string' ? zone : z.array(zone),
  ]);
  const added = z.object({
    ...(Object.fromEntries(zoneSchemas) as Record<string, z.ZodMiniType>),
    script: z.optional(storedScript()),
  });
  function validateFields(state: unknown): Validated<unknown> {
    const entries = Object.entries(state as BareState).filter(([key]) => !Object.hasOwn(added.shape, key));
    return validateUntrusted(fields, Object.fromEntries(entries), 'state');
  }
  return checkedBy((value) => {
    const library = validateUntrusted(added, value, 'state');
    const own = library.ok ? validateFields(value) : library;
    if (!library.ok || !own.ok) return own;
    // A default that is filled into the state must be filled into the start of its run too, or the two would disagree.
    const start = (library.value as Partial<StoredState>).script?.run.start;
    const atStart = start && validateFields(start);
    if (atStart?.ok) Object.assign(start!, atStart.value);
    return { ok: true, value: { ...(own.value as BareState), ...(library.value as BareState) } };
  });
}

/** Wraps a function that validates a value as a zod schema. */
export function checkedBy(validate: (value: unknown) => Validated<unknown>): Schema {
  return z.transform((input, { issues }) => {
    const checked = validate(input);
    if (checked.ok) return checked.value;
    issues.push({ code: 'custom', input, message: checked.problem, params: { isWorded: true } });
    return z.NEVER;
  });
}
