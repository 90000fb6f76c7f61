// Tells a failing game step by step: what each step drew, and what it changed in the state.

import type { Game, Playthrough } from '../game/game.js';
import { runOnDraft, runSetup } from '../game/step.js';
import { canonical } from '../json/canonical.js';
import { equal } from '../json/compare.js';
import { escapeControls, show, showPath } from '../json/show.js';
import { isRecord, type Path, valueAt } from '../json/tree.js';
import { type Draw, showCall } from '../random/call.js';
import { createDice, type Dice } from '../random/dice.js';
import { everyMove, runnerOf } from '../runner/runner.js';
import { lenient, type Tape, type Taped, taping } from './tape.js';
import { messageWithPlace } from './violation.js';

const MAX_DRAWS_SHOWN = 30;
const MAX_CHANGES_SHOWN = 40;
/** A value whose JSON is no longer than this is shown whole, on one line. */
const ONE_LINE = 160;
/** A list of plain values is shown before and after a change, if the two together are no longer than this. */
const SHORT_LISTS = 60;
/** A list that keeps its length and changes in no more places than this, as a board does, is told place by place. */
const FEW_PLACES = 6;

/** The lines for one step. The setup has no `before`, and a step that gave no state has no `after`. */
export function tellStep(tape: Tape, before: unknown, after: unknown): string[] {
  const draws = tape.length > 0 ? [`draws ${atMost(MAX_DRAWS_SHOWN, tape, tellDraw).join(', ')}`] : [];
  if (after === undefined) return draws;
  const changes = before === undefined ? [...partsOf(after, [])] : [...changesOf(before, after, [])];
  return [...draws, ...(changes.length > 0 ? atMost(MAX_CHANGES_SHOWN, changes, String) : ['changes nothing'])];
}

/** Whether a state is small enough to quote whole. */
export function fitsOneLine(value: unknown): boolean {
  return JSON.stringify(value).length <= ONE_LINE;
}

function atMost<Item>(limit: number, items: readonly Item[], tell: (item: Item) => string): string[] {
  const told = items.slice(0, limit).map((item) => tell(item));
  return items.length > limit ? [...told, `and ${items.length - limit} more`] : told;
}

const isTree = (value: unknown): value is object => typeof value === 'object' && value !== null;
const nameOf = (path: Path): string => showPath(path) || 'state';
const keysOf = (tree: object): Path => (Array.isArray(tree) ? [...tree.keys()] : Object.keys(tree));

function showValue(value: unknown): string {
  if (value === undefined) return 'nothing';
  if (fitsOneLine(value)) return JSON.stringify(value);
  return Array.isArray(value) ? showList(value) : show(value);
}

/** A new value on one line, or else each of its parts. A list of cards stays together, and a list of hands does not. */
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

/** A card that leaves a deck shifts every later one, so a list whose items moved is told by what left and what came. */
function* listChanges(before: readonly unknown[], after: readonly unknown[], path: Path): Generator<string> {
  const both = [...before, ...after];
  if (!both.some(isTree) && JSON.stringify(both).length <= SHORT_LISTS) return yield replacement(before, after, path);

  const [lost, gained] = [without(before, after), without(after, before)];
  const placesChanged = before.filter((item, index) => !equal(item, after[index])).length;
  const holdsLists = both.some((item) => isTree(item) && Object.values(item).some(isTree)) || both.some(Array.isArray);
  const changedInPlace = placesChanged <= FEW_PLACES || (placesChanged === lost.length && holdsLists);
  if (before.length === after.length && changedInPlace) return yield* changesByKey(before, after, path);

  const told = [
    ...(lost.length > 0 ? [`loses ${showList(lost)}`] : []),
    ...(gained.length > 0 ? [`gains ${showList(gained)}`] : []),
  ];
  if (told.length > 0) return yield `${nameOf(path)} ${told.join(' and ')}`;
  const moved = [...after.keys()].filter((index) => !equal(before[index], after[index]));
  const [first, last] = [moved[0]!, moved.at(-1)!];
  yield `${nameOf(path)} is reordered, from index ${first}: ${showList(after.slice(first, last + 1))}`;
}

/** The items of a list that the other lacks. Equal items are counted. */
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
    // Long texts are quoted from where they part, which may be far past what is shown of their start.
    let same = 0;
    while (before[same] === after[same]) same++;
    return `${nameOf(path)}, from index ${same}: ${show(before.slice(same))} → ${show(after.slice(same))}`;
  }
  return `${nameOf(path)}: ${showValue(before)} → ${showValue(after)}`;
}

// A tape records a draw from a list as indices, which mean nothing to a reader. These dice also note the items.

/** A list with more items than this, and more characters than that, is shown by its two ends. */
const LONG_LIST = { items: 16, characters: 320 };
const ITEMS_AT_EACH_END = 5;

/** The items of each draw, in words. They are kept apart from the tape, since tapes are compared and edited. */
const drawnItems = new WeakMap<Taped, string>();

/** The same dice, for a source that writes to `tape`. What they give is noted at once, before a rule can change it. */
export function notingItems(dice: Dice, tape: Tape): Dice {
  function note<Drawn>(drawn: Drawn, tell: (drawn: Drawn) => string): Drawn {
    drawnItems.set(tape.at(-1)!, tell(drawn));
    return drawn;
  }
  return {
    ...dice,
    pick: (items, label) => note(dice.pick(items, label), show),
    take: (pile, label) => note(dice.take(pile, label), show),
    shuffle: (items, label) => note(dice.shuffle(items, label), showList),
    deal: (pile, count, label) => note(dice.deal(pile, count, label), showList),
  };
}

/** A draw with its label, as the rule received it. */
export function tellDraw(draw: Taped): string {
  return `${draw.call.label ?? showCall(draw.call)}: ${drawnItems.get(draw) ?? show(draw.value)}`;
}

/** A list in full, or a long one by both its ends, since either may be the top of a deck. */
export function showList(items: readonly unknown[]): string {
  const joined = (some: readonly unknown[]): string => some.map((item) => show(item)).join(',');
  const whole = joined(items.slice(0, LONG_LIST.characters));
  if (items.length <= LONG_LIST.items || whole.length <= LONG_LIST.characters) return `[${whole}]`;
  const [first, last] = [items.slice(0, ITEMS_AT_EACH_END), items.slice(-ITEMS_AT_EACH_END)];
  return `[${joined(first)}, … ${items.length - 2 * ITEMS_AT_EACH_END} more …, ${joined(last)}]`;
}

// Plays the counterexample of `prove` again, to tell it as a failed check is told.

/** The lines for the setup, and then for each step. With `from`, the steps start there, and the setup has no lines. */
export function retell(game: Game, { law, setup, steps }: Playthrough & { law: string }, from?: unknown): string[][] {
  const runner = runnerOf(game);
  const told: string[][] = from === undefined ? [] : [[]];
  let state = from;

  function play(draws: readonly Draw[], run: (dice: Dice) => { state: unknown }): void {
    const tape: Taped[] = [];
    let used = 0;
    let after: unknown;
    const source = lenient(() => draws[used++]);
    try {
      after = run(notingItems(createDice(taping(source, tape)), tape)).state;
    } finally {
      told.push(tellStep(tape, state, after));
    }
    state = after;
  }

  try {
    if (from === undefined) play(setup, (dice) => runSetup(runner, dice));
    for (const { seat, action, draws } of steps) play(draws, (dice) => runOnDraft(runner, state, action, dice, seat));
    // No step threw, but a rule that is asked about the last state may.
    if (Object.hasOwn(runner.invariants, law)) runner.invariants[law]!(state, runner.config);
    else if (!runner.outcome(state)) everyMove(runner, state);
  } catch (thrown) {
    told.at(-1)!.push(...`A rule threw: ${messageWithPlace(thrown)}`.split('\n'));
  }
  return told.map((lines) => lines.map(escapeControls));
}
