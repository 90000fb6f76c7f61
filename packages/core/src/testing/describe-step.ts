// Describes the steps of a failing game for an error message: what each step drew, and what it changed in the state.

import type { Game, Playthrough } from '../game/game.js';
import type { Rules } from '../game/rules.js';
import { lacksScript } from '../game/script-rules.js';
import { runOnDraft, runSetup } from '../game/step.js';
import { canonical } from '../json/canonical.js';
import { equal } from '../json/compare.js';
import { escapeControls, show, showPath } from '../json/show.js';
import { isRecord, type Path, valueAt } from '../json/tree.js';
import type { Draw } from '../random/call.js';
import { createDice, type Dice } from '../random/dice.js';
import { LAWS } from '../runner/laws.js';
import { everyMove, runnerOf } from '../runner/runner.js';
import { describeDraw, rememberingItems, showList } from './drawn-items.js';
import { describeScriptError } from './laws/zones.js';
import { lenientSource, type RecordedDraw, type Recording, recordDraws } from './recording.js';
import { messageWithPlace } from './violation.js';

const MAX_DRAWS_SHOWN = 30;
const MAX_CHANGES_SHOWN = 40;
/** A value whose JSON is no longer than this is shown whole, on one line. */
const ONE_LINE = 160;
/** A list of plain values is shown before and after a change, if the two together are no longer than this. */
const SHORT_LISTS = 60;
/**
 * A list that keeps its length and changes at no more indices than this, as a board does, is described index by index.
 */
const FEW_PLACES = 6;

/**
 * Describes one step's draws and changes. `before` is `undefined` for the setup, and `after` if the step gave no state.
 */
export function describeStep(recording: Recording, before: unknown, after: unknown): string[] {
  const draws = recording.length > 0 ? [`draws ${atMost(MAX_DRAWS_SHOWN, recording, describeDraw).join(', ')}`] : [];
  if (after === undefined) return draws;
  const changes = before === undefined ? [...partsOf(after, [])] : [...changesOf(before, after, [])];
  return [...draws, ...(changes.length > 0 ? atMost(MAX_CHANGES_SHOWN, changes, String) : ['changes nothing'])];
}

/** Returns a state as a failure shows it. A script's record of its run gives way to its open questions or its outcome. */
export function readableState({ script: isScript }: Rules, state: unknown): unknown {
  if (!isScript || !isRecord(state) || !isRecord(state.script)) return state;
  const { script, ...rest } = state;
  const { asking, outcome } = script as { asking: { seat: number; label: string | null }[]; outcome?: unknown };
  const questions = asking.map(({ seat, label }) => `seat ${seat}${label === null ? '' : `: ${label}`}`);
  return { ...rest, script: { asking: questions.join('; ') || 'nobody', ...(outcome !== undefined && { outcome }) } };
}

/** Whether a state is small enough to quote whole. */
export function fitsOneLine(value: unknown): boolean {
  return JSON.stringify(value).length <= ONE_LINE;
}

function atMost<Item>(limit: number, items: readonly Item[], describe: (item: Item) => string): string[] {
  const lines = items.slice(0, limit).map((item) => describe(item));
  return items.length > limit ? [...lines, `and ${items.length - limit} more`] : lines;
}

const isTree = (value: unknown): value is object => typeof value === 'object' && value !== null;
const nameOf = (path: Path): string => showPath(path) || 'state';
const keysOf = (tree: object): Path => (Array.isArray(tree) ? [...tree.keys()] : Object.keys(tree));

function showValue(value: unknown): string {
  if (value === undefined) return 'nothing';
  if (fitsOneLine(value)) return JSON.stringify(value);
  return Array.isArray(value) ? showList(value) : show(value);
}

/**
 * Describes a new value on one line, or part by part if it is large. A list of cards stays whole; a list of hands is
 * split.
 */
function* partsOf(value: unknown, path: Path): Generator<string> {
  if (isDivisible(value)) for (const key of keysOf(value)) yield* partsOf(valueAt(value, [key]), [...path, key]);
  else yield `${path.length > 0 ? `${nameOf(path)}:` : 'gives'} ${showValue(value)}`;
}

function isDivisible(value: unknown): value is object {
  if (!isTree(value) || fitsOneLine(value)) return false;
  return !Array.isArray(value) || value.some((item) => isTree(item) && show(item).includes('…'));
}

function* changesOf(before: unknown, after: unknown, path: Path): Generator<string> {
  if (equal(before, after)) return;
  if (Array.isArray(before) && Array.isArray(after)) yield* listChanges(before, after, path);
  else if (isRecord(before) && isRecord(after)) yield* changesByKey(before, after, path);
  else if (isDivisible(after)) yield* partsOf(after, path);
  else yield replacement(before, after, path);
}

function* changesByKey(before: object, after: object, path: Path): Generator<string> {
  for (const key of new Set([...keysOf(before), ...keysOf(after)]))
    yield* changesOf(valueAt(before, [key]), valueAt(after, [key]), [...path, key]);
}

/**
 * Describes how a list changed. A card that leaves a deck shifts every later one, so a list whose items moved is
 * described by the items that it lost and gained.
 */
function* listChanges(before: readonly unknown[], after: readonly unknown[], path: Path): Generator<string> {
  const both = [...before, ...after];
  if (!both.some(isTree) && JSON.stringify(both).length <= SHORT_LISTS) return yield replacement(before, after, path);

  const [lost, gained] = [without(before, after), without(after, before)];
  const placesChanged = before.filter((item, index) => !equal(item, after[index])).length;
  const holdsLists = both.some((item) => isTree(item) && Object.values(item).some(isTree)) || both.some(Array.isArray);
  const changedInPlace = placesChanged <= FEW_PLACES || (placesChanged === lost.length && holdsLists);
  if (before.length === after.length && changedInPlace) return yield* changesByKey(before, after, path);

  const lines = [
    ...(lost.length > 0 ? [`loses ${showList(lost)}`] : []),
    ...(gained.length > 0 ? [`gains ${showList(gained)}`] : []),
  ];
  if (lines.length > 0) return yield `${nameOf(path)} ${lines.join(' and ')}`;
  const moved = [...after.keys()].filter((index) => !equal(before[index], after[index]));
  const [first, last] = [moved[0]!, moved.at(-1)!];
  yield `${nameOf(path)} is reordered, from index ${first}: ${showList(after.slice(first, last + 1))}`;
}

/** The multiset difference: the items that remain after each of `others` has removed one equal item. */
function without(items: readonly unknown[], others: readonly unknown[]): unknown[] {
  const unmatched = new Map<string, number>();
  for (const key of others.map((other) => canonical(other))) unmatched.set(key, (unmatched.get(key) ?? 0) + 1);
  return items.filter((item) => {
    const key = canonical(item);
    const left = unmatched.get(key) ?? 0;
    unmatched.set(key, left - 1);
    return left <= 0;
  });
}

function replacement(before: unknown, after: unknown, path: Path): string {
  if (typeof before === 'string' && typeof after === 'string' && !fitsOneLine([before, after])) {
    // Long strings are quoted from their first difference, which a truncated quote of their start might not reach.
    let same = 0;
    while (before[same] === after[same]) same++;
    return `${nameOf(path)}, from index ${same}: ${show(before.slice(same))} → ${show(after.slice(same))}`;
  }
  return `${nameOf(path)}: ${showValue(before)} → ${showValue(after)}`;
}

/**
 * Replays a counterexample from `prove`, and describes it as a failed check would: one list of lines for the setup, and
 * one for each step. If `from` is given, the steps start from that state and the setup's list is empty.
 */
export function describeCounterexample(
  game: Game,
  { law, setup, steps }: Playthrough & { law: string },
  from?: unknown,
): string[][] {
  const runner = runnerOf(game);
  const lines: string[][] = from === undefined ? [] : [[]];
  let state = from;
  let recording: RecordedDraw[] = [];

  function play(draws: readonly Draw[], run: (dice: Dice) => { state: unknown }): void {
    recording = [];
    let used = 0;
    let after: unknown;
    const source = lenientSource(() => draws[used++]);
    try {
      after = run(rememberingItems(createDice(recordDraws(source, recording)), recording)).state;
    } finally {
      lines.push(describeStep(recording, readableState(runner, state), readableState(runner, after)));
    }
    state = after;
  }

  try {
    if (from === undefined || lacksScript(runner, from)) play(setup, (dice) => runSetup(runner, dice, from));
    for (const { seat, action, draws } of steps) play(draws, (dice) => runOnDraft(runner, state, action, dice, seat));
    // No step threw, so the error, if any, comes from an invariant or from a rule that is asked about the last state.
    if (Object.hasOwn(runner.invariants, law)) runner.invariants[law]!(state, runner.config);
    else if (!runner.outcome(state)) everyMove(runner, state);
  } catch (thrown) {
    const message =
      law === LAWS.zones
        ? describeScriptError(runner, thrown, state, steps.at(-1)!, recording)
        : messageWithPlace(thrown);
    lines.at(-1)!.push(...`A rule threw: ${message}`.split('\n'));
  }
  return lines.map((ofStep) => ofStep.map(escapeControls));
}
