import type { Playthrough, SeenMoment } from '../game/game.js';
import { type Rules, viewStep } from '../game/rules.js';
import { runOnDraft, runSetup, type StateAndEvents } from '../game/step.js';
import { equal } from '../json/compare.js';
import { copy, frozenCopy } from '../json/copy.js';
import { isRecord } from '../json/tree.js';
import type { Source } from '../random/call.js';
import { createDice } from '../random/dice.js';
import { notingItems } from './story.js';
import { playTape, type Tape, type Taped, taping, valuesOf } from './tape.js';
import { attempt, Violation } from './violation.js';

/** A game as the kit keeps it: a tape of dice for each step, so that deleting a step shifts no later roll. */
export interface TapedGame {
  readonly setup: Tape;
  readonly steps: readonly (Move & { readonly tape: Tape })[];
}

/** A script as it was really played, up to the first broken law. */
export interface Trial extends TapedGame {
  /** The start, and what each step gave. */
  readonly results: readonly StateAndEvents[];
  readonly violation?: Violation;
}

/** One step that was played. The setup has no `before` and no `action`. */
export interface Played extends Move {
  readonly before: unknown;
  readonly tape: Tape;
  readonly ran: StateAndEvents;
}

/** Chooses the moves and the dice. `next` returns nothing to stop. */
export interface Director {
  readonly setup: Source;
  next(state: unknown, sofar: Trial): (Move & { readonly source: Source }) | undefined;
}

/** Runs the rules. `tape` fills as `source` is drawn from. A broken law is thrown as a Violation. */
export interface Referee {
  start(source: Source, tape: Tape): StateAndEvents;
  step(before: unknown, move: Move, source: Source, tape: Tape): StateAndEvents;
}

export function plainReferee(rules: Rules): Referee {
  return {
    start: (source) => runSetup(rules, createDice(source)),
    step: (before, { seat, action }, source) => runOnDraft(rules, before, action, createDice(source), seat),
  };
}

export function runTrial(rules: Rules, director: Director, referee: Referee): Trial {
  const setup: Taped[] = [];
  const steps: TapedGame['steps'][number][] = [];
  const results: StateAndEvents[] = [];
  try {
    results.push(referee.start(taping(director.setup, setup), setup));
    for (let { state } = results[0]!; !rules.outcome(state); { state } = results.at(-1)!) {
      const next = director.next(state, { setup, steps, results });
      if (!next) break;
      const tape: Taped[] = [];
      const move = { seat: next.seat, action: frozenCopy(next.action) };
      steps.push({ seat: move.seat, action: move.action, tape });
      results.push(referee.step(state, move, taping(next.source, tape), tape));
    }
    return { setup, steps, results };
  } catch (thrown) {
    if (thrown instanceof Violation) return { setup, steps, results, violation: thrown };
    throw thrown;
  }
}

/** Follows a script that may have been edited. A step that its seat cannot play goes to an actor, or is passed over. */
export function follow(rules: Rules, script: TapedGame): Director {
  let at = 0;
  const isListed = (state: unknown, { seat, action }: Move): boolean =>
    seat === undefined && rules.actions(state).some((listed) => equal(listed, action));
  return {
    setup: playTape(script.setup),
    next(state) {
      while (at < script.steps.length) {
        const { seat, action, tape } = script.steps[at++]!;
        const move = [seat, ...(rules.namesSeats ? rules.actors(state) : [])]
          .map((by) => ({ seat: by, action }))
          .find((one) => isListed(state, one) || isLegal(rules, state, one));
        if (move) return { ...move, source: playTape(tape) };
      }
      return undefined;
    },
  };
}

/**
 * One step on a tape, or with no `before`, the setup. It gives nothing if the action is refused or a rule throws.
 * `noted` is filled with the step's draws, for `tellDraw`.
 */
export function rerun(
  rules: Rules,
  before: unknown,
  move: Move,
  tape: Tape,
  noted?: Taped[],
): StateAndEvents | undefined {
  const plain = createDice(taping(playTape(tape), noted ?? []));
  const dice = noted ? notingItems(plain, noted) : plain;
  return attempt(() => {
    if (before === undefined) return runSetup(rules, dice);
    if (rules.outcome(before) || !isLegal(rules, before, move)) return undefined;
    // A plain copy is several times as fast as a draft, and another law holds the two to the same result.
    const [state, events]: [unknown, unknown[]] = [copy(before), []];
    const emit = (event: unknown): undefined => void events.push(frozenCopy(event));
    rules.apply(state, copy(move.action), dice, move.seat ?? rules.actor(before), emit);
    return { state, events };
  });
}

/** A trial so far, as one seat saw it. */
export function historyOf(rules: Rules, { steps, results }: Trial, viewer: number): SeenMoment[] {
  return results.map((ran, step) => {
    const move = steps[step - 1];
    const seat = move ? (move.seat ?? rules.actor(results[step - 1]!.state)) : null;
    return viewStep(rules, { step, seat, action: move?.action, ...ran }, viewer);
  });
}

export function playthroughOf({ config }: Rules, { setup, steps }: TapedGame): Playthrough {
  return {
    config,
    setup: valuesOf(setup),
    steps: steps.map(({ seat, action, tape }) => ({
      ...naming(seat),
      action: frozenCopy(action),
      draws: valuesOf(tape),
    })),
  };
}

/** An action and who plays it. Only a game with `actors` or `anytime` names the seat: in any other it is the actor. */
export interface Move {
  readonly seat?: number | undefined;
  readonly action: unknown;
}

/** What a report counts an action or event as: its `type`, or else itself. */
export function kindOf(value: unknown): string {
  const kind = isRecord(value) && 'type' in value ? value.type : value;
  return typeof kind === 'string' ? kind : JSON.stringify(kind);
}

/** The seat, for spreading into a value that has no such key where none is named. */
export function naming(seat: number | undefined): { seat?: number } {
  return seat === undefined ? {} : { seat };
}

/** Each seat's `anytime` actions. */
export function anytimeOf(rules: Rules, state: unknown): (readonly unknown[])[] {
  return Array.from({ length: rules.seats }, (_, seat) => frozenCopy(rules.anytime(state, seat)));
}

/** Whether the move is one of its seat's `anytime` actions. */
export function isAnytime(rules: Rules, state: unknown, { seat, action }: Move): boolean {
  return seat !== undefined && rules.anytime(state, seat).some((listed) => equal(listed, action));
}

/** Whether an unfinished state accepts a move whose action fits the schema. */
export function isLegal(rules: Rules, state: unknown, move: Move): boolean {
  const { seat, action } = move;
  if (isAnytime(rules, state, move)) return true;
  if (seat !== undefined && !rules.actors(state).includes(seat)) return false;
  return rules.refusal(state, action, seat) === undefined;
}
