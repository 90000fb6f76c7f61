// Generates the second game of each pair that the noninterference test compares. Such a game, called a twin, is a
// mutation of the real game: it differs in one draw or one chosen action, and then repeats the real game's moves.

import type { Rules } from '../../game/rules.js';
import { differences, equal } from '../../json/compare.js';
import { frozenCopy } from '../../json/copy.js';
import { show } from '../../json/show.js';
import type { Call, Draw } from '../../random/call.js';
import type { Dice } from '../../random/dice.js';
import { describeDraw } from '../drawn-items.js';
import { drawOf, extreme, fits, isPileCall, itemsOf, type RecordedDraw, type Recording } from '../recording.js';
import { isAnytime, type Played, rerun } from '../trace.js';
import { type Observed, type Viewer, viewersOf } from './observe.js';
import type { Choice } from './secret-choice.js';

/** How many alternative games with one changed draw are sampled at the setup, and at each step. */
const REDRAWS = { setup: 8, step: 2 };

/** A step of the real game, with its number. The setup is number 0. */
export interface Step extends Played {
  readonly number: number;
}

/** The latest step of an alternative game, which was played like the real one except for one draw or one choice. */
export interface Twin extends Observed {
  /** The viewers who have observed the same in the real and the alternative game, up to this step. */
  readonly viewers: readonly Viewer[];
  /** Describes the draw or action at which the alternative game diverged from the real one. */
  readonly origin: () => string;
  /** The two actions, if the games diverged at a player's choice and not at a draw. */
  readonly choice?: Choice | undefined;
  /** The call to the dice that gave another result, if the games diverged at a draw. */
  readonly redrawn?: Call | undefined;
}

/**
 * Plays the real game's action and draws in an alternative game. Returns an empty list if that game refuses the action.
 */
export function advanceTwin(rules: Rules, twin: Twin, { seat, action, recording }: Step): Twin[] {
  const ran = rerun(rules, twin.ran.state, { seat, action }, recording);
  return ran ? [{ ...twin, before: twin.ran.state, seat, action, ran }] : [];
}

/**
 * Yields alternative games that diverge from the real one at this step: a few chosen by `dice`, or all without `dice`.
 */
export function* newTwins(rules: Rules, step: Step, dice: Dice | undefined): Generator<Twin> {
  const { number, before, seat, action, recording } = step;
  const viewers = viewersOf(rules);
  const where = before === undefined ? 'the setup' : `step ${number}`;
  const count = before === undefined ? REDRAWS.setup : REDRAWS.step;
  for (const redrawn of dice ? someRedraws(recording, count, dice) : allRedraws(recording)) {
    const ran = rerun(rules, before, step, redrawn.recording);
    const origin = (): string => {
      const noted: RecordedDraw[] = [];
      rerun(rules, before, step, redrawn.recording, noted);
      return `${where} draws ${describeDraw(noted[redrawn.at] ?? redrawn.recording[redrawn.at]!)}`;
    };
    if (ran) yield { before, seat, action, ran, viewers, origin, redrawn: recording[redrawn.at]!.call };
  }
  if (before === undefined) return;

  const by = seat ?? rules.actor(before);
  const open = isAnytime(rules, before, step) ? rules.anytime(before, by) : rules.actions(before, by);
  const unplayed = open.filter((listed) => !equal(listed, action));
  const others = rules.script ? nearestTo(action, unplayed) : unplayed;
  const onlookers = viewers.filter((viewer) => viewer !== by);
  for (const other of frozenCopy(dice && others.length > 0 ? [dice.pick(others)] : others)) {
    const ran = rerun(rules, before, { seat, action: other }, recording);
    const choice = { before, seat, action, other, recording };
    const origin = (): string => `${where} is ${show(other)}`;
    if (ran) yield { before, seat, action: other, ran, viewers: onlookers, origin, choice };
  }
}

/**
 * Keeps the actions that differ from `action` in the fewest places. A script's twins have no control experiment, so an
 * answer that holds both a bid and a card must change in only one of them.
 */
function nearestTo(action: unknown, others: readonly unknown[]): unknown[] {
  const distances = others.map((other) => [...differences(action, other)].length);
  const least = distances.reduce((a, b) => Math.min(a, b), Infinity);
  return others.filter((_, index) => distances[index] === least);
}

/** At most this many values of a numeric draw are tried. A wider range is sampled at even intervals. */
const MAX_RESULTS = 16;
const MAX_REDRAWS = 20_000;

/** A step's recorded draws, with the draw at index `at` changed. */
interface Redraw {
  readonly recording: Recording;
  readonly at: number;
}

/**
 * Samples up to `count` recordings that differ from this one in a single draw. A compound draw changes as little as it
 * can: in one die of a pool, one item of a deal, or two places of a shuffle.
 */
function someRedraws(recording: Recording, count: number, dice: Dice): Redraw[] {
  return Array.from({ length: recording.length > 0 ? count : 0 }).flatMap(() => {
    const at = dice.int(0, recording.length - 1);
    return redraw(recording, at, dice.int(0, countOf(recording[at]!) - 1));
  });
}

/** Yields every changed recording that `someRedraws` could sample, up to `MAX_REDRAWS` of them. */
function* allRedraws(recording: Recording): Generator<Redraw> {
  let left = MAX_REDRAWS;
  for (const [at, draw] of recording.entries())
    for (let index = 0; index < countOf(draw) && left-- > 0; index++) yield* redraw(recording, at, index);
}

/**
 * Enumerates the alternative values of a draw, as a count and a function from index to value. Some values may equal the
 * original or be impossible, and `redraw` drops those.
 */
function variantsOf({ call, value }: RecordedDraw): [count: number, resultOf: (index: number) => Draw] {
  if (isPileCall(call)) {
    const { items, groups } = call.pile;
    const hand = itemsOf(call, value);
    const itemFor = (index: number): unknown => items[groups[Math.floor(index / hand.length)]![0]!];
    return [hand.length * groups.length, (index) => drawOf(call, replaced(hand, index % hand.length, itemFor(index)))];
  }
  if (typeof value === 'boolean')
    return [Number(extreme(call, 'high')) - Number(extreme(call, 'low')) + 1, () => !value];
  const [low, high] = [extreme(call, 'low'), extreme(call, 'high')];
  if (typeof value === 'number')
    return spread(low as number, high as number, call.kind.name === 'weighted' ? Infinity : MAX_RESULTS);

  const { length } = value;
  if (call.kind.name === 'pool') {
    const [faces, faceOf] = spread(1, (high as number[])[0] ?? 1, MAX_RESULTS);
    return [
      length * faces,
      (index) => replaced(value, index % length, faceOf(Math.floor(index / length))).sort((a, b) => b - a),
    ];
  }
  return [length ** 2, (index) => swapped(value, index % length, Math.floor(index / length))];
}

/**
 * Picks up to `most` integers at even intervals from `low` to `high`, as a count and a function from index to integer.
 */
function spread(low: number, high: number, most: number): [count: number, at: (index: number) => number] {
  const count = Math.min(high - low + 1, most);
  return [count, (index) => low + Math.round(((high - low) * index) / Math.max(1, count - 1))];
}

const replaced = <Item>(items: readonly Item[], at: number, item: Item): Item[] =>
  items.map((same, place) => (place === at ? item : same));

const swapped = (order: readonly number[], one: number, other: number): number[] =>
  replaced(replaced(order, one, order[other]!), other, order[one]!);

const countOf = (draw: RecordedDraw): number => Math.max(1, variantsOf(draw)[0]);

function redraw(recording: Recording, at: number, index: number): Redraw[] {
  const draw = recording[at]!;
  const [count, resultOf] = variantsOf(draw);
  const value = index < count ? resultOf(index) : draw.value;
  if (equal(value, draw.value) || !fits(draw.call, value)) return [];
  return [{ recording: replaced(recording, at, { call: draw.call, value }), at }];
}
