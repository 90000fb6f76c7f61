// Plays one game of a script: its setup, its runs one after another, and the actions that answer its questions.
//
// A generator cannot be stored, so a state stores a record of the current run: the state at its start, and the answers
// and draws since. `Interpreter.replay` runs the script again from that record, which is the technique of event
// sourcing, and assumes that the script is deterministic. A playout keeps one interpreter for a whole game instead.
import { brokenRule, RollstepError } from '../api/errors.js';
import type { Outcome } from '../game/definition.js';
import type { Emit } from '../game/rules.js';
import { equal } from '../json/compare.js';
import { copy } from '../json/copy.js';
import { show } from '../json/show.js';
import { isRecord } from '../json/tree.js';
import type { Dice } from '../random/dice.js';
import { lastMatch } from '../runner/compiled/take.js';
import type { Runner } from '../runner/runner.js';
import type { Card } from './cards.js';
import { type Contexts, createContexts } from './context.js';
import type { ScriptDefinition } from './definition.js';
import { Knowledge, LazyKnowledge, type StoredGroup } from './knowledge.js';
import { type Question, Scheduler } from './questions.js';
import { RecordedDice } from './recorded-dice.js';
import { type Layout, readZones, type Viewer, writeZones, type ZoneChange, Zones } from './zones.js';

/** A script's definition under one config. */
export interface BoundScript {
  readonly definition: ScriptDefinition;
  readonly config: unknown;
  readonly layout: Layout;
  /** Whether the game has secrets. */
  readonly hidden: boolean;
  /** Fast ways to copy a list of actions and to find one in it, which adapt to the game's actions. */
  readonly copyActions: Runner['copyActions'];
  readonly takeAction: Runner['takeAction'];
}

/** The fields and zones of a state, without `script`. */
export type BareState = Record<string, unknown>;

/** An action that was played in a run, with the draws that followed it. */
export interface PlayedAction {
  readonly seat: number;
  readonly action: unknown;
  readonly draws?: readonly unknown[];
}

/** All that is needed to run a script again up to its open questions. A member that would be empty is left out. */
export interface RunRecord {
  /** The state at the start of the run. A finished game has none. */
  readonly start?: BareState;
  /** For the spectator and then each seat, what it knew at the start of the run, or at the end of a finished game. */
  readonly known?: readonly (readonly StoredGroup[])[];
  /** The draws that were made before the run's first question. */
  readonly draws?: readonly unknown[];
  readonly answers?: readonly PlayedAction[];
}

/** The run that is being played. Nothing in it changes, except that `answers` grows. */
export interface Run {
  readonly fields: BareState;
  readonly cards: readonly (readonly Card[])[];
  /** How many calls on the zones came before this run. */
  readonly journalLength: number;
  readonly draws: unknown[];
  readonly answers: (PlayedAction & { readonly draws: unknown[] })[];
}

/** What may be added to a replay, which by default is silent and makes no new draws. */
export interface ReplayOptions {
  /** Supplies any draws beyond the recorded ones, and lets the run end at its last answer. A migration needs both. */
  readonly dice?: Dice;
  readonly emit?: Emit;
  /** Called before the script starts. */
  readonly onStart?: (interpreter: Interpreter) => void;
  /** Called when the script first waits, and again after each answer, with whether everyone saw that answer. */
  readonly onStep?: (interpreter: Interpreter, played?: PlayedAction, isOpen?: boolean) => void;
}

/** The error for a script that does not do what the record of its run says that it did. */
export class Divergence extends RollstepError {
  constructor(
    layout: Layout,
    readonly how: string,
  ) {
    const mend =
      'A script may depend only on its state, config, answers and dice. Look for a variable outside it, ' +
      'Math.random or the clock, or for a state that was edited by hand';
    super(
      'broken-rule',
      brokenRule(layout, `the script went differently when it was run again: ${how}. ${mend}`).message,
    );
  }
}

/** A script that ends this many runs in a row with no question is taken to be stuck. */
const MAX_SILENT_RUNS = 1000;

/** One game of a script, with its generators alive. After any of its methods has thrown, it cannot be used again. */
export class Interpreter {
  /** The object that the rules read and change. Each run gets a new one. */
  state: BareState;
  outcome: Outcome | null = null;
  run!: Run;
  /** How many runs this interpreter has begun. The end of the game counts as one. */
  runs = 0;
  readonly zones: Zones;
  readonly scheduler: Scheduler;
  readonly dice: RecordedDice;
  /** Receives the events of the current step. It is `undefined` while nothing listens. */
  emit: Emit | undefined = undefined;

  private readonly contexts: Contexts;
  private readonly journal: ZoneChange[] = [];
  /** Two trackers read the journal, because views ask about the present and records ask about the start of a run. */
  private readonly knownNow: LazyKnowledge;
  private readonly knownEarlier: LazyKnowledge;

  private constructor(
    readonly script: BoundScript,
    start: BareState | undefined,
    private readonly knownAtFirst: RunRecord['known'],
  ) {
    const { layout } = script;
    const cards = start ? readZones(layout, start) : layout.places.map(() => []);
    this.zones = new Zones(layout, cards, (change) => this.noteChange(change));
    this.state = Object.assign(start ? this.fieldsOf(start) : {}, this.zones.byName);
    this.scheduler = new Scheduler(layout, (question, isInFork) => {
      // A list is fixed when it is asked. It can only change if other rules run before the answer comes.
      if (this.zones.hasObjectCards) question.listed = question.actions;
      if (isInFork || script.definition.anytime) question.actions = script.copyActions.run(question.actions);
    });
    this.dice = new RecordedDice((how) => new Divergence(layout, how));
    this.contexts = createContexts(this);

    function initial(viewer: Viewer): Knowledge {
      const knowledge = Knowledge.fromStored(
        layout,
        viewer,
        knownAtFirst?.[viewer === null ? 0 : viewer + 1] ?? [],
        cards,
      );
      if (knowledge) return knowledge;
      throw new Divergence(
        layout,
        `what ${viewer === null ? 'a spectator' : `seat ${viewer}`} knows does not fit the zones`,
      );
    }
    this.knownNow = new LazyKnowledge(this.journal, initial);
    this.knownEarlier = new LazyKnowledge(this.journal, initial);
  }

  /** Runs the game's setup, or else takes the state `from`, and plays on to the first question. */
  static begin(script: BoundScript, dice: Dice, emit: Emit | undefined, from?: BareState): Interpreter {
    const interpreter = new Interpreter(script, from, undefined);
    interpreter.emit = emit;
    interpreter.dice.beginStep(dice);
    if (!from) interpreter.setUp();
    interpreter.startRun();
    interpreter.playOn();
    return interpreter;
  }

  /** Makes the interpreter of a game that is over, from its last state. */
  static finished(script: BoundScript, state: BareState, { known }: RunRecord, outcome: Outcome): Interpreter {
    const interpreter = new Interpreter(script, state, known);
    interpreter.finish(outcome);
    return interpreter;
  }

  /** Runs a script again from the record of its run. It throws a `Divergence` if the record no longer fits. */
  static replay(script: BoundScript, record: RunRecord, options: ReplayOptions = {}): Interpreter {
    const { start, known, draws, answers = [] } = record;
    const interpreter = new Interpreter(script, start ?? {}, known);
    interpreter.emit = options.emit;
    options.onStart?.(interpreter);
    for (let count = 0; count <= answers.length; count++) {
      const played = answers[count - 1];
      const isOpen = played && interpreter.isOpen(played.seat, played.action);
      interpreter.dice.beginStep(options.dice, played ? played.draws : draws);
      if (played) interpreter.playAction(played.seat, played.action);
      else interpreter.startRun();
      interpreter.dice.checkAllDrawn();
      if (interpreter.scheduler.hasEnded && (count < answers.length || !options.dice))
        throw new Divergence(
          script.layout,
          `its run ends after ${count} of the ${answers.length} actions that were played in it`,
        );
      interpreter.playOn();
      options.onStep?.(interpreter, played, isOpen);
    }
    return interpreter;
  }

  /** Plays a legal action, and runs on to the next question or to the end of the game. */
  play(seat: number, action: unknown, dice: Dice, emit: Emit | undefined): void {
    this.emit = emit;
    this.dice.beginStep(dice);
    this.playAction(seat, action);
    this.playOn();
  }

  /** Lists the open questions in order of seat. */
  questions(): Question[] {
    return this.scheduler.questions.filter((question) => question !== undefined);
  }

  /** Whether everyone would see this action if the seat played it now. */
  isOpen(seat: number, action: unknown): boolean {
    const question = this.scheduler.questions[seat];
    return !question || question.open || !question.actions.some((listed) => equal(listed, action));
  }

  /** Returns a copy of the state's own fields, which are all but its zones and `script`. */
  fieldsOf(state: BareState): BareState {
    const fields: BareState = {};
    for (const key in state) if (key !== 'script' && !this.script.layout.keys.has(key)) fields[key] = copy(state[key]);
    return fields;
  }

  /** Returns what a viewer knows now. The result holds only until the next step. */
  knowledgeOf(viewer: Viewer): Knowledge {
    return this.knownNow.at(viewer, this.journal.length);
  }

  /** Returns a function that gives the record of the run as it is now, even if it is called after later steps. */
  lazyRecord(): () => RunRecord {
    const { run, outcome } = this;
    const count = run.answers.length;
    return () => {
      const known = this.knownAtStartOf(run);
      const answers = run.answers
        .slice(0, count)
        .map(({ seat, action, draws }) => ({ seat, action, ...listed('draws', draws) }));
      return copy({
        ...(!outcome && { start: writeZones(this.script.layout, { ...run.fields }, ({ index }) => run.cards[index]) }),
        ...(known && { known }),
        ...listed('draws', run.draws),
        ...listed('answers', answers),
      });
    };
  }

  /** Works out what every viewer knew at the start of a run, in the form that a record stores. */
  storedKnowledge({ journalLength }: Run): RunRecord['known'] {
    const viewers = [null, ...Array(this.script.layout.seats).keys()];
    const known = viewers.map((viewer) => this.knownEarlier.at(viewer, journalLength).toStored());
    return known.some((groups) => groups.length > 0) ? known : undefined;
  }

  private knownAtStartOf(run: Run): RunRecord['known'] {
    return run.journalLength === 0 ? this.knownAtFirst : this.storedKnowledge(run);
  }

  private setUp(): void {
    const { definition, layout } = this.script;
    const zones = { ...this.zones.byName };
    const fields: unknown = definition.setup({ ...this.contexts.rule, zones: zones as never });
    this.zones.checkUnchanged(zones);
    if (!isRecord(fields))
      throw brokenRule(layout, `setup must return an object with the state's own fields, or {}; got ${show(fields)}`);
    const taken = Object.keys(fields).find((key) => key === 'script' || layout.keys.has(key));
    if (taken !== undefined) throw brokenRule(layout, `setup returned ${nameCollision(taken)}`);
    this.state = { ...fields, ...this.zones.byName };
  }

  private startRun(): void {
    this.openRun();
    this.scheduler.start(this.script.definition.script(this.state as never, this.contexts.script));
  }

  /**
   * Notes the state as the start of a run. The rules go on with a fresh copy of it, just as they would after a replay, so
   * that an object which stood in two places behaves the same either way.
   */
  private openRun(): void {
    const fields = this.fieldsOf(this.state);
    this.state = Object.assign(copy(fields), this.zones.byName);
    this.run = { fields, cards: [...this.zones.cards], journalLength: this.journal.length, draws: [], answers: [] };
    this.dice.record = this.run.draws;
    this.runs++;
  }

  private playAction(seat: number, action: unknown): void {
    const { definition, config, layout, takeAction } = this.script;
    const question = this.scheduler.questions[seat];
    const answer = question && takeAction.run(question.actions, action);
    const listed = question?.listed?.[lastMatch.index];
    const played =
      answer === undefined
        ? takeAction.run(definition.anytime?.actions(this.state as never, config, seat) ?? [], action)
        : answer;
    if (played === undefined) {
      const asked = question ? `is asked for one of ${show(question.actions)}` : 'is not asked';
      throw new Divergence(layout, `seat ${seat} played ${show(action)}, but now ${asked}`);
    }
    this.run.answers.push({ seat, action: played, draws: (this.dice.record = []) });
    if (answer === undefined) return this.playAnytime(seat, copy(played));
    this.scheduler.answer(question!, equal(listed, answer) ? copyUnlessFrozen(listed) : copy(answer));
  }

  private playAnytime(seat: number, action: unknown): void {
    const { definition, layout } = this.script;
    const returned: unknown = definition.anytime!.apply(this.state as never, action, { ...this.contexts.rule, seat });
    if (returned === undefined) return;
    if (returned !== 'restart' && !isOutcome(returned)) {
      const expected = "nothing, 'restart' or an outcome { result, scores }, and cannot ask questions";
      throw brokenRule(layout, `anytime's apply must return ${expected}; got ${show(returned)}`);
    }
    this.scheduler.stop(returned === 'restart' ? undefined : returned);
  }

  /** Starts new runs until a question is open or the game is over. */
  private playOn(): void {
    const { layout } = this.script;
    for (let runs = 1; ; runs++) {
      this.zones.checkUnchanged(this.state);
      if ('script' in this.state) throw brokenRule(layout, `a rule set ${nameCollision('script')}`);
      const { hasEnded, returned } = this.scheduler;
      if (!hasEnded) return;
      if (isOutcome(returned)) return this.finish(returned);
      if (returned !== undefined && returned !== null) {
        const expected = 'nothing, to be run again, or an outcome { result, scores }';
        throw brokenRule(layout, `script must return ${expected}; got ${show(returned)}`);
      }
      if (runs >= MAX_SILENT_RUNS) {
        const mend = 'Ask a question or return an outcome, and call a script of your own with yield*';
        throw brokenRule(
          layout,
          `the script ran ${MAX_SILENT_RUNS.toLocaleString('en')} times without asking anything. ${mend}`,
        );
      }
      this.startRun();
    }
  }

  private finish({ result, scores }: Outcome): void {
    this.outcome = { result, scores: copy(scores) };
    this.openRun();
  }

  private noteChange(change: ZoneChange): void {
    const { from, to, cards, seenBy, isShow } = change;
    if (this.script.layout.hasSecrets) this.journal.push(change);
    this.emit?.(
      isShow
        ? { type: 'shown', zone: to.name, cards, seenBy }
        : { type: 'moved', from: from && from.name, to: to.name, cards, seenBy },
    );
  }
}

/**
 * Copies a value but for its frozen objects, which cannot change. Cards are frozen, so a card in an answer is the very
 * object that lies in the zone, and `includes` finds it there.
 */
function copyUnlessFrozen(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value;
  if (Array.isArray(value)) return value.map(copyUnlessFrozen);
  const result: Record<string, unknown> = {};
  for (const key in value) result[key] = copyUnlessFrozen((value as Record<string, unknown>)[key]);
  return result;
}

function isOutcome(value: unknown): value is Outcome {
  return isRecord(value) && typeof value.result === 'string' && Array.isArray(value.scores);
}

/** Returns an object with the list under that key, or an empty object if the list is empty. */
function listed<Key extends string, Item>(key: Key, list: readonly Item[]): { [Name in Key]?: readonly Item[] } {
  return (list.length > 0 ? { [key]: list } : {}) as { [Name in Key]?: readonly Item[] };
}

/** Says that a field of the state has a name that is taken, and how to mend that. */
export function nameCollision(field: string): string {
  const owner =
    field === 'script' ? 'the library keeps the progress of the script under that name' : 'a zone has the same name';
  return `the field ${show(field)}, but ${owner}. Rename the field, or leave it out of state and setup`;
}
