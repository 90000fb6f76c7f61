import type { Rules } from '../../game/rules.js';
import { equal } from '../../json/compare.js';
import { frozenCopy } from '../../json/copy.js';
import { show } from '../../json/show.js';
import type { Draw } from '../../random/call.js';
import type { Dice } from '../../random/dice.js';
import { tellDraw } from '../story.js';
import { drawOf, extreme, fits, isPileCall, itemsOf, type Tape, type Taped } from '../tape.js';
import { isAnytime, type Played, rerun } from '../trial.js';
import { type Observed, type Viewer, viewersOf } from './observe.js';
import type { Choice } from './secret-choice.js';

const REDRAWS = { setup: 8, step: 2 };

/** A step of the real game. */
export interface Step extends Played {
  readonly number: number;
}

/** The latest step of a game that was played like the real one, but for one draw or one choice. */
export interface Twin extends Observed {
  /** Those who have observed the same in both games, up to this step. */
  readonly viewers: readonly Viewer[];
  /** Where the two games parted, in words. */
  readonly origin: () => string;
  /** If they parted at a choice. */
  readonly choice?: Choice | undefined;
}

/** The twin after the same action and draws as the real game, unless it refuses that action. */
export function advanceTwin(rules: Rules, twin: Twin, { seat, action, tape }: Step): Twin[] {
  const ran = rerun(rules, twin.ran.state, { seat, action }, tape);
  return ran ? [{ ...twin, before: twin.ran.state, seat, action, ran }] : [];
}

/** Twins that part from the real game at this step: a few that `dice` choose, or with no dice, all of them. */
export function* newTwins(rules: Rules, step: Step, dice: Dice | undefined): Generator<Twin> {
  const { number, before, seat, action, tape } = step;
  const viewers = viewersOf(rules);
  const where = before === undefined ? 'the setup' : `step ${number}`;
  const count = before === undefined ? REDRAWS.setup : REDRAWS.step;
  for (const redrawn of dice ? someRedraws(tape, count, dice) : allRedraws(tape)) {
    const ran = rerun(rules, before, step, redrawn.tape);
    const origin = (): string => {
      const noted: Taped[] = [];
      rerun(rules, before, step, redrawn.tape, noted);
      return `${where} draws ${tellDraw(noted[redrawn.at] ?? redrawn.tape[redrawn.at]!)}`;
    };
    if (ran) yield { before, seat, action, ran, viewers, origin };
  }
  if (before === undefined) return;

  const by = seat ?? rules.actor(before);
  const open = isAnytime(rules, before, step) ? rules.anytime(before, by) : rules.actions(before, by);
  const others = open.filter((listed) => !equal(listed, action));
  const onlookers = viewers.filter((viewer) => viewer !== by);
  for (const other of frozenCopy(dice && others.length > 0 ? [dice.pick(others)] : others)) {
    const ran = rerun(rules, before, { seat, action: other }, tape);
    const choice = { before, seat, action, other, tape };
    if (ran)
      yield {
        before,
        seat,
        action: other,
        ran,
        viewers: onlookers,
        origin: () => `${where} is ${show(other)}`,
        choice,
      };
  }
}

/** Of a wider range, this many results are tried, evenly spread. */
const MAX_RESULTS = 16;
const MAX_REDRAWS = 20_000;

/** A tape that differs from another in the draw at `at`. */
export interface Redraw {
  readonly tape: Tape;
  readonly at: number;
}

/** Some tapes that differ from this one in a single draw: in one die of a pool, one item of a deal, or two places of a shuffle. */
export function someRedraws(tape: Tape, count: number, dice: Dice): Redraw[] {
  return Array.from({ length: tape.length > 0 ? count : 0 }).flatMap(() => {
    const at = dice.int(0, tape.length - 1);
    return redraw(tape, at, dice.int(0, countOf(tape[at]!) - 1));
  });
}

/** All that `someRedraws` chooses from. */
export function* allRedraws(tape: Tape): Generator<Redraw> {
  let left = MAX_REDRAWS;
  for (const [at, draw] of tape.entries())
    for (let index = 0; index < countOf(draw) && left-- > 0; index++) yield* redraw(tape, at, index);
}

/** How many other results of a draw are tried, and each by its number. Some may be the same, or not fit. */
function variantsOf({ call, value }: Taped): [count: number, resultOf: (index: number) => Draw] {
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

/** Up to `most` integers, evenly spread from `low` to `high`. */
function spread(low: number, high: number, most: number): [count: number, at: (index: number) => number] {
  const count = Math.min(high - low + 1, most);
  return [count, (index) => low + Math.round(((high - low) * index) / Math.max(1, count - 1))];
}

const replaced = <Item>(items: readonly Item[], at: number, item: Item): Item[] =>
  items.map((same, place) => (place === at ? item : same));

const swapped = (order: readonly number[], one: number, other: number): number[] =>
  replaced(replaced(order, one, order[other]!), other, order[one]!);

const countOf = (draw: Taped): number => Math.max(1, variantsOf(draw)[0]);

function redraw(tape: Tape, at: number, index: number): Redraw[] {
  const draw = tape[at]!;
  const [count, resultOf] = variantsOf(draw);
  const value = index < count ? resultOf(index) : draw.value;
  if (equal(value, draw.value) || !fits(draw.call, value)) return [];
  return [{ tape: replaced(tape, at, { call: draw.call, value }), at }];
}
