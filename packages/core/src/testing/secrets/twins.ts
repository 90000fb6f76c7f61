import type { Rules } from '../../engine/rules.js';
import { equal } from '../../json/compare.js';
import { frozenCopy } from '../../json/copy.js';
import { show } from '../../json/show.js';
import type { Dice } from '../../random/dice.js';
import { tellDraw } from '../drawn-items.js';
import { isAnytime } from '../moves.js';
import type { Taped } from '../tape.js';
import { type Played, rerun } from '../trial.js';
import { type Observed, type Viewer, viewersOf } from './observe.js';
import { allRedraws, someRedraws } from './redraw.js';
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
