// What a seat sees of a script's states, events and actions. All of it follows from the zones and the questions.
import { equal } from '../json/compare.js';
import { copy } from '../json/copy.js';
import { isLibraryEvent } from './context.js';
import type { ScriptProgress } from './definition.js';
import { type BareState, type BoundScript, Interpreter, type ReplayOptions } from './interpreter.js';
import type { StoredGroup } from './knowledge.js';
import { resume, withLazyRun } from './stored-state.js';
import { type Layout, sees, type Viewer, writeZones } from './zones.js';

/** What a viewer saw of one step of a run. The first step is the script's start, which has no seat and no action. */
export interface SeenStep {
  readonly seat: number | null;
  /** It is `null` if the viewer did not see the action. */
  readonly action: unknown;
  readonly events: readonly unknown[];
  /** The visible fields that the step changed, with their new values. */
  readonly changed: BareState;
  readonly asking: ScriptProgress['asking'];
}

/** All that a viewer knows of the current run. A bot needs nothing else to imagine the states that it might be in. */
export interface SeenRun {
  /** The viewer's view at the start of the run, without `script`. */
  readonly start: BareState;
  /** What the viewer then knew of the hidden cards. */
  readonly groups: readonly StoredGroup[];
  readonly steps: readonly SeenStep[];
}

/** A view of a game with secrets. A finished game has no run. */
export type ScriptView = BareState & { readonly script: ScriptProgress & { readonly run: SeenRun | null } };

/** Returns a viewer's view of a stored state. */
export function viewOf(script: BoundScript, state: unknown, viewer: Viewer): ScriptView {
  const witness = createWitness(viewer);
  const interpreter = resume(script, state, witness);
  return { ...visibleState(interpreter, viewer), script: { asking: askingOf(interpreter), run: witness.seen() } };
}

/** Returns the same view for a game in play. The script is run again only if `script.run` is read. */
export function lazyViewOf(interpreter: Interpreter, viewer: Viewer): ScriptView {
  const record = interpreter.outcome ? undefined : interpreter.lazyRecord();
  const view = visibleState(interpreter, viewer);
  view.script = withLazyRun({ asking: askingOf(interpreter) }, () => {
    const witness = createWitness(viewer);
    if (record) Interpreter.replay(interpreter.script, record(), witness);
    return witness.seen();
  });
  return view as ScriptView;
}

/** Returns the fields and zones as a viewer sees them. In a hidden zone, known cards come first and the rest are `null`. */
function visibleState(interpreter: Interpreter, viewer: Viewer): BareState {
  const { definition, layout, config } = interpreter.script;
  const view = writeZones(layout, interpreter.fieldsOf(interpreter.state), (place) => {
    const cards = interpreter.zones.cards[place.index]!;
    if (sees(viewer, place)) return [...cards];
    const seen = cards.length > 0 ? [...interpreter.knowledgeOf(viewer).certain[place.index]!] : [];
    while (seen.length < cards.length) seen.push(null);
    return seen;
  });
  const hideMore = typeof definition.hidden === 'object' && definition.hidden.view;
  return hideMore ? { ...(hideMore(view as never, viewer, config) as BareState) } : view;
}

/** Whether a script has `hidden.view`. */
export function hidesFields({ definition: { hidden } }: BoundScript): boolean {
  return typeof hidden === 'object' && hidden.view !== undefined;
}

/** Returns the fields as a viewer sees them. The zones cost more, and are there only if `hidden.view` needs them. */
export function visibleFields(interpreter: Interpreter, viewer: Viewer): BareState {
  return hidesFields(interpreter.script) ? visibleState(interpreter, viewer) : interpreter.fieldsOf(interpreter.state);
}

/** Returns the fields that differ between two views, with their new values. */
export function changedFields({ keys }: Layout, before: BareState, after: BareState): BareState {
  const changed: BareState = {};
  for (const key in after) if (!keys.has(key) && !equal(after[key], before[key])) changed[key] = after[key];
  return changed;
}

/** Lists the open questions as a view does. */
export function askingOf(interpreter: Interpreter): ScriptProgress['asking'] {
  return interpreter.questions().map(({ seat, label }) => ({ seat, label }));
}

/** Watches a replay, and writes down what one viewer sees of it. */
export interface Witness extends ReplayOptions {
  /** Returns what the viewer has seen so far, or `null` if no run was replayed. */
  seen(): SeenRun | null;
}

/** Makes a witness for one replay. */
export function createWitness(viewer: Viewer): Witness {
  let run: (SeenRun & { steps: SeenStep[] }) | null = null;
  let before: BareState;
  let events: unknown[] = [];
  return {
    seen: () => run,
    emit(event) {
      const seen = viewEvent(event, viewer);
      if (seen !== null) events.push(copy(seen));
    },
    onStart(interpreter) {
      before = visibleState(interpreter, viewer);
      run = { start: before, groups: interpreter.knowledgeOf(viewer).groups(), steps: [] };
    },
    onStep(interpreter, played, isOpen) {
      const after = visibleState(interpreter, viewer);
      run!.steps.push({
        seat: played ? played.seat : null,
        action: played && (isOpen || played.seat === viewer) ? copy(played.action) : null,
        events,
        changed: changedFields(interpreter.script.layout, before, after),
        asking: askingOf(interpreter),
      });
      [before, events] = [after, []];
    },
  };
}

/** Returns an event as a viewer sees it, or `null` if the viewer is not told of it. */
export function viewEvent(event: unknown, viewer: Viewer): unknown {
  if (!isLibraryEvent(event)) return event;
  if (event.type === 'told') return sees(viewer, event) ? event.event : null;
  return sees(viewer, event) ? event : { ...event, cards: event.cards.map(() => null) };
}
