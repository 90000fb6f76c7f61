import type { Ran } from '../../engine/draft-runner.js';
import type { Rules } from '../../engine/rules.js';
import { equal } from '../../json/compare.js';
import { frozenCopy } from '../../json/copy.js';
import { show } from '../../json/show.js';
import { showCall } from '../../random/call.js';
import type { Dice } from '../../random/dice.js';
import type { Tape } from '../tape.js';
import { rerun } from '../trial.js';
import { type Viewer, viewersOf } from './observe.js';
import { allRedraws, someRedraws } from './redraw.js';
import type { Choice } from './secret-choice.js';

const REDRAWS = { setup: 8, step: 2 };

/** A step of the real game. The setup has no `before` and no `action`. */
export interface Step {
  readonly number: number;
  readonly before: unknown;
  readonly action: unknown;
  readonly tape: Tape;
  readonly ran: Ran;
}

/** A game that was played like the real one, but for one draw or one choice. */
export interface Twin {
  readonly before: unknown;
  readonly ran: Ran;
  /** Those who have observed the same in both games, up to this step. */
  readonly viewers: readonly Viewer[];
  /** Where the two games parted, in words. */
  readonly origin: string;
  /** If they parted at a choice. */
  readonly choice?: Choice | undefined;
}

/** The twin after the same action and draws as the real game, unless it refuses that action. */
export function advanceTwin(rules: Rules, twin: Twin, { action, tape }: Step): Twin[] {
  const ran = rerun(rules, twin.ran.state, action, tape);
  return ran ? [{ ...twin, before: twin.ran.state, ran }] : [];
}

/** Twins that part from the real game at this step: a few that `dice` choose, or with no dice, all of them. */
export function* newTwins(rules: Rules, step: Step, dice: Dice | undefined): Generator<Twin> {
  const { number, before, action, tape } = step;
  const viewers = viewersOf(rules);
  const where = before === undefined ? 'the setup' : `step ${number}`;
  const count = before === undefined ? REDRAWS.setup : REDRAWS.step;
  for (const redrawn of dice ? someRedraws(tape, count, dice) : allRedraws(tape)) {
    const ran = rerun(rules, before, action, redrawn.tape);
    const { call, value } = redrawn.tape[redrawn.at]!;
    if (ran) yield { before, ran, viewers, origin: `${where} draws ${call.label ?? showCall(call)}: ${show(value)}` };
  }
  if (before === undefined) return;

  const others = rules.actions(before).filter((listed) => !equal(listed, action));
  const onlookers = viewers.filter((viewer) => viewer !== rules.actor(before));
  for (const other of frozenCopy(dice && others.length > 0 ? [dice.pick(others)] : others)) {
    const ran = rerun(rules, before, other, tape);
    const choice = { before, action, other, tape };
    if (ran) yield { before, ran, viewers: onlookers, origin: `${where} is ${show(other)}`, choice };
  }
}
