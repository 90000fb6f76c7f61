// Tells a failing game step by step: what each step drew, and what it changed in the state.
import { canonical } from '../json/canonical.js';
import { equal } from '../json/compare.js';
import { isRecord, type Path, valueAt } from '../json/json.js';
import { show, showPath } from '../json/show.js';
import { showList, tellDraw } from './drawn-items.js';
import type { Tape } from './tape.js';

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
